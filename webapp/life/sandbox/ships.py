"""Spaceships on their way out, told apart from the main body that they leave behind."""

from collections.abc import Set
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np

from ..formats import read_pattern
from ..library import LIBRARY
from ..limits import MAX_COORDINATE
from ..pattern import Bounds, Cells, Pattern
from ..rules import Rule
from ..universe import Universe
from .edits import Cell, as_set

PERIOD = 4  # of every spaceship that is recognised

_NAMES = {"Glider", *(f"{weight}weight spaceship" for weight in ("Light", "Middle", "Heavy"))}
_LARGEST_SHIP = 18  # cells
_LARGEST_POPULATION = 5000  # a larger pattern is all body
# Two cells this close have a neighbour in common, so they may act on each other.
_NEAR = list(product(range(-2, 3), repeat=2))


@dataclass(frozen=True)
class Ship:
    box: Bounds
    move: Cell  # in one period


@dataclass(frozen=True)
class Parts:
    ships: list[Ship]
    body: Cells


def cluster(cells: Set[Cell], start: Cell, limit: int) -> set[Cell]:
    """The cells linked to `start` by near ones. It stops once it has more than `limit`."""
    found, frontier = {start}, [start]
    while frontier and len(found) <= limit:
        x, y = frontier.pop()
        near = [cell for dx, dy in _NEAR if (cell := (x + dx, y + dy)) in cells]
        frontier += [cell for cell in near if cell not in found]
        found.update(near)
    return found


def _box_and_shape(cells: Set[Cell]) -> tuple[Bounds, frozenset[Cell]]:
    xs, ys = zip(*cells, strict=True)
    left, top = min(xs), min(ys)
    box = Bounds(left, top, max(xs) - left + 1, max(ys) - top + 1)
    return box, frozenset((x - left, y - top) for x, y in cells)


@lru_cache(maxsize=64)
def _moves_by_shape(rule: Rule) -> dict[frozenset[Cell], Cell]:
    """Each phase and heading of the common spaceships that fly under this rule."""
    moves: dict[frozenset[Cell], Cell] = {}
    ships = [read_pattern(classic.rle).cells for classic in LIBRARY if classic.name in _NAMES]
    for cells, order, signs in product(ships, (1, -1), product((1, -1), repeat=2)):
        universe = Universe.of(Pattern(cells[:, ::order] * signs, rule))
        phases: list[tuple[Bounds, frozenset[Cell]]] = []
        while universe.population and len(phases) <= PERIOD:
            phases.append(_box_and_shape(as_set(universe.pattern().cells)))
            universe.advance(1)
        if len(phases) > PERIOD and phases[0][1] == phases[PERIOD][1]:
            before, after = phases[0][0], phases[PERIOD][0]
            move = after.left - before.left, after.top - before.top
            moves |= {shape: move for _, shape in phases}
    return moves


def separate(universe: Universe) -> Parts | None:
    """The spaceships that are beyond all else and heading further out, and the other cells.

    None if there is no such spaceship.
    """
    if universe.rule.edges or universe.population > _LARGEST_POPULATION:
        return None
    bounds = universe.bounds
    if not bounds or max(map(abs, bounds[:2])) + max(bounds[2:]) > MAX_COORDINATE:
        return None
    moves, cells = _moves_by_shape(universe.rule), universe.pattern().cells
    listed = list(zip(*cells.T.tolist(), strict=True))
    body = set(listed)
    ships: list[Ship] = []
    staying: set[Cell] = set()  # known to be no part of a spaceship
    # For each side, the cells' indices with the outermost last.
    queues = {}
    for axis in 0, 1:
        order = np.argsort(cells[:, axis]).tolist()
        queues[axis, 1], queues[axis, -1] = order, order[::-1]
    count = -1
    while count < len(ships):
        count = len(ships)
        for (axis, sign), queue in queues.items():
            while queue:
                if (outermost := listed[queue[-1]]) in body:
                    if outermost in staying:
                        break
                    part = cluster(body, outermost, _LARGEST_SHIP)
                    box, shape = _box_and_shape(part)
                    if sign * moves.get(shape, (0, 0))[axis] <= 0:
                        if shape not in moves:
                            staying |= part
                        break
                    ships.append(Ship(box, moves[shape]))
                    body -= part
                queue.pop()
    return Parts(ships, cells[[cell in body for cell in listed]]) if ships else None
