"""What right code costs: its work as n grows, and whether it needs a second copy of its input."""

from contextlib import suppress
from functools import cache
from typing import NamedTuple

from webapp.runner.session import QUICK, QUICK_FUEL, Session, Stopped
from webapp.runner.validation import InvalidReply, require
from webapp.teaching.checking.exercise import Exercise
from webapp.teaching.checking.listings import listings_of
from webapp.teaching.checking.trials import load

ENOUGH_FUEL = QUICK_FUEL // 10  # after a call that takes this much, n is not doubled again


class Growth(NamedTuple):
    """Machine instructions at each n. Either series may stop early."""

    measure: str
    sizes: tuple[int, ...]
    yours: tuple[int, ...]
    lesson: tuple[int, ...]

    @property
    def sentence(self) -> str:
        last = min(len(self.yours), len(self.lesson)) - 1
        yours, lesson = (work[last] / work[last - 1] for work in (self.yours, self.lesson))
        return (
            f"When {self.measure} doubles from {self.sizes[last - 1]} to {self.sizes[last]}, its "
            f"work grows {yours:.1f} times, and the lesson's grows {lesson:.1f} times."
        )


def cost_of(exercise: Exercise, code: str) -> tuple[bool | None, Growth | None]:
    """Whether it is in place, and its growth. None where that does not apply or takes too long."""
    if not exercise.sizes:
        return None, None
    work: list[int] = []
    in_place = None

    def measure(guest: Session) -> None:
        nonlocal in_place
        load(guest, exercise, code)
        if exercise.memory_sizes:
            in_place = is_in_place(guest, exercise, code)
        measure_work(guest, exercise, code, work)

    with suppress(Stopped, InvalidReply):
        QUICK.run(measure)
    if len(work) < 2:
        return in_place, None
    return in_place, Growth(
        exercise.measure, exercise.sizes, tuple(work), lesson_work(exercise.path)
    )


def measure_work(guest: Session, exercise: Exercise, code: str, work: list[int]) -> None:
    """`work` keeps what was measured, even if the instance is then stopped."""
    for n in exercise.sizes:
        guest.ask("prepare", QUICK_FUEL, case=exercise.sent(exercise.scaled(n), code))
        guest.ask("call", QUICK_FUEL)
        spent = guest.fuel_used
        guest.ask("rest", QUICK_FUEL)  # what any request costs
        work.append(max(spent - guest.fuel_used, 1))
        if spent > ENOUGH_FUEL:
            return


def is_in_place(guest: Session, exercise: Exercise, code: str) -> bool:
    """A copy takes four bytes a cell. A few variables, or one spare row, take well under one."""
    cases = [exercise.scaled(n) for n in exercise.memory_sizes]
    sent = [exercise.sent(case, code) for case in cases]
    small, large = peaks = [guest.ask("extra_memory", QUICK_FUEL, case=case) for case in sent]
    require(all(type(peak) is int for peak in peaks))
    few, many = (sum(len(e) if isinstance(e, list) else 1 for e in case[0]) for case in cases)
    return bool(large - small < many - few)


@cache
def lesson_work(path: str) -> tuple[int, ...]:
    listing = listings_of(path)[0]
    work: list[int] = []

    def measure(guest: Session) -> None:
        load(guest, listing, listing.starter)
        measure_work(guest, listing, listing.starter, work)

    QUICK.run(measure)
    return tuple(work)
