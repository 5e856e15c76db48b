"""Consecutive generations of a board, all seen through one window: for worksheets and pictures."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..budget import Budget, OverBudgetError
from ..errors import LifeError
from ..pattern import Bounds
from ..universe import Universe
from .frames import in_blocks, overlap

_MARGIN = 2


@dataclass(frozen=True)
class Stage:
    generation: int
    population: int
    cells: NDArray[np.uint8]  # by row and column
    block: int = 1  # how many cells a side each entry stands for


def for_worksheet(universe: Universe, count: int, limit: int, budget: Budget) -> list[Stage]:
    """Cell for cell, or else refused."""
    live = _live_box(universe, count, budget)
    return _stages(universe, count, _window(universe, live, _MARGIN, limit, "A worksheet"), budget)


def for_picture(
    universe: Universe, count: int, limit: int, budget: Budget, view: Bounds | None
) -> list[Stage]:
    """The view, or else every live cell; in blocks of cells if a side is over the limit."""
    board = _board(universe)
    box = view and overlap(view, board or view)
    if not (box and box.width):
        box = _live_box(universe, count, budget)
        if max(box.width, box.height) <= limit:
            box = _window(universe, box, _MARGIN, limit, "A picture")
    shift = (-(-max(box.width, box.height) // limit) - 1).bit_length()
    return _stages(universe, count, box, budget, shift)


def for_lesson(universe: Universe, margin: int, limit: int, budget: Budget) -> Stage:
    box = _window(universe, _live_box(universe, 1, budget), margin, limit, "A lesson")
    return _stages(universe, 1, box, budget)[0]


def _stages(
    universe: Universe, count: int, box: Bounds, budget: Budget, shift: int = 0
) -> list[Stage]:
    grid = in_blocks(box, shift)
    return [
        Stage(each.generation, each.population, each.render(*grid, shift), 1 << shift)
        for each in _generations(universe, count, budget)
    ]


def _generations(start: Universe, count: int, budget: Budget) -> Iterator[Universe]:
    yield start
    universe = start.copy(budget)
    for _ in range(count - 1):
        budget.check()
        if not universe.advance(1, budget):
            raise OverBudgetError("time" if budget.is_spent else "memory")
        yield universe


def _board(universe: Universe) -> Bounds | None:
    edges = universe.rule.edges
    return Bounds(edges.left, edges.top, edges.width, edges.height) if edges else None


def _live_box(universe: Universe, count: int, budget: Budget) -> Bounds:
    """The box around every cell that lives in `count` generations."""
    boxes = [box for each in _generations(universe, count, budget) if (box := each.bounds)]
    boxes = boxes or [Bounds(-2, -2, 4, 4)]
    left, top = min(box.left for box in boxes), min(box.top for box in boxes)
    width = max(box.left + box.width for box in boxes) - left
    height = max(box.top + box.height for box in boxes) - top
    return Bounds(left, top, width, height)


def _window(universe: Universe, live: Bounds, margin: int, limit: int, purpose: str) -> Bounds:
    """A small board whole, or else the live cells with as much of a margin as the limit allows."""
    board = _board(universe)
    if board and max(board.width, board.height) <= limit:
        return board
    left, top, width, height = live
    if max(width, height) > limit:
        raise LifeError(
            f"{purpose} takes at most {limit} by {limit} cells, "
            f"and this pattern needs {width:,} by {height:,}."
        )
    x, y = (min(margin, (limit - side) // 2) for side in (width, height))
    padded = Bounds(left - x, top - y, width + 2 * x, height + 2 * y)
    return overlap(padded, board or padded)
