"""One request's view of a lesson: its input, its teaching mode, and what each step shows."""

import re
from functools import cached_property
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlencode

from flask import abort, request

from webapp.lessons import teaching
from webapp.lessons.lesson import Frame, Lesson, Question, Run, Typed
from webapp.lessons.reading import read_integer
from webapp.lessons.registry import LESSONS
from webapp.lessons.runs import InputError, run_lesson, typed_in


def address(path: str, values: dict[str, Any]) -> str:
    query = urlencode({k: v for k, v in values.items() if v is not None}, safe=",/")
    return request.script_root + path + (f"?{query}" if query else "")


def view_of(frame: Frame[Any], question: Question | None = None) -> SimpleNamespace:
    """What a lesson's template knows as `f`."""
    return SimpleNamespace(
        frame=frame,
        inputs=frame.run.inputs,
        mark=frame.step.mark,
        value=frame.step.value,
        v=SimpleNamespace(**frame.step.variables),
        question=question,
        **frame.run.lesson.picture(frame, question),
    )


class Show:
    """The plain player. A teaching mode is a subclass, with a frame template of its own."""

    mode = "watch"

    def __init__(self, lesson: Lesson[Any], arguments: Typed) -> None:
        self.lesson = lesson
        self.arguments = arguments
        self.typed = typed_in(lesson, arguments)
        self.options = {name: arguments[name] for name in (self.mode, "embed") if name in arguments}
        self.errors: dict[str, str] = {}
        self.run: Run[Any] | None = None
        try:
            self.run = run_lesson(lesson, self.typed)
        except InputError as invalid:
            self.errors = invalid.errors
        else:
            self.errors = lesson.refusal(self.run)
            self.typed |= lesson.settled(self.run.inputs)

    @property
    def good_run(self) -> Run[Any]:
        assert self.run, "frames are drawn only for input that could be read"
        return self.run

    @property
    def last(self) -> int:
        return self.run.last if self.run else 0

    @property
    def opening_step(self) -> int:
        return self.last if self.lesson.opens_at_end else 0

    @cached_property
    def step(self) -> int:
        wanted = self.arguments.get("step", "").strip().lower()
        try:
            return self.last if wanted == "end" else max(0, min(read_integer(wanted), self.last))
        except ValueError:
            return self.opening_step

    @property
    def state(self) -> Typed:
        """All that the address holds, but for the step."""
        return self.typed | self.options

    def link(self, **changes: Any) -> str:
        """This lesson from its start, with these changes; None removes a value."""
        return address(self.lesson.path, self.typed | self.options | changes)

    def tabs(self) -> dict[str, str]:
        """The pages of this exhibit, each keeping the fields that it shares with this one."""
        tabs = {}
        for other in LESSONS:
            if other.path.split("/")[1] == self.lesson.path.split("/")[1]:
                shared = [n for n in self.typed if n in other.model.model_fields and n != "method"]
                tabs[other.tab] = address(other.path, {name: self.typed[name] for name in shared})
        related = self.lesson.related(self.run.inputs) if self.run else {}
        return tabs | {label: address(*link) for label, link in related.items()}

    def context(self, step: int) -> dict[str, Any]:
        return {"f": view_of(self.good_run.frame(step))}


class Predict(Show):
    """The score lives in the address, as the steps that were answered rightly and wrongly."""

    mode = "predict"

    def __init__(self, lesson: Lesson[Any], arguments: Typed) -> None:
        super().__init__(lesson, arguments)
        self.score = {
            verdict: [int(step) for step in re.findall(r"[0-9]{1,9}", arguments.get(verdict, ""))]
            for verdict in ("right", "wrong")
        }
        self.unanswered = False
        if "asked" in arguments and (question := self.question_before(self.step)):
            given = teaching.legible(question, request.args.getlist("answer"))
            if len(given) == len(question.answer):
                verdict = "right" if teaching.is_right(question, given) else "wrong"
                self.score[verdict].append(self.step)
            else:
                self.unanswered = True
                self.step -= 1

    @property
    def opening_step(self) -> int:
        return 0

    @property
    def state(self) -> Typed:
        return super().state | self.score_before(self.last + 1)

    def score_before(self, step: int) -> Typed:
        kept = {name: [str(n) for n in steps if n < step] for name, steps in self.score.items()}
        return {name: ",".join(steps) for name, steps in kept.items() if steps}

    def verdict(self, step: int) -> str | None:
        found = (name for name, steps in self.score.items() if step in steps)
        return next(found, None) if teaching.question_before(self.good_run, step) else None

    def question_before(self, step: int) -> Question | None:
        """Only the first answer counts."""
        is_open = self.run and not self.verdict(step)
        return teaching.question_before(self.good_run, step) if is_open else None

    def another(self) -> str:
        return self.link(**teaching.another_like(self.lesson, self.typed))

    def context(self, step: int) -> dict[str, Any]:
        return {"f": view_of(self.good_run.frame(step), self.question_before(step + 1))}


class FindTheBug(Show):
    mode = "bug"

    def __init__(self, lesson: Lesson[Any], arguments: Typed) -> None:
        mistakes = {str(number): mistake for number, mistake in enumerate(lesson.mistakes, 1)}
        self.mistake = mistakes.get(arguments["bug"]) or abort(404)
        opening = self.mistake.opening
        # The mistake belongs to one method, so the address cannot choose another.
        method = {"method": opening["method"]} if "method" in opening else {}
        super().__init__(lesson, opening | arguments | method)
        if self.run:
            self.errors = {}  # an input that the right code refuses is a fair way to break this one

    @cached_property
    def hunt(self) -> teaching.Hunt:
        return teaching.Hunt.of(self.lesson, self.mistake, self.typed)

    @cached_property
    def astray(self) -> int:
        """0 until the student's input exposes the mistake."""
        return self.hunt.parting.wrong if self.run and self.hunt.exposed else 0

    @property
    def last(self) -> int:
        return self.astray and self.astray + 1  # one more step reveals the faulty line

    @property
    def opening_step(self) -> int:
        return self.astray if self.lesson.opens_at_end else 0

    def context(self, step: int) -> dict[str, Any]:
        right, wrong = self.hunt.right, self.hunt.wrong
        if not self.astray:
            return {"f": view_of(right.frame(right.last if self.lesson.opens_at_end else 0))}
        views = {"f": view_of(wrong.frame(min(step, self.astray)))}
        if step == self.astray:  # the one step that quotes the right code
            views["right"] = view_of(right.frame(self.hunt.parting.right))
        return views


class Compare(Show):
    mode = "compare"

    @cached_property
    def rivals(self) -> dict[str, Run[Any]]:
        return teaching.rivals(self.lesson, self.typed) if self.run else {}

    @cached_property
    def chart(self) -> dict[str, dict[int, int]]:
        return teaching.writes_against_n(self.good_run)

    @property
    def last(self) -> int:
        return max((run.last for run in self.rivals.values()), default=0)

    def context(self, step: int) -> dict[str, Any]:
        return {"views": {method: view_of(run.frame(step)) for method, run in self.rivals.items()}}


def show_for(lesson: Lesson[Any], arguments: Typed) -> Show:
    if arguments.get("bug"):
        return FindTheBug(lesson, arguments)
    if arguments.get("compare") == "1" and lesson.compared:
        return Compare(lesson, arguments)
    return (Predict if arguments.get("predict") == "1" else Show)(lesson, arguments)
