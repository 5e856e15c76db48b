"""A teacher and several phones, through each kind of question."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.e2e.access import PHONE, assert_axe_finds_nothing, keys, replace_text, scrolls_sideways

NUMBER = "/lcs/substring?a=ab&b=ab&step=3"
SWAP = "/rotate/vector?items=1,2,3,4,5&k=2&method=reversal"
RIGHT = "def rotate(items, k):\n    k %= len(items)\n    items[:] = items[-k:] + items[:-k]\n"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def ask(teacher, address=None):
    if address:
        teacher.goto(address)
    teacher.get_by_role("link", name="Share", exact=True).click()
    button(teacher, "Ask the room").click()
    expect(button(teacher, "Reveal")).to_be_visible()


def send(phone, receipt):
    button(phone, "Send").click()
    expect(phone.get_by_role("status").filter(has_text=receipt)).to_be_visible()


@pytest.fixture
def join(browser, page):
    """Each phone is a browser of its own, which types the code on the teacher's page."""
    errors = []
    with ExitStack() as stack:

        def phone():
            context = stack.enter_context(browser.new_context(viewport=PHONE))
            phone = context.new_page()
            phone.on("pageerror", lambda error: errors.append(str(error)))
            phone.goto(page.url.partition("/teacher")[0])
            phone.get_by_label("Room code").fill(page.get_by_test_id("room-code").inner_text())
            button(phone, "Join").click()
            expect(button(phone, "Send")).to_be_visible()
            return phone

        yield lambda count: [phone() for _ in range(count)]
    assert errors == []


@pytest.mark.only_browser("chromium")  # Firefox's driver sends two single clicks
def test_a_clicker_runs_two_votes_on_the_figure_in_present(page, join):
    page.goto(SWAP)
    button(page, "Present").click()
    page.evaluate("window.isSameLoad = true")
    ask(page)
    phones = join(3)
    for phone, other in zip(phones, ["4: 5", "4: 5", "1: 2"], strict=True):
        phone.get_by_role("checkbox", name="Slot 0: 1").check()
        send(phone, "Pick exactly 2.")
        phone.get_by_role("checkbox", name=f"Slot {other}").check()
        send(phone, "Sent")
    expect(page.get_by_test_id("answered")).to_have_text("3")
    expect(page.get_by_test_id("tally")).to_have_count(0)
    assert not scrolls_sideways(phones[0])
    assert_axe_finds_nothing(phones[0])

    keys(page, "PageDown")
    expect(page.get_by_test_id("figure").locator(".votes")).to_have_text(["3", "1", "2"])
    keys(page, "PageUp")
    for phone in phones:
        expect(phone.get_by_text("Second vote")).to_be_visible()
        for slot in "0: 1", "4: 5":
            phone.get_by_role("checkbox", name=f"Slot {slot}").check()
        send(phone, "Sent")
    button(page, "Reveal").dblclick(delay=150)
    expect(page.get_by_test_id("tally").get_by_role("cell")).to_have_text(["2", "3", "1", "0"])
    assert_axe_finds_nothing(page)
    expect(page.get_by_test_id("narration")).to_have_count(0)
    keys(page, "PageDown")
    expect(page.get_by_test_id("narration")).to_contain_text("The answer is Slot 0: 1 + Slot 4: 5")
    expect(phones[2].get_by_text("✓ Right.")).to_be_visible()
    keys(page, "PageDown")
    expect(page.get_by_test_id("step")).to_have_text("0")
    keys(page, "PageDown")
    expect(page.get_by_test_id("step")).to_have_text("1")
    assert page.evaluate("window.isSameLoad && document.documentElement.matches('.presenting')")


def test_a_kill_in_mid_vote_loses_nothing(page, join, own_server):
    ask(page, own_server.url + NUMBER)
    early, late = join(2)
    early.get_by_label("Your answer").fill("2")
    send(early, "Sent")
    late.get_by_label("Your answer").fill("1")
    own_server.stop()
    button(late, "Send").click()
    expect(late.get_by_role("alert")).to_contain_text("not answering")
    own_server.start()
    expect(page.get_by_test_id("answered")).to_have_text("2")
    page.reload()
    button(page, "Reveal").click()
    expect(page.get_by_test_id("tally").get_by_role("cell")).to_have_text(["1", "1"])
    expect(early.get_by_text("You said 2.")).to_be_visible()


