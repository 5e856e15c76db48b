"""The network and the server fail, and nothing is lost."""

import random
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.e2e.access import PHONE

from .driver import GLIDER, Sandbox

# Too long for an address. Its top row is known, and nothing lies above that.
_dice = random.Random(1)
LARGE = "o$" + "$".join("".join(_dice.choices("bo", k=100)) for _ in range(100)) + "!"
LARGE_POPULATION = LARGE.count("o")


def open_large(life):
    life.open("").upload(LARGE)
    life.shows(population=LARGE_POPULATION)
    life.page.goto(f"{life.page.url}&view=0,0,16")
    life.shows(population=LARGE_POPULATION)


def test_a_reload_keeps_a_drawing_too_large_for_an_address(life, page):
    open_large(life)
    for y in range(-12, -2):
        life.drag((-25, y), (24, y))
    page.reload()
    life.shows(population=LARGE_POPULATION + 500)
    assert "kept" in life.query()
    page.get_by_role("link", name="Share").click()
    expect(page.get_by_role("dialog")).to_contain_text("this browser only", use_inner_text=True)


def test_when_storage_refuses_no_link_is_offered_for_an_earlier_board(life, page):
    page.add_init_script("IDBObjectStore.prototype.add = () => { throw new Error('Full'); }")
    life.open(GLIDER).upload(LARGE.replace("!", "$") + LARGE)
    life.says("a reload would lose it")
    assert "rle" not in life.query()
    page.get_by_role("link", name="Share").click()
    expect(page.get_by_role("dialog")).to_contain_text("it has no link", use_inner_text=True)
    expect(page.get_by_label("Link", exact=True)).to_be_hidden()
    life.press("Close", "Undo")
    expect(page.get_by_text("a reload would lose it").filter(visible=True)).to_have_count(0)
    page.get_by_role("link", name="Share").click()
    expect(page.get_by_label("Link", exact=True)).to_be_visible()


def test_storing_a_drawing_asks_for_persistent_storage(life, page):
    page.add_init_script("(navigator.storage ?? {}).persist = async () => (window.asked = true)")
    life.open("").upload(LARGE)
    life.shows(population=LARGE_POPULATION)
    assert page.evaluate("window.asked")


