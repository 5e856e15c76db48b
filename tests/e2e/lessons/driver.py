"""A lesson's page in a user's verbs."""

from urllib.parse import urlencode

from playwright.sync_api import expect


class Player:
    """`page` may also be a frame that a lesson is embedded in."""

    def __init__(self, page):
        self.page = page
        self.figure = page.get_by_role("group", name="Figure")
        self.narration = page.get_by_test_id("narration")
        self.result = page.get_by_test_id("result")

    def open(self, path, **query):
        self.page.goto(f"{path}?{urlencode(query)}")
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def field(self, name):
        return self.page.get_by_role("textbox", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def follow(self, name):
        self.page.get_by_role("link", name=name, exact=True).first.click()

    def set_speed(self, steps_a_second):
        self.page.get_by_role("combobox", name="Speed").select_option(str(steps_a_second))

    def is_at(self, step):
        expect(self.page.get_by_test_id("step")).to_have_text(str(step))

    def says(self, words):
        expect(self.narration).to_contain_text(words)

    def square(self, number):
        return self.page.get_by_test_id(f"square-{number}")

    def take(self, *squares):
        for square in squares:
            self.square(square).click()
            expect(self.square(square)).not_to_have_accessible_name(f"Square {square}: free")

    def record_frames(self):
        """From now on, `seen()` gives the step and the sentence of each frame that appears."""
        self.page.evaluate(
            """() => {
              window.seen = [];
              const text = (id) => document.querySelector(`[data-testid=${id}]`).textContent;
              new MutationObserver(() => seen.push([Number(text("step")), text("narration")]))
                .observe(document.body, { subtree: true, childList: true, characterData: true });
            }"""
        )

    def seen(self):
        return self.page.evaluate("seen")
