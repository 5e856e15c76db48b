"""Write it: a student's function on a lesson's input, and Check's verdict."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from webapp.figures.bits import BitRow, Bits, Squares
from webapp.figures.figure import Figure
from webapp.figures.svg import glyph
from webapp.figures.table import Table
from webapp.lessons.inputs import Field, InputError, Typed
from webapp.lessons.lesson import Lesson
from webapp.lessons.parts import Link, Sentence, say
from webapp.lessons.reading import read_integer
from webapp.lessons.registry import LessonClass
from webapp.runner import runs
from webapp.runner.loader import RunnerError
from webapp.teaching.checking.check import Verdict, check, spelled
from webapp.teaching.checking.exercise import Case, Exercise, first_argument
from webapp.teaching.checking.exercises import EXERCISES
from webapp.teaching.checking.exercises.lcs import TwoStrings
from webapp.teaching.checking.exercises.tictactoe import WinTest
from webapp.teaching.checking.listings import CHECKED_PATHS, ListingExercise, exercise_for
from webapp.teaching.own_code.answers import drawn, rows_of, squares
from webapp.teaching.own_code.drawing import Look
from webapp.teaching.own_code.spelling import shortened
from webapp.teaching.own_code.survey import Held, Names
from webapp.teaching.own_code.traced import Traced
from webapp.teaching.page import Arguments, LessonPage
from webapp.tracing.replay import Step, ref_of

LOOKS: dict[str, Look] = {
    "/life/in-place": "board",
    "/life/infinite": "board",
    "/rotate/matrix": "tiles",
}
BITS_FIELD = Field("bits", read_integer, "medium")
BITS_EXAMPLES = {
    "The top row": {"bits": "7"},
    "A diagonal and more": {"bits": "275"},
    "No line": {"bits": "170"},
}


def can_be_written(lesson: LessonClass) -> bool:
    return lesson.path in CHECKED_PATHS


def is_bitboard(value: object) -> bool:
    return type(value) is int and 0 <= value < 512


class Solution(Traced):
    def __init__(self, exercise: Exercise, code: str, case: Case, options: Arguments) -> None:
        call, every_line = exercise.call_on(case, code), options.get("lines") == "1"
        traced = runs.run(code, call, wanted=exercise.wanted, every_line=every_line)
        super().__init__(traced, options.get("draw", ""))
        self.exercise, self.case = exercise, case
        self.look = LOOKS.get(exercise.path, "table")
        container = ref_of(first_argument(self.traced))
        if container is not None and (exercise.in_place or self.look == "board"):
            self.given = Held(self.replay[0].names()[0], container)
            self.offered = [name for name in self.offered if name != self.given.name]

    def is_usual(self, name: str) -> bool:
        """Not a constant at the top of the file that nothing subscripts."""
        return any(self.survey.use[name]) or name not in self.replay.set_at[0]

    def figures(self, step: Step) -> list[Figure]:
        return [*self.game_board(step), *super().figures(step)]

    def game_board(self, step: Step) -> list[Figure]:
        if isinstance(self.exercise, WinTest):
            return [squares(*self.case)]
        if not self.exercise.path.startswith("/tictactoe"):
            return []
        x, o = (Names(step).variables.get(player, 0) for player in "xo")
        return [Squares(x=x, o=o, caption="x and o")] if is_bitboard(x) and is_bitboard(o) else []

    def scalars(self, step: Step) -> list[Figure]:
        if isinstance(self.exercise, WinTest):
            values = [*Names(step).variables.items()] or [("bits", self.case[0])]
            rows = [BitRow(shortened(n, 12), v, str(v)) for n, v in values if is_bitboard(v)]
            return [Bits(rows=rows[:8])] if rows else super().scalars(step)
        is_called = bool(self.replay[0].names())  # not after a syntax error
        if isinstance(self.exercise, TwoStrings) and not (is_called and step.number):
            strings = [[*map(glyph, text)] for text in self.case]
            return [Table(rows=strings, side=["a", "b"], ruled=False)]
        if not is_called and (given := rows_of(self.case[0])):
            return [replace(drawn(self.exercise.path, given, {}), caption="the input")]
        return super().scalars(step)

    def outcome_here(self) -> Sentence | None:
        """How it did on this one input, if it got to the end."""
        if self.traced.error or self.traced.is_cut:
            return None
        exercise, case = self.exercise, self.case
        got = exercise.answer_in(self.traced)
        try:
            expected = exercise.expected(case)
        except (ValueError, IndexError, ZeroDivisionError):  # the right listing refuses it too
            return None
        verb = "leaves" if exercise.in_place else "returns"
        name = "right" if exercise.accepts(case, got, expected) else "wrong"
        if name == "wrong" and not exercise.is_fair(case):
            return say("unfair")
        return say(f"{verb}_{name}", got=spelled(got), expected=spelled(expected))

    def conclude(self) -> Iterable[Sentence]:
        yield from super().conclude()
        yield from filter(None, [self.outcome_here()])


class Write(LessonPage):
    """With `check=1` and no step, it opens the input that Check failed, at the first wrong step."""

    mode = "write"
    has_editor = True

    def __init__(self, lesson: LessonClass, arguments: Arguments) -> None:
        given = arguments.get("code")
        self.starter = exercise_for(lesson.path, "").starter
        self.code = self.starter if given is None else runs.plain_text(given)
        self.exercise = exercise_for(lesson.path, self.code)
        self.is_checked = arguments.get("check") == "1"
        self.verdict = self.checked() if self.is_checked else None
        self.failed: Verdict | None = None
        if self.verdict and self.verdict.input and "step" not in arguments:
            self.failed = self.verdict
            arguments = {**arguments, **self.verdict.input, "pasted": "", "lines": ""}
        super().__init__(lesson, arguments)
        if self.delay:
            self.run = None
        self.options |= {name: arguments[name] for name in ("draw", "lines") if arguments.get(name)}
        self.options |= {} if given is None else {"code": self.code}

    def checked(self) -> Verdict | None:
        try:
            return check(self.exercise.path, self.code)
        except RunnerError as error:
            self.delay = error
            return None

    @property
    def is_mending(self) -> bool:
        """The code is one of the lesson's own listings, from Find the bug."""
        return isinstance(self.exercise, ListingExercise)

    @property
    def fields(self) -> dict[str, Field]:
        """Without those that the exercise ignores, such as a rule or an opponent."""
        if isinstance(self.exercise, WinTest):
            return {"bits": BITS_FIELD}
        used = self.exercise.fields(next(iter(self.exercise.small_cases())))
        return {name: each for name, each in super().fields.items() if name in used}

    @property
    def examples(self) -> dict[str, Typed]:
        if isinstance(self.exercise, WinTest):
            return BITS_EXAMPLES
        return {
            label: {name: each.get(name, "") for name in self.fields}
            for label, each in super().examples.items()
            if each.get("rule", "B3/S23") == "B3/S23"
            and self.exercise.is_fair(self.exercise.arguments(each))
        }

    def typed_in(self, arguments: Arguments) -> Typed:
        typed = super().typed_in(arguments)
        if isinstance(self.exercise, WinTest):
            if "bits" in arguments:
                return {"bits": arguments["bits"]}
            try:
                (bits,) = self.exercise.arguments(typed)
            except ValueError:
                bits = 0
            return {"bits": str(bits or 7)}
        return typed

    def make_run(self) -> Lesson[Any]:
        errors = {}
        for name, field in self.fields.items():
            try:
                field.parse(self.typed.get(name, ""))
            except ValueError as error:
                errors[name] = str(error)
        try:
            case = () if errors else self.exercise.arguments(self.typed)
        except ValueError as error:
            errors[next(iter(self.fields))] = str(error)
        if errors:
            raise InputError(errors)
        return Solution(self.exercise, self.code, case, self.arguments)

    def tabs(self) -> dict[str, Link]:
        """The topic's other exercises open in this mode."""
        tabs = super().tabs().items()
        return {
            label: Link(path, {**query, "write": 1} if path in EXERCISES else query)
            for label, (path, query) in tabs
        }

    @property
    def opening_step(self) -> int:
        if self.failed:
            return min(self.failed.step or 0, self.last)
        return super().opening_step

    def state(self, step: int) -> Typed:
        return super().state(step) | ({"check": "1"} if self.is_checked else {})


class YourCode(LessonPage):
    """Watching a program, with its editor beside it."""

    has_editor = True

    @property
    def code(self) -> str:
        return runs.plain_text(self.typed["code"])
