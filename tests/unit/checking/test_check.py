from functools import cache
from itertools import combinations
from urllib.parse import parse_qsl, urlsplit

import pytest

from webapp.runner import limits
from webapp.runner.session import Session
from webapp.teaching.checking.check import check
from webapp.teaching.checking.exercises import EXERCISES

from . import solutions as s
from .solutions import INFINITE, LIFE, MATRIX, SUBSEQUENCE, SUBSTRING, TICTACTOE, VECTOR


def opened(verdict):
    """The step that the verdict's link opens, and the text of its line."""
    link = urlsplit(verdict.link)
    fields, exercise = dict(parse_qsl(link.query)), EXERCISES[link.path]
    step = exercise.run(fields["code"], exercise.arguments(fields)).replay[int(fields["step"])]
    return step, fields["code"].split("\n")[verdict.line - 1].strip()


@pytest.mark.parametrize("name", s.RIGHT)
def test_right_code_is_right_in_any_shape_and_can_be_watched(name):
    path, code, in_place = s.RIGHT[name]
    verdict, exercise = check(path, code), EXERCISES[path]
    assert (verdict.verdict, verdict.in_place) == ("right", in_place), verdict.message
    assert f"all {len(exercise.small + exercise.large)} inputs" in verdict.message
    case, expected = exercise.small[-1]
    run = exercise.run(code, exercise.arguments(exercise.fields(case)))
    assert run.error is None
    assert exercise.accepts(case, exercise.answer_in(run), expected)


@pytest.mark.parametrize("path", EXERCISES)
def test_the_starter_runs_and_is_wrong(path):
    assert check(path, EXERCISES[path].starter).verdict == "wrong"


@pytest.mark.parametrize("path", EXERCISES)
def test_every_case_survives_the_lessons_fields(path):
    exercise = EXERCISES[path]
    for case, _ in exercise.small + exercise.large:
        assert exercise.arguments(exercise.fields(case)) == case


def test_the_expected_lengths_agree_with_brute_force():
    @cache
    def subsequences(text):
        return {each for n in range(len(text) + 1) for each in combinations(text, n)}

    exercise = EXERCISES[SUBSEQUENCE]
    for (a, b), length in exercise.small + exercise.large[:40]:
        assert length == max(map(len, subsequences(a) & subsequences(b)))


SLICED = "def rotate(items, k):\n    k %= len(items)\n    {} items[-k:] + items[:-k]"
UNCHECKED = "y < len(board) and x < len(board[0])"
NO_BORDER = """
def longest(a, b):
    t = [[0] * len(b) for _ in a]
    for i in range(len(a)):
        for j in range(len(b)):
            if a[i] == b[j]:
                t[i][j] = t[i - 1][j - 1] + 1
    return max(map(max, t))
"""
SHOWN = {
    "rebound": (VECTOR, SLICED.format("items ="), {"items": "1,2", "k": "1"}, "items = items["),
    "returned": (VECTOR, SLICED.format("return"), {"items": "1,2", "k": "1"}, "return items["),
    "shared-rows": (
        SUBSEQUENCE,
        s.table(table="[[0] * (len(b) + 1)] * (len(a) + 1)"),
        {"a": "a", "b": "aa"},
        "dp[i][j] = dp[i - 1]",
    ),
    "two-names": (SUBSEQUENCE, s.TWO_ROWS.format(turn="old = new"), None, "new[j + 1] ="),
    "two-names, by a shallow copy": (
        MATRIX,
        "def rotate(m):\n    old = m[:]\n    for r, c in product(range(len(m)), repeat=2):\n"
        "        m[r][c] = old[~c][r]",
        {"rows": "1 2; 3 4"},
        "m[r][c] =",
    ),
    "two-names, for a board": (
        LIFE,
        s.SECOND_BOARD.format(copy="board", inside=s.INSIDE),
        {"board": "111"},
        "board[r][c] =",
    ),
    "wrapped": (SUBSTRING, NO_BORDER, {"a": "a", "b": "aa"}, "t[i][j] = t[i - 1]"),
    "wrapped, on a board": (
        LIFE,
        s.SECOND_BOARD.format(copy="deepcopy(board)", inside=UNCHECKED),
        {"board": "1"},
        "n += old[y][x]",
    ),
    "swapped": (
        SUBSEQUENCE,
        s.table(table="[[0] * (len(a) + 1) for _ in range(len(b) + 1)]"),
        {"a": "a", "b": "aa"},
        "dp[i][j] = dp[i - 1]",
    ),
    "subsequence": (SUBSTRING, s.table(), {"a": "aa", "b": "aba"}, "dp[i][j] = max("),
    "substring": (
        SUBSEQUENCE,
        s.table(mismatch="0", answer="max(map(max, dp))"),
        {"a": "aa", "b": "aba"},
        "dp[i][j] = 0",
    ),
    "leftwards": (
        VECTOR,
        "def rotate(a, k):\n    a[:] = a[k:] + a[:k]",
        {"items": "1,2", "k": "3"},
        "a[:] =",
    ),
    "large-k": (
        VECTOR,
        "def rotate(a, k):\n    a[:] = a[-k:] + a[:-k]",
        {"items": "1,2", "k": "3"},
        "a[:] =",
    ),
    "anticlockwise": (MATRIX, s.TRANSPOSE.format(before="", after="m.reverse()"), None, "m.rev"),
    "transposed": (MATRIX, s.TRANSPOSE.format(before="", after=""), None, "m[r][c], m[c][r] ="),
    "exact": (TICTACTOE, s.MASKS.format(test="bits == mask"), {"bits": "15"}, "return 1"),
    "unpadded": (
        INFINITE,
        s.OPEN_BOARD.replace(
            "if not new",
            "new = [(r, c) for r, c in new if "
            + "len(board) > r >= 0 <= c < len(board[0])]\n    if not new",
        ),
        {"board": "111"},
        "return [tuple",
    ),
}


