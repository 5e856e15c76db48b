"""Plaintext (`.cells`): a picture of the board, with `.` for dead and `O` for live."""

import re

import numpy as np

from ..budget import NO_DEADLINE, Budget
from ..errors import LifeError
from ..limits import MAX_FILE_BYTES, MAX_FILE_SIZE
from ..pattern import Pattern, bounds_of
from ..rules import CONWAY, Rule
from .runs import COMMENT, DEAD, LIVE, NEXT_ROW, SPACE
from .scanner import alphabet, scan
from .source import RULE_LINE, Contents, choose_rule, error_at, line_pattern

_PICTURE = alphabet({".": DEAD, "Oo*Xx": LIVE, "\n": NEXT_ROW, " ": SPACE, "!#": COMMENT})
_ROW_WITH_A_HASH = line_pattern(r"[.*ox ]*+#[#.*ox ]*+$")
_ROW = line_pattern(r"[^!#\n]")
_ROW_WITH_A_DOT = line_pattern(r"[*ox ]*+\.")
_ROW_WITH_A_GAP = line_pattern(r"[.*ox]++ ++[.*ox]")
_ROW_NOT_SPACED_OUT = line_pattern(r"[.*ox](?: [.*ox])*+ *+[.*ox]")


def read_plaintext(text: str, start: int, rule: Rule | None, budget: Budget) -> Contents:
    """`start` is where the comments at the top end."""
    rule = choose_rule(rule, RULE_LINE.search(text, 0, start))
    if "#" in text and (row := _ROW_WITH_A_HASH.search(text)):
        raise error_at(text, row.start(), "Draw live cells with O. Here # starts a comment.")
    cells = scan(text, start, _PICTURE, ". (dead) or O (live)", budget)
    if not len(cells) and "!" not in text[:start]:
        raise LifeError("The text has no live cells in it. Draw them with O.")
    if text.find(" ", start) >= 0 and (row := _row_with_doubtful_space(text, start)):
        cause = "Write each dead cell as a dot, not as a space, and indent all the rows alike."
        raise error_at(text, row.start(), cause)
    return Contents(cells, rule, has_position=False)


def _row_with_doubtful_space(text: str, start: int) -> re.Match[str] | None:
    """A space might mean a dead cell, so it is ignored only where every row has the same."""
    first = _ROW.search(text, start)
    indent = len(first[0]) - 1 if first else 0
    if row := re.compile(rf"^(?! {{{indent}}}[^ ]) *+[^!#\n]", re.MULTILINE).search(text, start):
        return row
    if (row := _ROW_WITH_A_GAP.search(text, start)) and _ROW_WITH_A_DOT.search(text, start):
        return row if _ROW_NOT_SPACED_OUT.search(text, start) else None
    return row


def write_plaintext(pattern: Pattern, budget: Budget = NO_DEADLINE) -> str:
    if pattern.rule != CONWAY:
        raise LifeError(
            "Plaintext has no place for a rule or for edges, so this pattern would be read back "
            "as Conway's Life on an infinite board. Save it as RLE instead."
        )
    comment = f"!Generation {pattern.generation}\n"
    left, top, width, height = bounds_of(pattern.cells)
    if len(comment) + (width + 1) * height > MAX_FILE_BYTES:
        raise LifeError(
            f"At {width:,} by {height:,} cells, this pattern would take more than "
            f"{MAX_FILE_SIZE} as plaintext. Save it as RLE instead."
        )
    budget.check(len(pattern.cells))
    picture = np.full((height or 1, (width or 1) + 1), ord("."), np.uint8)
    picture[:, -1] = ord("\n")
    x, y = pattern.cells.T
    picture[y - top, x - left] = ord("O")
    return comment + picture.tobytes().decode()
