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


class Cost:
    """Each result is None where it does not apply, or would take too long to measure."""

    def __init__(self, exercise: Exercise, code: str) -> None:
        self.exercise, self.code = exercise, code
        self.in_place: bool | None = None
        self.work: list[int] = []

    def measure(self, guest: Session) -> None:
        """The guest has the code loaded."""
        exercise = self.exercise
        with suppress(Stopped, InvalidReply):
            if exercise.memory_sizes:
                self.in_place = is_in_place(guest, exercise, self.code)
            guest.ask("rest", QUICK_FUEL)
            overhead = guest.fuel_used  # of any request
            for n in exercise.sizes:
                guest.ask("prepare", QUICK_FUEL, case=exercise.sent(exercise.scaled(n), self.code))
                guest.ask("call", QUICK_FUEL)
                self.work.append(max(guest.fuel_used - overhead, 1))
                if guest.fuel_used > ENOUGH_FUEL:
                    break

    def growth(self) -> Growth | None:
        if len(self.work) < 2:
            return None
        exercise = self.exercise
        return Growth(
            exercise.measure, exercise.sizes, tuple(self.work), lesson_work(exercise.path)
        )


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
    cost = Cost(listing, listing.starter)

    def measure(guest: Session) -> None:
        load(guest, listing, listing.starter)
        cost.measure(guest)

    QUICK.run(measure)
    return tuple(cost.work)