@pytest.mark.parametrize("name", SHOWN)
def test_a_classic_mistake_is_named_at_its_line_on_the_smallest_input(name):
    path, code, smallest, line = SHOWN[name]
    verdict = check(path, code)
    assert verdict.mistake == name.partition(",")[0], verdict.message
    assert verdict.input == (smallest or verdict.input)
    assert opened(verdict)[1].startswith(line), verdict.message


def test_the_link_opens_the_first_cell_that_is_wrong():
    verdict = check(SUBSEQUENCE, s.table(mismatch="dp[i - 1][j]"))
    assert (verdict.input, verdict.expected, verdict.got) == ({"a": "a", "b": "ab"}, 1, 0)
    step, _ = opened(verdict)
    assert (step["i"], step["j"]) == (1, 2)
    assert "answer for 'a' and 'ab', it should be 1, not 0" in verdict.message


def test_a_wrong_return_of_a_recursion_is_found():
    code = s.RECURSION.format(cache="").replace("max(go(i + 1, j), go(i, j + 1))", "go(i + 1, j)")
    step, _ = opened(check(SUBSEQUENCE, code))
    assert (step.mark, step["i"], step["j"], step.value) == ("return", 0, 0, 0)


def test_the_link_opens_the_first_write_that_is_never_put_right():
    code = "def rotate(a, k):\n    for i in range(len(a)):\n        a[i] = a[(i - k) % len(a)]"
    verdict = check(VECTOR, code)
    assert (verdict.expected, verdict.got, opened(verdict)[0]["i"]) == ([2, 1], [2, 2], 1)
    assert "leaves 2 in a[1] for good, where 1 belongs" in verdict.message


def test_a_failure_on_a_larger_input_is_shrunk():
    highlife = s.MARKERS.format(dying=2, born=3).replace("n == 3", "n in (3, 6)")
    board = check(LIFE, highlife).input["board"]
    assert (len(board), board.count("1")) == (len("000/000/000"), 6)


def test_a_memo_that_outlives_its_call_is_named():
    code = "def longest(a, b, memo={}):\n    return memo.setdefault(len(a), int(a[0] in b))"
    assert check(SUBSEQUENCE, code).mistake == "keeps-state"


def test_exponential_code_is_told_how_far_it_was_right():
    verdict = check(SUBSEQUENCE, s.RECURSION.format(cache=""))
    assert (verdict.verdict, len(verdict.input["a"]) > 8) == ("too_slow", True)
    assert f"right on the first {verdict.passed} inputs" in verdict.message


