"""Keyboard, touch, projector, small screens and axe."""

import re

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

from .driver import BORN, GLIDER, TOO_FEW

DRAWERS = ["Patterns", "Rule", "Edges", "Explore", "Files", "Learn"]


def test_keyboard_alone(life, page):
    life.open_to_paint()
    tab_to(page, life.board)
    keys(page, "Space", "ArrowRight", "Enter", "ArrowRight", "Space")
    life.shows(population=3, fate=f"(2, 0) {TOO_FEW}")
    keys(page, "n")
    life.shows(generation=1)
    keys(page, *["ArrowRight"] * 3, "Shift+ArrowDown")
    life.shows(population=5)
    keys(page, "Control+z")
    life.shows(population=3)

    tab_to(page, life.button("Block"))
    keys(page, "Enter", "ArrowUp", "Enter", "Escape")
    life.shows(population=7)
    tab_to(page, life.button("Fit"))
    keys(page, "ArrowRight", "ArrowRight", "ArrowLeft")
    life.shows(generation=2)


def test_a_clicker_steps_while_presenting(life, page):
    life.open(GLIDER).press("Present")
    keys(page, "PageDown", "PageDown", "PageDown", "PageUp")
    life.shows(generation=2)
    page.get_by_role("link", name="Share").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    keys(page, "PageDown", "Escape")
    assert life.query()["gen"] == ["2"]


@pytest.mark.parametrize("size", [(1366, 768), (1920, 1080), (960, 600)])
def test_present_fits_the_screen_and_shows_a_dropped_files_error(life, page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    life.open(GLIDER).press("Present")
    life.drop("x = 3, y = 1\n3o?!", "bad.rle")
    expect(page.get_by_role("alert").filter(has_text="Line 2")).to_be_in_viewport(ratio=1)
    expect(life.button("Play")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


@pytest.mark.only_browser("chromium")
@pytest.mark.browser_context_args(viewport=PHONE, has_touch=True)
def test_a_tap_on_a_ringed_cell_explains_it_and_a_second_paints_it(life, page):
    life.open_to_paint("3o!").drawer("Learn")
    page.get_by_role("switch", name="Predict").check()
    for cell in (1, 0), (1, 1):
        page.touchscreen.tap(*life.place_of(*cell))
    life.button("Check").tap()
    life.says("You missed (1, −1), ringed.")
    page.touchscreen.tap(*life.place_of(1, -1))
    life.shows(fate=f"(1, −1) {BORN}")
    life.says("You missed (1, −1), ringed.")
    page.touchscreen.tap(*life.place_of(1, -1))
    life.button("Check").tap()
    life.says("Exactly right")


def test_embedded_it_has_no_navigation_and_stays_so(life, page):
    life.open(GLIDER, embed=1).press("Step")
    expect(page.get_by_role("navigation")).to_have_count(0)
    assert life.query() == {"rle": [GLIDER], "gen": ["1"], "embed": ["1"]}
    life.drawer("Learn")
    page.get_by_role("link", name="The infinite board").click()
    expect(page).to_have_url(re.compile("/infinite.*embed=1"))


@pytest.mark.only_browser("chromium")
@pytest.mark.browser_context_args(viewport=PHONE, has_touch=True)
def test_one_finger_paints_and_two_pinch(life, page):
    life.open_to_paint()
    screen = page.context.new_cdp_session(page)

    def touch(kind, *cells):
        points = [dict(zip("xy", life.place_of(*cell), strict=True)) for cell in cells]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    page.touchscreen.tap(*life.place_of(0, 5))
    touch("Start", (0, 0))
    touch("Move", (4, 0))
    touch("End")
    life.shows(population=6)

    touch("Start", (-2, 2))
    touch("Start", (-2, 2), (2, 2))
    touch("Move", (-4, 2), (4, 2))
    touch("End")
    expect(page).to_have_url(re.compile(r"view=.*,32$"))
    life.button("Step").tap()
    life.shows(generation=1, population=9)


@pytest.mark.parametrize("viewport", [PHONE, ZOOMED_TO_200_PERCENT], ids=["phone", "200%"])
def test_a_small_screen_holds_it_all_with_no_scrolling(life, page, viewport):
    page.set_viewport_size(viewport)
    life.open(GLIDER, gen=10**15)
    for drawer in DRAWERS:
        life.drawer(drawer)
        assert not scrolls_sideways(page), drawer
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight"), drawer
    life.press("Close the tools")
    for control in life.board, life.button("Play"), life.button("Patterns"):
        expect(control).to_be_in_viewport(ratio=1)


@pytest.mark.only_browser("chromium")
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(life, page, scheme):
    page.emulate_media(color_scheme=scheme)
    life.open(GLIDER)
    assert_axe_finds_nothing(page)
    life.press("Glider")
    assert_axe_finds_nothing(page)
    life.press("Put away")
    page.set_viewport_size(PHONE)
    life.tool("Select")
    life.press("Select all")
    life.shows(story="5 cells selected")
    assert_axe_finds_nothing(page)
    life.drawer("Learn")
    assert_axe_finds_nothing(page)
    page.get_by_role("switch", name="Predict").check()
    page.set_viewport_size({"width": 1366, "height": 2400})
    page.locator("details").evaluate_all(
        "all => all.forEach(drawer => { drawer.removeAttribute('name'); drawer.open = true; })"
    )
    assert_axe_finds_nothing(page)
    page.goto("/life/worksheet")
    assert_axe_finds_nothing(page)
