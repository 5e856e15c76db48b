"""Run-length encoding, the usual format: `bo$2bo$3o!` is a glider."""

import re

import numpy as np

from ..budget import NO_DEADLINE, Budget
from ..errors import LifeError, quoted
from ..limits import MAX_FILE_BYTES, MAX_FILE_SIZE
from ..pattern import Bounds, Cells, Pattern, bounds_of
from ..rules import Rule
from . import runs
from .runs import COMMENT, DEAD, DIGIT, END, LIVE, NEXT_ROW, SPACE
from .scanner import alphabet, scan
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
_HISTORY = alphabet(_SYNTAX | {".BDbd": DEAD, "ACEaceoO": LIVE})

_MOST_PER_CELL = 40  # characters: a long skip down, a long skip across, and a line break


def read_rle(text: str, start: int, rule: Rule | None, budget: Budget) -> Contents:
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
        if "F" in body.upper():
            raise LifeError(
                "This LifeHistory pattern has a wall (state 6, written F), which kills the cells "
                "beside it. Only live and dead cells are supported."
            )
        meanings = _HISTORY
    else:
        meanings = _LETTERED if "A" in body else _TWO_STATES
    cells = scan(
        text, start, meanings, "a count, b (dead), o (live), $ (next row) or ! (end)", budget
    )
    if not len(cells) and not (end_mark and (header or not body.strip())):
        raise LifeError("The text ends before any live cell. Is part of the pattern missing?")
    if header and not end_mark:
        width, height = (cells.max(axis=0) + 1).tolist()
        if height < size[1]:
            cause = f"The pattern is cut short: it has {height:,} of {size[1]:,} rows, and no !."
            raise error_at(text, len(text.rstrip()), cause)
        if width > size[0] or height > size[1]:
            cause = "There is no ! at the end, and this goes past the header's size. Add the !."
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


def rle_body(cells: Cells, budget: Budget = NO_DEADLINE) -> str:
    """Such as `bo$2bo$3o!`, on one line, from the top-left of cells that are in reading order."""
    return _wrapped_body(cells, bounds_of(cells), budget).replace("\n", "")


def write_rle(pattern: Pattern, budget: Budget = NO_DEADLINE) -> str:
    box = bounds_of(pattern.cells)
    text = (
        f"#CXRLE Pos={box.left},{box.top} Gen={pattern.generation}\n"
        f"x = {box.width}, y = {box.height}, rule = {pattern.rule}\n"
        f"{_wrapped_body(pattern.cells, box, budget)}\n"
    )
    if len(text) > MAX_FILE_BYTES:
        raise LifeError(
            f"As RLE this pattern would take more than {MAX_FILE_SIZE}, too much to open again. "
            "Erase part of it, or save a generation at which it is smaller."
        )
    return text


def _wrapped_body(cells: Cells, box: Bounds, budget: Budget) -> str:
    budget.check(runs.cost(2 * len(cells)))
    out = np.empty(min(_MOST_PER_CELL * len(cells), 4 * (box.width + 1) * box.height), np.uint8)
    starts = np.empty(len(cells) + 2, np.int64)
    return (
        out[: runs.call(runs.encode, cells, starts, box.left, box.top, out)].tobytes().decode()
        + "!"
    )
