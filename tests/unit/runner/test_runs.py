from contextlib import redirect_stdout
from io import StringIO
from random import Random

import pytest

from tests.unit.tracing.programs import TEXTBOOK, generated
from webapp.runner import limits
from webapp.runner.runs import PREVIEW_STEPS, Wanted, describe, run
from webapp.tracing.replay import Replay
from webapp.tracing.tracer import trace

LIBRARY = """
"A docstring."
from __future__ import annotations
import decimal, json, pprint, re, statistics, textwrap
from enum import Enum
from fractions import Fraction
from queue import PriorityQueue, Queue
from typing import NamedTuple
from collections import Counter, OrderedDict, namedtuple
class Colour(Enum):
    RED = 1
class Point(NamedTuple):
    x: int
waiting, best = Queue(), PriorityQueue()
waiting.put(1), best.put(3), best.put(2)
print(Colour.RED, Point(1), namedtuple("P", "y")(2), waiting.get(), best.get())
print(Counter("aab").most_common(1), Fraction(1, 3) + 1, decimal.Decimal(1) / 3, 7**1500)
print(re.sub("a+", "é", "baa"), json.loads("[1]"), statistics.median([1, 4]), "é".encode("latin-1"))
pprint.pprint({"a": [list(range(30))] * 2})
"""
QUEUES = """
from collections import deque
stack, ring, seen = [1, 2, 3], deque([1, 2], maxlen=3), set()
for n in range(4):
    stack.append([n]), ring.append(n), seen.add(n % 2)
    print(stack.pop(-2), stack.pop(), ring.popleft(), len(seen))
    stack.append(n), ring.append(n)
"""
PROGRAMS = TEXTBOOK | {"library": LIBRARY, "queues": QUEUES}
PROGRAMS |= {f"generated {seed}": generated(Random(seed)) for seed in range(100, 130)}
TABLE = """
def longest(a, b):
    t = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            t[i + 1][j + 1] = t[i][j] + 1 if x == y else max(t[i][j + 1], t[i + 1][j])
    return t[-1][-1]
"""


def final(found, name):
    return found.replay[found.replay.last][name]


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_prints_the_same_inside_as_in_plain_python(name):
    with redirect_stdout(StringIO()) as printed:
        exec(PROGRAMS[name], {"__name__": "__main__"})
    found = run(PROGRAMS[name])
    assert (found.output, found.error) == (printed.getvalue(), None)
    assert found.replay[found.replay.last].record.printed == len(found.output)


@pytest.mark.parametrize("name", [*TEXTBOOK, "queues"])
def test_its_steps_are_the_same_as_the_tracer_gives_here(name):
    with redirect_stdout(StringIO()) as printed:
        here = Replay(trace(PROGRAMS[name], stdout=printed))
    inside = run(PROGRAMS[name]).replay
    lines = [[(step[0], step[1]) for step in each.trace.steps] for each in (here, inside)]
    assert lines[0] == lines[1]
    for variable in here[here.last].names():
        assert inside[inside.last][variable] == here[here.last][variable]


def test_a_call_is_traced_with_leetcodes_names_and_no_import():
    code = """class Solution:
    def count(self, nums: List[Undefined]) -> Optional[int]:
        seen = defaultdict(int, copy.deepcopy(Counter(nums)))
        return lru_cache(None)(min)(inf, max(seen.values()), pow(2, 5, 7))
"""
    found = run(code, "Solution().count([1, 1, 2])")
    assert (found.replay.returned, found.replay[0]["nums"]) == (2, [1, 1, 2])


def test_input_reads_the_given_lines_and_says_when_they_run_out():
    found = run("import sys\nprint(input('a? '), sys.stdin.readline())\ninput()", stdin="é\r\n2")
    assert found.output == "a? é 2\n"
    assert (found.error.line, "no more lines" in found.error.message) == (3, True)


@pytest.mark.parametrize(
    "pasted",
    [
        "```python\nif 1:\n    a = [1]\n    a[2]\n```",
        "Here it is:\n```\nif 1:\n    a = [1]; a[2]\n```\nGood luck!",
        "\n    if 1:\n        a = [1]\n        a[2]",
        "# mine\n    if 1:\n        a = [1]\n        a[2]",
        "\nif 1:\n\ta = [1]\n    a[2]",
        "\nif 1:\n\ta = [1]\n        a[2]",
        "\nif\xa01:\n\xa0\xa0a = [1]\n\xa0 a[2]",
        "\ufeff\r\nif 1:\r\n  a = [1]\r\n  a[2]\r\n",
        "\rif “x”:\r  a = [1]\r  a[2]",
    ],
)
def test_pasted_code_is_tidied_and_keeps_its_line_numbers(pasted):
    assert run(pasted).error == ("IndexError", "list index out of range", 4)


