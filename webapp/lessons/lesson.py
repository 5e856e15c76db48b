"""What a lesson says about itself. Routes, the player and the teaching modes do the rest."""

from collections.abc import Iterable, Mapping
from itertools import product
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from webapp.figures.figure import Figure, Region
from webapp.figures.table import Table, automatic_marks
from webapp.figures.tiles import TileList
from webapp.figures.tracking import slots_at
from webapp.lessons.inputs import Field, Remark, Typed, fields_of, parse
from webapp.lessons.parts import (
    Action,
    Inspection,
    Link,
    Mistake,
    Question,
    Sentence,
    Worksheet,
    say,
    spell,
)
from webapp.lessons.recording import record
from webapp.tracing.contents import Contents
from webapp.tracing.lazy import lazy
from webapp.tracing.listing import Call, Edits, Function, listing_of
from webapp.tracing.replay import Place, Replay, Step

Inputs = TypeVar("Inputs", bound=tuple[Any, ...])


def first_writes(replay: Replay, variable: str, marks: tuple[str, ...]) -> dict[Place, int]:
    """The step at which each place is first written."""
    steps = reversed(list(replay.steps(*marks)))
    return {at: step.number for step in steps for at in Contents.named(step, variable).writes}


class Lesson(Generic[Inputs]):
    """The class is the lesson, and an instance is its algorithm run on one input.

    It must give the first group of attributes. Everything else has a default.
    """

    path: ClassVar[str]  # its first part names the topic
    title: ClassVar[str]
    algorithm: ClassVar[Function]
    model: ClassVar[type]  # see inputs.py
    examples: ClassVar[dict[str, Typed]]
    drawn: ClassVar[str]  # the listing's variable that the figure shows

    topic: ClassVar[str] = ""  # in the navigation; one lesson of each topic names it
    tab: ClassVar[str] = ""
    order: ClassVar[int] = 100
    leetcode: ClassVar[int | None] = None  # the number of the same problem there
    also: ClassVar[dict[str, str]] = {}  # more paths for the home page, by label
    mistakes: ClassVar[tuple[Mistake, ...]] = ()
    key: ClassVar[dict[str, str]] = {"read": "read", "written": "written"}
    counts: ClassVar[dict[str, str]] = {"reads": "reads", "writes": "writes"}  # of Step.counts
    # Classes that share a path are the methods of one lesson. The first is the default.
    method: ClassVar[str] = ""
    label: ClassVar[str] = ""
    methods: ClassVar[dict[str, type["Lesson[Any]"]]]  # set by the registry
    compared: ClassVar[tuple[str, ...]] = ()
    figures_compared: ClassVar[int] = 1  # how many of a step's figures Compare shows

    def __init__(self, typed: Typed, edits: Edits = ()) -> None:
        self.inputs: Inputs = parse(self.model, typed)
        self.typed = typed
        self.call = Call(type(self).algorithm, self.arguments())
        self.listing = listing_of(self.call.functions(), edits)
        self.replay = self.record()
        self.last = self.replay.last

    def record(self) -> Replay:
        return record(self.listing, repr(self.call))

    # Input

    @classmethod
    def fields(cls) -> dict[str, Field]:
        return fields_of(cls.model)

    @classmethod
    def complete(cls, typed: Typed, pasted: Iterable[str]) -> Typed:
        """Fields to fill in from the others. `pasted` names those that may just have been typed."""
        return {}

    @classmethod
    def random_input(cls, random: Random) -> Typed:
        return random.choice(list(cls.examples.values()))

    def arguments(self) -> tuple[Any, ...]:
        return tuple(self.inputs)

    def remarks(self) -> dict[str, Remark]:
        return {}

    def related(self) -> dict[str, Link]:
        """Other pages that take this input, by label."""
        return {}

    def scaled(self) -> Mapping[int, Typed]:
        """Inputs like this one for a range of n, to chart the compared methods."""
        return {}

    def costs(self) -> dict[str, int]:
        """What Compare charts against n, by caption."""
        return {"Writes": self.replay[self.last].counts["writes"]}

    # Steps

    def opening_step(self) -> int:
        return 0

    def contents(self, step: Step) -> Contents:
        return Contents.named(step, self.drawn)

    def written(self, step: Step, *marks: str, variable: str = "") -> set[Place]:
        """The places that steps with these marks have written so far."""
        first = self.replay.derive(first_writes, variable or self.drawn, marks)
        return {place for place, number in first.items() if number <= step.number}

    def figures(self, step: Step) -> list[Figure]:
        contents = self.contents(step)
        marks, regions = automatic_marks(contents), list(self.regions(step))
        if len(contents.paths) > 1:
            return [Table(rows=contents.filled, marks=marks, regions=regions, inspectable=True)]
        return [TileList(slots=slots_at(step, self.drawn), marks=marks, regions=regions)]

    def variables(self, step: Step) -> dict[str, Any]:
        return step.variables

    def narrate(self, step: Step) -> Iterable[Sentence]:
        """The first sentence says what this step did, and nothing of the next one."""
        yield say(step.mark, **step.variables | {"value": step.value})

    def actions(self, step: Step) -> Iterable[Action]:
        return ()

    def inspect(self, step: Step, place: Place) -> Inspection:
        """For a table's cell."""
        writes = self.contents(step).written_at(place)
        if not (past := [number for number in writes if number <= step.number]):
            return Inspection([say("unwritten")], next(iter(writes), None))
        source = self.replay[past[-1]]
        return Inspection([*self.narrate(source)][:1], source.number, self.contents(source).reads)

    # Why it works. The template's `invariant`, `proof`, `cost` and `try_this` say it in words.

    def regions(self, step: Step) -> Iterable[Region]:
        """The parts of the figure that the invariant speaks of. A phrase lights one by its name."""
        return ()

    def holds(self, step: Step) -> bool:
        """The invariant, checked against the problem's definition. The tests ask at every step."""
        raise NotImplementedError

    # Questions, each asked just before its step

    def asks(self, step: Step) -> bool:
        """This is called for every step, to count the questions, so it must be quick."""
        return len(step.changes) == 1 and type(step.changes[0][-1]) is int

    def question(self, step: Step) -> Question:
        place, value = next(iter(self.contents(step).writes.items()), ((), step.changes[0][-1]))
        return Question(say("which_value"), (str(value),), place)

    def ideas(self, step: Step) -> Iterable[Question]:
        """Other questions that a short round may ask here, while the step before is drawn.

        Those with the same prompt are one kind. A reason is shown beside this step's figure.
        """
        return self.which_reads(step)

    def which_reads(self, step: Step) -> Iterable[Question]:
        """Only where the step writes one cell of a table, from some of the cells around it."""
        contents = self.contents(step)
        if len(contents.paths) < 2 or len(contents.writes) != 1:
            return
        (place,), rows = contents.writes, contents.values
        around = product(*(range(max(index - 1, 0), index + 2) for index in place))
        cells = [(r, c) for r, c in around if r < len(rows) and c < len(rows[r])]
        picks: dict[Place, str] = {(r, c): f"Row {r}, column {c}" for r, c in cells}
        picks.pop(place, None)
        if (reads := set(contents.reads) - {place}) and reads < picks.keys():
            prompt = say("which_reads", count=len(reads))
            yield Question(prompt, tuple(map(spell, sorted(reads))), place, picks=picks)

    def question_figures(self, step: Step, question: Question) -> list[Figure]:
        figures = self.figures(step.before)
        for figure in figures:
            figure.ask(question.place if figure is figures[-1] else ())
        return figures

    # The answer

    @lazy
    def returned(self) -> Any:
        return self.replay.returned

    def result(self) -> dict[str, Any]:
        """The `result` of the JSON answer."""
        return {"value": self.returned}

    def conclude(self) -> Iterable[Sentence]:
        yield say("result", value=self.returned)

    def outcome(self) -> Figure | None:
        """What it returned, where a picture says that better than Python's printed form."""
        return None

    def worksheet(self, key: bool) -> Worksheet:
        figures = self.figures(self.replay[self.last if key else 0])
        return [figures, *self.conclude()] if key else [say("task"), figures, say("answer_line")]
