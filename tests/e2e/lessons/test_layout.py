"""What is in view on a projector, on a phone and on paper, and figures that answer."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.e2e.access import keys, tab_to
from webapp.lessons.registry import LESSONS

MONTHS = "January February March April May June July August September October November December"


@pytest.mark.parametrize("size", [(1366, 768), (1920, 1080)], ids=str)
def test_presenting_fits_the_screen(lesson, page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    lesson.open("/lcs/substring").press("Present")
    views = [f"{each.path}?step=3" for each in LESSONS] + ["/rotate/vector?compare=1&step=2"]
    for view in [*views, "/tictactoe?predict=1&moves=4&step=2"]:
        page.goto(view)
        expect(lesson.button("Present")).to_have_attribute("aria-pressed", "true")
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight"), view
        for part in page.locator("#story, .figure > svg, .running").all():
            expect(part).to_be_in_viewport(ratio=0.98)


def test_the_faulty_line_is_in_view_when_the_class_is_asked_for_it(lesson, page):
    lesson.open("/life/in-place", bug=2, board="111", step=3).press("Present")
    lesson.says("Which line is at fault?")
    expect(page.get_by_text("count += board[r][c]")).to_be_in_viewport(ratio=0.99)


def test_the_explanation_is_a_tab_away_and_hiding_it_enlarges_the_figure(lesson, page):
    width = lesson.open("/rotate/vector").figure.bounding_box()["width"]
    page.get_by_role("radio", name="Why it works").check()
    lesson.press("Next")
    expect(page.get_by_role("group", name="Explanation")).to_be_in_viewport(ratio=0.99)
    page.get_by_role("radio", name="Hide").check()
    expect(page.get_by_test_id("listing")).to_be_hidden()
    assert lesson.figure.bounding_box()["width"] > 1.5 * width


def test_on_a_phone_no_square_is_under_the_sentence(lesson, page):
    page.set_viewport_size({"width": 360, "height": 740})
    corner = lesson.open("/tictactoe", moves="4,0,8").square(8).bounding_box()
    assert corner["y"] + corner["height"] <= page.locator("#story").bounding_box()["y"]


def test_pointing_at_a_cell_explains_it_and_a_click_goes_to_its_step(lesson, page):
    lesson.open("/lcs/substring", a="abc", b="eab", step=9)
    cells = lesson.figure.get_by_role("button", name="Ask about a cell")
    box = cells.bounding_box()
    spot = {"x": box["width"] / 2, "y": box["height"] * 0.9}
    cells.hover(position=spot)
    expect(page.get_by_text("The longest ending that ab and eab share is ab")).to_be_visible()
    expect(lesson.figure.locator(".source")).to_have_count(1)
    lesson.is_at(9)
    cells.click(position=spot)
    lesson.is_at(6)


def test_the_keyboard_explains_a_cell_too(lesson, page):
    lesson.open("/lcs/subsequence", a="ab", b="b", step=2)
    tab_to(page, lesson.figure.get_by_role("button", name="Ask about a cell"))
    keys(page, "ArrowDown", "ArrowRight")
    expect(page.get_by_text("a and b share no character")).to_be_visible()
    keys(page, "Enter")
    lesson.is_at(1)


def test_next_and_back_in_predict_does_not_ask_what_was_seen(lesson, page):
    lesson.open("/lcs/substring", predict=1).press("Next")
    lesson.is_at(1)
    lesson.press("Back")
    expect(page.locator("#story")).to_contain_text("You have seen the next step")
    expect(lesson.field("Your answer")).to_have_count(0)


def test_a_paste_from_leetcode_fills_in_both_fields(lesson):
    lesson.open("/lcs/subsequence").field("A").fill('text1 = "cat", text2 = "dog"')
    expect(lesson.field("B")).to_have_value("dog")
    expect(lesson.field("A")).to_have_value("cat")


def test_share_offers_this_step_as_a_picture(lesson, page):
    lesson.open("/rotate/vector").press("Next")
    lesson.follow("Share")
    link = page.get_by_role("link", name="PNG")
    expect(link).to_have_attribute("href", re.compile(r"/rotate/vector\.png\?.*step=1"))


@pytest.mark.only_browser("chromium")
def test_on_paper_nothing_runs_off_the_sheet_or_covers_the_code(lesson, page):
    page.set_viewport_size({"width": 680, "height": 1000})
    page.emulate_media(media="print")
    lesson.open("/rotate/vector/worksheet", items=MONTHS, k=5)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    lesson.open("/rotate/vector")
    expect(page.get_by_test_id("listing")).to_be_visible()
    expect(page.get_by_role("button")).to_have_count(0)


def test_in_a_large_table_a_value_stands_in_its_own_cell(lesson):
    lesson.open("/lcs/subsequence", a="abcd" * 15, b="badc" * 15, step=3500).says("= 20")
    cell = lesson.figure.locator(".written").bounding_box()
    edges = """(row) => [59 * 3, 59 * 3 + 1].map((at) => {
      const { x, width } = row.getExtentOfChar(at);
      return new DOMPoint(x + width / 2, 0).matrixTransform(row.getScreenCTM()).x;
    })"""
    tens, units = lesson.figure.locator(".dense").nth(20).evaluate(edges)
    assert (tens + units) / 2 == pytest.approx(cell["x"] + cell["width"] / 2, abs=2)


def is_whole(figure):
    return figure.evaluate(
        "(b) => b.scrollHeight <= b.clientHeight + 1 && b.scrollWidth <= b.clientWidth + 1"
    )


def test_on_a_phone_the_figure_and_its_sentence_share_the_first_screen(lesson, page):
    page.set_viewport_size({"width": 360, "height": 740})
    for each in LESSONS:
        for method in each.methods if each.path != "/tictactoe" else ():
            page.goto(f"{each.path}?step=5" + f"&method={method}" * bool(method))
            parts = (
                page.locator(part).bounding_box() for part in (".scene", "#story", ".playback")
            )
            for upper, lower in pairwise(parts):
                assert upper["y"] + upper["height"] <= lower["y"] + 1, page.url
            if page.locator(".figure .branch").count():  # a wide tree scrolls to its running call
                for part in page.locator(".figure .current, .figure > svg + svg").all():
                    expect(part).to_be_in_viewport(ratio=0.98)
            else:
                assert is_whole(lesson.figure), page.url


@pytest.mark.parametrize("is_presenting", [False, True])
def test_compare_shows_every_tile(lesson, page, is_presenting):
    page.set_viewport_size({"width": 1366, "height": 768})
    lesson.open("/rotate/vector", compare=1, items=MONTHS, k=5, step=3)
    lesson.press(*["Present"] * is_presenting)
    assert [is_whole(figure) for figure in lesson.figure.all()] == [True] * 3
    assert min(tile.bounding_box()["height"] for tile in page.locator(".figure .tile").all()) > 28


def test_the_game_tree_fits_when_presenting(lesson, page):
    page.set_viewport_size({"width": 1366, "height": 768})
    page.goto("/tictactoe/tree?moves=4&open=0,8,2,1")
    lesson.press("Present")
    expect(page.locator(".levels svg")).to_be_in_viewport(ratio=0.99)


@pytest.mark.only_browser("chromium")
def test_the_diff_worksheet_and_its_key_take_a_page_each(page):
    page.goto("/lcs/diff/worksheet")
    assert (
        len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == page.locator(".sheet").count()
    )
