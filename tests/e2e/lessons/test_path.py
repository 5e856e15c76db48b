"""A learner alone: the home page, why it works, a short round, and a sheet to practise on."""

import pytest
from playwright.sync_api import expect


def test_progress_is_shown_kept_and_cleared(lesson, page):
    lesson.open("/").follow("Rotating a vector in place")
    lesson.press("Last step")
    lesson.is_at(5)
    lesson.follow("Predict")
    for number in range(1, 6):
        expect(page.locator("#question")).to_contain_text(f"{number} of 5.")
        if page.get_by_role("checkbox").count():
            for slot in "Slot 0", "Slot 1":
                page.get_by_role("checkbox", name=slot).check()
        elif (slot := page.get_by_role("radio", name="Slot 0")).count():
            slot.check()
        elif lesson.field("Your answer").count():
            lesson.field("Your answer").fill("4")
        page.locator("#quiz").get_by_role("button").first.click()
    expect(page.locator("#story")).to_contain_text("of 5 right.")
    lesson.follow("Algoboard")
    ticks = page.get_by_role("listitem").get_by_text("✓").filter(visible=True)
    expect(ticks).to_have_text(["✓ watched", "✓ predicted"])
    lesson.press("Clear progress")
    expect(ticks).to_have_count(0)
    lesson.press("Undo clearing")
    page.reload()
    expect(ticks).to_have_count(2)


def test_progress_stored_by_version_one_opens_and_a_later_one_is_left_alone(lesson, page):
    store = "text => localStorage.setItem('algoboard-progress', text)"
    lesson.open("/")
    page.evaluate(store, '{"format": 1, "lessons": {"/rotate/matrix": ["broke", "wrote"]}}')
    page.reload()
    expect(page.get_by_text("✓").filter(visible=True)).to_have_text(["✓ broke", "✓ wrote"])
    page.evaluate(store, '{"format": 2}')
    lesson.open("/rotate/vector").press("Last step")
    lesson.is_at(5)
    assert page.evaluate("localStorage.getItem('algoboard-progress')") == '{"format": 2}'


@pytest.mark.only_browser("chromium")  # Firefox's driver cannot reduce motion
def test_the_pictures_move_unless_motion_is_reduced(lesson, page):
    running = "document.getAnimations().some(each => each.playState == 'running')"
    page.emulate_media(reduced_motion="no-preference")
    lesson.open("/")
    assert page.evaluate(running)
    page.get_by_role("checkbox", name="Pause the pictures").check()
    assert not page.evaluate(running)
    page.emulate_media(reduced_motion="reduce")
    page.get_by_role("link", name="Algoboard").click()
    assert not page.evaluate("document.getAnimations().length")


def test_a_phrase_lights_its_block_by_pointer_and_keyboard(lesson, page):
    lesson.open("/rotate/vector", items="1 2 3 4 5", k=2, method="reversal")
    page.get_by_role("radio", name="Why it works").check()
    lit = lesson.figure.locator(".tile.lit > text")
    page.get_by_text("● the front").hover()
    expect(lit).to_have_text(["1", "2", "3"])
    page.keyboard.press("Shift")
    page.get_by_text("● the front").focus()
    page.keyboard.press("Tab")
    expect(lit).to_have_text(["4", "5"])
    page.keyboard.press("ArrowRight")
    lesson.is_at(1)
    expect(lit).to_have_text(["4", "5"])


@pytest.mark.only_browser("chromium")
@pytest.mark.browser_context_args(has_touch=True, viewport={"width": 360, "height": 740})
def test_a_tapped_phrase_brings_its_lit_figure_into_view(lesson, page):
    lesson.open("/rotate/vector", items="1 2 3 4 5 6", k=2, method="juggling")
    page.get_by_role("radio", name="Why it works").tap()
    page.get_by_text("1 → 5 → 3").tap()
    lit = lesson.figure.locator(".tile.lit > text")
    expect(lit).to_have_text(["2", "4", "6"])
    expect(lit.first).to_be_in_viewport()


def test_the_keyboard_goes_from_an_answer_to_the_next_question(lesson, page):
    lesson.open("/life/infinite", board="00000/01110/00000", predict="round").press("One cell")
    expect(page.locator("#story")).to_contain_text("Right.")
    page.locator("#quiz").get_by_role("button").first.click()
    expect(lesson.button("Next question")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#question")).to_contain_text("3 of 7.")
    expect(page.locator("#stage [name=answer]").first).to_be_focused()


def test_a_worksheet_of_three_problems_without_its_key(lesson, page):
    lesson.open("/rotate/vector/worksheet")
    page.get_by_role("combobox", name="Problems").select_option("3")
    expect(page.get_by_role("heading", name="Problem 3")).to_have_count(2)
    lesson.follow("Leave out the key")
    expect(page.get_by_role("heading", name="Problem 3")).to_have_count(1)
    expect(page.get_by_role("heading", name="Answer key")).to_have_count(0)