def test_a_bug_hunt_and_a_phone_that_slept_until_it(page, join):
    ask(page, NUMBER)
    awake, asleep = join(2)
    hung = []
    asleep.route("**/poll?*", lambda route: hung.append(route), times=1)
    with asleep.expect_request("**/poll?*"):
        ask(page, "/rotate/vector?bug=1")
    expect(awake.get_by_role("heading", name="This code has a bug")).to_be_visible()
    asleep.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    # Sooner than the request that hung would time out.
    expect(asleep.get_by_role("heading", name="This code has a bug")).to_be_visible(timeout=3000)

    send(awake, "This code agrees")
    for phone, items in (awake, "a b c d e f"), (asleep, "w x y z"):
        phone.get_by_label("Items").fill(items)
        send(phone, "This code differs")
    button(page, "Reveal").click()
    expect(page.get_by_test_id("tally").get_by_role("listitem").first).to_contain_text("Size 4")
    expect(page.get_by_text("w x y z")).to_have_count(0)
    keys(page, "PageDown")
    expect(page.get_by_text("w x y z")).to_be_visible()
    keys(page, "PageDown")
    expect(page.get_by_test_id("narration")).to_contain_text("It follows only one cycle")


def test_write_it_keeps_what_a_student_is_typing(page, join):
    ask(page, "/rotate/vector?write=1")
    right, wrong, slow = join(3)
    codes = RIGHT, RIGHT.replace("-k", "k"), "def rotate(half_done"
    for phone, code in zip((right, wrong, slow), codes, strict=True):
        expect(button(phone, "Indent")).to_be_visible()  # the editor has taken the field's place
        replace_text(phone.get_by_role("textbox", name="Your answer"), code)
    send(right, "It passes")
    send(wrong, "Not yet")
    with slow.expect_response("**/poll?*"):
        expect(page.get_by_test_id("answered")).to_have_text("2")
    expect(slow.get_by_role("textbox", name="Your answer")).to_be_focused()
    button(page, "Reveal").click()
    expect(page.get_by_test_id("tally")).to_contain_text("1 of 2 pass")
    expect(page.get_by_test_id("tally")).to_contain_text("failed on items = 1,2,3, k = 1")
    slow.get_by_text("What you had not sent").click()
    expect(slow.get_by_label("What you had not sent")).to_have_value(codes[2])
    expect(right.get_by_text("The vote has closed")).to_be_visible()
    expect(right.get_by_text("What you had not sent")).to_be_hidden()


def test_a_gallery_from_drawing_to_deleting_the_room(page, join):
    ask(page, "/life")
    drawer, paster = join(2)
    for column in 4, 5, 6:
        drawer.get_by_role("checkbox", name=f"Row 2, column {column}").check()
    send(drawer, "3 live cells")
    paster.get_by_label("Your answer").fill("bo$2bo$3o!")
    send(paster, "5 live cells")
    drawer.get_by_role("checkbox", name="Row 1, column 2", exact=True).check()
    button(page, "Reveal").click()
    drawer.get_by_text("What you had not sent").click()
    unsent = drawer.get_by_label("What you had not sent").input_value()
    assert unsent.split()[:3] == [".O..........", "...OOO......", "............"]
    expect(paster.get_by_text("The vote has closed")).to_be_visible()
    expect(paster.get_by_text("What you had not sent")).to_be_hidden()
    board = page.frame_locator("iframe")
    for play, population in (button(page, "Play").first, "3"), (button(page, "Next answer"), "5"):
        play.click()
        expect(board.get_by_test_id("population")).to_have_text(population)
        expect(board.get_by_test_id("generation")).not_to_have_text("0")

    page.get_by_text("Manage").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the tallies").click()
    assert "rle=3o%21" in download.value.path().read_text("utf-8-sig")
    page.once("dialog", lambda question: question.accept())
    button(page, "Delete the room").click()
    expect(page.get_by_role("heading", name="This browser has no room")).to_be_visible()
    expect(drawer.get_by_role("heading", name="This room has closed")).to_be_visible()


def test_a_plans_slide_asks_and_is_returned_to(page):
    ask(page, "/plan?text=%23+One%0A%5Bfigure%5D(/lcs/substring%3Fa%3Dab%26b%3Dab)&slide=1")
    page.get_by_role("link", name="Back to").click()
    expect(page.get_by_test_id("slide")).to_have_text("1")


def test_a_frame_offers_no_way_to_run_the_room(page):
    ask(page, NUMBER)
    frames = "".join(
        f'<iframe src="{path}" width="1200" height="340"></iframe>' for path in (SWAP, page.url)
    )
    course = page.context.new_page()  # its console reports the frame that is refused
    course.route("**/course", lambda route: route.fulfill(content_type="text/html", body=frames))
    course.goto("/course")
    lesson, room = (course.locator("iframe").nth(n).content_frame for n in range(2))
    lesson.get_by_role("link", name="Share", exact=True).click()
    expect(button(lesson, "Copy link")).to_be_visible()
    expect(button(lesson, "Ask the room")).to_have_count(0)
    expect(button(room, "Reveal")).to_have_count(0)
