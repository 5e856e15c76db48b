"""Name the classic mistakes that a wrong run's trace shows, each with the step that shows it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from webapp.runner.runs import Run
from webapp.teaching.checking.exercise import Case, Exercise, Mistake, as_lists, first_argument
from webapp.tracing.replay import Step, ref_of

MAX_SEARCHED = 1500  # steps
ON_PURPOSE = re.compile(r"\[\s*(-\s*\d+\s*\]|~)")  # table[-1], or row[~i]


def mistake_in(exercise: Exercise, case: Case, run: Run, pattern: Mistake | None) -> Mistake | None:
    """`pattern` is what all of the code's answers suggest. The surest evidence comes first."""
    found = copy_for_original(exercise, case, run) if exercise.in_place and not run.error else None
    if found := found or shared_list(run):
        return found
    if pattern and pattern.name != "swapped":
        return pattern
    return (wrapped_index(run) if exercise.can_wrap else None) or pattern


def steps_of(run: Run) -> Iterator[Step]:
    return (run.replay[number] for number in range(1, min(run.replay.last, MAX_SEARCHED) + 1))


def copy_for_original(exercise: Exercise, case: Case, run: Run) -> Mistake | None:
    """The work went into a new list, and the caller's never got it."""
    start, last, original = run.replay[0], run.replay[run.replay.last], first_argument(run)
    expected, name = exercise.expected(case), next(iter(start.names()), "")
    is_untouched = last.decode(original) == start.decode(original)
    for step in steps_of(run):
        if run.trace.calls[step.record.call].parent != start.record.call:
            continue
        now = step.encoded(name)
        if now != original and (is_untouched or as_lists(last.decode(now)) == expected):
            sentence = (
                f"Line {step.line} makes the name {name} stand for a new list, so the caller's "
                f"list does not change with it. To change that one, assign to {name}[:]."
            )
            return Mistake("rebound", sentence, step.number, step.line)
    if as_lists(run.replay.returned) == expected:
        sentence = (
            "It returns the answer as a new list, but the caller's list is what counts. "
            f"Put the answer there, with {name}[:] = ..."
        )
        return Mistake("returned", sentence, last.number, last.line)
    if is_untouched and run.output.strip() == repr(expected):
        sentence = (
            "It prints the answer, but the caller's list is what counts. "
            f"Put the answer there, with {name}[:] = ..."
        )
        return Mistake("printed", sentence, last.number, last.line)
    return None


def shared_list(run: Run) -> Mistake | None:
    """A write to one list that is several rows, or that has two names and is then read."""
    last_read = {(c, key): at for at, (c, key) in enumerate(run.trace.reads) if type(key) is int}
    for step in steps_of(run):
        writes = [change for change in step.changes if len(change) == 3 and type(change[1]) is int]
        if not writes:
            continue
        for call in list(step.stack())[:3]:
            rows = rows_by_name(step, call)
            for written, key, _ in writes:
                holders = [name for name in rows if written in rows[name]]
                for name in holders:
                    if (count := Counter(rows[name])[written]) > 1:
                        sentence = (
                            f"In {name}, {count} rows are one and the same list, so the write on "
                            f"line {step.line} changes all of them. Make each row separately, as "
                            "in [[0] * n for _ in range(m)]."
                        )
                        return Mistake("shared-rows", sentence, step.number, step.line)
                if last_read.get((written, key), -1) >= step.record.reads:
                    for one, other in combinations(holders, 2):
                        if rows[one] == rows[other]:
                            return two_names(step, call, one, other)
    return None


def rows_by_name(step: Step, call: int) -> dict[str, list[int]]:
    """For each variable that holds a list, its rows, or itself if it has none."""
    found = {}
    for name in step.names(call)[:50]:
        container = ref_of(step.encoded(name, call))
        if container is not None and step.replay.trace.containers[container][0] == "list":
            entries = step.replay.entries(container, step.record.changes)[:50]
            rows = [row for row in map(ref_of, entries) if row is not None]
            found[name] = rows or [container]
    return found


def two_names(step: Step, call: int, one: str, other: str) -> Mistake:
    if step.encoded(one, call) == step.encoded(other, call):
        fact = f"{one} and {other} are two names for one list, since = copies nothing"
    else:
        fact = f"{one} and {other} have the same rows, since only the outer list was copied"
    sentence = f"{fact}. So the write on line {step.line} changes both."
    return Mistake("two-names", sentence, step.number, step.line)


def wrapped_index(run: Run) -> Mistake | None:
    lines = run.code.split("\n")
    for wrap in run.wraps:
        if 0 < wrap.line <= len(lines) and not ON_PURPOSE.search(lines[wrap.line - 1]):
            sentence = (
                f"Line {wrap.line} uses the index {wrap.key}. In Python that is no error: it "
                "counts from the end, and so reads the far edge."
            )
            return Mistake("wrapped", sentence, min(max(wrap.step, 0), run.replay.last), wrap.line)
    return None
