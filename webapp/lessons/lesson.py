"""What a lesson must say about itself. Routes, the player and the teaching modes do the rest."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Generic, Literal, TypeVar

from pydantic import BaseModel

from webapp.tracing.listing import Call, Edits
from webapp.tracing.recorder import Place, Step, Trace

Typed = dict[str, str]
Link = tuple[str, Typed]
Picture = dict[str, Any]
Inputs = TypeVar("Inputs", bound=BaseModel)


@dataclass(frozen=True)
class Mistake:
    """A classic bug: the right listing, with `edits` made to its text."""

    name: str
    why: str
    edits: Edits
    opening: Typed
    exposed_by: Typed


@dataclass(frozen=True)
class Question:
    """Asked just before a step. A "pick" is answered on the figure, with all of `answer`."""

    mark: str
    kind: Literal["number", "choice", "pick"]
    answer: tuple[str, ...]
    place: Place = ()
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Run(Generic[Inputs]):
    """One lesson's algorithm, recorded on one input."""

    lesson: "Lesson[Inputs]"
    inputs: Inputs
    call: str
    trace: Trace

    @property
    def last(self) -> int:
        return len(self.trace.steps) - 1

    @cached_property
    def result(self) -> dict[str, Any]:
        return self.lesson.result(self)

    def frame(self, number: int) -> "Frame[Inputs]":
        number = min(number, self.last)
        return Frame(self, number, self.trace.steps[number])


@dataclass(frozen=True)
class Frame(Generic[Inputs]):
    """A run, just after one of its steps."""

    run: Run[Inputs]
    number: int
    step: Step

    @property
    def before(self) -> Step:
        return self.run.trace.steps[max(self.number - 1, 0)]

    @property
    def reads(self) -> list[Place]:
        return self.run.trace.reads[self.before.reads : self.step.reads]

    @property
    def writes(self) -> dict[Place, Any]:
        return dict(self.run.trace.writes[self.before.writes : self.step.writes])

    @property
    def writes_so_far(self) -> list[tuple[Place, Any]]:
        return self.run.trace.writes[: self.step.writes]

    def steps_so_far(self, *marks: str) -> list[Step]:
        return [step for step in self.run.trace.steps[: self.number + 1] if step.mark in marks]

    @property
    def variables(self) -> dict[str, Any]:
        found = self.step.variables
        return {name: found[name] for name in self.run.lesson.variables if name in found}

    @property
    def counts(self) -> dict[str, int]:
        return {name: getattr(self.step, name) for name in self.run.lesson.counts}


class Lesson(ABC, Generic[Inputs]):
    path: ClassVar[str]
    title: ClassVar[str]
    tab: ClassVar[str]
    template: ClassVar[str]
    model: type[Inputs]
    examples: ClassVar[dict[str, Typed]]
    mistakes: ClassVar[tuple[Mistake, ...]] = ()
    # The labels of the values that the `method` input takes, and which of them do the same job.
    methods: ClassVar[dict[str, str]] = {}
    compared: ClassVar[tuple[str, ...]] = ()
    opens_at_end: ClassVar[bool] = False
    # Names in the listing: the container to watch, and the variables to show.
    watched: ClassVar[str] = ""
    variables: ClassVar[tuple[str, ...]]
    counts: ClassVar[tuple[str, ...]]

    @abstractmethod
    def call(self, inputs: Inputs) -> Call: ...

    @abstractmethod
    def result(self, run: Run[Inputs]) -> dict[str, Any]:
        """The `result` of the JSON answer."""

    @abstractmethod
    def summary(self, run: Run[Inputs]) -> str:
        """The answer in a few words. Two versions agree when their summaries do."""

    @abstractmethod
    def picture(self, frame: Frame[Inputs], question: Question | None) -> Picture:
        """What the lesson's template needs to draw this frame, and to pose the next question."""

    @abstractmethod
    def question(self, frame: Frame[Inputs]) -> Question | None:
        """What to ask before showing this frame."""

    @abstractmethod
    def random_input(self, random: Random) -> Typed: ...

    def settled(self, inputs: Inputs) -> Typed:
        """Inputs that the lesson filled in, and that the address must hold from now on."""
        return {}

    def related(self, inputs: Inputs) -> dict[str, Link]:
        """Other pages that take this input, by label."""
        return {}

    def refusal(self, run: Run[Inputs]) -> dict[str, str]:
        """Errors by field, for an input that the algorithm itself turned down."""
        return {}

    def scaled(self, inputs: Inputs) -> dict[int, Typed]:
        """Inputs like this one for a range of n, to chart the compared methods."""
        return {}
