"""The camera, what Play says of the end, and sharing the start."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.access import PHONE

from .driver import CLASSICS

# How many pixels have the colour of a live cell, and of the arrow that marks a glider.
COUNT_COLOURS = """canvas => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const pixels = new Uint32Array(data.buffer);
  return [0xff6b4024, 0xff3e6b14].map((colour) => pixels.filter((p) => p === colour).length);
}"""


def test_the_camera_stays_with_the_body_and_marks_where_the_glider_went(life, page):
    page.emulate_media(reduced_motion="reduce")
    life.open("2o$2o4$7bo$8bo$6b3o!")
    page.evaluate("() => new Promise(requestAnimationFrame)")
    cells, arrow = life.board.evaluate(COUNT_COLOURS)
    assert not arrow
    page.get_by_label("Speed").fill("60")
    life.press("Play")
    life.passes(100)
    life.press("Pause")
    life.shows(story="Settled: one glider flies away, and the rest keeps still.")
    block, arrow = life.board.evaluate(COUNT_COLOURS)
    assert arrow
    assert block > 0.4 * cells  # four of the nine cells, as large as ever
    life.press("Fit")
    page.wait_for_function(f"() => !({COUNT_COLOURS})(document.getElementById('board'))[1]")


@pytest.mark.browser_context_args(viewport=PHONE)
def test_on_a_phone_the_note_hides_no_mark(life, page):
    life.open("3o$o$bo6$9b3o!", gen=400, view="14,26,16")
    life.press("Step")
    life.shows(story="Settled: one glider flies away, and the rest repeats every 2 generations.")
    page.wait_for_function(
        """() => {
          const [canvas, note] = ["board", "story"].map((id) => document.getElementById(id));
          const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
          const firstRow = new Uint32Array(data.buffer).indexOf(0xff3e6b14) / canvas.width;
          return firstRow > note.offsetTop + note.offsetHeight;
        }"""
    )


def test_play_stops_when_all_has_died_and_share_offers_the_start(life, page):
    life.open(CLASSICS["Diehard"], gen=110)
    page.get_by_label("Speed").fill("60")
    life.press("Play")
    life.says("Nothing is alive")
    life.shows(generation=130)
    expect(life.button("Play")).to_be_visible()
    page.get_by_role("link", name="Share").click()
    link = page.get_by_label("Link", exact=True)
    expect(link).to_have_value(re.compile(r"3o!&gen=130$"))
    page.get_by_role("radio", name="The start").check()
    expect(link).to_have_value(re.compile(r"3o!$"))


def test_coordinates_are_shown_only_on_request(life, page):
    life.open_to_paint("3o!")
    fate = page.get_by_test_id("fate")
    page.mouse.move(*life.place_of(1, 1))
    expect(fate).to_have_text(re.compile("^A dead cell"), use_inner_text=True)
    life.drawer("Explore")
    page.get_by_label("Show axes and coordinates").check()
    page.mouse.move(*life.place_of(1, 1))
    expect(fate).to_have_text(re.compile(r"^\(1, 1\) A dead cell"), use_inner_text=True)
