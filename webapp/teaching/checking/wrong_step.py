"""Find the first step of a wrong run that can be shown to be wrong, whatever the code's method."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from operator import itemgetter
from typing import Any, NamedTuple

from webapp.runner.runs import Run
from webapp.teaching.checking.exercise import Case, Exercise, first_argument
from webapp.teaching.checking.exercises.lcs import Text, TwoStrings
from webapp.teaching.checking.listings import ListingExercise
from webapp.teaching.checking.mistakes import MAX_SEARCHED, steps_of
from webapp.tracing.contents import Contents
from webapp.tracing.replay import Place, ref_of

# For each cell, the step that last wrote it and the number that it wrote.
Table = dict[tuple[int, int], tuple[int, int]]


class WrongStep(NamedTuple):
    step: int
    reason: str = ""


NEVER = WrongStep(MAX_SEARCHED + 1)


def first_wrong_step(exercise: Exercise, case: Case, run: Run) -> WrongStep:
    """The last step, where nothing before it can be blamed."""
    found = None
    if not run.error and run.replay.last <= MAX_SEARCHED:
        base = exercise.base if isinstance(exercise, ListingExercise) else exercise
        if exercise.in_place:
            found = wrong_for_good(run, exercise.expected(case))
        elif isinstance(base, TwoStrings):
            blamed = (wrong_cell(base, case, table) for table in tables_in(run))
            found = min(filter(None, blamed), default=None)
    return found or WrongStep(run.replay.last)


def cells_of(value: Any) -> dict[Place, Any]:
    """Of a list, or of a list of rows."""
    cells: dict[Place, Any] = {}
    for index, each in enumerate(value if isinstance(value, list) else ()):
        if isinstance(each, list | tuple):
            cells |= {(index, col): cell for col, cell in enumerate(each)}
        else:
            cells[index,] = each
    return cells


def wrong_for_good(run: Run, expected: Any) -> WrongStep | None:
    """The earliest write of a wrong value that is never written over."""
    argument, wanted = first_argument(run), cells_of(expected)
    now = cells_of(run.replay[0].decode(argument))
    settled: dict[Place, int] = {}
    for step in steps_of(run):
        if step.changes:
            contents = Contents(step, argument)
            before, now = now, cells_of(contents.values)
            if len(now) > 4 * len(wanted):
                return None
            changed = [place for place in now if before.get(place) != now[place]]
            settled |= dict.fromkeys([*changed, *contents.writes], step.number)
    wrong = [(at, p) for p, at in settled.items() if p in now and now[p] != wanted.get(p, now[p])]
    if not wrong:
        return None
    number, place = min(wrong)
    cell = run.replay[0].names()[0] + "".join(f"[{index}]" for index in place)
    return WrongStep(
        number,
        f"Line {run.replay[number].line} leaves {repr(now[place])[:40]} in {cell} for good, "
        f"where {wanted[place]!r} belongs.",
    )


def tables_in(run: Run) -> Iterator[Table]:
    """Lists of rows, dicts with pairs for keys, and what functions of two numbers returned."""
    replay, trace = run.replay, run.trace
    rows: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for number, (kind, _) in enumerate(trace.containers):
        for row, entry in enumerate(replay.entries(number, len(trace.changes))):
            if kind == "list" and (inner := ref_of(entry)) is not None:
                rows[inner].append((number, row))
    entries: list[tuple[object, Any, int, Any]] = []  # the table, the place, the step, the value
    for position, change in enumerate(trace.changes):
        if len(change) == 3:
            container, key, value = change
            homes = [(table, [row, key]) for table, row in rows[container]] or [(container, key)]
            entries += [(*home, replay.step_of(position), value) for home in homes]
    for number, call in enumerate(trace.calls):
        if call.end:
            given = [replay[call.first_step].encoded(name, number) for name in call.parameters]
            place = [each for each in given if type(each) is int]
            entries.append((call.function, place, call.end - 1, call.returned))
    tables: dict[object, Table] = defaultdict(dict)
    for table, place, step, value in entries:
        if type(place) is list and [*map(type, place), type(value)] == [int] * 3:
            tables[table][place[0], place[1]] = min(step, replay.last), value
    return iter(tables.values())


def wrong_cell(exercise: TwoStrings, case: Case, table: Table) -> WrongStep | None:
    """Read the table in each of the usual ways, and blame the reading that holds out longest."""
    readings = []
    for (first, second), way in product((case, case[::-1]), ("before", "through", "from")):
        wrong, has_answer, filled = [], False, 0
        for (i, j), (step, value) in table.items():
            a, b = part(first, i, way), part(second, j, way)
            if a is None or b is None:
                break
            has_answer |= (a, b) == (first, second)
            filled += bool(a and b)
            right = exercise.cell(a[::-1], b[::-1]) if way == "from" else exercise.cell(a, b)
            if value != right:
                entry = exercise.entries[way == "from"].format(a=a, b=b)
                reason = f"If this entry is {entry}, it should be {right}, not {value}."
                wrong.append(WrongStep(step, reason))
        else:
            # A reading with no entry for the whole of both strings is a poor one.
            merit = has_answer, min(wrong, default=NEVER).step, -len(wrong), filled
            readings.append((merit, wrong))
    return min(max(readings, key=itemgetter(0))[1], default=None) if readings else None


def part(text: Text, index: int, way: str) -> Text | None:
    """The part of the text that an index stands for, if it is in range."""
    stop = index + (way == "through")
    if not 0 <= stop <= len(text):
        return None
    return text[stop:] if way == "from" else text[:stop]