def test_an_endless_loop_has_its_smallest_input():
    verdict = check(VECTOR, "def rotate(a, k):\n    while k:\n        a.insert(0, a.pop())")
    assert (verdict.verdict, verdict.input) == ("too_slow", {"items": "1", "k": "1"})
    assert (limits.TOO_LONG in verdict.message, verdict.line) == (True, 3)


@pytest.mark.parametrize(
    ("code", "line", "words"),
    [
        ("def rotate(a, k)\n    pass", 1, "SyntaxError: expected ':'"),
        ("\nimport numpy\ndef rotate(a, k): pass", 2, "numpy is not available"),
        ("print(1)", None, "Write one called rotate(items, k)"),
        ("def rotate(a): pass", None, "Write it as rotate(items, k)"),
        ("def f(a, k): pass\ndef g(a, k): pass", None, "could be f or g"),
        ("def rotate(a, k):\n    a[k]", 2, "IndexError"),
        ("def rotate(a, k):\n    rotate(a, k)", 2, limits.TOO_DEEP),
        ("def rotate(a, k):\n    exit()", 2, "SystemExit"),
        ("#" * 30_000, None, limits.TOO_MUCH_CODE),
    ],
    ids=range(9),
)
def test_code_that_cannot_run_is_an_error_that_says_why(code, line, words):
    verdict = check(VECTOR, code)
    assert (verdict.verdict, verdict.line) == ("error", line)
    assert words in verdict.message


@pytest.mark.parametrize("got", ["None", "{1: 2}", "[[[]]] * 3", "'x' * 10**5", "nan", "10**5000"])
@pytest.mark.parametrize("path", [SUBSTRING, INFINITE, TICTACTOE])
def test_any_answer_at_all_gets_a_short_verdict(path, got):
    verdict = check(path, f"def solve(a, b=0):\n    return {got}")
    assert verdict.verdict in ("wrong", "error")
    assert len(verdict.message) < 600


def test_growth_tells_linear_from_quadratic():
    def doubling(name):
        growth = check(*s.RIGHT[name][:2]).growth
        return growth.yours[-1] / growth.yours[-2], growth.lesson[-1] / growth.lesson[-2]

    assert doubling("three reversals") == pytest.approx((2, 2), abs=0.4)
    assert doubling("a script that inserts and pops")[0] > 3
    assert doubling("forwards") == pytest.approx((4, 4), abs=0.5)


def test_the_guest_is_never_sent_an_answer(monkeypatch):
    sent, ask = [], Session.ask
    monkeypatch.setattr(
        Session, "ask", lambda *a, **options: sent.append(options) or ask(*a, **options)
    )
    assert check(MATRIX, s.FOUR_WAY + "# afresh").verdict == "right"
    assert "[[1, 2], [3, 4]]" in str(sent)
    assert "[[3, 1], [4, 2]]" not in str(sent)


@pytest.mark.parametrize(
    "tests",
    [
        "import unittest\nclass Test(unittest.TestCase):\n    def test(self): rotate([1], 1)\n"
        "if __name__ == '__main__':\n    unittest.main()\n",
        "from pytest import mark\n@mark.parametrize('k', [1])\ndef test(k): rotate([1], k)\n",
        "import doctest\ndoctest.testmod()\n",
    ],
)
def test_a_solution_may_come_with_its_own_tests(tests):
    assert check(VECTOR, SLICED.format("items[:] =") + "\n" + tests).verdict == "right"


def test_a_missing_module_that_the_solution_uses_is_named():
    code = "import numpy as np\ndef rotate(a, k): a[:] = np.roll(a, k)\nprint(np.pi)"
    assert "numpy is not available" in check(VECTOR, code).message


def test_exit_is_not_taken_for_state_kept_between_calls():
    verdict = check(VECTOR, "def rotate(a, k):\n    exit()")
    assert (verdict.verdict, verdict.mistake) == ("error", None)


def test_printing_the_answer_is_named():
    code = "def rotate(a, k):\n    k %= len(a)\n    print(a[-k:] + a[:-k])"
    assert check(VECTOR, code).mistake == "printed"
