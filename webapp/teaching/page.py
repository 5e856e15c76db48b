"""One address's view of a lesson: its input, its step, and what each step shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from webapp.figures.figure import Figure
from webapp.lessons.inputs import Field, InputError, Remark, Typed
from webapp.lessons.lesson import Lesson
from webapp.lessons.parts import Action, Inspection, Link, Question, Sentence
from webapp.lessons.reading import read_integer
from webapp.lessons.registry import TOPICS, LessonClass, topic_of
from webapp.runner.loader import RunnerError
from webapp.tracing.lazy import lazy
from webapp.tracing.replay import Place, Step

Arguments = Mapping[str, str]


@dataclass
class Frame:
    """All that the page shows at one step."""

    number: int
    run: Lesson[Any]
    figures: list[Figure]
    sentences: list[Sentence]
    line: int = 0
    variables: dict[str, Any] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)
    result: list[Sentence] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    question: Question | None = None


def variables_of(run: Lesson[Any], step: Step) -> dict[str, Any]:
    """Without the text that the fields above already show."""
    return {
        name: value
        for name, value in run.variables(step).items()
        if name != "_" and not (isinstance(value, str) and name in run.fields())
    }


def counts_of(run: Lesson[Any], step: Step) -> dict[str, int]:
    totals = step.counts
    return {label: totals[name] for label, name in run.counts.items()}


def frame_of(run: Lesson[Any], number: int) -> Frame:
    step = run.replay[number]
    return Frame(
        number,
        run,
        run.figures(step),
        list(run.narrate(step)),
        step.line,
        variables_of(run, step),
        counts_of(run, step),
        list(run.conclude()) if step.is_last else [],
        list(run.actions(step)),
    )


class LessonPage:
    """Watching. Another mode is a subclass, with a template of its own name in player/."""

    mode = "watch"
    has_editor = False
    delay: RunnerError | None = None  # why a student's code could not be run just now

    def __init__(self, lesson: LessonClass, arguments: Arguments) -> None:
        self.arguments = arguments
        self.lesson = lesson.methods.get(arguments.get("method", ""), lesson)
        self.options = {name: arguments[name] for name in (self.mode, "embed") if name in arguments}
        self.typed = self.typed_in(arguments)
        self.remarks: dict[str, Remark] = {}
        self.run: Lesson[Any] | None = None
        try:
            if self.typed.get("method", lesson.method) not in lesson.methods:
                raise InputError({"method": f"Unknown method. Use {', '.join(lesson.methods)}."})
            self.run = self.make_run()
            self.remarks = self.run.remarks()
        except InputError as invalid:
            self.remarks = {name: Remark(text, True) for name, text in invalid.errors.items()}
        except RunnerError as error:
            self.delay = error

    def make_run(self) -> Lesson[Any]:
        return self.lesson(self.typed)

    @property
    def template(self) -> str:
        """The one that draws a frame."""
        return "own_code/stage.html" if self.has_editor else f"player/{self.mode}.html"

    @property
    def fields(self) -> dict[str, Field]:
        return self.lesson.fields()

    @property
    def examples(self) -> dict[str, Typed]:
        return self.lesson.examples

    def typed_in(self, arguments: Arguments) -> Typed:
        """The lesson's own fields. Its first example stands in when none that it needs is there."""
        fields = self.lesson.fields()
        names = [*fields, "method"] if self.lesson.method else fields
        typed = {name: arguments[name] for name in names if name in arguments}
        needed = [name for name, each in fields.items() if each.default is None]
        if typed.keys().isdisjoint(needed):
            typed = next(iter(self.lesson.examples.values())) | typed
        typed = dict.fromkeys(needed, "") | typed
        return typed | self.lesson.complete(typed, arguments.get("pasted", "").split(","))

    @property
    def errors(self) -> dict[str, str]:
        return {name: remark.text for name, remark in self.remarks.items() if remark.is_error}

    @property
    def pasteable(self) -> list[str]:
        """The form sends these. Text that has a remark came by address, and is left alone."""
        return [name for name in self.fields if name not in self.remarks or name in self.errors]

    @property
    def key(self) -> dict[str, str]:
        return (self.run or self.lesson).key

    @property
    def good_run(self) -> Lesson[Any]:
        assert self.run, "frames are drawn only for input that could be read"
        return self.run

    @property
    def last(self) -> int:
        return self.run.last if self.run else 0

    @property
    def opening_step(self) -> int:
        return self.run.opening_step() if self.run else 0

    @lazy
    def step(self) -> int:
        wanted = self.arguments.get("step", "").strip().lower()
        try:
            return self.last if wanted == "end" else max(0, min(read_integer(wanted), self.last))
        except ValueError:
            return self.opening_step

    def state(self, step: int) -> Typed:
        """All that the address holds at this step, but for the step."""
        return self.typed | self.options

    def link(self, **changes: object) -> Link:
        """This lesson from its start, with these changes."""
        return Link(self.lesson.path, self.typed | self.options | changes)

    def after(self, action: Action) -> Mapping[str, object]:
        """The query that an action leads to."""
        return self.link(**action.changes).query

    def tabs(self) -> dict[str, Link]:
        """The pages of this topic, each keeping the fields that it shares with this one."""
        tabs = {}
        for other in TOPICS.get(topic_of(self.lesson), ()):
            shared = {name: text for name, text in self.typed.items() if name in other.fields()}
            tabs[other.tab or other.title] = Link(other.path, shared)
        return tabs | (self.run.related() if self.run else {})

    def frame(self, number: int) -> Frame:
        return frame_of(self.good_run, number)

    def inspect(self, place: Place) -> Inspection | None:
        """None if the figure has no such cell at this step."""
        if not self.run:
            return None
        step = self.run.replay[self.step]
        rows, (row, col) = self.run.contents(step).values, place
        is_table = isinstance(rows, list) and all(isinstance(each, list) for each in rows)
        is_cell = is_table and 0 <= row < len(rows) and 0 <= col < len(rows[row])
        return self.run.inspect(step, place) if is_cell else None


def own_changes(actions: Sequence[Action]) -> list[Action]:
    """Those that change the input. A link to a step means something else in another mode."""
    return [action for action in actions if action.changes]
