"""Keyboard, touch, small screens, no scripts, and axe."""

import pytest
from playwright.sync_api import expect

from tests.e2e.access import (
    PHONE,
    ZOOMED_TO_200_PERCENT,
    assert_axe_finds_nothing,
    keys,
    scrolls_sideways,
    tab_to,
)
from webapp.lessons.registry import LESSONS


def views_of(lesson):
    queries = ["step=0", "step=3", "step=end", "predict=1&step=2"]
    queries += ["compare=1&step=2"] * bool(lesson.compared)
    for mistake in lesson.mistakes[:1]:
        exposed = "&".join(f"{name}={text}" for name, text in mistake.exposed_by.items())
        queries.append(f"bug=1&step=end&{exposed}")
    return [f"{lesson.path}/worksheet", *(f"{lesson.path}?{query}" for query in queries)]


VIEWS = {lesson.path: views_of(lesson) for lesson in LESSONS} | {
    "others": [
        "/",
        "/share",
        "/tictactoe/tree?open=4,0",
        "/tictactoe?moves=4,1&computer=o&hints=1",
        "/rotate/vector?method=juggling&step=2&embed=1",
        "/rotate/matrix?method=flips&step=2",
        "/life/infinite?method=set&predict=round",
        "/rotate/vector?items=1&k=two",
        "/life/worksheet?rle=nonsense",
    ]
}


@pytest.mark.only_browser("chromium")
@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("group", VIEWS)
def test_axe_finds_nothing(page, group, scheme):
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    # Only the colours differ in the dark, so it takes every other view.
    for url in VIEWS[group][:: 1 if scheme == "light" else 2]:
        page.goto(url)
        assert_axe_finds_nothing(page)


@pytest.mark.parametrize("viewport", [PHONE, ZOOMED_TO_200_PERCENT], ids=["phone", "200%"])
@pytest.mark.parametrize("group", VIEWS)
def test_no_page_scrolls_sideways(page, group, viewport):
    page.set_viewport_size(viewport)
    for url in VIEWS[group]:
        page.goto(url)
        assert not scrolls_sideways(page), url


def test_a_wide_table_keeps_its_current_cell_in_view(lesson, page):
    page.set_viewport_size(PHONE)
    lesson.open("/lcs/substring", a="ab" * 30, b="ba" * 30, step=2990).press("Next")
    lesson.is_at(2991)
    expect(lesson.figure.locator(".written")).to_be_in_viewport()
    for headers in ".top .axis", ".side .axis":
        expect(lesson.figure.locator(headers)).to_be_in_viewport()
    assert not scrolls_sideways(page)


def test_a_board_leaves_the_browsers_own_arrow_keys_alone(lesson, page):
    lesson.open("/life/in-place", board="000/000")
    corner = page.get_by_role("button", name="Row 0, column 0")
    tab_to(page, corner)
    keys(page, "Alt+ArrowRight")
    expect(corner).to_be_focused()


def test_a_tour_by_keyboard_alone(lesson, page):
    lesson.open("/life/in-place", board="000/000")
    tab_to(page, page.get_by_role("button", name="Row 0, column 0"))
    keys(page, "Space", "ArrowRight", "Space", "ArrowDown", "Enter")
    expect(lesson.field("Board")).to_have_value("110/010")
    tab_to(page, lesson.button("Next"))
    keys(page, "Enter", "Space", "ArrowRight", "ArrowRight")
    lesson.says("is born")

    lesson.open("/tictactoe")
    tab_to(page, lesson.square(4))
    keys(page, "Enter", "Tab", "Space")
    expect(lesson.field("Moves")).to_have_value("4,5")
    expect(lesson.square(5)).to_be_focused()


@pytest.mark.only_browser("chromium")
@pytest.mark.browser_context_args(viewport=PHONE, has_touch=True, is_mobile=True)
def test_a_tour_by_touch(lesson, page):
    page.goto("/")
    page.get_by_role("link", name="Tic-tac-toe").first.tap()
    page.wait_for_url("**/tictactoe")
    lesson.square(4).tap()
    expect(lesson.square(4)).to_have_text("X")

    lesson.open("/life/infinite", board="011")
    page.get_by_role("button", name="Row 0, column 0").tap()
    expect(lesson.field("Board")).to_have_value("111")
    lesson.button("Next").tap()
    lesson.says("Pad with two rings")
    expect(lesson.narration).to_be_in_viewport()


@pytest.mark.only_browser("chromium")
@pytest.mark.browser_context_args(java_script_enabled=False)
def test_with_scripts_off(lesson):
    lesson.open("/lcs/substring").field("A").fill("land")
    lesson.press("Run", "Next", "Next", "Back")
    lesson.is_at(1)
    lesson.press("Last step")
    expect(lesson.result).to_have_text("Length 4: land")
    expect(lesson.button("Play")).to_have_count(0)

    lesson.open("/tictactoe").take(0, 3, 1, 4, 2)
    expect(lesson.result).to_contain_text("X wins")


@pytest.mark.parametrize("path", [lesson.path for lesson in LESSONS])
def test_on_a_short_phone_the_sentence_is_not_hidden(lesson, page, path):
    page.set_viewport_size({"width": 360, "height": 640})
    lesson.open(path, step=2)
    sentence, slider = lesson.narration.bounding_box(), page.get_by_role("slider").bounding_box()
    assert sentence["y"] + sentence["height"] <= slider["y"]