def test_a_dozen_pulsars_stamped_after_a_step_still_make_a_link(life, page):
    life.open("3o!", view="0,0,8").press("Step", "Pulsar")
    box = life.board.bounding_box()
    for i in range(12):
        page.mouse.click(box["x"] + 70 + 150 * (i % 6), box["y"] + 70 + 340 * (i // 6))
    life.shows(population=3 + 12 * 48)
    expect(page).to_have_url(re.compile(r"\?rle=3o!&edit=[^&]{1,1500}!&gen=1"))
    assert len(life.cells()) == 3 + 12 * 48
    page.reload()
    life.shows(generation=1, population=3 + 12 * 48)


def test_a_phone_shows_all_that_a_desktop_shared(life, page):
    life.open_to_paint("#CXRLE Pos=-28,0\n2o52b2o$2o52b2o!").press("Zoom in", "Zoom out")
    link = f"/life?{urlencode(life.query(), doseq=True)}"
    shrink = 1 / life.board.bounding_box()["width"]
    page.set_viewport_size(PHONE)
    page.goto(link)
    shrink *= life.board.bounding_box()["width"]
    for x in -27.5, 27.5:
        life.shows_lit(x * shrink - 0.5, 0.5 * shrink - 0.5)


def test_two_tabs_do_not_overwrite_each_other(life, page):
    open_large(life)
    other = Sandbox(page.context.new_page())
    other.page.goto(page.url)
    other.shows(population=LARGE_POPULATION)
    for tab, rows in ((other, 6), (life, 7)):
        tab.page.bring_to_front()
        for y in range(rows):
            tab.drag((-25, -2 - y), (24, -2 - y))
    for tab, rows in ((other, 6), (life, 7)):
        tab.page.bring_to_front()
        tab.page.reload()
        tab.shows(population=LARGE_POPULATION + 50 * rows)


def test_a_link_to_another_browsers_drawing_says_so(life):
    life.open(kept="elsewhere")
    life.says("kept in another browser, or this one has cleared its storage")
    assert life.query() == {"kept": ["elsewhere"]}


def test_replies_out_of_order_never_bring_back_an_old_board(life):
    life.open_to_paint().hold_replies()
    life.click((0, 0), (1, 0), (2, 0))
    life.release_replies(at_least=3)
    life.press(*["Step"] * 11)
    life.shows(generation=11, population=3)
    assert life.cells() == {(1, -1), (1, 0), (1, 1)}


def test_paint_made_while_a_rule_is_on_its_way_is_kept(life, page):
    life.open_to_paint(GLIDER).drawer("Rule")
    life.hold_replies()
    page.get_by_role("checkbox", name="Born with 6").check()
    life.click((8, 8))
    life.release_replies(at_least=2)
    expect(page).to_have_url(re.compile("rule=B36/S23"))
    assert len(life.cells()) == 6


def test_play_and_paint_outlast_a_restart(page, own_server):
    life = Sandbox(page, own_server.url)
    open_large(life)
    life.press("Play")
    life.passes(1)
    own_server.stop()
    expect(page.get_by_text("The server is not answering")).to_be_visible()
    life.press("Pause")
    generation, population = life.number("generation"), life.number("population")
    life.drag((-28, -16), (-26, -16))
    life.shows(population=population + 3)
    life.press("Step", "Step")

    own_server.start()
    life.shows(generation=generation + 2)
    life.shows_lit(-28, -16)
    life.press("Play")
    life.passes(generation + 4)
    expect(page.get_by_text("The server is not answering")).to_be_hidden()


def test_play_carries_on_by_itself_after_a_dropped_connection(life, page):
    life.open(GLIDER)
    page.get_by_label("Speed").fill("60")
    life.press("Play")
    page.route("**/life/do/*", lambda route: route.abort())
    expect(page.get_by_text("The server is not answering")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_be_visible()
    stalled_at = life.number("generation")
    page.unroute("**/life/do/*")
    life.passes(stalled_at + 10)
    life.shows(population=5)


def test_a_drawing_stored_in_format_1_opens(life, page):
    page.goto("/")
    page.evaluate(
        """() => new Promise((resolve) => {
          const opening = indexedDB.open("algoboard-life", 1);
          opening.onupgradeneeded = () => {
            const drawings = opening.result.createObjectStore("drawings");
            drawings.add({ format: 1, query: "rle=3o!&edit=0+live+5,5" }, "first");
            drawings.add({ format: 1, query: "kept=first&edit=0+live+6,5+7,5" }, "second");
          };
          opening.onsuccess = () => resolve(opening.result.close());
        })"""
    )
    life.open(kept="second", edit="0 dead 0,0").shows(population=5)


def test_a_link_with_a_bad_rule_keeps_its_pattern(life, page):
    life.open("3o!", rule="B9")
    page.get_by_role("textbox", name="Rule").fill("HighLife")
    life.press("Apply")
    expect(page).to_have_url(re.compile("rle=3o!&rule=B36/S23"))


@pytest.mark.parametrize(("stops", "population"), [([2, 4], "4"), ([2, 2], "")])
def test_a_drawing_beyond_one_jumps_reach_is_never_dropped(life, page, stops, population):
    """The first replies stop short, as they do for a board that takes long to replay."""

    def stop_short(route):
        if not stops:
            return route.continue_()
        question = {"rle": "3o!", "gen": stops.pop(0), "columns": 9, "rows": 9}
        reply = page.request.post("/life/do/frames", data=question)
        route.fulfill(response=reply, json=reply.json() | {"stopped": "Stopped."})

    stops = list(stops)
    page.route("**/life/do/frames", stop_short)
    page.goto("/life?rle=3o!&edit=6+live+9,9&gen=6")
    if population:
        life.shows(generation=6, population=population)
    else:
        life.says("still in the address")
    assert life.query()["edit"] == ["6 live 9,9"]
