"""Predict: ask what the next step will do, and keep the score."""

import re
from collections.abc import Mapping, Sequence

from webapp.figures.figure import Figure
from webapp.lessons.inputs import Typed
from webapp.lessons.parts import Action, Link, Question, Sentence
from webapp.lessons.reading import read_integer
from webapp.lessons.registry import LessonClass
from webapp.teaching.page import Arguments, Frame, LessonPage, own_changes
from webapp.teaching.worksheet import others_like


def legible(question: Question, given: Sequence[str]) -> list[str]:
    """A slip of the finger is no answer, so it is asked again and not marked wrong."""
    if question.choices or question.picks:
        return list(given)
    try:
        return [str(read_integer(text)) for text in given]
    except ValueError:
        return []


def is_right(question: Question, given: Sequence[str]) -> bool:
    return sorted(given) == sorted(question.answer)


class Predict(LessonPage):
    """The address holds the steps answered `right` and `wrong`, and the furthest one `seen`."""

    mode = "predict"
    is_round = False

    def __init__(
        self, lesson: LessonClass, arguments: Arguments, answer: Sequence[str] = ()
    ) -> None:
        super().__init__(lesson, arguments)
        right, wrong, seen = (
            {int(step) for step in re.findall(r"[0-9]{1,9}", arguments.get(name, ""))}
            for name in ("right", "wrong", "seen")
        )
        self.score = {"right": right - wrong, "wrong": wrong}
        self.seen = max(seen, default=0)
        self.unanswered = False
        if "asked" in arguments and (question := self.open_question(self.step)):
            given = legible(question, answer)
            if len(given) == len(question.answer):
                self.score["right" if is_right(question, given) else "wrong"].add(self.step)
            else:
                self.unanswered = True

    @property
    def opening_step(self) -> int:
        return 0

    @property
    def step(self) -> int:
        return super().step - self.unanswered

    def state(self, step: int) -> Typed:
        return super().state(step) | self.score_before(self.last + 1, max(self.seen, step))

    def score_before(self, end: int, seen: int) -> Typed:
        kept = {name: sorted(n for n in steps if n < end) for name, steps in self.score.items()}
        kept["seen"] = [seen] if seen else []
        return {name: ",".join(map(str, steps)) for name, steps in kept.items() if steps}

    def after(self, action: Action) -> Mapping[str, object]:
        seen = max(min(self.seen, action.differs_at - 1), action.resume)
        score = self.score_before(action.differs_at, seen)
        return self.link(**action.changes, **score, step=action.resume).query

    def is_asked(self, number: int) -> bool:
        return 0 < number <= self.last and self.good_run.asks(self.good_run.replay[number])

    def verdict(self, number: int) -> str | None:
        found = (name for name, steps in self.score.items() if number in steps)
        return next(found, None) if self.is_asked(number) else None

    def question_at(self, number: int) -> Question | None:
        """What is asked just before this step, whatever the score."""
        run = self.good_run
        return run.question(run.replay[number]) if self.is_asked(number) else None

    def question_figures(self, number: int) -> list[Figure]:
        run, question = self.good_run, self.question_at(number)
        return run.question_figures(run.replay[number], question) if question else []

    def reason(self, number: int) -> list[Sentence]:
        """Why the answer is what it is: the question's own reason, or what the step says."""
        run, question = self.good_run, self.question_at(number)
        if question and question.reason:
            return [question.reason]
        return list(run.narrate(run.replay[number]))[:1]

    def is_open(self, number: int) -> bool:
        """Only a first answer counts, and only before its step has been shown."""
        return number > self.seen and self.is_asked(number) and not self.verdict(number)

    def open_question(self, number: int) -> Question | None:
        return self.question_at(number) if self.is_open(number) else None

    def tally(self) -> dict[str, int]:
        run = self.good_run
        asked = set(filter(self.is_asked, range(run.last + 1)))
        right, wrong = (len(steps & asked) for steps in self.score.values())
        return {"right": right, "asked": len(asked), "skipped": len(asked) - right - wrong}

    def another(self) -> Link:
        """Seeded by this input, so that a page always offers the same next one."""
        others = others_like(self.lesson, self.typed, repr(sorted(self.typed.items())))
        return self.link(**next(others, self.typed))

    def frame(self, number: int) -> Frame:
        run, frame = self.good_run, super().frame(number)
        frame.actions = own_changes(frame.actions)
        if self.verdict(number) and (reason := self.reason(number)) != frame.sentences[:1]:
            frame.sentences[:0] = reason
        if question := self.open_question(number + 1):
            # The last step's line and variables would say nothing true of the one being asked.
            frame.question, frame.line, frame.variables = question, 0, {}
            frame.figures = run.question_figures(run.replay[number + 1], question)
            frame.sentences = frame.sentences[: bool(self.verdict(number) or not number)]
        return frame
