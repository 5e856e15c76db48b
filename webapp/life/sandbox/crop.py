"""Cutting a board down to size for a lesson or a worksheet."""

from ..errors import LifeError
from ..pattern import Bounds
from ..universe import Universe
from .frames import overlap

Rows = list[list[int]]


def window(universes: list[Universe], margin: int, limit: int, purpose: str) -> Bounds:
    """A small board whole, or else the live cells with as much of a margin as the limit allows."""
    edges = universes[0].rule.edges
    board = edges and Bounds(edges.left, edges.top, edges.width, edges.height)
    if board and max(board.width, board.height) <= limit:
        return board
    boxes = [box for universe in universes if (box := universe.bounds)] or [Bounds(-2, -2, 4, 4)]
    left, top = min(box.left for box in boxes), min(box.top for box in boxes)
    width = max(box.left + box.width for box in boxes) - left
    height = max(box.top + box.height for box in boxes) - top
    if max(width, height) > limit:
        raise LifeError(
            f"{purpose} takes at most {limit} by {limit} cells, "
            f"and this pattern needs {width:,} by {height:,}."
        )
    x, y = (min(margin, (limit - side) // 2) for side in (width, height))
    padded = Bounds(left - x, top - y, width + 2 * x, height + 2 * y)
    return overlap(padded, board or padded)


def rows_of(universe: Universe, box: Bounds) -> Rows:
    rows: Rows = universe.render(*box, 0).tolist()
    return rows
