"""What becomes of a pattern: does it die, stand still, oscillate or fly?"""

from bisect import bisect_left
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .budget import Budget
from .errors import LifeError
from .limits import MAX_GENERATION
from .universe import Universe

Vector = tuple[int, int]


@dataclass(frozen=True)
class Death:
    """`generation` is None if the board is empty already, so that it cannot be told."""

    generation: int | None

    def __str__(self) -> str:
        return "nothing is alive" if self.generation is None else f"dies at {self.generation:,}"


@dataclass(frozen=True)
class Cycle:
    """The same shape every `period` generations. `since` is None if that is so from the start."""

    period: int
    move: Vector
    since: int | None

    def __str__(self) -> str:
        if any(self.move):
            kind = f"spaceship, period {self.period:,}, moves {self.move}"
        else:
            kind = "still life" if self.period == 1 else f"oscillator, period {self.period:,}"
        return kind if self.since is None else f"{kind}, from generation {self.since:,}"


@dataclass(frozen=True)
class NoRepeat:
    generations: int

    def __str__(self) -> str:
        return f"no repeat within {self.generations:,} generation{'s' * (self.generations != 1)}"


Fate = Death | Cycle | NoRepeat


def identify(
    universe: Universe, budget: Budget | None = None, limit: int = 2000, seconds: float = 1.0
) -> Fate:
    """Look for a repeat within `limit` generations, or as many as there is time for.

    If a pattern repeats within n generations, then generation n comes back within n more. So one
    remembered shape settles the question for n, and n is doubled until it reaches the limit.
    """
    budget = budget or Budget(seconds)
    limit = min(limit, (MAX_GENERATION - universe.generation) // 2)
    landmark, ruled_out = universe.copy(), 0
    while ruled_out < limit:
        horizon = min(2 * ruled_out or 1, limit)
        if not landmark.advance(horizon - ruled_out, budget):
            break
        runner = landmark.copy()
        for period in range(1, horizon + 1):
            if budget.is_spent or not runner.advance(1):
                return NoRepeat(ruled_out)
            try:
                move = _move_between(landmark, runner)
            except LifeError:  # they look alike, but have too many cells to compare
                return NoRepeat(ruled_out)
            if move is not None:
                # Under B0 an empty board comes back to life, so empty is not always dead.
                is_alive = landmark.population > 0 or period > 1
                return _first_repeat(universe, horizon, period, move, is_alive)
        ruled_out = horizon
    return NoRepeat(ruled_out)


def _first_repeat(start: Universe, latest: int, period: int, move: Vector, alive: bool) -> Fate:
    def repeats_after(wait: int) -> bool:
        before = start.copy()
        before.advance(wait)
        after = before.copy()
        after.advance(period)
        return _move_between(before, after) == move

    wait = bisect_left(range(latest), True, key=repeats_after)
    since = start.generation + wait if wait else None
    return Cycle(period, move, since) if alive else Death(since)


def _move_between(before: Universe, after: Universe) -> Vector | None:
    """How far the one must slide to become the other, if it can. Cheap tests come first."""
    edges = before.rule.edges
    if before.population != after.population:
        return None
    old, new = before.bounds, after.bounds
    if old is None or new is None:
        return 0, 0
    if edges and edges.wraps:
        return _move_around(before, after, np.array([edges.width, edges.height]))
    move = new.left - old.left, new.top - old.top
    # On a bounded board a moving shape is bound to hit the edge, so it is no true repeat.
    if (old.width, old.height) != (new.width, new.height) or (edges and any(move)):
        return None
    return move if np.array_equal(before.pattern().cells + move, after.pattern().cells) else None


def _move_around(before: Universe, after: Universe, size: NDArray[np.int64]) -> Vector | None:
    """A torus has no corner to measure from, so measure from the widest empty band."""
    shapes, corners = [], []
    for universe in (before, after):
        cells = universe.pattern().cells
        corners.append(np.array([_after_widest_gap(cells[:, i], size[i]) for i in (0, 1)]))
        shapes.append(np.sort((cells - corners[-1]) % size @ (1, size[0])))
    x, y = ((corners[1] - corners[0] + size // 2) % size - size // 2).tolist()
    return (x, y) if np.array_equal(shapes[0], shapes[1]) else None


def _after_widest_gap(coordinates: NDArray[np.int64], size: int) -> int:
    lines = np.unique(coordinates)
    return int(lines[np.diff(lines, prepend=lines[-1] - size).argmax()])