def test_tidying_leaves_the_strings_of_sound_code_alone():
    assert run('print("""\xa0“\n\t```\n""")').output == "\xa0“\n\t```\n\n"


def test_a_syntax_error_in_pasted_code_is_the_students_own():
    assert run("```\n  a = 1\n  if a\n    pass\n```").error == ("SyntaxError", "expected ':'", 3)


def test_a_program_with_no_lists_is_traced_line_by_line():
    found = run("a, b = 12, 18\nwhile b:\n    a, b = b, a % b")
    assert [step["a"] for step in found.replay.steps("statement") if step.line == 3] == [18, 12, 6]


def test_the_largest_table_is_recorded_whole_and_only_once():
    call = repr(("ab" * 50, "ba" * 50))
    found = run(TABLE, call, wanted=Wanted(("longest",), ("a", "b")))
    assert (found.replay.returned, found.is_cut, found.replay.last) == (99, False, 10_003)
    assert run(TABLE, call, wanted=Wanted(("longest",), ("a", "b"))) is found


def test_deep_recursion_through_a_cache_works():
    assert run("@cache\ndef f(n):\n    return n and f(n - 1) + 1\nprint(f(400))").output == "400\n"


@pytest.mark.parametrize(
    ("ending", "message"),
    [
        ("while True: a[0] += 0", limits.TOO_LONG),
        ("while True:\n  try: pass\n  except BaseException: pass", limits.TOO_LONG),
        ("b = 9**9**9", limits.TOO_LONG),
        ("b = [0] * 10**9", limits.TOO_MUCH_MEMORY),
        ("while True: print('x' * 99)", limits.TOO_MUCH_OUTPUT),
        ("def f(): f()\nf()", limits.TOO_DEEP),
        ("@cache\ndef f(n): f(n + 1)\nf(0)", limits.TOO_DEEP),
    ],
)
def test_a_limit_is_named_and_the_steps_before_it_can_be_watched(ending, message):
    found = run(f"a = [1]\na[0] = 2\na.append(3)\n{ending}")
    assert describe(found.error) == message
    assert [found.replay[n]["a"] for n in (1, 2, 3)] == [[1], [2], [2, 3]]
    assert found.replay.last <= PREVIEW_STEPS + 1


def test_a_program_with_too_many_steps_still_gives_its_output():
    found = run("a = [0]\nfor i in range(60_000):\n    a[0] = i\nprint(a)")
    assert (found.output, found.error, found.is_cut) == ("[59999]\n", None, True)
    assert f"{found.replay.last:,}" in found.note


def test_a_bare_except_never_sees_the_tracer_give_up():
    found = run("try:\n  for i in range(30_000): pass\n  print('done')\nexcept: print('caught')")
    assert (found.output, found.error) == ("done\n", None)


def test_too_much_code_or_input_is_refused():
    assert run("#" * limits.MAX_CODE_BYTES).error is None
    assert describe(run("#é" * (limits.MAX_CODE_BYTES // 2)).error) == limits.TOO_MUCH_CODE
    assert describe(run("", stdin="1" * 30_000).error) == limits.TOO_MUCH_INPUT


def test_an_unsupported_import_is_named_with_what_there_is():
    error = run("\nimport numpy as np").error
    assert (error.line, error.message.split()[0]) == (2, "numpy")
    offered = error.message.partition(": ")[2].rstrip(".")
    assert ("heapq" in offered, run(f"import {offered}").error) == (True, None)


def test_awkward_values_cross_and_decode_to_something_printable():
    found = run("""
big, odd = 2**20000, ["\\ud800", float("nan"), 1j]
ring, twice, chain = [], [], None
ring.append(ring)
for _ in range(60):
    twice = [twice, twice]
for _ in range(900):
    chain = [chain]
""")
    shown = {name: repr(final(found, name)) for name in ("big", "odd", "ring", "twice", "chain")}
    assert (found.error, shown["odd"], shown["ring"]) == (None, "['?', nan, 1j]", "[…]")
    assert "20,001 bits" in shown["big"]
    assert max(map(len, shown.values())) < 2_000_000
