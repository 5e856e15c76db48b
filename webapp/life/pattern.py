"""A pattern: live cells, the rule they follow and their generation. Files hold exactly this."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import LifeError
from .limits import MAX_CELLS, MAX_COORDINATE, MAX_GENERATION
from .rules import CONWAY, Edges, Rule

Cells = NDArray[np.int64]  # one row of x, y for each live cell


class Bounds(NamedTuple):
    left: int
    top: int
    width: int
    height: int


@dataclass(frozen=True, eq=False)
class Pattern:
    """The cells may be given in any order; they are kept in reading order, each once."""

    cells: Cells
    rule: Rule = CONWAY
    generation: int = 0

    def __post_init__(self) -> None:
        check_population(len(self.cells))
        check_generation(self.generation)
        object.__setattr__(self, "cells", _in_reading_order(as_cells(self.cells)))
        check_on_board(self.cells, self.rule.edges)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Pattern)
            and (self.rule, self.generation) == (other.rule, other.generation)
            and np.array_equal(self.cells, other.cells)
        )


def as_cells(pairs: ArrayLike) -> Cells:
    return np.ascontiguousarray(pairs, np.int64).reshape(-1, 2)


def bounds_of(cells: Cells) -> Bounds:
    """The smallest box around the cells; it has no size when there are none."""
    if not len(cells):
        return Bounds(0, 0, 0, 0)
    x, y = cells.T
    left, top = int(x.min()), int(y.min())
    return Bounds(left, top, int(x.max()) - left + 1, int(y.max()) - top + 1)


def check_population(population: int) -> None:
    if population > MAX_CELLS:
        raise LifeError(
            f"This pattern has more than {MAX_CELLS:,} live cells, the most that can be opened, "
            "saved, or given another rule or other edges."
        )


def check_generation(generation: int) -> None:
    if not 0 <= generation <= MAX_GENERATION:
        raise LifeError(f"The generation must be from 0 to {MAX_GENERATION:,}.")


def check_coordinate(coordinate: int) -> None:
    if abs(coordinate) > MAX_COORDINATE:
        raise LifeError(f"A cell may be at most {MAX_COORDINATE:,} cells from the origin.")


def check_on_board(cells: Cells, edges: Edges | None) -> None:
    if edges is None:
        check_coordinate(int(cells.min(initial=0)))
        check_coordinate(int(cells.max(initial=0)))
    elif not fits(box := bounds_of(cells), edges):
        raise LifeError(
            f"The pattern, {box.width:,} by {box.height:,} cells with its top-left at "
            f"({box.left}, {box.top}), does not fit on the {edges.width:,} by {edges.height:,} "
            f"board, whose top-left is ({edges.left}, {edges.top})."
        )


def fits(box: Bounds, edges: Edges) -> bool:
    return (
        0 <= box.left - edges.left <= edges.width - box.width
        and 0 <= box.top - edges.top <= edges.height - box.height
    )


def _in_reading_order(cells: Cells) -> Cells:
    if _each_follows_the_last(cells).all():
        return cells
    cells = cells[np.lexsort(cells.T)]
    return cells.compress(np.append(True, _each_follows_the_last(cells)), axis=0)


def _each_follows_the_last(cells: Cells) -> NDArray[np.bool_]:
    x, y = cells.T
    return np.asarray((y[1:] > y[:-1]) | (y[1:] == y[:-1]) & (x[1:] > x[:-1]))
