import re

import pytest
from playwright.sync_api import expect

from tests.e2e.access import PHONE, assert_axe_finds_nothing, keys, replace_text, scrolls_sideways
from tests.e2e.lessons.driver import Player

RIGHT = "def rotate(items, k):\n    for _ in range(k):\n        items.insert(0, items.pop())\n"


class Desk(Player):
    def __init__(self, page):
        super().__init__(page)
        self.editor = page.get_by_role("textbox", name="Your code").and_(page.locator("div"))
        self.verdict = page.get_by_role("region", name="Verdict")
        self.outcome = page.get_by_test_id("outcome")

    def holds(self, code):
        expect(self.editor.locator(".cm-line")).to_have_text(code.split("\n"))


@pytest.fixture
def desk(page):
    return Desk(page)


@pytest.mark.parametrize("screen", [{"width": 1366, "height": 768}, PHONE], ids=["desk", "phone"])
def test_from_the_starter_through_a_wrong_answer_to_a_right_one(page, desk, screen):
    page.set_viewport_size(screen)
    desk.open("/rotate/vector").follow("Write it")
    expect(desk.editor).to_contain_text("def rotate(items, k):")
    replace_text(desk.editor, "def rotate(items, k):\n    items = items[-k:] + items[:-k]\n")
    desk.press("Check")
    expect(desk.verdict).to_contain_text("Wrong answer")
    expect(desk.verdict).to_be_in_viewport()
    expect(desk.field("Items")).to_have_value("1,2")
    desk.says("Now items is [2, 1].")
    expect(desk.editor.locator(".running")).to_contain_text("items[-k:]")
    assert not scrolls_sideways(page)
    assert_axe_finds_nothing(page)

    replace_text(desk.editor, RIGHT)
    desk.press("Run")
    expect(desk.outcome).to_contain_text("right for this input")
    expect(desk.verdict).to_have_count(0)
    desk.press("Next", "Next", "Next")
    desk.says("It puts 2 into items at index 0.")
    for part in desk.figure, desk.narration, desk.button("Next"):
        expect(part).to_be_in_viewport()
    desk.press("Check")
    expect(desk.verdict).to_contain_text("✓ Right")
    page.go_back()
    desk.is_at(3)
    expect(desk.verdict).to_have_count(0)


def test_the_keyboard_indents_undoes_runs_and_leaves(page, desk):
    desk.open("/code", code="")
    desk.editor.click()
    page.keyboard.type("for i in 'ab':\nprint(i)\n")
    keys(page, "Shift+Tab", "ArrowLeft", "End")
    desk.holds("for i in 'ab':\n    print(i)\n")
    keys(page, "ArrowDown", "x", "ControlOrMeta+z", "ControlOrMeta+Enter")
    expect(page.get_by_test_id("output")).to_have_text("a b")
    expect(desk.editor).to_be_focused()
    keys(page, "ArrowRight", "End")
    desk.is_at(0)
    keys(page, "Escape", "Tab")
    expect(desk.button("Indent")).to_be_focused()


def test_a_draft_survives_a_reload_a_change_of_mode_and_a_dropped_connection(page, desk):
    desk.open("/rotate/vector", write=1)
    replace_text(desk.editor, RIGHT)
    page.reload()
    desk.holds(RIGHT)
    desk.follow("Watch")
    expect(desk.editor).to_have_count(0)
    desk.follow("Write it")
    desk.holds(RIGHT)

    page.context.set_offline(True)
    desk.press("Run")
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    replace_text(desk.editor, RIGHT + "# typed meanwhile")
    page.context.set_offline(False)
    expect(page.get_by_role("link", name="Start again")).to_be_visible()
    desk.holds(RIGHT + "# typed meanwhile")
    page.reload()
    desk.holds(RIGHT + "# typed meanwhile")

    # Somebody else's link shows their code, and editing that does not lose the draft.
    desk.open("/rotate/vector", write=1, code="pass")
    desk.holds("pass")
    replace_text(desk.editor, "pass # mine")
    desk.press("Restore your draft")
    desk.holds(RIGHT + "# typed meanwhile")


def test_an_example_becomes_a_lesson(page, desk):
    desk.open("/")
    desk.follow("Your code")
    replace_text(desk.editor, "half typed")
    desk.follow("Selection sort")
    expect(desk.editor).to_contain_text("least = start")
    desk.field("Input").fill("2 1 4 3 5")
    expect(page.get_by_test_id("output")).to_have_text("[1, 2, 3, 4, 5]")
    desk.follow("Predict")
    desk.follow("Every step")
    expect(page).to_have_url(re.compile("predict=1"))
    desk.press("Next")
    for name in "Index 0: 2", "Index 1: 1":
        page.get_by_role("checkbox", name=name).check()
    desk.press("Check")
    expect(page.get_by_text("✓ Right.", exact=True)).to_be_visible()


def test_twenty_kilobytes_of_code_fit_in_a_link(page, desk):
    code = "a = [1]\na[0] = 2\n" + ("#" + "%" * 99 + "\n") * 202
    desk.open("/code")
    replace_text(desk.editor, code)
    desk.press("Run")
    expect(desk.figure).to_contain_text("a, still to be made")
    desk.press("Next", "Next")
    desk.is_at(2)
    desk.press("Back", "Next")
    page.get_by_role("link", name="Share").click()
    link = desk.field("Link").input_value()
    assert len(link) > 60_000
    page.goto(link)
    desk.says("It writes 2 to a[0].")


def test_it_works_without_scripts(browser, server):
    with browser.new_context(java_script_enabled=False, base_url=server.url) as context:
        desk = Desk(context.new_page()).open("/rotate/vector", write=1)
        desk.field("Your code").fill(RIGHT)
        desk.press("Run", "Next", "Next", "Next")
        desk.says("It puts 5 into items at index 0.")
        desk.press("Check")
        expect(desk.verdict).to_contain_text("✓ Right")
