"""Predict's short round: a few questions of mixed kinds, spread over the run."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice, product
from random import Random
from typing import Any

from webapp.lessons.inputs import Typed
from webapp.lessons.lesson import Lesson
from webapp.lessons.parts import Action, Question
from webapp.lessons.reading import read_integer
from webapp.lessons.registry import LessonClass
from webapp.teaching.page import Arguments
from webapp.teaching.predict import Predict
from webapp.tracing.lazy import lazy

FEWEST, MOST = 5, 7  # a run with too few steps has fewer still
OF_A_KIND = 2  # unless that would leave the round short
SAMPLED = 10  # steps of each mark, so that a long run costs no more than a short one


def questions_before(run: Lesson[Any], number: int) -> dict[str, Question]:
    """By kind."""
    step = run.replay[number]
    found = [*run.ideas(step), *([run.question(step)] if run.asks(step) else [])]
    return {question.prompt.name: question for question in found}


def gist(question: Question) -> str:
    """Two questions with the same gist would seem to a student to be one asked twice."""
    answer = [question.choices.get(value, value) for value in question.answer]
    if question.choices and question.reason:
        return repr((question.prompt.name, answer))
    return repr((question.prompt, question.place, answer))


def choose(run: Lesson[Any], start: int) -> dict[int, str]:
    """The steps after `start` to ask about, and the kind of question for each."""
    random = Random(f"{run.call!r} {start}")
    coming = range(start + 1, run.last + 1)
    shuffled = random.sample(coming, len(coming))
    sampled = {*coming[:1], *islice((n for n in shuffled if run.asks(run.replay[n])), SAMPLED)}
    for numbers in run.replay.numbers.values():
        later = [number for number in numbers if number > start]
        sampled.update(later[:1], random.sample(later, min(len(later), SAMPLED)))
    steps: dict[str, list[int]] = defaultdict(list)
    gists: dict[tuple[int, str], str] = {}
    for number in sorted(sampled):
        for kind, question in questions_before(run, number).items():
            steps[kind].append(number)
            gists[number, kind] = gist(question)

    # The kinds take turns. The rarest goes first, before another can take its only step.
    # A question is repeated only if the round would otherwise be short.
    chosen: dict[int, str] = {}
    first = min((numbers[0] for numbers in steps.values()), default=0)
    for may_repeat, turn in product((False, True), range(FEWEST)):
        for kind in sorted(steps, key=lambda kind: len(steps[kind])):
            asked = set() if may_repeat else {gists[each] for each in chosen.items()}
            free = [n for n in steps[kind] if n not in chosen and gists[n, kind] not in asked]
            if free and len(chosen) < (FEWEST if may_repeat or turn >= OF_A_KIND else MOST):
                chosen[first if first in free else random.choice(free)] = kind
    return dict(sorted(chosen.items()))


class ShortRound(Predict):
    """Its questions come after step `from`, which is the step shown if the address has none."""

    is_round = True

    def __init__(
        self, lesson: LessonClass, arguments: Arguments, answer: Sequence[str] = ()
    ) -> None:
        try:
            self.start = max(0, read_integer(arguments.get("from", arguments.get("step", ""))))
        except ValueError:
            self.start = 0
        super().__init__(lesson, arguments, answer)

    @lazy
    def kinds(self) -> dict[int, str]:
        if not self.run:
            return {}
        memo, key = self.run.replay.derived, (choose, self.lesson, self.start, *self.typed.items())
        if key not in memo:
            memo[key] = choose(self.run, self.start)
        kinds: dict[int, str] = memo[key]
        return kinds

    @property
    def opening_step(self) -> int:
        return min(self.start, self.last)

    def state(self, step: int) -> Typed:
        return super().state(step) | {"from": str(self.start)}

    def after(self, action: Action) -> Mapping[str, object]:
        """The new input has other questions, so its round starts afresh."""
        return self.link(**action.changes, step=action.resume).query

    def is_asked(self, number: int) -> bool:
        return number in self.kinds

    def question_at(self, number: int) -> Question | None:
        if number not in self.kinds:
            return None
        return questions_before(self.good_run, number).get(self.kinds[number])

    def next_question(self, number: int) -> int | None:
        """The step at which the next open question is put, from this one on."""
        return next((at - 1 for at in self.kinds if at > number and self.is_open(at)), None)
