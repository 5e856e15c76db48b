"""Find the bug: the right listing and a mistaken one, both run on the student's input."""

from collections.abc import Iterable
from difflib import SequenceMatcher
from textwrap import dedent
from typing import Any, NamedTuple

from webapp.figures.cells import Cells
from webapp.figures.figure import Figure
from webapp.figures.table import Table, uninspectable
from webapp.lessons.lesson import Lesson
from webapp.lessons.parts import Sentence, say
from webapp.lessons.registry import LessonClass
from webapp.teaching.page import Arguments, Frame, LessonPage, own_changes, variables_of
from webapp.tracing.lazy import lazy
from webapp.tracing.replay import Place, Step


class NoSuchBugError(LookupError):
    pass


class Shown(NamedTuple):
    """What the page shows of a step. Its figure and its sentence are made from these."""

    mark: str
    value: Any
    reads: set[Any]
    writes: dict[Any, Any]
    variables: dict[str, Any]


def shown(run: Lesson[Any], step: Step) -> Shown:
    contents = run.contents(step)
    return Shown(
        step.mark, step.value, set(contents.reads), contents.writes, variables_of(run, step)
    )


def differences(right: Shown, wrong: Shown) -> list[Sentence]:
    if right.mark != wrong.mark:
        return [say("other_line")]
    found = [
        say("other_variable", name=name, value=value, right=right.variables[name])
        for name, value in wrong.variables.items()
        if right.variables.get(name, value) != value
    ]
    if right.writes != wrong.writes:
        found.append(say("other_write"))
    if right.reads != wrong.reads:
        found.append(say("other_reads"))
    return found or [say("other_value")] * (right.value != wrong.value)


def first_wrong_step(right: Lesson[Any], wrong: Lesson[Any]) -> int:
    """One past the mistaken run's last step, if it fails or stops before any step differs."""
    for number in range(1, wrong.last + 1):
        pair = [shown(run, run.replay[number]) for run in (right, wrong)]
        if number > right.last or differences(*pair):
            return number
    return wrong.last + 1


def mark_differences(right: Figure | None, wrong: Figure | None) -> None:
    """On the wrong answer, where the two are grids of one shape."""
    places: Iterable[Place] = ()
    if isinstance(right, Table) and isinstance(wrong, Table):
        places = [
            (r, c)
            for r, rows in enumerate(zip(right.rows, wrong.rows, strict=False))
            for c, (expected, found) in enumerate(zip(*rows, strict=False))
            if expected != found
        ]
    elif isinstance(right, Cells) and isinstance(wrong, Cells):
        is_aligned = (right.size, right.caption) == (wrong.size, wrong.caption)
        places = sorted({*right.live} ^ {*wrong.live}) if is_aligned else ()
    if wrong:
        wrong.marks = dict.fromkeys(places, "wrong")


class FindTheBug(LessonPage):
    mode = "bug"

    def __init__(self, lesson: LessonClass, arguments: Arguments) -> None:
        mistakes = {str(number): mistake for number, mistake in enumerate(lesson.mistakes, 1)}
        if arguments["bug"] not in mistakes:
            raise NoSuchBugError
        self.mistake = mistakes[arguments["bug"]]
        opening = self.mistake.opening
        # The mistake belongs to one method, so the address cannot choose another.
        method = {"method": opening["method"]} if "method" in opening else {}
        super().__init__(lesson, {**opening, **arguments, **method})
        if self.run:  # an input that the right code refuses is a fair way to break this one
            self.remarks = {name: each for name, each in self.remarks.items() if not each.is_error}

    @lazy
    def wrong(self) -> Lesson[Any]:
        return self.lesson(self.typed, self.mistake.edits)

    @lazy
    def divergence(self) -> int:
        """The first wrong step, or 0 if the two listings return the same."""
        right = self.run
        if not right or (
            not self.wrong.replay.trace.error and self.wrong.returned == right.returned
        ):
            return 0
        memo = self.wrong.replay.derived
        if "divergence" not in memo:
            memo["divergence"] = first_wrong_step(right, self.wrong)
        return int(memo["divergence"])

    @lazy
    def outcomes(self) -> tuple[Figure | None, Figure | None]:
        """The right answer and this code's, where they have pictures."""
        right = self.good_run.outcome()
        wrong = None if self.wrong.replay.trace.error else self.wrong.outcome()
        mark_differences(right, wrong)
        return right, wrong

    @property
    def last(self) -> int:
        return self.divergence and self.divergence + 1  # one more step reveals the faulty line

    @property
    def opening_step(self) -> int:
        return min(super().opening_step, self.divergence)

    def fault(self) -> tuple[set[int], str]:
        """The numbers of the wrong listing's faulty lines, and what the right one has instead."""
        wrong, right = (run.listing.source.splitlines() for run in (self.wrong, self.good_run))
        matcher = SequenceMatcher(None, [w.strip() for w in wrong], [r.strip() for r in right])
        changes = [spans for kind, *spans in matcher.get_opcodes() if kind != "equal"]
        faulty = {line + 1 for start, stop, _, _ in changes for line in range(start, stop)}
        mended = [line for _, _, start, stop in changes for line in right[start:stop] if line]
        return faulty, dedent("\n".join(mended))

    def expected(self) -> list[Sentence]:
        """What the right code says at the first wrong step."""
        return list(self.good_run.narrate(self.good_run.replay[self.divergence]))[:1]

    def figures(self, run: Lesson[Any], step: Step) -> list[Figure]:
        """A mistaken table's cells do not mean what the lesson says that they do."""
        return uninspectable(run.figures(step))

    def frame(self, number: int) -> Frame:
        right, wrong, divergence = self.good_run, self.wrong, self.divergence
        if not divergence:
            step = right.replay[right.opening_step()]
            actions = own_changes(list(right.actions(step)))
            return Frame(0, wrong, self.figures(right, step), [say("hidden")], actions=actions)
        step = wrong.replay[min(number, divergence)]
        if number == 0:
            sentences = [say("broken")]
        elif number < divergence:
            sentences = list(wrong.narrate(step))[:1]
        elif divergence > wrong.last:
            sentences = [say("stops")]
        else:
            sentences = differences(shown(right, right.replay[divergence]), shown(wrong, step))[:2]
        # At the first wrong step, the current line would give the fault away.
        line = step.line if number < divergence else 0
        actions = own_changes(list(wrong.actions(step)))
        variables = variables_of(wrong, step)
        return Frame(
            number, wrong, self.figures(wrong, step), sentences, line, variables, actions=actions
        )
