"""Selecting, moving and copying, floating patterns, and My patterns."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.e2e.access import PHONE, keys, tab_to

from .driver import GLIDER

HOOK = {(0, 0), (1, 0), (2, 0), (0, 1)}
BLOCK = {(6, 0), (7, 0), (6, 1), (7, 1)}
HOOK_AND_BLOCK = "3o3b2o$o5b2o!"


def moved(cells, across, down):
    return {(x + across, y + down) for x, y in cells}


def test_each_action_on_a_selection_is_one_undo_and_spares_what_it_passes_over(life, page):
    life.open_to_paint(HOOK_AND_BLOCK).tool("Select")
    life.drag((-1, -1), (3, 2))
    life.shows(story="4 cells selected")
    life.drag((1, 0), (7, 0))
    life.shows(population=5)
    life.drag((7, 0), (1, 5))
    turned, flipped = {(0, 5), (1, 5), (1, 6), (1, 7)}, {(0, 5), (1, 5), (0, 6), (0, 7)}
    history = [HOOK, moved(HOOK, 6, 0), moved(HOOK, 0, 5)]
    for button, cells in [
        ("Turn", turned),
        ("Flip", flipped),
        ("Duplicate", flipped | moved(flipped, 4, 0)),
        ("Delete", flipped),
    ]:
        life.press(button)
        assert life.cells() == cells | BLOCK, button
        history.append(cells)
    for cells in reversed(history[:-1]):
        life.press("Undo")
        assert life.cells() == cells | BLOCK
    life.shows(story="4 cells selected")
    expect(life.button("Undo")).to_be_disabled()


def test_selecting_by_keyboard_and_through_the_clipboard(life, page):
    page.add_init_script("delete Navigator.prototype.clipboard")  # as on plain http
    life.open_to_paint(HOOK_AND_BLOCK, rule="HighLife")
    tab_to(page, life.board)
    keys(page, "s", "Enter")
    life.shows(story="4 cells selected")
    keys(page, "ArrowUp", "ArrowLeft")
    assert life.cells() == moved(HOOK, -1, -1) | BLOCK
    keys(page, "Escape")
    page.keyboard.down("Shift")
    keys(page, *["ArrowRight"] * 6, "ArrowDown")
    page.keyboard.up("Shift")
    life.shows(story="2 cells selected")
    keys(page, "ControlOrMeta+a")
    life.shows(story="8 cells selected")
    keys(page, "ControlOrMeta+x")
    life.shows(population=0)

    keys(page, "ControlOrMeta+v")
    life.shows(story="Pasted pattern")
    keys(page, "Enter", "Escape")
    life.shows(population=8)
    life.drawer("Files")
    text = page.get_by_label("Pattern as text")
    text.fill("")
    text.press("ControlOrMeta+v")
    expect(text).to_have_value("x = 9, y = 3, rule = B36/S23\n3o$o6b2o$7b2o!\n")


def test_a_selection_wraps_on_a_torus_and_stops_at_an_edge(life, page):
    for edges, cells in ("T", {(3, 0), (4, 0), (-5, 0)}), ("P", {(0, 0), (1, 0), (2, 0)}):
        life.open_to_paint("#CXRLE Pos=0,0\n3o!", rule=f"Life:{edges}10").tool("Select")
        life.click((1, 0))
        life.shows(story="3 cells selected")
        life.drag((1, 0), (4, 0))
        assert life.cells() == cells
    life.says("does not fit")


def test_thousands_of_cells_move_whole_and_survive_a_reload(life, page):
    life.open("1500o$1500o!", gen=0, view="0,0,16").tool("Select")
    life.press("Select all")
    life.shows(story="3,000 cells selected")
    life.drag((1, 0), (3, 4))
    page.reload()
    assert life.cells() == {(x + 2, y) for x in range(1500) for y in (4, 5)}


@pytest.mark.only_browser("chromium")
@pytest.mark.browser_context_args(viewport=PHONE, has_touch=True, is_mobile=True)
def test_on_a_phone_a_pattern_floats_until_it_is_placed_and_can_be_moved_after(life, page):
    life.open_to_paint().press("Patterns", "Glider")
    life.says("Tap the pattern itself to place it")
    life.shows(population=0)
    life.tap((-5, 3))
    life.swipe((4, 4), (5, 2))
    life.press("Flip")
    life.tap((-4, 1))
    glider = {(-4, 0), (-5, 1), (-5, 2), (-4, 2), (-3, 2)}
    assert life.cells() == glider

    life.tool("Select")
    life.tap((-4, 1))
    life.shows(story="5 cells selected")
    life.swipe((-4, 1), (-3, 1))
    assert life.cells() == moved(glider, 1, 0)
    life.press("Cut", "Paste")
    life.shows(population=0, story="Pasted pattern")
    life.press("Step")
    life.shows(generation=1, population=5)


def test_step_adds_no_copy_of_a_pattern_that_was_stamped_but_place_does(life):
    life.open_to_paint().press("Toad")
    life.click((0, 0))
    life.press("Turn", "Step")
    life.shows(generation=1, population=6)
    life.press("Block")
    life.click((8, 8))
    life.press("Undo", "Place")
    life.shows(population=10)


def test_my_patterns_outlast_the_page_and_never_overwrite_each_other(life, page):
    life.open_to_paint(HOOK_AND_BLOCK).tool("Select")
    for cell in (0, 0), (6, 0):
        life.click(cell)
        life.press("Keep")
        page.get_by_role("textbox", name="Name").fill("<b>Mine")
        life.press("Save")
    life.says("Kept as “<b>Mine 2”")
    life.open_to_paint().press("<b>Mine")
    life.click((1, 1))
    assert life.cells() == HOOK
    life.press("Forget")
    page.reload()
    expect(page.get_by_role("button", name=re.compile("Mine"))).to_have_text(["<b>Mine 2"])


def test_a_pattern_kept_in_format_1_opens(life, page):
    entry = json.dumps({"format": 1, "rle": GLIDER})
    page.goto("/")
    page.evaluate("entry => (localStorage['algoboard-life-pattern:Old'] = entry)", entry)
    life.open("").press("Old", "Place")
    life.shows(population=5)
