"""Golly's macrocell format: a quadtree with one square a line, each built from earlier lines."""

import numpy as np
from numpy.typing import NDArray

from ..budget import Budget
from ..errors import LifeError, quoted
from ..limits import MAX_CELLS
from ..pattern import Cells, check_population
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
    error_on_line,
    line_pattern,
)

_LEAF_LEVEL, _LEAF_SIDE = 3, 8
_HIGHEST_LEVEL = 62  # coordinates must fit in 64 bits
_ITEMS_PER_CELL = 4  # of a Budget
_LEAF = r"(?:[.*]{0,8}+\$){0,7}+[.*]{0,8}+\$?"
_NODE = r"\d{1,9}+(?: ++\d{1,9}+){4}"
_GENERATION_LINE = line_pattern(rf"#G(?![a-z]) *+(?:({NUMBER}) *+$)?.*")
_PICTURE = alphabet({".": DEAD, "*": LIVE, "$": NEXT_ROW})
_CORNERS = np.array([[0, 0], [1, 0], [0, 1], [1, 1]])


def read_macrocell(text: str, rule: Rule | None, budget: Budget) -> Contents:
    rule = choose_rule(rule, RULE_LINE.search(text))
    check_parts(text.count("\n"), "lines", budget)
    check_lines(text, rf"\[M2\].*|{_LEAF}|{_NODE}", "an 8x8 leaf of . * and $, or five numbers")
    stated = _GENERATION_LINE.search(text)
    if stated and not stated[1]:
        raise error_at(text, stated.start(), f"{quoted(stated[0])} does not give a generation.")
    return Contents(_Squares(text).cells(budget), rule, generation=int(stated[1]) if stated else 0)


class _Squares:
    """The file's squares, numbered from 1 in the order of their lines; 0 is empty."""

    def __init__(self, text: str) -> None:
        self.levels, self.populations, self.pictures = [0], [0], [""]
        self.quarters = [0, 0, 0, 0]
        for number, line in enumerate(text.split("\n"), 1):
            first = line.lstrip()[:1]
            if first.isdigit():
                self._add_node(number, *map(int, line.split()))
            elif first in (".", "*", "$"):
                picture = line.strip() + "$" * (_LEAF_SIDE - line.count("$"))
                self._add(_LEAF_LEVEL, line.count("*"), picture, [0, 0, 0, 0])
        if len(self.levels) == 1:
            raise LifeError("The file has a heading but no squares of cells.")

    def _add_node(self, line: int, level: int, *quarters: int) -> None:
        if not _LEAF_LEVEL < level <= _HIGHEST_LEVEL:
            cause = f"In a two-state pattern a square's level is from 4 to {_HIGHEST_LEVEL}."
            raise error_on_line(line, cause)
        population = 0
        for quarter in filter(None, quarters):
            if quarter >= len(self.levels) or self.levels[quarter] != level - 1:
                raise error_on_line(line, f"No square {quarter} of level {level - 1} comes before.")
            population += self.populations[quarter]
        self._add(level, population, "", [q if self.populations[q] else 0 for q in quarters])

    def _add(self, level: int, population: int, picture: str, quarters: list[int]) -> None:
        self.levels.append(level)
        self.populations.append(min(population, MAX_CELLS + 1))
        self.pictures.append(picture)
        self.quarters += quarters

    def cells(self, budget: Budget) -> Cells:
        """Open up the last square, once it is known to be small enough."""
        check_population(self.populations[-1])
        budget.check(_ITEMS_PER_CELL * self.populations[-1])
        leaves, corners = self._leaves()

        # Scan each different leaf once, as one tall picture, and copy its cells to where it lies.
        different, which = np.unique(leaves, return_inverse=True)
        drawn = scan("".join([self.pictures[leaf] for leaf in different]), 0, _PICTURE, "", budget)
        drawn[:, 1] %= _LEAF_SIDE
        sizes = np.array(self.populations)[different]
        copied = sizes[which]
        skips = sizes.cumsum()[which] - copied.cumsum()
        cells: Cells = drawn[np.arange(copied.sum()) + skips.repeat(copied)]
        return cells + corners.repeat(copied, axis=0)

    def _leaves(self) -> tuple[NDArray[np.int64], Cells]:
        """Every leaf in the last square, as often as it occurs there, and its top-left corner."""
        quarters, levels = np.reshape(self.quarters, (-1, 4)), np.array(self.levels)
        halves = (1 << levels >> 1)[:, np.newaxis]
        # Skip down chains of squares with one live quarter, so the work is bounded by the cells.
        is_chain = np.count_nonzero(quarters, axis=1) == 1
        ends = np.where(is_chain, quarters.max(axis=1), np.arange(len(levels)))
        offsets = _CORNERS[quarters.argmax(axis=1)] * halves * is_chain[:, np.newaxis]
        for _ in range(_HIGHEST_LEVEL.bit_length()):
            offsets, ends = offsets + offsets[ends], ends[ends]

        squares, corners = np.array([len(levels) - 1]), np.array([[0, 1]]) - halves[-1]
        leaves, places = [], []
        while len(squares):
            corners, squares = corners + offsets[squares], ends[squares]
            is_leaf = levels[squares] == _LEAF_LEVEL
            leaves.append(squares[is_leaf])
            places.append(corners[is_leaf])
            parent, which = quarters[squares].nonzero()
            corners = corners[parent] + _CORNERS[which] * halves[squares[parent]]
            squares = quarters[squares[parent], which]
        return np.concatenate(leaves), np.concatenate(places)
