"""Run-length encoding, the usual format: `bo$2bo$3o!` is a glider."""

import re

import numpy as np

from ..engine.native import Bytes, Records, Words, address, compiled, helper
from ..errors import LifeError, quoted
from ..pattern import Pattern, bounds_of
from ..rules import Rule
from .scanner import COMMENT, DEAD, DIGIT, END, LIVE, NEXT_ROW, SPACE, alphabet, scan
from .source import NUMBER, RULE_LINE, Contents, choose_rule, error_at, line_pattern

HEADER = line_pattern("x *+=.*")
_SIZE = line_pattern(rf"x *+= *+({NUMBER}) *+,? *+y *+= *+({NUMBER}) *+,? *+(?:rule *+=.*)?$")
_HEADER_RULE = line_pattern(r"x *+=.*?rule *+= *+(?P<rule>\S.*)")
_BODY_START = re.compile(r" (?=[\db]*+[o$][\dbo$]*+[ !])")
_COMMENT = line_pattern("#.*")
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
    if (header := HEADER.match(text, start)) and (gap := _BODY_START.search(text, *header.span())):
        text = f"{text[: gap.start()]}\n{text[gap.end() :]}"  # a chat message made it one line
    stated_rule = _HEADER_RULE.match(text, start) or RULE_LINE.search(comments)
    rule = choose_rule(rule, stated_rule)
    if header := HEADER.match(text, start):
        if not (numbers := _SIZE.match(text, start)):
            cause = f"Expected a header like x = 3, y = 3, rule = B3/S23, not {quoted(header[0])}."
            raise error_at(text, start, cause)
        size, start = (int(numbers[1]), int(numbers[2])), header.end()

    body = text[start:]
    body, end_mark, _ = (_COMMENT.sub("", body) if "#" in body else body).partition("!")
    if stated_rule and "history" in stated_rule["rule"].lower():
        meanings = _HISTORY
    else:
        meanings = _LETTERED if "A" in body else _TWO_STATES
    cells = scan(text, start, meanings, "a count, b (dead), o (live), $ (next row) or ! (end)")
    if not len(cells) and not (end_mark and (header or not body.strip())):
        raise LifeError("The text ends before any live cell. Is part of the pattern missing?")
    if header and not end_mark and (cells.max(axis=0) >= size).any():
        cause = "There is no ! at the end, and this goes past the size in the header. Add the !."
        raise error_at(text, len(text.rstrip()), cause)

    x, y, generation = _read_extras(comments)
    for axis, distance in enumerate((int(x or 0), int(y or 0))):
        if distance:
            cells[:, axis] += distance
    return Contents(cells, rule, x is not None, int(generation or 0), size)


def _read_extras(comments: str) -> tuple[str | None, str | None, str | None]:
    """The x, y and generation of Golly's `#CXRLE` lines, where they are given."""
    lines = _EXTRAS.findall(comments)
    if not (fields := _EXTRA_FIELDS.fullmatch(" ".join(lines))):
        cause = "Expected #CXRLE Pos=x,y Gen=n, with whole numbers of at most 18 digits."
        raise error_at(comments, next(_EXTRAS.finditer(comments)).start(), cause)
    return fields[1], fields[2], fields[3]


_B, _O, _DOLLAR, _NEWLINE, _ZERO = b"bo$\n0"
_MOST_PER_CELL = 40  # characters: a long skip down, a long skip across, and a line break
_BREAK_AFTER = 56  # which keeps lines within the customary 70 unless the gaps are vast


@helper
def _put_run(out: Bytes, end: int, run: int, tag: int) -> int:
    if run < 10:  # the usual case has no branches: a count of 1 is written and then overwritten
        out[end] = _ZERO + run
        end += run > 1
    else:
        place = 10
        while place <= run // 10:
            place *= 10
        while place:
            out[end], end, place = _ZERO + run // place % 10, end + 1, place // 10
    out[end] = tag
    return end + (run > 0)


@compiled(nogil=True)
def _encode(cells: Records, starts: Words, left: int, top: int, out: Bytes) -> int:
    """`starts` is scratch space, for the index of the first cell of each run."""
    runs, starts[0] = 1, 0
    for i in range(1, len(cells)):
        starts[runs] = i
        runs += (cells[i, 0] != cells[i - 1, 0] + 1) | (cells[i, 1] != cells[i - 1, 1])
    starts[runs] = len(cells)

    end = line_start = 0
    x, y = left, top
    for run in range(runs if len(cells) else 0):
        first, stop = address(starts)[run], address(starts)[run + 1]
        if end - line_start > _BREAK_AFTER:
            out[end] = _NEWLINE
            end = line_start = end + 1
        if cells[first, 1] > y:
            end = _put_run(out, end, cells[first, 1] - y, _DOLLAR)
            x, y = left, cells[first, 1]
        end = _put_run(out, end, cells[first, 0] - x, _B)
        end = _put_run(out, end, stop - first, _O)
        x = cells[first, 0] + stop - first
    return end


def write_rle(pattern: Pattern) -> str:
    left, top, width, height = bounds_of(pattern.cells)
    out = np.empty(min(_MOST_PER_CELL * len(pattern.cells), 4 * (width + 1) * height), np.uint8)
    starts = np.empty(len(pattern.cells) + 2, np.uint32)
    body = out[: _encode(pattern.cells, starts, left, top, out)].tobytes().decode()
    return (
        f"#CXRLE Pos={left},{top} Gen={pattern.generation}\n"
        f"x = {width}, y = {height}, rule = {pattern.rule}\n{body}!\n"
    )
