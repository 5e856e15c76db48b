"""Late replies, proxies' pages, and what older browsers lack."""

import re

import pytest
from playwright.sync_api import expect

TABLE = "/lcs/substring"
# While `isHeld`, a reply waits for release().
HELD_REPLIES = """
const send = fetch;
const waiting = [];
window.isHeld = false;
window.release = () => { isHeld = false; waiting.splice(0).forEach((resolve) => resolve()); };
window.heldCount = () => waiting.length;
window.fetch = async (...request) => {
  const reply = await send(...request);
  if (isHeld) await new Promise((resolve) => waiting.push(resolve));
  return reply;
};
"""


@pytest.fixture
def held(lesson, page):
    """A lesson of 30 steps, with every reply from now on held back."""
    page.add_init_script(HELD_REPLIES)
    lesson.open(TABLE, a="planet", b="lands", step=0)
    lesson.press("Next", "Back")
    lesson.is_at(0)
    page.evaluate("isHeld = true")
    return lesson


def stall(lesson, page):
    """Play the frames that were fetched ahead, and give the last of them."""
    lesson.set_speed(16)
    lesson.press("Play")
    page.wait_for_function("() => scrubber.value > +step.textContent")
    return int(page.get_by_test_id("step").inner_text())


def at_step(step):
    return re.compile(f"step={step}$")


def test_pause_and_play_while_stalled_skip_no_step(held, page):
    step = stall(held, page)
    held.press("Pause", "Play")
    held.record_frames()
    page.evaluate("release()")
    expect(held.result).to_be_visible()
    assert held.seen()[0][0] == step + 1


def test_back_while_stalled_goes_back_from_the_step_on_the_page(held, page):
    step = stall(held, page)
    held.press("Back")
    page.evaluate("release()")
    held.is_at(step - 1)
    expect(page).to_have_url(at_step(step - 1))


def test_last_and_then_first_leaves_the_address_at_the_start(held, page):
    held.press("Last step", "First step")
    page.evaluate("release()")
    held.follow("Share")
    expect(held.field("Link")).to_have_value(at_step(0))
    held.is_at(0)


def test_last_and_then_play_plays(held):
    held.press("Last step", "Play")
    held.is_at(1)


def test_a_late_reply_does_not_undo_newer_typing(held, page):
    before = page.evaluate("heldCount()")
    held.field("A").fill("old")
    page.wait_for_function(f"() => heldCount() > {before}")
    held.field("A").fill("land")
    page.evaluate("release()")
    held.press("Last step")
    expect(held.result).to_have_text("Length 4: land")


@pytest.mark.parametrize("status", [200, 403, 429, 503])
def test_a_proxys_page_is_never_shown(lesson, page, status):
    lesson.open(TABLE, a="planet", b="lands")
    page.route("**/lcs/**", lambda route: route.fulfill(status=status, body="<h1>Blocked</h1>"))
    lesson.field("B").fill("plane")
    lesson.press("Last step")
    expect(page.get_by_role("alert")).to_contain_text(f"({status})")
    expect(page.get_by_text("Blocked")).to_have_count(0)
    page.unroute("**/lcs/**")
    expect(lesson.result).to_have_text("Length 5: plane")
    expect(page.locator("#notice")).to_be_empty()


def test_a_step_that_our_server_fails_says_so_and_can_be_retried(lesson, page):
    lesson.open(TABLE, a="planet", b="lands")
    ours = {"X-Algoboard": "1"}
    page.route("**/lcs/**", lambda route: route.fulfill(status=503, headers=ours, body="Busy"))
    lesson.set_speed(16)
    lesson.press("Play")
    expect(page.get_by_role("alert")).to_contain_text("could not draw that step")
    expect(lesson.button("Play")).to_be_visible()
    page.unroute("**/lcs/**")
    lesson.press("Last step")
    expect(lesson.result).to_have_text("Length 3: lan")
    expect(page.locator("#notice")).to_be_empty()


def test_input_too_large_for_a_proxy_is_named_and_kept(lesson, page):
    lesson.open(TABLE)
    page.route("**/*a=long*", lambda route: route.fulfill(status=414, body="Too long"))
    lesson.field("A").fill("long")
    expect(page.get_by_role("alert")).to_contain_text("Shorten it")
    expect(lesson.field("A")).to_have_value("long")
    lesson.follow("A tie")
    expect(lesson.field("A")).to_have_value("teacup")


@pytest.mark.only_browser("chromium")
def test_a_scripts_own_error_is_not_blamed_on_the_network(lesson, page):
    lesson.open(TABLE)
    error = page.evaluate(
        """async () => {
          const { request } = await import(document.querySelector("[href$='/network.js']").href);
          return request("/", { body: "a GET has none" }).catch((error) => error.name);
        }"""
    )
    assert error == "TypeError"
    expect(page.locator("#notice")).to_be_empty()


OLD_SAFARI = """
delete AbortSignal.any;
window.writes = 0;
window.isRationed = false;
const replace = history.replaceState.bind(history);
history.replaceState = (...entry) => {
  if (isRationed) throw new DOMException("Too many", "SecurityError");
  writes++;
  replace(...entry);
};
"""


def test_play_writes_the_address_sparingly(lesson, page):
    page.add_init_script(OLD_SAFARI)
    lesson.open(TABLE, a="a" * 30, b="b" * 30)
    started = page.evaluate("performance.now()")
    for step in range(1, 41):
        page.keyboard.press("ArrowRight")
        lesson.is_at(step)
    seconds = (page.evaluate("performance.now()") - started) / 1000
    assert page.evaluate("writes") <= 10 + 2 * seconds  # so 70 in 30 s
    expect(page).to_have_url(at_step(40))


def test_play_carries_on_when_the_address_cannot_be_written(lesson, page):
    page.add_init_script(OLD_SAFARI)
    lesson.open(TABLE, a="abc", b="eab").set_speed(16)
    page.evaluate("isRationed = true")
    lesson.press("Play")
    expect(lesson.result).to_be_visible()
    page.evaluate("isRationed = false")
    expect(page).to_have_url(at_step(10))


def test_a_long_address_is_not_sent_again_as_a_header(lesson, page):
    lesson.open(TABLE)
    with page.expect_request("**/*a=teacup*") as sent:
        lesson.follow("A tie")
    assert "hx-request" in sent.value.headers
    assert "hx-current-url" not in sent.value.headers
