"""Try code on many cases, unrecorded. The guest is sent the cases, and never their answers."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from pydantic_core import from_json

from webapp.runner import limits
from webapp.runner.runs import LIMIT, explained, outcome
from webapp.runner.session import QUICK, QUICK_FUEL, UNPROVEN, Session, Stopped
from webapp.runner.validation import InvalidReply, checked_failure, require
from webapp.teaching.checking.exercise import Case, Exercise, Outcome
from webapp.tracing.trace import Failure

SMALL_BATCH, LARGE_BATCH = 64, 16  # cases in one request
QUICK_TOTAL = 4 * QUICK_FUEL


class LoadError(Exception):
    """The code failed before any case was tried."""

    def __init__(self, failure: Failure) -> None:
        self.failure = failure


def load(guest: Session, exercise: Exercise, code: str, fuel: int = QUICK_FUEL) -> None:
    options = {"code": code, "wanted": exercise.wanted, "in_place": exercise.in_place}
    if error := outcome(guest.ask("load", fuel, **options), code)[2]:
        raise LoadError(error)


class Trial:
    """The outcomes of these cases, in order. The first `small` are tried even if one fails.

    `if_right` is given the same instance afterwards, since a new one costs as much as the cases.
    """

    def __init__(
        self,
        exercise: Exercise,
        code: str,
        cases: Sequence[tuple[Case, Any]],
        small: int = 0,
        if_right: Callable[[Session], None] = lambda guest: None,
    ) -> None:
        self.exercise, self.code, self.cases, self.small = exercise, code, cases, small
        self.if_right = if_right
        self.outcomes: list[Outcome] = []
        self.failed: Outcome | None = None

    def quickly(self) -> bool:
        """False if it needs longer."""
        try:
            QUICK.run(self.in_batches)
        except (Stopped, InvalidReply):
            return bool(self.failed)
        return True

    def patiently(self) -> None:
        """Go on from where `quickly` stopped. Running out of fuel is then an outcome too."""
        try:
            UNPROVEN.run(self.one_by_one)
        except (Stopped, InvalidReply) as stop:
            failure = Failure(LIMIT, str(stop) or limits.UNREADABLE, None)
            self.failed = Outcome(self.cases[len(self.outcomes)][0], None, failure, False)

    def in_batches(self, guest: Session) -> None:
        load(guest, self.exercise, self.code)
        fuel = QUICK_TOTAL
        while len(self.outcomes) < (self.small if self.failed else len(self.cases)):
            count = min(self.small - len(self.outcomes), SMALL_BATCH)
            self.ask(guest, count if count > 0 else LARGE_BATCH, min(fuel, QUICK_FUEL))
            fuel -= guest.fuel_used
        if not self.failed:
            self.if_right(guest)

    def one_by_one(self, guest: Session) -> None:
        fuel = limits.MAX_FUEL
        load(guest, self.exercise, self.code, fuel)
        while not self.failed and len(self.outcomes) < len(self.cases):
            fuel -= guest.fuel_used
            self.ask(guest, 1, fuel)
        if not self.failed:
            self.if_right(guest)

    def ask(self, guest: Session, count: int, fuel: int) -> None:
        batch = self.cases[len(self.outcomes) :][:count]
        sent = [self.exercise.sent(case, self.code) for case, _ in batch]
        answers = guest.ask("answers", fuel, cases=sent)
        require(type(answers) is list and len(answers) == len(batch))
        self.outcomes += list(map(self.judged, batch, answers))
        self.failed = next((each for each in self.outcomes if not each.is_right), None)

    def judged(self, known: tuple[Case, Any], answer: Any) -> Outcome:
        case, expected = known
        if type(answer) is not str:
            error = explained(checked_failure(answer, self.code.count("\n") + 1))
            return Outcome(case, None, error, False)
        require(len(answer) <= limits.MAX_ANSWER)
        try:
            got = from_json(answer, allow_inf_nan=False)
        except ValueError:
            got = answer[:200]
        return Outcome(case, got, None, self.exercise.accepts(case, got, expected))


def shrunk(exercise: Exercise, code: str, failed: Outcome) -> Outcome:
    """Simplify a failing case for as long as it still fails."""

    def simplify(guest: Session) -> None:
        nonlocal failed
        load(guest, exercise, code)
        fuel = QUICK_TOTAL
        while True:
            for case in exercise.smaller(failed.case):
                trial = Trial(exercise, code, [(case, exercise.expected(case))])
                trial.ask(guest, 1, min(fuel, QUICK_FUEL))
                fuel -= guest.fuel_used
                if trial.failed:
                    failed = trial.failed
                    break
            else:
                return

    with suppress(Stopped, InvalidReply):
        QUICK.run(simplify)
    return failed
