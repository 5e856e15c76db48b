"""Taking a board to a lesson or a worksheet. Whatever would change on the way is said first."""

from collections.abc import Callable
from dataclasses import dataclass

from ..budget import Budget
from ..errors import LifeError
from ..limits import MAX_LESSON_SIDE
from ..rules import CONWAY, Edges
from ..universe import Universe
from .patterns import for_address
from .stages import for_lesson
from .worksheet import worksheet


@dataclass(frozen=True)
class Carried:
    query: dict[str, str]
    new_edges: Edges | None = None  # if the board is given other edges than it has


def _lesson_rows(universe: Universe, margin: int, budget: Budget) -> list[str]:
    cells = for_lesson(universe, margin, MAX_LESSON_SIDE, budget).cells
    return ["".join(map(str, row)) for row in cells.tolist()]


def _to_in_place(universe: Universe, budget: Budget) -> Carried:
    edges = universe.rule.edges
    if edges and edges.wraps:
        raise LifeError("This lesson’s board cannot wrap around. Choose bounded edges first.")
    if universe.rule.table != CONWAY.table:
        raise LifeError("This lesson is about Conway’s rule alone.")
    rows = _lesson_rows(universe, margin=1, budget=budget)
    bounded = Edges(len(rows[0]), len(rows), wraps=False)
    return Carried({"board": "/".join(rows)}, None if bounded == edges else bounded)


def _to_infinite(universe: Universe, budget: Budget) -> Carried:
    if universe.rule.edges:
        raise LifeError("This lesson’s board has no edges, so it cannot wrap around or be bounded.")
    return Carried(
        {
            "board": "/".join(_lesson_rows(universe, margin=0, budget=budget)),
            "rule": universe.rule.name,
        }
    )


def _to_worksheet(universe: Universe, budget: Budget) -> Carried:
    worksheet(universe, budget)  # refuses a board that would not fit
    return Carried(for_address(universe.pattern(budget), budget))


DESTINATIONS: dict[str, Callable[[Universe, Budget], Carried]] = {
    "in-place": _to_in_place,
    "infinite": _to_infinite,
    "worksheet": _to_worksheet,
}
