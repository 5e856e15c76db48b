"""A projector-sized Chromium page, on loopback or behind poor wifi."""

from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.browsers import launch_options

POOR_WIFI = {
    "offline": False,
    "latency": 300,
    "downloadThroughput": 250e3,
    "uploadThroughput": 250e3,
}


@contextmanager
def chromium_page(server, poor_wifi=False):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        page = browser.new_page(base_url=server.url, viewport={"width": 1366, "height": 768})
        if poor_wifi:
            session = page.context.new_cdp_session(page)
            session.send("Network.enable")
            session.send("Network.emulateNetworkConditions", POOR_WIFI)
        yield page
        browser.close()


def play_soup(page, rle, rule, generations_a_second, generation=0):
    page.goto("/life?rle=")
    page.get_by_test_id("population").filter(has_text="0").wait_for()
    file = {
        "name": "soup.rle",
        "mimeType": "text/plain",
        "buffer": rle.replace("B3/S23", rule).encode(),
    }
    page.locator("input[type=file]").set_input_files(file)
    page.wait_for_function("() => document.getElementById('population').textContent > 0")
    page.get_by_text("Explore").click()
    page.get_by_label("Go to generation").fill(str(generation))
    page.get_by_role("button", name="Jump").click()
    page.wait_for_function(
        f"() => document.getElementById('generation').textContent == {generation}"
    )
    page.get_by_role("slider", name="Speed").fill(str(generations_a_second))
    page.get_by_role("button", name="Play").click()
