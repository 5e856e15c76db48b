"""Whether a board has settled for good. It says so only when that is proved."""

import numpy as np

from ..budget import Budget
from ..pattern import Bounds, Pattern, as_cells, bounds_of
from ..universe import Universe
from .ships import Parts, Ship

# Every period that divides this is found, which covers all that soups commonly leave.
_COMMON_PERIOD = 120
# Empty lines between two boxes: two so that they cannot interact, and two for each to wobble in.
_SAFE_GAP = 6


def settled(universe: Universe, parts: Parts | None, budget: Budget) -> str:
    """A sentence that holds from this generation on, or none. `parts` are the universe's own."""
    ships, body = [], universe
    if parts:
        ships, body = parts.ships, Universe.of(Pattern(parts.body, universe.rule), budget)
    boxes = _boxes_of_a_period(body, budget)
    if not boxes or not _never_meet(ships, [box for box in boxes if box]):
        return ""
    kind = "glider" if all(all(ship.move) for ship in ships) else "spaceship"
    leaving = f"one {kind} flies" if len(ships) == 1 else f"{len(ships):,} {kind}s fly"
    if ships and not body.population:
        return f"Settled: {leaving} on for ever."
    if len(boxes) == 1 and ships:
        return f"Settled: {leaving} away, and the rest keeps still."
    if len(boxes) == 1:
        return "Settled: nothing will change." if body.population else ""
    if ships:
        return f"Settled: {leaving} away, and the rest repeats every {len(boxes)} generations."
    return f"Settled: it repeats every {len(boxes)} generations."


def _boxes_of_a_period(universe: Universe, budget: Budget) -> list[Bounds | None]:
    """Its bounds in each generation until it is the same again; none if it does not come back."""
    population, bounds, later = universe.population, universe.bounds, universe.copy(budget)

    def is_back() -> bool:
        return (later.population, later.bounds) == (population, bounds) and np.array_equal(
            later.pattern(budget).cells, universe.pattern(budget).cells
        )

    if not (later.advance(_COMMON_PERIOD, budget) and is_back()):
        return []
    boxes = []
    while later.advance(1, budget):
        boxes.append(later.bounds)
        if is_back():
            return boxes
    return []


def _never_meet(ships: list[Ship], body: list[Bounds]) -> bool:
    """Whether each two are well apart along an axis on which they are not closing."""
    corners = [
        (box.left, box.top, box.left + box.width - 1, box.top + box.height - 1) for box in body
    ]
    parts = ships + ([Ship(bounds_of(as_cells(corners)), (0, 0))] if body else [])
    boxes = np.array([part.box for part in parts]).reshape(-1, 4)
    low, high = boxes[:, :2], boxes[:, :2] + boxes[:, 2:]
    moves = as_cells([part.move for part in parts])
    stays_ahead = ((low[:, None] - high >= _SAFE_GAP) & (moves[:, None] >= moves)).any(axis=2)
    return bool((stays_ahead | stays_ahead.T | np.eye(len(parts), dtype=bool)).all())
