"""Cutting a board down to size for a lesson or a worksheet."""

from dataclasses import dataclass

from ..errors import LifeError
from ..limits import MAX_LESSON_SIDE
from ..pattern import Bounds
from ..rules import CONWAY
from ..universe import Universe
from .frames import overlap
from .patterns import for_address

Query = dict[str, str]

MAX_WORKSHEET_SIDE = 48
_WORKSHEET_STEPS = 3


def _window(universes: list[Universe], margin: int, limit: int, purpose: str) -> Bounds:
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


def _rows(universe: Universe, box: Bounds) -> list[list[int]]:
    rows: list[list[int]] = universe.render(*box, 0).tolist()
    return rows


@dataclass(frozen=True)
class Figure:
    generation: int
    population: int
    rows: list[list[int]]


def worksheet(universe: Universe) -> list[Figure]:
    """This generation and the next few, all seen through the same window."""
    _window([universe], 0, MAX_WORKSHEET_SIDE, "A worksheet")
    stages = [universe]
    for _ in range(_WORKSHEET_STEPS):
        stages.append(stages[-1].copy())
        stages[-1].advance(1)
    box = _window(stages, 2, MAX_WORKSHEET_SIDE, "A worksheet")
    return [Figure(stage.generation, stage.population, _rows(stage, box)) for stage in stages]


def _for_worksheet(universe: Universe) -> Query:
    worksheet(universe)  # refuses a board that would not fit
    return for_address(universe.pattern())


def _lesson_board(universe: Universe, margin: int) -> str:
    rows = _rows(universe, _window([universe], margin, MAX_LESSON_SIDE, "A lesson"))
    return "/".join("".join(map(str, row)) for row in rows)


def _for_in_place(universe: Universe) -> Query:
    if universe.rule.table != CONWAY.table:
        raise LifeError("That lesson is about Conway's rule alone; the other one takes any rule.")
    return {"board": _lesson_board(universe, margin=1)}


def _for_infinite(universe: Universe) -> Query:
    return {"board": _lesson_board(universe, margin=0), "rule": universe.rule.with_edges(None).name}


QUERIES = {"in-place": _for_in_place, "infinite": _for_infinite, "worksheet": _for_worksheet}
