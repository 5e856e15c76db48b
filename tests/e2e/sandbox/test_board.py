"""Painting, stepping, growing and looking around."""

import re

import pytest
from playwright.sync_api import expect

from .driver import GLIDER, GUN


def test_it_opens_paused_on_something_alive_and_fits_the_screen(life, page):
    life.open()
    life.shows(generation=0)
    assert life.number("population") > 0
    expect(life.button("Play")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_paint_step_back_undo_and_redo(life):
    life.open_to_paint().click((0, 0), (1, 0), (2, 0), (5, 5), (5, 5))
    life.shows(population=3)
    life.shows_lit(2, 0)
    life.press("Step")
    life.shows(generation=1)
    life.shows_lit(1, -1)
    assert life.cells() == {(1, -1), (1, 0), (1, 1)}
    life.press("Back")
    life.shows(generation=0)
    life.press("Undo")
    life.shows(population=4)
    life.press("Redo", "Clear")
    life.shows(population=0)
    life.press("Undo")
    assert life.cells() == {(0, 0), (1, 0), (2, 0)}


def test_a_drawing_goes_into_the_address_as_rle(life, page):
    life.open_to_paint().drag((0, 0), (2, 0))
    expect(page).to_have_url(re.compile(r"\?rle=3o!&"))


def test_a_fast_drag_there_and_back_leaves_no_gaps_and_erases_nothing(life):
    life.open_to_paint().drag((0, 0), (9, 0), (0, 0))
    life.shows(population=10)
    assert life.cells() == {(x, 0) for x in range(10)}


def test_paint_is_kept_while_a_step_is_on_its_way(life):
    life.open_to_paint().hold_replies()
    life.drag((0, 0), (2, 0))
    life.press("Step")
    life.click((8, 8))
    life.shows(generation=0, population=4)
    life.release_replies(at_least=2)
    life.shows(generation=1, population=4)
    assert life.cells() == {(1, -1), (1, 0), (1, 1), (8, 8)}


def test_the_eraser_only_erases(life, page):
    life.open_to_paint("5o!")
    page.get_by_role("radio", name="Erase").check()
    life.drag((-3, 0), (1, 0))
    assert life.cells() == {(2, 0), (3, 0), (4, 0)}


def test_reset_returns_to_the_latest_drawing_and_then_to_the_start(life):
    life.open_to_paint("3o!", gen=20).drag((8, 8), (8, 10))
    life.press("Step", "Step", "Reset")
    life.shows(generation=20, population=6)
    life.press("Reset")
    life.shows(generation=0, population=3)
    life.says("Undo brings it back")
    life.press("Undo")
    life.shows(generation=20, population=6)


def test_the_infinite_canvas_grows_under_a_glider(life, page):
    life.open(GLIDER)
    size = page.get_by_test_id("size")
    width, height = map(int, size.text_content().split("×"))
    page.get_by_label("Speed").fill("60")
    life.press("Play")
    life.passes(90)
    life.press("Pause")
    grown_width, grown_height = map(int, size.text_content().split("×"))
    assert grown_width > width
    assert grown_height > height
    assert min(life.cells())[0] >= 22


@pytest.mark.parametrize(("edges", "population"), [("Bounded", 2), ("Wrap-around", 3)])
def test_a_blinker_on_the_edge(life, page, edges, population):
    life.open_to_paint("#CXRLE Pos=-2,-1\no$o$o!").drawer("Edges")
    life.retype(Width=5, Height=5)
    page.get_by_role("radio", name=edges).check()
    life.shows(size="5 × 5")
    life.press("Step")
    life.shows(generation=1, population=population)


def test_a_board_too_small_for_the_pattern_is_refused(life, page):
    life.open(GUN).drawer("Edges")
    life.retype(Width=10)
    page.get_by_role("radio", name="Bounded").click()
    expect(page.get_by_label("Width")).to_have_accessible_description(re.compile("does not fit"))
    expect(page.get_by_role("radio", name="Infinite")).to_be_checked()
    life.shows(population=36)


def test_reload_and_the_browsers_back_and_forward(life, page):
    life.open(GLIDER).press("Step", "Step", "Random")
    expect(page.get_by_test_id("population")).not_to_have_text("5")
    soup = life.number("population")
    page.reload()
    life.shows(generation=0, population=soup)
    page.evaluate("history.back()")
    life.shows(generation=2, population=5)
    page.evaluate("history.forward()")
    life.shows(generation=0, population=soup)


def test_the_gun_at_a_billion_can_be_panned_zoomed_and_fitted(life, page):
    life.open_to_paint(GUN).jump("10^9")
    life.shows(generation=10**9, population=166_666_713)
    life.shows_lit(0, 4)
    life.tool("Pan")
    life.drag((5, 2), (0, 0))
    assert life.query()["view"] == ["5,2,16"]
    life.shows_lit(-5, 2)
    life.press("Zoom out")
    assert life.query()["view"] == ["5,2,8"]
    life.board.hover()
    page.mouse.wheel(0, -100)
    expect(page).to_have_url(re.compile(r"view=.*,1\d(\.\d+)?$"))
    life.press("Fit")
    assert "view" not in life.query()
    life.jump(30)
    life.shows(generation=30, population=41)
