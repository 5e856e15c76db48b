"""Life's introduction, as pages and fragments."""

from urllib.parse import parse_qs, urlsplit

import pytest

from tests.web.pages import fetch, marked, script_weight, words
from webapp.life import loader
from webapp.life.formats import read_pattern
from webapp.life.intro.challenges import CHALLENGES
from webapp.life.sandbox import jobs

GLIDER = "$bbo$bbbo$booo"


@pytest.fixture(autouse=True)
def engine():
    loader.require()


def said(client, name, cells):
    return words(fetch(client, f"/life/start/{name}", **{name: cells}).select_one(".said"))


def test_each_rule_opens_on_a_board_that_shows_it(client):
    page = fetch(client, "/life/start")
    assert "John Conway" in words(page.main)
    terms = [words(sentence).split()[-1] for sentence in page.select(".rule .said")]
    assert terms == ["(underpopulation).", "(survival).", "(overpopulation).", "(reproduction)."]
    assert [words(state) for state in page.select(".rule .state")] == ["dead", "alive"] * 2
    assert len(page.select("#challenges .challenge")) == 6
    assert not page.select(".challenge .said")


@pytest.mark.parametrize(
    ("name", "cells", "sentence"),
    [
        ("born", "ooo$o", "A dead cell with 4 live neighbours stays dead."),
        ("together", "ooo", "Born: 2. Living on: 1. Dying: 2. One is born just past the edge."),
        ("still", "", "The board is empty."),
        ("still", "oo", "Not yet. Your pattern dies out at generation 1."),
        ("still", "oo$o", "Close! Your pattern changes, then keeps still from generation 1,"),
        ("still", "ooo", "Not yet. Your pattern blinks: it comes back every 2 generations."),
        ("blink", "ooo$bo", "Close! Your pattern turns into one that blinks, from generation 9."),
        ("blink", GLIDER, "Not yet. Your pattern travels: every 4 generations"),
        (
            "travel",
            "boo$oo$bo",
            "Not yet. Your pattern is still changing at generation 100, with 121",
        ),
        ("crash", GLIDER, "Not yet. Two gliders have 10 live cells, and you have 5."),
        (
            "last",
            "oo$oo",
            "Not yet. You need exactly 5 live cells, and you have 4. Your pattern keeps",
        ),
        *[(name, challenge.answer, "You did it!") for name, challenge in CHALLENGES.items()],
    ],
)
def test_a_board_is_told_what_it_does(client, name, cells, sentence):
    assert said(client, name, cells).startswith(sentence)


def test_the_address_holds_the_boards_and_their_verdicts(client):
    page = fetch(client, "/life/start", blink="$booo", still="oo$oo", checked="blink", embed=1)
    live = page.select("#blink .taps [aria-pressed=true]")
    assert [cell["aria-label"] for cell in live] == [f"Row 1, column {col}" for col in (1, 2, 3)]
    assert words(marked(page.find(id="blink"), "result")).startswith("You did it!")
    assert not marked(page.find(id="still"), "result")
    assert all("embed=1" in link["href"] for link in page.select("main a"))
    query = parse_qs(urlsplit(page.select_one("#blink [data-sandbox]")["href"]).query)
    assert read_pattern(query["rle"][0]).cells.tolist() == [[1, 1], [2, 1], [3, 1]]


def test_every_link_opens(client):
    links = fetch(client, "/life/start").select("main a")
    assert {client.get(link["href"]).status_code for link in links} == {200}


@pytest.mark.parametrize("cells", ["oooooooo", "$" * 7, "<b>", "3o"])
def test_a_damaged_board_starts_again_and_the_others_are_kept(client, cells):
    page = fetch(client, "/life/start", 422, still=cells, blink="ooo")
    assert "7 by 7" in words(page.select_one("#still .error"))
    assert len(page.select("#blink [aria-pressed=true]")) == 3
    assert client.get("/life/start/still", query_string={"still": cells}).status_code == 422


@pytest.mark.parametrize(
    ("status", "word"),
    [(loader.Status.COMPILING, "starting"), (loader.Status.UNAVAILABLE, "missing")],
)
def test_the_rules_work_without_the_engine(client, monkeypatch, status, word):
    monkeypatch.setattr(loader, "_loaded", type(loader._loaded)())
    if status is loader.Status.UNAVAILABLE:
        loader._loaded.set_result(False)
    page = fetch(client, "/life/start", still="oo$oo", checked="still")
    assert word in words(page.select_one("#challenges .note"))
    waiting = page.select_one("#still .said")
    assert word in words(waiting)
    assert waiting.has_attr("hx-get") == (status is loader.Status.COMPILING)
    assert "lives on" in said(client, "lonely", "oo$bo")


def test_a_busy_server_is_asked_again(client, monkeypatch):
    def refuse(job):
        raise jobs.BusyError

    with monkeypatch.context() as patch:
        patch.setattr(jobs, "run", refuse)
        again = fetch(client, "/life/start/still", still="oo$oo").p["hx-get"]
    assert "You did it!" in client.get(again).text


def test_the_scripts_are_within_lifes_weight(client):
    assert script_weight(client, "/life/start") < 45_000
