"""What becomes of a pattern: does it die, stand still, oscillate or fly?"""

from bisect import bisect_left
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .budget import NO_DEADLINE, Budget, OverBudgetError
from .errors import LifeError
from .limits import MAX_GENERATION, MAX_IDENTIFY_GENERATIONS
from .pattern import Cells, Pattern
from .rules import Edges
from .universe import Universe

Vector = tuple[int, int]


@dataclass(frozen=True)
class Death:
    """`generation` is the first with no live cell, or None if that cannot be told."""

    generation: int | None
    is_past: bool = False

    def __str__(self) -> str:
        if self.generation is None:
            return "nothing is alive"
        return f"{'died' if self.is_past else 'dies'} at {self.generation:,}"


@dataclass(frozen=True)
class Cycle:
    """The same shape every `period` generations. `since` is None if that is so from the start."""

    period: int
    move: Vector
    since: int | None

    def __str__(self) -> str:
        if max(map(abs, self.move)) > self.period:
            # Nothing travels faster than a cell a generation: on a torus, parts have swapped roles.
            kind = f"same shape, period {self.period:,}, shifted {self.move} around the board"
        elif any(self.move):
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
    universe: Universe,
    budget: Budget = NO_DEADLINE,
    limit: int = MAX_IDENTIFY_GENERATIONS,
    origin: Universe | None = None,
) -> Fate:
    """Look for a repeat within `limit` generations, or as many as the budget allows.

    If a pattern repeats within n generations, then generation n comes back within n more. So one
    reference shape settles the question for n, and n is doubled until it reaches the limit.

    `origin` is an earlier state of the universe, with no edit since. It tells when an empty
    board died, and only that search raises OverBudgetError.
    """
    # Under B0 an empty board comes back to life, so empty is not always dead.
    can_die = not universe.rule.table[0]
    if can_die and not universe.population:
        if origin is None or not origin.population:
            return Death(None)
        return Death(_death(origin, universe.generation, budget), is_past=True)

    limit = min(limit, (MAX_GENERATION - universe.generation) // 2)
    reference, ruled_out = universe, 0
    with suppress(LifeError):  # over budget, or two generations have too many cells to compare
        while ruled_out < limit:
            horizon = min(2 * ruled_out or 1, limit)
            reference = _later(reference, horizon - ruled_out, budget)
            if can_die and not reference.population:
                return Death(_death(universe, reference.generation, budget))
            if repeat := _next_repeat(reference, horizon, budget):
                return Cycle(*repeat, _cycle_start(universe, horizon, repeat[0], budget))
            ruled_out = horizon
    return NoRepeat(ruled_out)


def _later(universe: Universe, generations: int, budget: Budget) -> Universe:
    later = universe.copy(budget)
    _advance(later, generations, budget)
    return later


def _advance(universe: Universe, generations: int, budget: Budget) -> None:
    has_arrived = universe.advance(generations, budget)
    budget.check()
    if not has_arrived:
        raise OverBudgetError("memory")


def _death(universe: Universe, empty_at: int, budget: Budget) -> int:
    """The first generation with no live cell, by bisection. The universe must still have some."""
    leap = 1
    while empty_at - universe.generation > 1:
        # Short leaps come first, since most boards die young, however far they were then run.
        leap = min(2 * leap, (empty_at - universe.generation) // 2)
        later = _later(universe, leap, budget)
        if later.population:
            universe = later
        else:
            empty_at = later.generation
    return empty_at


def _next_repeat(reference: Universe, limit: int, budget: Budget) -> tuple[int, Vector] | None:
    """The least period after which the shape comes back, and how far it has moved by then."""
    later = reference.copy(budget)
    for period in range(1, limit + 1):
        _advance(later, 1, budget)
        if (move := _move_between(reference, later, budget)) is not None:
            return period, move
    return None


def _cycle_start(universe: Universe, latest: int, period: int, budget: Budget) -> int | None:
    def repeats_after(wait: int) -> bool:
        before = _later(universe, wait, budget)
        return _move_between(before, _later(before, period, budget), budget) is not None

    wait = bisect_left(range(latest), True, key=repeats_after)
    return universe.generation + wait if wait else None


def _move_between(before: Universe, after: Universe, budget: Budget) -> Vector | None:
    """How far the one must slide to become the other, if it can. Cheap tests come first."""
    edges = before.rule.edges
    if before.population != after.population:
        return None
    old, new = before.bounds, after.bounds
    if old is None or new is None:
        return 0, 0
    if edges and edges.wraps:
        return _move_on_torus(before.pattern(budget), after.pattern(budget), edges, budget)
    move = new.left - old.left, new.top - old.top
    # On a bounded board a moving shape is bound to hit the edge, so it is no true repeat.
    if (old.width, old.height) != (new.width, new.height) or (edges and any(move)):
        return None
    is_same = np.array_equal(before.pattern(budget).cells + move, after.pattern(budget).cells)
    return move if is_same else None


def _move_on_torus(before: Pattern, after: Pattern, edges: Edges, budget: Budget) -> Vector | None:
    """The shortest slide around the torus that turns one pattern into the other, if there is one.

    The first cell must land on some live cell, which gives the candidates. A candidate that fails
    shows a live and a dead cell that it gets wrong, and those two rule out most of the others.
    """
    size = np.array([edges.width, edges.height])

    def is_among(cells: Cells, others: Cells) -> NDArray[np.bool_]:
        return np.isin(cells % size @ (1, edges.width), others % size @ (1, edges.width))

    old, new = before.cells, after.cells
    moves = (new - old[0] + size // 2) % size - size // 2
    moves = moves[np.lexsort((*-moves.T, np.abs(moves).sum(axis=1), np.abs(moves).max(axis=1)))]
    while len(moves):
        budget.check(len(old))
        lands = is_among(old + moves[0], new)
        if lands.all():
            x, y = moves[0].tolist()
            return x, y
        live = old[lands.argmin()]
        dead = new[is_among(new - moves[0], old).argmin()] - moves[0]
        moves = moves[is_among(live + moves, new) & ~is_among(dead + moves, new)]
    return None
