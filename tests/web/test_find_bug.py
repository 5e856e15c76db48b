"""Find the bug: its verdict is about what the two listings return."""

from random import Random

import pytest

from tests.web.lessons import each_mistake
from tests.web.pages import fetch, marked, words
from tests.web.test_registry import run_listing
from webapp.lessons.parts import Mistake
from webapp.lessons.vector.lesson import BufferSwap


def returned(page):
    return [words(each) for each in page.select(".outcomes dd > span")]


@each_mistake
def test_a_mistake_hides_on_its_opening_and_shows_on_its_hint(client, lesson, number, mistake):
    assert "This code agrees" in words(fetch(client, lesson.path, bug=number))
    last = int(
        fetch(client, lesson.path, bug=number, **mistake.exposed_by).find(id="lesson")["data-last"]
    )
    for step in range(last + 1):
        page = fetch(client, lesson.path, bug=number, step=step, **mistake.exposed_by)
        assert "This code differs" in words(page)
        assert ("Here it goes astray" in words(page)) == (step == last - 1)
        assert bool(page.select(".faulty")) == (step == last)


@each_mistake
def test_the_verdict_is_that_of_running_both_listings(client, lesson, number, mistake):
    random = Random(number)
    for _ in range(6):
        typed = mistake.opening | lesson.random_input(random)
        page = fetch(client, lesson.path, bug=number, step="end", **typed)
        right, wrong = run_listing(fetch(client, lesson.path, **typed)), run_listing(page)
        assert returned(page) == [right, wrong]
        assert ("This code agrees" in words(page)) == (right == wrong)


@pytest.mark.parametrize(
    ("path", "query", "both"),
    [
        ("substring", {"bug": 2, "a": "abc", "b": "eab"}, ["(2, ['ab'])", "(2, ['ab', 'bc'])"]),
        ("subsequence", {"bug": 1, "a": "test", "b": "teacup"}, ["(2, 'te')", "(2, 't')"]),
    ],
)
def test_equal_lengths_are_not_equal_answers(client, path, query, both):
    page = fetch(client, f"/lcs/{path}", **query)
    assert "This code differs" in words(page)
    assert returned(page) == both


def test_a_wrong_count_is_the_first_wrong_step_and_boards_are_drawn(client):
    page = fetch(client, "/life/in-place", bug=2, board="000/111/000", step=3)
    assert "Here it goes astray. Its count is 4, and should be 2." in words(
        marked(page, "narration")
    )
    assert len(page.select(".outcomes svg")) == 2
    assert not page.select(".running")


@pytest.mark.parametrize(
    ("edit", "outcome"),
    [(("if src == n:", "if src > n:"), "IndexError"), (("dst += 1", "dst += 0"), "still running")],
)
def test_a_mistake_that_fails_is_shown_as_failing(client, monkeypatch, edit, outcome):
    monkeypatch.setattr(BufferSwap, "mistakes", (Mistake("", "", (edit,), {}, {}),))
    page = fetch(client, "/rotate/vector", bug=1, items="1 2 3 4 5", k=2, step="end")
    assert outcome in words(page.select(".outcomes dd")[1])
    assert words(marked(page, "step")) in "34"


def test_the_cells_that_differ_are_marked_on_the_wrong_answer(client):
    page = fetch(client, "/rotate/matrix", bug=1, rows="1 2 3;4 5 6;7 8 9")
    # Only the anti-diagonal is right without the flip across it.
    assert [len(each.select(".wrong")) for each in page.select(".outcomes dd")] == [0, 6]
