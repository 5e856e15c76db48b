"""`xvfb-run -a python -m tests.check_webkit`: a short tour in Safari's engine.

Playwright cannot drive a stock WebKit, so this uses Debian's webkit2gtk-driver.
"""

from pathlib import Path
from shutil import which

from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.server import Server
from webapp.lessons.registry import LESSONS

PATIENCE = 60
# This driver cannot compute an accessible name.
FIND_CONTROL = """
return [...document.querySelectorAll("a[href], button:enabled, summary")].find((control) =>
  control.getClientRects().length &&
  [control.getAttribute("aria-label"), control.innerText.trim()].includes(arguments[0]));
"""
RECORD_ERRORS = """
window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
"""


class Tour:
    def __init__(self, browser, url):
        self.browser, self.url = browser, url
        self.wait = WebDriverWait(browser, PATIENCE, 0.05, [StaleElementReferenceException])

    def open(self, path):
        self.assert_no_faults()
        self.browser.get(self.url + path)
        self.browser.execute_script(RECORD_ERRORS)

    def assert_no_faults(self):
        assert not (faults := self.browser.execute_script("return window.faults")), faults

    def press(self, name):
        def click(browser):
            if control := browser.execute_script(FIND_CONTROL, name):
                control.click()
            return control

        self.wait.until(click, f"Nothing is called {name} on {self.browser.current_url}")

    def expect(self, test_id, is_right):
        def holds(browser):
            marked = browser.find_element(By.CSS_SELECTOR, f"[data-testid={test_id}]")
            return is_right(marked.get_attribute("textContent").strip())

        self.wait.until(holds, f"The {test_id} is wrong on {self.browser.current_url}")


def step_each_lesson(tour):
    for lesson in LESSONS:
        tour.open(f"{lesson.path}?step=0" + "&moves=4,0" * (lesson.path == "/tictactoe"))
        tour.press("Next")
        tour.expect("step", "1".__eq__)
        tour.press("Back")
        tour.expect("step", "0".__eq__)
        # Without the scripts these would be links to new pages, which have no such list.
        assert tour.browser.execute_script("return window.faults") is not None, lesson.path


def play_and_share_a_lesson(tour):
    tour.open("/lcs/subsequence?a=stone&b=longest")
    tour.press("Play")
    tour.expect("step", lambda step: int(step) >= 3)
    tour.press("Pause")
    tour.press("Share")
    tour.wait.until(lambda browser: browser.find_element(By.TAG_NAME, "dialog").is_displayed())


def type_and_run_code(tour):
    tour.open("/code?code=")
    find = "return document.querySelector('code-editor').shadowRoot?.querySelector('.cm-content')"
    tour.wait.until(lambda browser: browser.execute_script(find)).click()
    ActionChains(tour.browser).send_keys(
        "if 1:", Keys.ENTER, "x = 42", Keys.ENTER, "print x"
    ).perform()
    ActionChains(tour.browser).send_keys(Keys.BACKSPACE * 2, "(x)").perform()
    tour.press("Run")
    tour.expect("output", "42".__eq__)


def run_a_glider(tour):
    tour.open("/life?rle=bo$2bo$3o!")
    tour.expect("population", "5".__eq__)
    tour.press("Step")
    tour.expect("generation", "1".__eq__)
    tour.press("Play")
    tour.expect("generation", lambda generation: int(generation) >= 8)
    tour.press("Pause")
    tour.press("Clear")
    tour.expect("population", "0".__eq__)
    tour.press("Undo")
    tour.expect("population", "5".__eq__)


def cut_and_paste_a_glider(tour):
    tour.open("/life?rle=bo$2bo$3o!")
    tour.expect("population", "5".__eq__)
    tour.browser.find_element(By.ID, "select-tool").click()
    tour.press("Select all")
    tour.press("Cut")
    tour.expect("population", "0".__eq__)
    control = webdriver.Keys.CONTROL
    webdriver.ActionChains(tour.browser).key_down(control).send_keys("v").key_up(control).perform()
    tour.press("Place")
    tour.expect("population", "5".__eq__)


options = webdriver.WebKitGTKOptions()
options.binary_location = str(next(Path("/usr/lib").glob("*/webkit*gtk-*/MiniBrowser")))
options.add_argument("--automation")
service = webdriver.WebKitGTKService(which("WebKitWebDriver"))
with Server() as server, webdriver.WebKitGTK(options, service) as browser:
    browser.set_window_size(1280, 900)
    tour = Tour(browser, server.url)
    for leg in (
        step_each_lesson,
        play_and_share_a_lesson,
        type_and_run_code,
        run_a_glider,
        cut_and_paste_a_glider,
    ):
        leg(tour)
    tour.assert_no_faults()
    print(f"WebKitGTK {browser.capabilities['browserVersion']} finished the tour.")
