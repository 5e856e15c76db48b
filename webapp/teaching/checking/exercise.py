"""What an exercise must say about itself. Running, checking and explaining do the rest."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from random import Random
from typing import Any, NamedTuple

from webapp.runner import runs
from webapp.runner.runs import Run, Wanted
from webapp.tracing.lazy import lazy
from webapp.tracing.trace import Failure

Case = tuple[Any, ...]  # the function's arguments
Fields = dict[str, str]  # the same, as the lesson's form has them


class Outcome(NamedTuple):
    case: Case
    got: Any
    error: Failure | None
    is_right: bool


class Mistake(NamedTuple):
    name: str  # an identifier
    sentence: str
    step: int | None = None  # the one that shows it
    line: int | None = None


class Exercise(ABC):
    path: str
    problem: str
    fair: str  # what Check's inputs are like
    starter: str
    wanted: Wanted | None
    in_place = False  # judged by its first argument afterwards, and not by what it returns
    judges_listings = False  # its `expected` and `accepts` fit what the lesson's listings return
    can_wrap = False  # whether a negative index is likely to be an accident
    # What n is, the values of n at which work is measured, and two at which memory is.
    measure = ""
    sizes: tuple[int, ...] = ()
    memory_sizes: tuple[int, ...] = ()

    @abstractmethod
    def arguments(self, fields: Mapping[str, str]) -> Case:
        """Raises ValueError, with the reader's sentence, if a field cannot be read."""

    @abstractmethod
    def fields(self, case: Case) -> Fields: ...

    @abstractmethod
    def expected(self, case: Case) -> Any:
        """Worked out from the definition, and never by the lesson's own code."""

    @abstractmethod
    def small_cases(self) -> Iterable[Case]:
        """Every one up to some size, smallest first."""

    def large_cases(self, random: Random) -> Iterable[Case]:
        """Smallest first."""
        return ()

    def smaller(self, case: Case) -> Iterator[Case]:
        """Fair cases that are a little simpler than this one."""
        return iter(())

    def scaled(self, n: int) -> Case:
        """A typical case of this size."""
        raise NotImplementedError

    def is_fair(self, case: Case) -> bool:
        """False for an input that the lesson takes, but on which a right solution may fail."""
        return True

    def size_of(self, case: Case) -> str:
        """Such as "12 items"."""
        return "this size"

    def accepts(self, case: Case, got: Any, expected: Any) -> bool:
        return bool(got == expected)

    def mistake_in(self, outcomes: list[Outcome]) -> Mistake | None:
        """A classic mistake that explains how the code did on all of the small cases."""
        return None

    def sent(self, case: Case, code: str) -> Any:
        """The arguments as this code takes them."""
        return case

    def spell(self, case: Case) -> str:
        names = self.wanted.parameters if self.wanted else ()
        return ", ".join(f"{name} = {value!r}" for name, value in zip(names, case, strict=True))

    def right_sentence(self, count: int) -> str:
        return f"It is right on all {count} inputs that were tried."

    @lazy
    def small(self) -> list[tuple[Case, Any]]:
        """Each case with its expected answer."""
        return [(case, self.expected(case)) for case in self.small_cases()]

    @lazy
    def large(self) -> list[tuple[Case, Any]]:
        return [(case, self.expected(case)) for case in self.large_cases(Random(self.path))]

    def call_on(self, case: Case, code: str) -> str:
        return f"({', '.join(map(repr, self.sent(case, code)))})"

    def run(self, code: str, case: Case) -> Run:
        """Trace the student's function on `self.arguments(fields)`."""
        return runs.run(code, self.call_on(case, code), wanted=self.wanted)

    def answer_in(self, run: Run) -> Any:
        """What is judged, in a run that has ended with no error."""
        if not self.in_place:
            return as_lists(run.replay.returned)
        return as_lists(run.replay[run.replay.last].decode(first_argument(run)))


def first_argument(run: Run) -> Any:
    """As the trace holds it."""
    start = run.replay[0]
    return next((start.encoded(name) for name in start.names()), None)


def as_lists(value: Any) -> Any:
    if isinstance(value, set):
        value = sorted(value, key=repr)
    return [*map(as_lists, value)] if isinstance(value, list | tuple) else value


def behaves_like(outcomes: list[Outcome], other: Any) -> bool:
    """Whether every answer was what this other function gives."""
    return all(not each.error and each.got == other(*each.case) for each in outcomes)
