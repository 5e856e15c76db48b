"""The two `.lif` formats: Life 1.05 draws blocks of cells, and Life 1.06 lists coordinates."""

import re

import numpy as np

from ..budget import Budget
from ..errors import LifeError
from ..pattern import as_cells
from ..rules import Rule
from .runs import DEAD, LIVE, NEXT_ROW
from .scanner import alphabet, scan
from .source import (
    NUMBER,
    RULE_LINE,
    Contents,
    check_lines,
    check_parts,
    choose_rule,
    error_at,
    line_pattern,
)

BLOCK_START = line_pattern(rf"#P(?: *+({NUMBER}) ++({NUMBER}))? *+$")
_BAD_BLOCK_START = line_pattern(rf"#P(?![a-z]| *+(?:{NUMBER} ++{NUMBER} *+)?$)")
_COMMENT = re.compile("#.*")
_PICTURE = alphabet({".": DEAD, "*Oo": LIVE, "\n": NEXT_ROW})
_NO_CELLS = "The file has a heading but no live cells."


def read_life_105(text: str, rule: Rule | None, budget: Budget) -> Contents:
    rule = choose_rule(rule, RULE_LINE.search(text))
    check_parts(text.upper().count("#P"), "blocks", budget)
    budget.check(len(text))
    check_lines(text, r"[.*o ]++", "a row of . (dead) and * (live)")
    if bad := _BAD_BLOCK_START.search(text):
        raise error_at(text, bad.start(), "Expected #P and two whole numbers, such as #P -1 2.")

    # Scan all the blocks as one tall picture, then move each cell to where its block belongs.
    pieces = ["0", "0", *BLOCK_START.split(text)]
    blocks = [_COMMENT.sub("", block).replace(" ", "").split() for block in pieces[2::3]]
    cells = scan("\n".join(row for block in blocks for row in block), 0, _PICTURE, ". or *", budget)
    if not len(cells):
        raise LifeError(_NO_CELLS)
    heights = np.array([len(block) for block in blocks])
    moves = np.array([[int(number or 0) for number in pieces[axis::3]] for axis in (0, 1)]).T
    moves[:, 1] -= heights.cumsum() - heights
    return Contents(cells + moves.repeat(heights, axis=0)[cells[:, 1]], rule)


def read_life_106(text: str, rule: Rule | None, budget: Budget) -> Contents:
    rule = choose_rule(rule, RULE_LINE.search(text))
    budget.check(len(text))
    check_lines(text, rf"{NUMBER} ++{NUMBER}", "two whole numbers, x and y")
    if not (numbers := _COMMENT.sub("", text).strip()):
        raise LifeError(_NO_CELLS)
    return Contents(as_cells(np.fromstring(numbers, np.int64, sep=" ")), rule)
