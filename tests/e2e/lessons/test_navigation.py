"""From page to page, and where the keys and the focus go."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.access import keys

PAINTED_SHAPES = """figure => [...figure.querySelectorAll("svg *")]
  .filter((shape) => shape instanceof SVGElement && shape.getBoundingClientRect().width).length"""
# A browser's translator puts each text in a <font> of its own.
TRANSLATE = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts) {
    if (!text.data.trim() || text.parentElement.closest("textarea, svg, [translate=no]")) continue;
    const font = document.createElement("font");
    text.replaceWith(Object.assign(font, { textContent: text.data.toUpperCase() }));
  }
}"""


@pytest.mark.parametrize("path", ["/rotate/vector", "/rotate/matrix"])
def test_figures_paint_into_and_out_of_compare(lesson, page, path):
    figures = page.get_by_test_id("figure")
    lesson.open(path).follow("Compare")
    expect(figures.nth(1)).to_be_visible()
    assert all(figure.evaluate(PAINTED_SHAPES) for figure in figures.all())
    page.go_back()
    expect(figures).to_have_count(1)
    assert figures.evaluate(PAINTED_SHAPES)


def go_by_masthead(page, name):
    page.get_by_role("button", name="Present").hover()
    page.get_by_role("banner").get_by_role("link", name=name, exact=True).click()


@pytest.mark.only_browser("chromium")
def test_present_stays_on_from_page_to_page(lesson, page):
    is_full_screen = "() => !!document.fullscreenElement"
    lesson.open("/lcs/substring").press("Present")
    for name, title in ("Rotation", "Rotat"), ("Algoboard", "Watch"), ("Tic-tac-toe", "Tic"):
        go_by_masthead(page, name)
        expect(page).to_have_title(re.compile(title))
        assert page.evaluate(is_full_screen)
    for name, path in ("Life", "/life"), ("LCS", "/lcs/substring"):
        go_by_masthead(page, name)
        page.wait_for_url(f"**{path}")
        expect(lesson.button("Present")).to_have_attribute("aria-pressed", "true")
    keys(page, "PageDown")
    lesson.is_at(1)
    page.wait_for_function(is_full_screen)
    page.evaluate("document.exitFullscreen()")
    expect(lesson.button("Present")).to_have_attribute("aria-pressed", "false")
    page.reload()
    expect(lesson.button("Present")).to_have_attribute("aria-pressed", "false")


def test_each_page_gets_its_own_stylesheets(lesson, page):
    sheets = "[...document.styleSheets].map((sheet) => [sheet.href, sheet.media.mediaText])"
    page.goto("/")
    at_home = page.evaluate(sheets)
    lesson.follow("LCS")
    lesson.press("Next")
    lesson.is_at(1)
    by_clicking = page.evaluate(sheets)
    page.go_back()
    expect(page).to_have_title(re.compile("Watch"))
    assert page.evaluate(sheets) == at_home
    page.goto("/lcs/substring")
    assert page.evaluate(sheets) == by_clicking != at_home


def test_fields_and_address_take_the_servers_values(lesson, page):
    lesson.open("/tictactoe", computer="o").field("Moves").fill("0")
    expect(lesson.field("Moves")).to_have_value("0,4")
    expect(page).to_have_url(re.compile("moves=0,4&"))


def test_space_plays_after_a_click_on_the_scrubber(lesson, page):
    lesson.open("/lcs/substring")
    page.get_by_role("slider", name="Step").click()
    keys(page, "Space")
    expect(lesson.button("Pause")).to_be_visible()


def test_the_clicker_does_not_step_behind_share(lesson, page):
    lesson.open("/lcs/substring").press("Present")
    lesson.follow("Share")
    expect(page.get_by_role("dialog")).to_be_visible()
    keys(page, "PageDown", "PageDown")
    lesson.press("Close", "Next")
    lesson.is_at(1)


def test_focus_goes_to_the_next_question_after_another_like_this(lesson, page):
    lesson.open("/lcs/substring", a="a", b="ab", predict=1, step="end")
    page.get_by_role("link", name="Another like this").press("Enter")
    expect(lesson.field("Your answer")).to_be_focused()


def test_a_board_typed_one_row_a_line_stays_put_under_a_click(lesson, page):
    lesson.open("/life/in-place", board="000\n000\n000")
    cell = page.get_by_role("button", name="Row 1, column 1")
    place = cell.bounding_box()
    cell.click(delay=50)
    expect(page).to_have_url(re.compile("010"))
    expect(lesson.field("Board")).to_have_value("000\n010\n000")
    page.evaluate("scrollTo(0, 0)")  # Firefox's driver scrolls to the middle what it clicks
    assert cell.bounding_box() == place


def test_a_translated_page_keeps_working(lesson, page):
    def press(name):
        page.evaluate(TRANSLATE)
        page.get_by_role("button", name=name).first.click()

    lesson.open("/lcs/substring", a="planet", b="lands")
    for name in "Play", "Pause", "Last step":
        press(name)
    expect(lesson.result).to_have_text("Length 3: lan")
    page.evaluate(TRANSLATE)
    page.get_by_role("link", name="A tie").click()
    expect(page).to_have_url(re.compile("a=teacup"))
    press("Next")
    lesson.is_at(1)


def test_a_link_inside_a_figure_needs_no_page_load(lesson, page):
    lesson.open("/lcs/substring").figure.evaluate(
        """figure => {
          window.isSameLoad = true;
          figure.innerHTML = `<svg><a href="?a=x&b=x&step=end"><text y="20">Go</text></a></svg>`;
        }"""
    )
    lesson.figure.get_by_text("Go").click()
    expect(lesson.result).to_have_text("Length 1: x")
    assert page.evaluate("window.isSameLoad")
