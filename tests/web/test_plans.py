"""Plans: Markdown in, slides and a handout out."""

from html import unescape

import pytest
from bs4 import BeautifulSoup

from tests.web.pages import fetch, words
from webapp.teaching.plans import BUILT_IN
from webapp.teaching.plans.slides import MAX_CHARACTERS, sources, swapped

PLAN = "# One\n\nWhy?\n\n[Look](/rotate/vector?step=2)\n\n## Two\n\n```\n# no heading\n```\n"


def figure_of(client, text, slide=1):
    frame = fetch(client, "/plan", text=text, slide=slide).iframe
    return frame and frame["src"]


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_figure_of_a_built_in_plan_opens(client, name):
    assert fetch(client, "/plans").find("a", href=f"/plans/{name}")
    handout = fetch(client, f"/plans/{name}")
    assert not handout.select(".error:not([hidden])")
    slides = range(1, len(handout.select(".handout section")) + 1)
    frames = [fetch(client, f"/plans/{name}", slide=number).iframe for number in slides]
    sources = [frame["src"] for frame in frames if frame] + [
        each["src"] for each in handout.main("img")
    ]
    assert len(sources) >= 6
    assert {client.get(source).status_code for source in sources} == {200}


@pytest.mark.parametrize("text", [PLAN, PLAN.replace("\n", "\r\n"), f"\ufeff{PLAN}"])
def test_a_heading_starts_a_slide_and_a_link_is_its_figure(client, text):
    first, second = (fetch(client, "/plan", text=text, slide=n) for n in (1, 99))
    assert words(first.select_one(".caption")) == "One Why?"
    assert first.iframe["src"] == "/rotate/vector?step=2&embed=1"
    assert (words(second.select_one(".caption")), second.iframe) == ("Two # no heading", None)


@pytest.mark.parametrize(
    "link",
    [
        "/life?rle=3o!",
        "[a](http://127.0.0.1:8000/life?rle=3o!)",
        "http://192.168.1.20:8123/life?rle=3o!",
        "See <http://localhost/life?rle=3o!> now.",
    ],
)
def test_a_link_from_any_classroom_opens_on_this_server(client, link):
    assert figure_of(client, f"# A\n{link}") == "/life?rle=3o!&embed=1"


@pytest.mark.parametrize(
    "link",
    [
        "https://example.org/life",
        "[a](//example.org/life)",
        "/plans/lcs",
        "/lcs/substring.json",
        "/",
    ],
)
def test_only_our_own_figures_are_embedded(client, link):
    assert figure_of(client, f"# A\n{link}") is None


def test_a_link_may_have_spaces_or_be_defined_on_another_slide(client):
    assert figure_of(client, "# A\n[x](/rotate/vector?items=1 2&k=1)").startswith(
        "/rotate/vector?items=1%202&"
    )
    assert figure_of(client, "# A\n[x][a]\n# B\n[a]: /lcs/substring") == "/lcs/substring?embed=1"


def test_an_address_in_code_is_left_alone(client):
    page = fetch(client, "/plan", text="# A\n```\n/lcs/substring\n```", slide=1)
    assert (words(page.pre), page.iframe) == ("/lcs/substring", None)


def test_text_stays_text(client):
    text = (
        '# <b>T</b>\n<script>x</script> [a](javascript:x) ![i](https://example.org/i) <img src="x">'
    )
    for page in fetch(client, "/plan", text=text), fetch(client, "/plan", text=text, slide=1):
        assert words(page.h1) == "<b>T</b>"
        assert "<script>x</script>" in words(page.main)
        assert not page.main.select("b, script, img, [href^=javascript]")


def test_a_broken_link_is_named_and_the_rest_still_shows(client):
    text = "# A\n[x](/lcs/nothing)\n# B\n/rotate/vector?items=1&k=two\n# C\n/lcs/substring"
    page = fetch(client, "/plan", text=text)
    assert [words(each) for each in page.select(".error:not([hidden])")] == [
        "This link is broken: /lcs/nothing. Algoboard has no such page.",
        "This link is broken: /rotate/vector?items=1&k=two. "
        "k: Give a whole number of at most 18 digits, such as 2.",
    ]
    assert [each["src"] for each in page.main("img")] == ["/lcs/substring.svg?"]


def test_a_figure_with_no_picture_is_named_on_the_handout(client):
    assert "On the page /life/start" in words(fetch(client, "/plan", text="# A\n/life/start").main)


def test_swapping_slides_loses_no_text(client):
    assert sources(swapped(PLAN, 1)) == sources(PLAN)[::-1]
    assert sources(swapped("Words\n# A", 1)) == ["# A", "# Untitled\n\nWords"]
    reply = client.post("/plan/outline", data={"text": PLAN, "swap": 1})
    assert unescape(BeautifulSoup(reply.text, "lxml").ol["data-text"]).startswith("## Two")


@pytest.mark.parametrize(
    ("text", "limit"),
    [("x" * (MAX_CHARACTERS + 1), "50,000 characters"), ("# a\n" * 101, "100 slides")],
)
def test_past_a_limit_the_text_is_kept(client, text, limit):
    page = fetch(client, "/plan", 422, text=text)
    assert limit in words(page.select_one(".error"))
    assert page.textarea.text.strip() == text.strip()


def test_under_a_prefix_links_keep_it(client):
    query = {"text": "# A\n/lcs/substring\n# B\n/board/lcs/substring"}
    page = client.get("/plan", query_string=query, environ_overrides={"SCRIPT_NAME": "/board"})
    assert page.text.count('src="/board/lcs/substring.svg?"') == 2
