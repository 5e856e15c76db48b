"""Golly's macrocell format: a quadtree with one square a line, each built from earlier lines."""

import numpy as np

from ..budget import Budget
from ..errors import LifeError, quoted
from ..limits import MAX_CELLS
from ..pattern import Cells, check_coordinate, check_population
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
_LEAF = r"(?:[.*]{0,8}+\$){0,7}+[.*]{0,8}+\$?"
_NODE = r"\d{1,9}+(?: ++\d{1,9}+){4}"
_GENERATION_LINE = line_pattern(rf"#G(?![a-z]) *+(?:({NUMBER}) *+$)?.*")
_PICTURE = alphabet({".": DEAD, "*": LIVE, "$": NEXT_ROW})
_CORNERS = np.array([[0, 0], [1, 0], [0, 1], [1, 1]])


def read_macrocell(text: str, rule: Rule | None, budget: Budget) -> Contents:
    rule = choose_rule(rule, RULE_LINE.search(text))
    check_parts(text.count("\n"), "lines")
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
        """Open up the last square, a level at a time, once it is known to be small enough."""
        check_population(self.populations[-1])
        quarters = np.reshape(self.quarters, (-1, 4))
        half = 1 << self.levels[-1] - 1
        squares, corners = np.array([len(self.levels) - 1]), np.array([[-half, 1 - half]])
        for level in reversed(range(_LEAF_LEVEL, self.levels[-1])):
            budget.check(len(squares))
            parent, which = quarters[squares].nonzero()
            corners = corners[parent] + (_CORNERS << level)[which]
            squares = quarters[squares[parent], which]
            check_coordinate(max(0, corners.max(initial=0), -corners.min(initial=0) - (1 << level)))

        # Scan the leaves as one tall picture, then move each cell to where its leaf belongs.
        cells = scan(
            "".join([self.pictures[leaf] for leaf in squares.tolist()]), 0, _PICTURE, "", budget
        )
        leaf, cells[:, 1] = divmod(cells[:, 1], _LEAF_SIDE)
        cells += corners[leaf]
        return cells
