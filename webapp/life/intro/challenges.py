"""Six challenges. Each is marked by what the pattern does, so any right answer passes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Literal

from ..analysis import Cycle, Death, Fate, NoRepeat, identify
from ..budget import NO_DEADLINE, Budget, OverBudgetError
from ..pattern import Pattern, as_cells
from ..universe import Universe
from .boards import Board, Shape, shape_of

HORIZON = 100  # generations that a pattern is followed for
_GLIDER = "bo$bbo$ooo"
_BLOCK = shape_of("oo$oo")
_REPEATS_SHOWN = 4

# "miss" means that the pattern's fate is the whole story. The others add a reason.
Verdict = Literal[
    "solved", "miss", "empty", "late", "not-five", "not-gliders", "too-close", "no-crash"
]


@dataclass(frozen=True)
class Run:
    """`generations` go from the start until the fate is plain to see."""

    fate: Fate
    generations: list[Shape]


@dataclass(frozen=True, kw_only=True)
class Challenge(Board):
    answer: str  # one of many, for the hint
    judge: Callable[[Run, Budget], Verdict]

    def mark(self, live: Shape, budget: Budget = NO_DEADLINE) -> tuple[Verdict, Run]:
        run = _run(live, budget)
        return self.judge(run, budget) if live else "empty", run


def _universe(live: Shape, budget: Budget) -> Universe:
    return Universe.of(Pattern(as_cells([(col, row) for row, col in live])), budget)


def _evolve(live: Shape, last: int, budget: Budget) -> list[Shape]:
    universe, generations = _universe(live, budget), [live]
    for _ in range(last):
        if not universe.advance(1, budget):
            raise OverBudgetError("time")
        generations.append(frozenset((y, x) for x, y in universe.pattern(budget).cells.tolist()))
    return generations


def _run(live: Shape, budget: Budget) -> Run:
    fate = identify(_universe(live, budget), budget, HORIZON)
    match fate:
        case Death(generation):
            last = generation or 0
        case Cycle(period, _, since):
            last = (since or 0) + _REPEATS_SHOWN * period
        case NoRepeat(last) if last < HORIZON:
            raise OverBudgetError("time")
    return Run(fate, _evolve(live, last, budget))


def _repeats(is_wanted: Callable[[Cycle], bool]) -> Callable[[Run, Budget], Verdict]:
    """The shape as drawn must repeat. One that only turns into such a shape is late."""

    def judge(run: Run, _: Budget) -> Verdict:
        if not (isinstance(run.fate, Cycle) and is_wanted(run.fate)):
            return "miss"
        return "late" if run.fate.since else "solved"

    return judge


def _dies_in_three(run: Run, _: Budget) -> Verdict:
    return "solved" if run.fate == Death(3) else "miss"


def _lasts(run: Run, _: Budget) -> Verdict:
    if len(run.generations[0]) != 5:
        return "not-five"
    shapes = {_in_corner(live) for live in run.generations[: HORIZON + 1] if live}
    return "solved" if len(shapes) > HORIZON else "miss"


def _crashes_to_block(run: Run, budget: Budget) -> Verdict:
    pairs = _glider_pairs(run.generations[0])
    if not pairs:
        return "not-gliders"
    for pair in pairs:
        one, other = (_evolve(glider, len(run.generations) - 1, budget) for glider in pair)
        undisturbed = [a | b for a, b in zip(one, other, strict=True)]
        if undisturbed == run.generations:
            return "no-crash"
        if undisturbed[1] == run.generations[1]:
            return "solved" if _in_corner(run.generations[-1]) == _BLOCK else "miss"
    return "too-close"


def _in_corner(live: Shape) -> Shape:
    top, left = min((row for row, _ in live), default=0), min((col for _, col in live), default=0)
    return frozenset((row - top, col - left) for row, col in live)


@cache
def glider_shapes() -> set[Shape]:
    """Four phases, each flying in four directions."""
    return {
        _in_corner(frozenset((row * down, col * across) for row, col in phase))
        for phase in _evolve(shape_of(_GLIDER), 3, NO_DEADLINE)
        for down in (1, -1)
        for across in (1, -1)
    }


def _glider_pairs(live: Shape) -> list[tuple[Shape, Shape]]:
    """Each way to split the cells into two gliders. One of them must hold the first cell."""
    pairs = []
    row, col = min(live)
    for shape in glider_shapes():
        top, left = min(shape)
        glider = frozenset((r - top + row, c - left + col) for r, c in shape)
        if glider <= live and _in_corner(live - glider) in glider_shapes():
            pairs.append((glider, live - glider))
    return pairs


CHALLENGES = {
    "still": Challenge(
        7,
        answer="$$bboo$bboo",
        judge=_repeats(lambda cycle: cycle.period == 1),
    ),
    "blink": Challenge(
        7,
        answer="$$$bbooo",
        judge=_repeats(lambda cycle: cycle.period > 1 and not any(cycle.move)),
    ),
    "vanish": Challenge(7, answer="$bo$bbo$bbbo$bbbbo$bbbbbo", judge=_dies_in_three),
    "travel": Challenge(
        7,
        answer="$$bbbo$bbbbo$bbooo",
        judge=_repeats(lambda cycle: any(cycle.move)),
    ),
    "crash": Challenge(
        10,
        start="$bbo$bbbo$booo",
        answer="$bbo$bbbo$booo$$$bbbbbbooo$bbbbbbo$bbbbbbbo",
        judge=_crashes_to_block,
    ),
    "last": Challenge(7, answer="$$bbboo$bboo$bbbo", judge=_lasts),
}
