"""Check a solution: the smallest input that breaks it and why, or else what it costs."""

from dataclasses import dataclass, replace
from threading import Lock
from typing import Any, Literal
from urllib.parse import urlencode

from cachetools import LRUCache, cached

from webapp.runner import limits, runs
from webapp.runner.validation import BoundedReplay
from webapp.teaching.checking.cost import Cost, Growth
from webapp.teaching.checking.exercise import Case, Exercise, Fields, Mistake, Outcome
from webapp.teaching.checking.listings import exercise_for
from webapp.teaching.checking.mistakes import mistake_in
from webapp.teaching.checking.trials import LoadError, Trial, shrunk
from webapp.teaching.checking.wrong_step import first_wrong_step
from webapp.tracing.trace import Failure

JSON_FIELDS = "verdict", "input", "expected", "got", "message", "line", "link", "in_place"
MAX_CELLS = 1000
MAX_SPELLED = 120  # characters of a value, in a sentence
KEEPS_STATE = Mistake(
    "keeps-state",
    "Alone, it gets this input right. It goes wrong after earlier calls, so it keeps something "
    "from one call to the next, such as a global variable or a default argument like memo={}.",
)


@dataclass(frozen=True)
class Verdict:
    verdict: Literal["right", "wrong", "error", "too_slow"]
    sentences: tuple[str, ...]
    input: Fields | None = None
    expected: Any = None
    got: Any = None
    line: int | None = None
    link: str | None = None  # opens `input` at `step`
    step: int | None = None
    mistake: str | None = None  # a Mistake's name
    passed: int = 0  # inputs, before the first that failed
    in_place: bool | None = None
    growth: Growth | None = None

    @property
    def message(self) -> str:
        return " ".join(self.sentences)

    def as_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in JSON_FIELDS}


def check(path: str, code: str) -> Verdict:
    """`path` is the lesson's. Raises RunnerError if nothing could be run."""
    code = runs.plain_text(code)
    if refusal := runs.too_large(code):
        return not_loaded(refusal)
    return cached_check(exercise_for(path, code), code)


@cached(LRUCache(256), lock=Lock())
def cached_check(exercise: Exercise, code: str) -> Verdict:
    small = len(exercise.small)
    cost = Cost(exercise, code)
    trial = Trial(exercise, code, exercise.small + exercise.large, small, cost.measure)
    try:
        if not trial.quickly():
            trial.patiently()
        if not trial.failed:
            return right(exercise, cost, len(trial.outcomes))
        passed = [*(each.is_right for each in trial.outcomes), False].index(False)
        if trial.failed.error and trial.failed.error.message == limits.TOO_LONG:
            verdict = too_slow(exercise, code, trial.failed.case, passed)
        elif passed >= small:
            verdict = failing(exercise, code, shrunk(exercise, code, trial.failed), None)
        else:
            is_whole = len(trial.outcomes) >= small
            pattern = exercise.mistake_in(trial.outcomes[:small]) if is_whole else None
            verdict = failing(exercise, code, trial.failed, pattern)
    except LoadError as error:
        return not_loaded(error.failure)
    return replace(verdict, passed=passed)


def not_loaded(failure: Failure) -> Verdict:
    return Verdict("error", (error_sentence(failure),), line=failure.line)


def error_sentence(failure: Failure) -> str:
    text = runs.describe(failure)
    text += "" if text.endswith((".", "?", "!")) else "."
    return f"Line {failure.line}: {text}" if failure.line else text


def right(exercise: Exercise, cost: Cost, count: int) -> Verdict:
    in_place, growth = cost.in_place, cost.growth()
    sentences = [exercise.right_sentence(count)]
    if in_place:
        sentences.append("It works in place, with no second copy of its input.")
    elif in_place is False:
        sentences.append("It is not in place: it needs extra memory in proportion to its input.")
    if growth:
        sentences.append(growth.sentence)
    return Verdict("right", tuple(sentences), passed=count, in_place=in_place, growth=growth)


def too_slow(exercise: Exercise, code: str, case: Case, passed: int) -> Verdict:
    line = None
    if passed < len(exercise.small):
        program = runs.Program(code, exercise.call_on(case, code), "", exercise.wanted)
        start = runs.preview(program, every_line=False)
        line = start.cut_at if start else None
        sentences = f"It does not finish on {exercise.spell(case)}.", limits.TOO_LONG
    else:
        largest = (exercise.small + exercise.large)[passed - 1][0]
        sentences = (
            f"It is right on the first {passed} inputs, as far as {exercise.size_of(largest)}.",
            f"At {exercise.size_of(case)} it is too slow: {limits.OUT_OF_FUEL}",
        )
    return Verdict(
        "too_slow",
        sentences,
        exercise.fields(case),
        exercise.expected(case),
        line=line,
        link=link_to(exercise, code, case, 0),
        step=0,
    )


def failing(exercise: Exercise, code: str, failed: Outcome, pattern: Mistake | None) -> Verdict:
    case, expected = failed.case, exercise.expected(failed.case)
    run = exercise.run(code, case)
    # The search decodes values at every step, so each must be small whatever the code has built.
    run = replace(run, replay=BoundedReplay(run.trace, MAX_CELLS))
    # To the tracer, exit() is an ordinary end.
    has_exited = failed.error and failed.error.kind == "SystemExit"
    has_ended = not (run.error or run.is_cut or has_exited)
    step, reason = first_wrong_step(exercise, case, run)
    if has_ended and exercise.accepts(case, exercise.answer_in(run), expected):
        mistake: Mistake | None = KEEPS_STATE
        reason = ""
    else:
        mistake = mistake_in(exercise, case, run, pattern)
    line = run.replay[step].line or None
    if failed.error:
        sentences = [f"It fails on {exercise.spell(case)}.", error_sentence(failed.error)]
        line = failed.error.line
    else:
        gives = "leaves" if exercise.in_place else "returns"
        sentences = [
            f"On {exercise.spell(case)}, it {gives} {spelled(failed.got)}, "
            f"but the answer is {spelled(expected)}."
        ]
        if mistake and mistake.step is not None:
            step, line, reason = mistake.step, mistake.line, ""
    sentences += filter(None, [mistake and mistake.sentence, reason])
    return Verdict(
        "error" if failed.error else "wrong",
        tuple(sentences),
        exercise.fields(case),
        expected,
        failed.got,
        line,
        link_to(exercise, code, case, step),
        step,
        mistake.name if mistake else None,
    )


def spelled(value: Any) -> str:
    text = repr(value)
    return text if len(text) <= MAX_SPELLED else text[:MAX_SPELLED] + "…"


def link_to(exercise: Exercise, code: str, case: Case, step: int) -> str:
    fields = {"write": "1", **exercise.fields(case), "step": step, "code": code}
    return f"{exercise.path}?{urlencode(fields)}"
