"""The cells that the user selects: those in a box, or the shape under a tap."""

import numpy as np

from ..budget import Budget
from ..errors import LifeError
from ..pattern import Bounds, Cells, Pattern, as_cells
from ..universe import Universe
from .edits import as_set
from .frames import overlap
from .ships import cluster

MAX_SELECTED = 50_000
_TOO_MANY = f"A selection may have at most {MAX_SELECTED:,} live cells. Select a smaller part."
_LARGEST_PICTURE = 4096**2
_SHAPE_REACH = 100  # cells from the tap, each way


def in_box(universe: Universe, box: Bounds, budget: Budget) -> Cells:
    """In reading order."""
    box = overlap(box, universe.bounds or Bounds(0, 0, 0, 0))
    corner, size = box[:2], box[2:]
    if box.width * box.height <= _LARGEST_PICTURE:
        budget.check(box.width * box.height // 10)
        picture = universe.render(*box, 0)
        if np.count_nonzero(picture) > MAX_SELECTED:
            raise LifeError(_TOO_MANY)
        return as_cells(np.argwhere(picture)[:, ::-1] + corner)
    cells = universe.pattern(budget).cells
    cells = cells[((cells >= corner) & (cells - corner < size)).all(axis=1)]
    if len(cells) > MAX_SELECTED:
        raise LifeError(_TOO_MANY)
    return cells


def shape_at(universe: Universe, x: int, y: int, budget: Budget) -> Cells:
    """In reading order. A tap beside a live cell counts, since a finger is not exact."""
    side = 2 * _SHAPE_REACH + 1
    around = in_box(universe, Bounds(x - _SHAPE_REACH, y - _SHAPE_REACH, side, side), budget)
    distances = ((around - (x, y)) ** 2).sum(axis=1)
    if distances.min(initial=side) > 2:
        return around[:0]
    budget.check(50 * len(around))
    shape = cluster(as_set(around), tuple(around[distances.argmin()].tolist()), MAX_SELECTED)
    return Pattern(as_cells(list(shape))).cells
