"""Predict, find the bug and compare: written once, for every lesson."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from random import Random
from textwrap import dedent
from typing import Any, NamedTuple

from webapp.lessons.lesson import Frame, Lesson, Mistake, Question, Run, Typed
from webapp.lessons.reading import read_integer
from webapp.lessons.runs import run_lesson
from webapp.tracing.recorder import EndlessLoopError


def question_before(run: Run[Any], step: int) -> Question | None:
    return run.lesson.question(run.frame(step)) if 0 < step <= run.last else None


def legible(question: Question, given: list[str]) -> list[str]:
    """A slip of the finger is no answer, so it is asked again and not marked wrong."""
    try:
        return [str(read_integer(text)) for text in given] if question.kind == "number" else given
    except ValueError:
        return []


def is_right(question: Question, given: list[str]) -> bool:
    return sorted(given) == sorted(question.answer)


def another_like(lesson: Lesson[Any], typed: Typed) -> Typed:
    """Seeded by this input, so that a page always offers the same next one."""
    return typed | lesson.random_input(Random(repr(sorted(typed.items()))))


class Parting(NamedTuple):
    """A step of each version."""

    right: int
    wrong: int


@dataclass(frozen=True)
class Hunt:
    """The right version and a mistaken one, both run on the student's input."""

    right: Run[Any]
    wrong: Run[Any]

    @classmethod
    def of(cls, lesson: Lesson[Any], mistake: Mistake, typed: Typed) -> "Hunt":
        return cls(run_lesson(lesson, typed), run_lesson(lesson, typed, mistake.edits))

    @property
    def outcomes(self) -> tuple[str, str]:
        return outcome(self.right), outcome(self.wrong)

    @property
    def exposed(self) -> bool:
        return outcome(self.right) != outcome(self.wrong)

    @cached_property
    def parting(self) -> Parting:
        """Where the wrong version first does something else, or fails."""
        right = 1
        for wrong in range(1, self.wrong.last + 1):
            if not is_idle(self.wrong.frame(wrong)):
                if deed(self.right, right) != deed(self.wrong, wrong):
                    return Parting(right, wrong)
                right += 1
        return Parting(right, self.wrong.last + 1)

    def fault(self) -> tuple[set[int], str]:
        """The numbers of the wrong listing's faulty lines, and what the right one has instead."""
        wrong, right = self.wrong.trace.listing.lines, self.right.trace.listing.lines
        matcher = SequenceMatcher(None, [w.strip() for w in wrong], [r.strip() for r in right])
        changes = [spans for kind, *spans in matcher.get_opcodes() if kind != "equal"]
        faulty = {line + 1 for start, stop, _, _ in changes for line in range(start, stop)}
        mended = [line for _, _, start, stop in changes for line in right[start:stop] if line]
        return faulty, dedent("\n".join(mended))


def outcome(run: Run[Any]) -> str:
    match run.trace.error:
        case None:
            return run.lesson.summary(run)
        case EndlessLoopError() as error:
            return f"never ends: {error}"
        case error:
            return f"raises {type(error).__name__}: {error}"


def is_idle(frame: Frame[Any]) -> bool:
    """Swapping an item with itself does no harm."""
    return frame.step.swaps > frame.before.swaps and len(frame.writes) == 1


def deed(run: Run[Any], number: int) -> object:
    """What a step did. A write speaks for itself; any other step is judged by its value."""
    frame = run.frame(number)
    return frame.step.mark, frame.writes or frame.step.value


def rivals(lesson: Lesson[Any], typed: Typed) -> dict[str, Run[Any]]:
    return {method: run_lesson(lesson, typed | {"method": method}) for method in lesson.compared}


def writes_against_n(run: Run[Any]) -> dict[str, dict[int, int]]:
    runs = {n: rivals(run.lesson, typed) for n, typed in run.lesson.scaled(run.inputs).items()}
    return {
        method: {n: len(by_method[method].trace.writes) for n, by_method in runs.items()}
        for method in run.lesson.compared
    }
