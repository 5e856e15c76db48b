"""The player, on a good network and on a bad one."""

import re

from playwright.sync_api import expect

from tests.e2e.access import keys

TABLE = "/lcs/substring"
SLOW_REPLIES = """
const realFetch = fetch;
let seed = 7;
window.fetch = async (...request) => {
  seed = (seed * 48271) % 2147483647;
  const delay = 50 + (seed % 1450);
  const reply = await realFetch(...request);
  await new Promise((resolve) => setTimeout(resolve, delay));
  return reply;
};
"""


def test_back_stops_at_the_start(lesson):
    lesson.open(TABLE).press(*["Next"] * 5, *["Back"] * 20, "Next")
    lesson.is_at(1)


def test_quick_clicks_all_count_however_late_the_replies(lesson, page):
    page.add_init_script(SLOW_REPLIES)
    lesson.open(TABLE).record_frames()
    lesson.button("Next").click(click_count=10)
    lesson.is_at(10)
    steps = [step for step, _ in lesson.seen()]
    assert steps == sorted(steps)


def test_new_input_during_play_starts_afresh(lesson, page):
    lesson.open(TABLE, a="x" * 20, b="y" * 20).set_speed(16)
    lesson.press("Play")
    lesson.says("x ≠ y")
    lesson.field("A").fill("zz")
    lesson.is_at(0)
    expect(lesson.button("Play")).to_be_visible()
    lesson.record_frames()
    lesson.press("Next")
    lesson.says("z ≠ y")
    assert not any("x ≠ y" in sentence for _, sentence in lesson.seen())


def test_play_shows_every_step_and_stops_at_the_end(lesson):
    lesson.open(TABLE, a="abc", b="eab").set_speed(16)
    lesson.record_frames()
    lesson.press("Play")
    expect(lesson.result).to_be_visible()
    expect(lesson.button("Play")).to_be_visible()
    assert {step for step, _ in lesson.seen()} >= set(range(1, 11))


def test_play_outlasts_a_restart_and_loses_no_step(lesson, page, own_server):
    lesson.open(own_server.url + TABLE, a="abcdefghi", b="defghijkl").set_speed(16)
    lesson.record_frames()
    lesson.press("Play")
    own_server.stop()
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    own_server.start()
    expect(lesson.result).to_have_text("Length 6: defghi")
    expect(page.locator("#notice")).to_be_empty()
    assert {step for step, _ in lesson.seen()} >= set(range(1, 83))


def test_input_typed_while_offline_arrives_later(lesson, page):
    lesson.open(TABLE, a="abc", b="eab")
    page.context.set_offline(True)
    lesson.field("B").fill("abc")
    lesson.press("Last step")
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    page.context.set_offline(False)
    expect(lesson.result).to_have_text("Length 3: abc")


def test_a_step_is_announced_and_focus_stays_put(lesson, page):
    lesson.open(TABLE, a="abc", b="eab").button("Next").press("Enter")
    expect(page.get_by_role("status")).to_contain_text("a ≠ e")
    expect(lesson.button("Next")).to_be_focused()


def test_play_announces_only_where_it_stops(lesson, page):
    lesson.open(TABLE, a="abc", b="eab").set_speed(16)
    status = page.get_by_role("status")
    status.evaluate(
        """status => {
          window.announcements = 0;
          new MutationObserver(() => announcements++).observe(status, { childList: true });
        }"""
    )
    lesson.press("Play")
    expect(status).to_contain_text("Length 2")
    assert page.evaluate("announcements") == 1


def test_keys_and_the_scrubber(lesson, page):
    lesson.open(TABLE, a="abc", b="eab")
    for key, step in ("End", 10), ("ArrowLeft", 9), ("Home", 0), ("ArrowRight", 1):
        keys(page, key)
        lesson.is_at(step)
    keys(page, "Space")
    expect(lesson.button("Pause")).to_be_visible()
    page.get_by_role("slider", name="Step").fill("7")
    lesson.is_at(7)
    expect(lesson.button("Play")).to_be_visible()


def test_keys_in_a_field_or_an_ime_never_step(lesson, page):
    lesson.open(TABLE, a="東京都", b="京都府", step=4).field("A").focus()
    keys(page, "End", "ArrowLeft", "ArrowLeft", "Home")
    page.dispatch_event("body", "keydown", {"key": "ArrowLeft", "isComposing": True})
    lesson.press("Next")
    lesson.is_at(5)


def test_reload_and_the_browsers_back_and_forward(lesson, page):
    lesson.open(TABLE, a="abc", b="eab").press("Next", "Next")
    expect(page).to_have_url(re.compile("step=2"))
    page.reload()
    lesson.is_at(2)
    lesson.follow("A tie")
    expect(lesson.field("A")).to_have_value("teacup")
    page.go_back()
    expect(lesson.field("A")).to_have_value("abc")
    lesson.is_at(2)
    page.go_forward()
    expect(lesson.field("A")).to_have_value("teacup")


def test_two_tabs_keep_their_own_places(lesson, page):
    lesson.open(TABLE).press("Next")
    other = page.context.new_page()
    other.goto(f"{TABLE}?a=x&b=x&step=end")
    page.bring_to_front()
    lesson.press("Next")
    lesson.is_at(2)
    expect(other.get_by_test_id("result")).to_have_text("Length 1: x")


def test_back_undoes_the_first_typing_on_a_bare_address(lesson, page):
    page.goto(TABLE)
    lesson.field("A").fill("mine")
    expect(page).to_have_url(re.compile("a=mine"))
    page.go_back()
    expect(lesson.field("A")).to_have_value("planet")


def test_a_vast_paste_gets_a_message_and_can_be_mended(lesson, page):
    lesson.open(TABLE).field("A").fill("я" * 54_000)
    expect(page.get_by_role("alert")).to_contain_text("Shorten it")
    lesson.field("A").fill("land")
    lesson.press("Last step")
    expect(lesson.result).to_have_text("Length 4: land")
