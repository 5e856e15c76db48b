"""Predict, find the bug, present, share and print."""

import re
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.e2e.access import keys

from .driver import Player


def expect_story(page, words):
    expect(page.locator("#story")).to_contain_text(words)


def test_predict_a_table_by_keyboard(lesson, page):
    lesson.open("/lcs/substring", a="a", b="ab")
    lesson.follow("Predict")
    lesson.follow("Every step")
    expect(page).to_have_url(re.compile("predict=1"))
    lesson.field("Your answer").fill("1")
    keys(page, "Enter")
    expect_story(page, "Right.")
    expect(lesson.field("Your answer")).to_be_focused()
    keys(page, "5", "Enter")
    expect_story(page, "Not quite. a ≠ b, so no shared run ends here")
    keys(page, "Enter")
    expect_story(page, "You got 1 of 2 right")
    lesson.follow("Another like this")
    lesson.is_at(0)
    another = lesson.field("A").input_value()
    page.reload()
    expect(lesson.field("A")).to_have_value(another)
    assert another != "a"


def test_predict_a_swap_on_the_figure(lesson, page):
    lesson.open("/rotate/vector", items="1 2 3 4 5", k=2, predict=1)
    for slot in "Slot 0: 1", "Slot 3: 4":
        page.get_by_role("checkbox", name=slot).check()
    lesson.press("Check")
    expect_story(page, "Right.")
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(0)


def test_predict_a_cell_and_a_mask(lesson, page):
    lesson.open("/life/in-place", board="111", predict=1).press("Live")
    expect_story(page, "with 1 live neighbour has too few")
    lesson.open("/tictactoe", moves="0", predict=1).press("Play")
    page.get_by_role("radio", name="none of them").check()
    lesson.press("Check")
    expect_story(page, "Right.")


def test_find_the_bug(lesson, page):
    lesson.open("/lcs/substring").follow("Find the bug")
    lesson.follow("Bug 2")
    expect(lesson.field("A")).to_have_value("stone")
    lesson.says("this input hides it")
    page.get_by_text("Hint").click()
    lesson.follow("a = aa and b = aba")
    lesson.says("You broke it")
    expect(page.locator(".outcomes").get_by_role("definition")).to_have_text(
        ["(1, ['a'])", "(2, ['aa'])"]
    )
    lesson.press("Next", "Next")
    lesson.says("Here it goes astray")
    lesson.press("Next")
    lesson.says("It carries a run over a mismatch")
    expect(page.get_by_test_id("listing").locator(".faulty")).to_contain_text("max(")


def test_a_clicker_steps_while_presenting(lesson, page):
    def type_size():
        return lesson.narration.evaluate("text => parseFloat(getComputedStyle(text).fontSize)")

    lesson.open("/rotate/vector")
    usual = type_size()
    lesson.press("Present")
    keys(page, "PageDown", "PageDown", "PageDown", "PageUp")
    lesson.is_at(2)
    assert type_size() > 1.15 * usual


def paste_into_a(lesson, page):
    lesson.field("A").select_text()
    keys(page, "ControlOrMeta+v")


def test_share_gives_this_step_and_copies_without_the_clipboard_api(lesson, page, server):
    page.add_init_script("delete Navigator.prototype.clipboard")  # as on plain http
    lesson.open("/lcs/substring", a="abc", b="eab").press("Next", "Next")
    lesson.follow("Share")
    link = f"{server.url}/lcs/substring?a=abc&b=eab&step=2"
    expect(lesson.field("Link")).to_have_value(link)
    expect(page.get_by_role("dialog").locator("svg")).to_have_accessible_name("QR code of the link")
    lesson.press("Copy link", "Close")
    paste_into_a(lesson, page)
    expect(lesson.field("A")).to_have_value(link)


def test_the_code_is_copied_with_one_click(lesson, page):
    lesson.open("/lcs/substring").press("Copy code")
    paste_into_a(lesson, page)
    expect(lesson.field("A")).to_have_value(re.compile(r"def common_substrings.*print\("))


@pytest.fixture
def course_site(tmp_path):
    site = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    Thread(target=site.serve_forever).start()
    yield f"http://127.0.0.1:{site.server_port}"
    site.shutdown()
    site.server_close()


def test_the_snippet_works_inside_a_course_page(lesson, page, course_site, tmp_path):
    lesson.open("/rotate/vector", step=1).follow("Share")
    snippet = lesson.field("For a course page").input_value()
    (tmp_path / "index.html").write_text(f'<link rel="icon" href="data:,">{snippet}')
    page.goto(course_site)
    embedded = Player(page.frame_locator("iframe"))
    embedded.press("Next")
    embedded.is_at(2)
    embedded.follow("Juggling")
    embedded.says("The slots form")
    expect(embedded.page.get_by_role("navigation", name="Exhibits")).to_have_count(0)


def test_the_worksheet_is_for_the_current_input(lesson, page):
    lesson.open("/lcs/substring", a="abc").field("B").fill("eab")
    lesson.follow("Share")
    lesson.follow("Worksheet")
    expect(page.get_by_role("heading", name="Answer key")).to_have_count(1)
    expect(page.get_by_role("main")).to_contain_text("Length 2: ab")


@pytest.mark.only_browser("chromium")
def test_in_print_the_key_has_its_own_page(page):
    page.goto("/lcs/substring/worksheet")
    page.emulate_media(media="print")
    expect(page.get_by_role("navigation")).to_have_count(0)
    expect(page.locator(".sheet").last).to_have_css("break-before", "page")


def test_predict_starts_at_this_step_and_share_leaves_out_the_score(lesson, page):
    lesson.open("/life/in-place", board="0000").press("Next")
    lesson.is_at(1)
    lesson.follow("Predict")
    lesson.follow("Every step")
    expect(page).to_have_url(re.compile("predict=1"))
    lesson.press("Dead")
    expect(page).to_have_url(re.compile("right=2&seen=2&step=2"))
    lesson.follow("Share")
    expect(lesson.field("Link")).to_have_value(re.compile("predict=1&step=2$"))


@pytest.mark.only_browser("chromium")  # Firefox's driver sends two single clicks
def test_a_double_click_answers_one_question(lesson, page):
    lesson.open("/life/in-place", board="0000", predict=1).button("Dead").dblclick(delay=100)
    lesson.press("Last step")
    expect_story(page, "You got 1 of 4 right, and skipped 3")
