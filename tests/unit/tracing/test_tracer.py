import json
import sys
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from io import StringIO
from random import Random
from types import ModuleType

import pytest

from webapp.tracing import tracer
from webapp.tracing.contents import Contents
from webapp.tracing.instrument import MarkError
from webapp.tracing.replay import Replay
from webapp.tracing.trace import CallRecord, Trace
from webapp.tracing.tracer import trace

from .programs import TEXTBOOK, generated

PROGRAMS = TEXTBOOK | {f"generated {seed}": generated(Random(seed)) for seed in range(60)}


def replayed(source, call="", **options):
    with redirect_stdout(StringIO()) as printed:
        return Replay(trace(source, call, stdout=printed, **options)), printed.getvalue()


def snapshot(value):
    if isinstance(value, list | deque):
        return [snapshot(each) for each in value]
    if isinstance(value, dict):
        return {key: snapshot(each) for key, each in value.items()}
    if isinstance(value, set | tuple):
        return type(value)(map(snapshot, value))
    return snapshot(vars(value)) if type(value).__module__ == "__main__" else value


def is_data(name, value):
    is_hidden = name.startswith((".", "__"))
    return not (is_hidden or callable(value) or isinstance(value, ModuleType | Exception))


@pytest.mark.parametrize("every_line", [False, True])
@pytest.mark.parametrize("name", PROGRAMS)
def test_tracing_changes_nothing_and_every_step_replays_to_the_real_state(
    monkeypatch, name, every_line
):
    real, step = [], tracer.Call.step

    def spy(call, *arguments):
        frames, frame = [], sys._getframe(1)
        while frame:
            if frame.f_code.co_filename == tracer.FILENAME and frame.f_code.co_name[0] != "<":
                frames.append(frame.f_locals)
            frame = frame.f_back
        frames.append(call.tracer.module.frame)
        real.append([{n: snapshot(v) for n, v in f.items() if is_data(n, v)} for f in frames])
        return step(call, *arguments)

    monkeypatch.setattr(tracer.Call, "step", spy)
    replay, printed = replayed(PROGRAMS[name], every_line=every_line)
    with redirect_stdout(StringIO()) as untraced:
        exec(PROGRAMS[name], {"__name__": "__main__"})
    assert (printed, replay.trace.error) == (untraced.getvalue(), None)

    data = Trace(*json.loads(json.dumps(replay.trace)))
    replay = Replay(data._replace(calls=[CallRecord(*call) for call in data.calls]))
    assert len(real) == replay.last + 1 > 5
    for number in Random(name).sample(range(len(real)), len(real)):
        at = replay[number]
        for call, variables in zip(at.stack(), real[number], strict=True):
            names = set(at.names(call)) - {"e", "error"}
            assert {name: at.decode(at.encoded(name, call)) for name in names} == variables


def test_bubble_sort_counts_its_comparisons_and_swaps():
    replay, _ = replayed(TEXTBOOK["bubble sort"])
    counts = replay[replay.last].counts
    assert (counts["comparisons"], counts["swaps"], counts["writes"]) == (15, 6, 12)


def test_a_write_through_an_alias_is_seen_in_every_row_that_it_changes():
    replay, _ = replayed("rows = [[0, 0]] * 2\nrow = rows[0]\nrow[-1] = row[0] + 1")
    rows = Contents.named(replay[3], "rows")
    assert (rows.reads, rows.writes) == ([(0, 0), (1, 0)], {(0, 1): 1, (1, 1): 1})


def test_a_cell_is_blank_until_it_is_written_in_whatever_order():
    source = "def f():\n t = [[0, 0], [0, 0]]\n for r, c in (1, 1), (0, 1):\n  t[r][c] = 0"
    replay, _ = replayed(source, "f()", marks={4: "cell"})
    assert [Contents.named(replay[n], "t").filled for n in range(3)] == [
        [[0, None], [0, None]],
        [[0, None], [0, 0]],
        [[0, 0], [0, 0]],
    ]


def test_calls_and_returns_form_a_tree():
    replay, _ = replayed("def f(n):\n    return n and f(n - 1) + 2", "f(2)")
    marks = [replay[n].mark for n in range(replay.last + 1)]
    assert marks == ["input", *["call"] * 3, *["return"] * 3]
    calls = [(call.parent, call.returned) for call in replay.trace.calls if call.function == "f"]
    assert (calls, replay.returned, replay[0]["n"]) == ([(1, 4), (2, 2), (3, 0)], 4, 2)


def test_a_mark_fires_on_a_for_a_while_and_a_def():
    source = "def f(n):\n    for i in range(n):\n        pass\n    while n:\n        n -= 1"
    replay, _ = replayed(source, "f(2)", marks={1: "def", 2: "for", 4: "while"})
    assert replay.numbers == {"input": [0], "def": [1], "for": [2, 3], "while": [4, 5, 6]}


@pytest.mark.parametrize("line", [3, 5, 6])
def test_a_mark_that_can_never_fire_is_an_error(line):
    with pytest.raises(MarkError, match=f"line {line}"):
        trace("if 1:\n    pass\nelse:\n    pass\nimport math\n", marks={line: "dead"})


@pytest.mark.parametrize(
    ("source", "kind", "line"),
    [
        ("a = [1]\na[0] = 2\nb = a[1]", "IndexError", 3),
        ("a = [1]\na[0] = (", "SyntaxError", 2),
        ("a = [1]\nwhile True:\n  try: a[0] += 1\n  except Exception: pass", "BudgetExceeded", 3),
        ("a = [1]\nwhile True:\n  pass", "BudgetExceeded", 2),
        ("def f(): return f()\nf()", "RecursionError", 1),
    ],
)
def test_a_failure_has_its_line_and_keeps_the_steps_before_it(source, kind, line):
    replay, _ = replayed(source, max_steps=2000)
    assert (replay.trace.error.kind, replay.trace.error.line) == (kind, line)
    assert (replay[replay.last].mark, replay[replay.last].line) == ("error", line)
    assert kind == "SyntaxError" or replay.last > 1


def test_a_variable_left_over_from_an_earlier_loop_is_not_shown():
    source = """def f(a):
    for i in range(2):
        count = i
        a[i] = count
    if a:
        sign = 1
    for i in range(2):
        a[i] = sign
"""
    replay, _ = replayed(source, "f([0, 0])", marks={4: "first", 8: "second"})
    assert (replay[1].variables, replay[3].variables) == ({"i": 0, "count": 0}, {"i": 0, "sign": 1})


def test_many_threads_can_trace_at_once():
    class Cycle:
        """Its finaliser runs Python inside a collection, which lets another thread in."""

        def __del__(self):
            time.sleep(0)

    def failure(depth):
        if depth:
            return next(map(failure, [depth - 1]))
        garbage = Cycle()
        garbage.itself = garbage
        del garbage
        return trace("def f(rows): pass", f"f({[[1] * 30] * 30})").error

    with ThreadPoolExecutor(8) as threads:
        assert set(threads.map(failure, [n % 9 for n in range(80)])) == {None}
