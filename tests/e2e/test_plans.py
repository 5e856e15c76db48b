"""A plan, from collecting its figures to presenting and printing it."""

import pytest
from playwright.sync_api import expect

from tests.e2e.access import assert_axe_finds_nothing, keys
from tests.e2e.lessons.driver import Player


def add_to_plan(lesson, caption):
    lesson.follow("Share")
    lesson.field("For a plan").fill(caption)
    lesson.press("Add to plan")


def is_on_slide(page, title):
    expect(page.get_by_role("heading", level=1)).to_have_text(title)
    if page.get_by_title("The figure for this slide").count():
        expect(page.frame_locator("iframe").locator(".on-slide")).to_be_attached()


def test_a_plan_is_collected_reordered_and_walked_by_a_clicker(page):
    lesson = Player(page)
    add_to_plan(lesson.open("/life", rle="3o!"), "A *blinker*")
    lesson.open("/rotate/vector", items="1 2 3", k=1).press("Next")
    lesson.is_at(1)
    add_to_plan(lesson, "Swaps")
    lesson.follow("Edit your plan")
    lesson.press("Move up: Swaps")
    expect(page.get_by_role("listitem").first).to_contain_text("Swaps")
    lesson.field("Your plan").press("ControlOrMeta+End")
    page.keyboard.type("\n# The end")
    page.reload()
    expect(page.get_by_role("listitem")).to_have_count(3)

    lesson.press("Open the plan")
    lesson.follow("Start the slides")
    is_on_slide(page, "Swaps")
    lesson.press("Present")
    figure = Player(page.frame_locator("iframe"))
    keys(page, "PageDown", "PageDown", "PageUp", "PageDown")
    figure.is_at(3)
    keys(page, "PageDown")
    is_on_slide(page, "A *blinker*")
    for generation in "1234":
        keys(page, "PageDown")
        expect(figure.page.get_by_test_id("generation")).to_have_text(generation)
    keys(page, "PageDown")
    is_on_slide(page, "The end")
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_copying_a_plan_or_opening_a_file_loses_no_draft(page):
    lesson = Player(page).open("/plan/edit")
    lesson.field("Your plan").fill("# Mine")
    lesson.open("/plans").follow("LCS in ten minutes")
    lesson.follow("Copy and change")
    with page.expect_download() as saved:
        lesson.press("Save as .md")
    page.get_by_role("combobox", name="Earlier drafts").select_option(label="Mine")
    expect(lesson.field("Your plan")).to_have_value("# Mine")
    page.get_by_label("Open a .md file").set_input_files(saved.value.path())
    expect(page.get_by_role("listitem").first).to_contain_text("LCS in ten minutes")
    lesson.follow("Share")
    page.goto(lesson.field("Link").input_value())
    expect(page.get_by_text("What goes in the marked cell, where a meets e?")).to_be_visible()
    expect(page.get_by_text("best = table[-1][-1]")).to_be_visible()


def test_a_stored_draft_of_format_1_opens(page):
    draft = '{"format": 1, "text": "# Kept\\n/life?rle=nonsense", "earlier": []}'
    page.goto("/plans")
    page.evaluate("draft => localStorage.setItem('algoboard-plan', draft)", draft)
    page.goto("/plan/edit")
    expect(page.get_by_role("listitem")).to_contain_text("Kept")
    expect(page.get_by_text("could not be drawn: /life?rle=nonsense")).to_be_visible()


@pytest.mark.only_browser("chromium")
def test_the_handout_prints_its_pictures_and_room_to_answer(page):
    for path in "/plans", "/plan/edit", "/plans/rotation?slide=1", "/plans/rotation":
        page.goto(path)
        assert_axe_finds_nothing(page)
    page.emulate_media(media="print")
    expect(page.get_by_role("button")).to_have_count(0)
    pictures = page.get_by_role("img", name="The figure for this slide")
    assert pictures.evaluate_all("all => all.map((each) => each.naturalWidth > 0)") == [True] * 4
    room = "box => parseFloat(getComputedStyle(box, '::after').height)"
    assert page.locator(".answerable").first.evaluate(room) > 90
