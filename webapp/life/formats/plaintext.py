"""Plaintext (`.cells`): a picture of the board, with `.` for dead and `O` for live."""

import textwrap

import numpy as np

from ..budget import NO_DEADLINE, Budget
from ..errors import LifeError
from ..limits import MAX_FILE_BYTES
from ..pattern import Pattern, bounds_of
from ..rules import CONWAY, Rule
from .runs import COMMENT, DEAD, LIVE, NEXT_ROW, SPACE
from .scanner import alphabet, scan
from .source import RULE_LINE, Contents, choose_rule, error_at, line_pattern

_PICTURE = alphabet({".": DEAD, "Oo*": LIVE, "\n": NEXT_ROW, " ": SPACE, "!#": COMMENT})
_COMMENT = line_pattern("[!#].*")
_ROW_OF_HASHES = line_pattern(r"#++\.[#.]*+ *+$")
_ROW_WITH_A_DOT = line_pattern(r"[o* ]*+\.")
_ROW_WITH_A_GAP = line_pattern(r"(?:(?<= )|[o*]++ ++)[o*]")


def read_plaintext(text: str, start: int, rule: Rule | None, budget: Budget) -> Contents:
    """`start` is where the comments at the top end."""
    rule = choose_rule(rule, RULE_LINE.search(text, 0, start))
    if row := _ROW_OF_HASHES.search(text):
        raise error_at(text, row.start(), "Draw live cells with O. Here # starts a comment.")
    cells = scan(text, start, _PICTURE, ". (dead) or O (live)", budget)
    if not len(cells) and "!" not in text[:start]:
        raise LifeError("The text has no live cells in it. Draw them with O.")
    # Among dots a space is a slip, but where there are none it may be meant as a dead cell.
    if not _ROW_WITH_A_DOT.search(text, start):
        text = text[:start] + textwrap.dedent(_COMMENT.sub("", text[start:]))
        if gap := _ROW_WITH_A_GAP.search(text, start):
            raise error_at(text, gap.start(), "Write each dead cell as a dot, not as a space.")
    return Contents(cells, rule, has_position=False)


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
            f"{MAX_FILE_BYTES // 2**20} MiB as plaintext. Save it as RLE instead."
        )
    budget.check(len(pattern.cells))
    picture = np.full((height or 1, (width or 1) + 1), ord("."), np.uint8)
    picture[:, -1] = ord("\n")
    x, y = pattern.cells.T
    picture[y - top, x - left] = ord("O")
    return comment + picture.tobytes().decode()
