"""Run-length encoding, the usual format: `bo$2bo$3o!` is a glider."""

import re

import numpy as np

from ..engine.native import Bytes, Records, compiled, helper
from ..errors import LifeError, quoted
from ..pattern import Pattern, bounds_of
from ..rules import Rule
from .scanner import COMMENT, DEAD, DIGIT, END, LIVE, NEXT_ROW, SPACE, alphabet, scan
from .source import NUMBER, RULE_LINE, Contents, choose_rule, error_at, line_pattern

HEADER = line_pattern("x *+=.*")
_SIZE = line_pattern(rf"x *+= *+({NUMBER}) *+,? *+y *+= *+({NUMBER}) *+,? *+(?:rule *+=.*)?$")
_HEADER_RULE = line_pattern(r"x *+=.*?rule *+= *+(?P<rule>\S.*)")
_EXTRAS = line_pattern(r"#CXRLE\b(.*)")
_EXTRA_FIELDS = re.compile(
    rf"(?: *+(?:Pos *+= *+({NUMBER}) *+, *+({NUMBER})|Gen *+= *+({NUMBER})))*+ *", re.I | re.ASCII
)

_SYNTAX = {"0123456789": DIGIT, "$": NEXT_ROW, " \n": SPACE, "#": COMMENT, "!": END}
_TWO_STATES = alphabet(_SYNTAX | {"b.B": DEAD, "oxyzOXYZAa": LIVE})
# Beside A, the first state of many, B is the second and no longer a capital b.
_LETTERED = alphabet(_SYNTAX | {"b.": DEAD, "oxyzOXYZA": LIVE})
_HISTORY = alphabet(_SYNTAX | {".BDFbdf": DEAD, "ACEaceoO": LIVE})


def read_rle(text: str, start: int, rule: Rule | None) -> Contents:
    """`start` is where the comments at the top end."""
    comments, size = text[:start], (0, 0)
    stated_rule = _HEADER_RULE.match(text, start) or RULE_LINE.search(comments)
    rule = choose_rule(rule, stated_rule)
    if header := HEADER.match(text, start):
        if not (numbers := _SIZE.match(text, start)):
            cause = f"Expected a header like x = 3, y = 3, rule = B3/S23, not {quoted(header[0])}."
            raise error_at(text, start, cause)
        size, start = (int(numbers[1]), int(numbers[2])), header.end()

    body, end_mark, _ = text[start:].partition("!")
    if stated_rule and "history" in stated_rule["rule"].lower():
        meanings = _HISTORY
    else:
        meanings = _LETTERED if "A" in body and "#" not in body else _TWO_STATES
    cells = scan(text, start, meanings, "a count, b (dead), o (live), $ (next row) or ! (end)")
    if not len(cells) and not (header and end_mark):
        raise LifeError("The text ends before any live cell. Is part of the pattern missing?")

    x, y, generation = _read_extras(comments)
    if x is not None:
        cells[:, 0] += int(x)
        cells[:, 1] += int(y)
    return Contents(cells, rule, x is not None, int(generation or 0), size)


def _read_extras(comments: str) -> tuple[str | None, str, str | None]:
    """The x, y and generation of Golly's `#CXRLE` lines, where they are given."""
    lines = _EXTRAS.findall(comments)
    if not (fields := _EXTRA_FIELDS.fullmatch(" ".join(lines))):
        cause = "Expected #CXRLE Pos=x,y Gen=n, with whole numbers of at most 18 digits."
        raise error_at(comments, next(_EXTRAS.finditer(comments)).start(), cause)
    return fields[1], fields[2], fields[3]


_B, _O, _DOLLAR, _NEWLINE, _ZERO = b"bo$\n0"
_LONGEST_RUN = 18  # characters, with its tag and a line break
_LINE_LENGTH = 70


@helper
def _put_run(out: Bytes, end: int, line_start: int, run: int, tag: int) -> tuple[int, int]:
    digits = 0
    while run > 1 and run >= 10**digits:
        digits += 1
    if end + digits + 1 - line_start >= _LINE_LENGTH:
        out[end] = _NEWLINE
        end = line_start = end + 1
    for place in range(end + digits - 1, end - 1, -1):
        out[place], run = _ZERO + run % 10, run // 10
    out[end + digits] = tag
    return end + digits + 1, line_start


@compiled(nogil=True)
def _encode(cells: Records, left: int, top: int, out: Bytes) -> int:
    end = line_start = i = 0
    x, y = left, top
    while i < len(cells):
        if cells[i, 1] > y:
            end, line_start = _put_run(out, end, line_start, cells[i, 1] - y, _DOLLAR)
            x, y = left, cells[i, 1]
        if cells[i, 0] > x:
            end, line_start = _put_run(out, end, line_start, cells[i, 0] - x, _B)
        first, x = i, cells[i, 0]
        while i < len(cells) and cells[i, 0] == x and cells[i, 1] == y:
            i, x = i + 1, x + 1
        end, line_start = _put_run(out, end, line_start, i - first, _O)
    return end


def write_rle(pattern: Pattern) -> str:
    left, top, width, height = bounds_of(pattern.cells)
    out = np.empty(3 * _LONGEST_RUN * len(pattern.cells), np.uint8)
    body = out[: _encode(pattern.cells, left, top, out)].tobytes().decode()
    return (
        f"#CXRLE Pos={left},{top} Gen={pattern.generation}\n"
        f"x = {width}, y = {height}, rule = {pattern.rule}\n{body}!\n"
    )
