from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.unit.checking import solutions
from tests.web.pages import fetch, marked, words
from webapp.lessons.registry import LESSONS
from webapp.teaching.checking.exercises import EXERCISES
from webapp.teaching.checking.listings import CHECKED_PATHS, listings_of

MENDED = [lesson for lesson in LESSONS if lesson.path in CHECKED_PATHS]
VECTOR = "/rotate/vector"
REBINDS = "def rotate(a, k):\n    a = a[-k:] + a[:-k]\n"


def write(client, path, code=None, status=200, **query):
    return fetch(client, path, status, write=1, **({"code": code} if code else {}), **query)


def follow(client, address):
    parts = urlsplit(address)
    return fetch(client, parts.path, **dict(parse_qsl(parts.query, keep_blank_values=True)))


def link(page, name):
    return page.find("a", string=name)["href"]


@pytest.mark.parametrize("path", EXERCISES)
def test_an_exercise_opens_on_its_starter_with_no_solution_on_show(client, path):
    page = follow(client, link(fetch(client, path), "Write it"))
    exercise = EXERCISES[path]
    assert marked(page, "listing").text.strip() == exercise.starter.strip()
    assert exercise.problem in page.text
    assert page.main.text.count("def ") == 1
    assert not page.select(".prose")
    for example in page.select(".examples a"):
        assert marked(follow(client, example["href"]), "outcome").text
    assert "Wrong answer" in marked(write(client, path, check=1), "verdict").text
    assert "write=1" not in link(page, "Watch")


@pytest.mark.parametrize("name", solutions.RIGHT)
def test_every_shape_of_right_code_plays_to_a_right_answer(client, name):
    path, code, _ = solutions.RIGHT[name]
    page = write(client, path, code, step="end")
    assert "right for this input" in marked(page, "result").text
    query = {"write": 1, "code": code, "step": 0, "frames": 16}
    reply = client.get(path, query_string=query, headers={"HX-Request-Type": "partial"})
    assert reply.text.count('data-testid="figure"') == min(16, int(marked(page, "step").text) + 1)


def test_check_opens_the_smallest_failing_input_at_its_wrong_step(client):
    code = solutions.table(mismatch="dp[i - 1][j]")
    page = write(client, "/lcs/subsequence", code, check=1, a="planet", b="island")
    assert [page.find(id=f"field-{name}")["value"] for name in "ab"] == ["a", "ab"]
    assert "It writes 0 to dp[1][2]." in words(marked(page, "narration"))
    assert [words(each) for each in page.select(".answers dd")] == ["1", "0"]
    lesson = page.find(id="lesson")
    again = follow(client, f"{lesson['data-address']}&step={lesson['data-step']}")
    assert again.main.text == page.main.text
    assert not page.select("[data-progress]")


def test_only_the_differences_are_marked(client):
    code = "def rotate(rows):\n    rows[:] = [list(row) for row in zip(*rows)]\n"
    expected, got = write(client, "/rotate/matrix", code, check=1).select(".answers dd")
    assert (expected.text, got.text) == ("3142", "1324")
    assert len(got.select(".mark.wrong")) == 4
    code = "def rotate(a, k):\n    a[:] = a[-(k % len(a)):] + a[:-(k % len(a))]\n"
    code += "    if len(a) == 3:\n        a[1] = 9\n"
    assert len(write(client, VECTOR, code, check=1).select(".answers .mark.wrong")) == 1


def test_a_rebound_parameter_is_drawn_beside_the_callers_list(client):
    page = write(client, VECTOR, REBINDS, check=1)
    assert [each.text for each in page.select(".figure .caption")] == ["the caller’s a", "a"]


def test_right_code_sees_its_growth_and_counts_as_progress(client):
    path, code, _ = solutions.RIGHT["three reversals"]
    verdict = marked(write(client, path, code, check=1), "verdict")
    assert verdict["data-progress"] == "wrote"
    assert "in place" in verdict.text
    yours = [int(cell.text.replace(",", "")) for cell in verdict.select("tr")[1].select("td")]
    assert 1.8 < yours[-1] / yours[-2] < 2.3


def test_an_error_opens_at_its_line_after_the_steps_before_it(client):
    page = write(client, VECTOR, "def rotate(a, k):\n    a[0] = 9\n    a[99] = 1\n")
    assert words(page.find(id="failure")).startswith("Line 3: IndexError")
    assert marked(page, "step").text == "3"
    assert page.select_one(".tile.copy") is None
    assert "9" in [tile.text for tile in page.select(".tile")]


def test_an_endless_loop_can_be_watched(client):
    code = "def rotate(a, k):\n    while True:\n        a.insert(0, a.pop())\n"
    page = write(client, VECTOR, code, step="end")
    assert "never ends" in page.find(id="failure").text
    assert "last one recorded" in marked(page, "result").text


def test_a_life_marker_is_shown_as_its_number(client):
    code = "def step(board):\n    board[0][0] = 2\n    board[0][1] = -1\n"
    page = write(client, "/life/in-place", code, board="011", step="end")
    assert [each.text for each in page.select(".bits text")] == ["2", "-1", ""]
    assert "Live cells: 1." in page.select_one(".figure svg")["aria-label"]


@pytest.mark.parametrize(
    ("path", "field", "text"), [(VECTOR, "k", "x"), ("/tictactoe", "bits", "512")]
)
def test_bad_input_is_named_and_keeps_the_code(client, path, field, text):
    page = write(client, path, REBINDS, 422, **{"items": "1", field: text})
    assert page.find(id=f"{field}-remark").text.strip()
    assert marked(page, "listing").text.strip() == REBINDS.strip()


@pytest.mark.parametrize(
    ("lesson", "bug"), [(each, n + 1) for each in MENDED for n in range(len(each.mistakes))]
)
def test_an_exposed_bug_can_be_mended(client, lesson, bug):
    mistake = lesson.mistakes[bug - 1]
    hunt = fetch(client, lesson.path, bug=bug, **mistake.exposed_by)
    assert hunt.select("[data-progress=broke]")
    address = link(hunt, "Fix the bug")
    page = follow(client, address)
    assert "but the answer" in page.find(id="outcome").text or page.find(id="failure").text
    faulty = marked(page, "listing").text.strip()
    assert mistake.edits[0][1].partition("  #")[0].strip() in faulty
    assert "✗" in marked(follow(client, address + "&check=1"), "verdict").text
    method = lesson.methods.get(mistake.opening.get("method"), lesson)
    mended = method(mistake.opening).listing.source
    assert "✓ Right" in marked(write(client, lesson.path, mended, check=1), "verdict").text


@pytest.mark.parametrize("path", EXERCISES)
def test_the_input_is_still_drawn_after_a_syntax_error(client, path):
    page = write(client, path, "def f(x)\n    pass")
    assert "SyntaxError" in page.find(id="failure").text
    assert "no variables" not in marked(page, "figure").text


def test_mending_a_game_shows_its_board(client):
    code = listings_of("/tictactoe")[0].starter
    page = write(client, "/tictactoe", code, moves="0,4,8", step="end")
    board = "X, free, free, free, O, free, free, free, X"
    assert board in page.select_one(".figure svg")["aria-label"]


def test_right_code_is_not_blamed_for_an_input_that_the_problem_rules_out(client):
    code = "def rotate(a, k):\n    for _ in range(k):\n        a.insert(0, a.pop())\n"
    page = write(client, VECTOR, code, items="1 2 3", k=-1)
    assert "not judged" in marked(page, "outcome").text
    for example in page.select(".examples a"):
        assert "right for this input" in marked(follow(client, example["href"]), "outcome").text
