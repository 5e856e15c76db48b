"""Life's introduction, by touch on a slow network and by keyboard."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.access import PHONE, assert_axe_finds_nothing, keys, scrolls_sideways


def cell(card, row, col):
    return card.get_by_role("button", name=f"Row {row}, column {col}")


@pytest.mark.only_browser("chromium")  # Firefox's driver has no touch
@pytest.mark.browser_context_args(viewport=PHONE, has_touch=True)
def test_quick_taps_are_kept_while_the_network_is_slow(page):
    page.goto("/life/start")
    held = []
    page.route("**/life/start/*", lambda route: held.append(route))
    rule = page.get_by_role("region", name="Too lonely")
    for col in 1, 2:
        with page.expect_request("**/life/start/*"):
            cell(rule, 0, col).tap()
        expect(cell(rule, 0, col)).to_have_attribute("aria-pressed", "true")

    # A verdict that arrives after another tap is about cells that are gone.
    blink = page.get_by_role("region", name="2. Blink")
    cell(blink, 3, 2).tap()
    cell(blink, 3, 3).tap()
    with page.expect_request("**/life/start/blink*"):
        blink.get_by_role("button", name="Check").tap()
    cell(blink, 3, 4).tap()
    with page.expect_request_finished(lambda request: "/blink" in request.url):
        page.unroute_all()
    expect(rule).to_contain_text("3 live neighbours lives on")
    expect(blink.get_by_test_id("result")).to_have_count(0)

    blink.get_by_role("button", name="Check").tap()
    expect(blink.get_by_test_id("result")).to_contain_text("You did it!")
    expect(blink.get_by_test_id("generation")).not_to_have_text("0")
    page.reload()
    expect(blink.get_by_role("button", pressed=True)).to_have_count(3)
    expect(blink.get_by_test_id("result")).to_contain_text("You did it!")
    expect(rule).to_contain_text("3 live neighbours lives on")
    assert not scrolls_sideways(page)
    # The whole of a cell takes a tap, right into its corner.
    crash = page.get_by_role("region", name="5. Crash")
    cell(crash, 8, 8).scroll_into_view_if_needed()
    box = cell(crash, 8, 8).bounding_box()
    assert box["width"] >= 28
    page.touchscreen.tap(box["x"] + 2, box["y"] + 2)
    expect(cell(crash, 8, 8)).to_have_attribute("aria-pressed", "true")


@pytest.mark.only_browser("chromium")  # Firefox's driver cannot reduce motion
@pytest.mark.browser_context_args(reduced_motion="reduce")
def test_a_miss_is_watched_and_mended_by_keyboard(page):
    page.goto("/life/start?embed=1#challenges")
    still = page.get_by_role("region", name="1. Keep still")
    cell(still, 0, 0).focus()
    keys(page, "Space", "ArrowRight", "Space", "ArrowDown", "Enter", "Tab", "Enter")
    expect(still.get_by_test_id("result")).to_contain_text("keeps still from generation 1")
    keys(page, "Tab", "Tab", "ArrowRight")
    expect(still.get_by_test_id("generation")).to_have_text("1")
    expect(still.locator(".played")).to_have_attribute("d", re.compile(r"^(m[-\d ]+h0){4}$"))
    assert_axe_finds_nothing(page)

    keys(page, "Shift+Tab", "Shift+Tab", "Enter", "ArrowLeft", "Space", "Tab", "Enter")
    expect(still.get_by_test_id("result")).to_contain_text("You did it!")
    still.get_by_role("link", name="Open in the sandbox").click()
    expect(page.get_by_test_id("population")).to_have_text("4")
    page.go_back()
    expect(still.get_by_test_id("result")).to_contain_text("You did it!")
