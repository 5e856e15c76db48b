"""The sandbox page in a user's verbs."""

from urllib.parse import parse_qs, urlencode, urlsplit

from playwright.sync_api import expect

from tests.unit.life.boards import CLASSICS
from webapp.life.formats import read_pattern

GLIDER, GUN = CLASSICS["Glider"], CLASSICS["Gosper glider gun"]
CELL_PX = 16
BORN = "A dead cell with 3 live neighbours is born (reproduction)."
TOO_FEW = "A live cell with 1 live neighbour has too few, and dies (underpopulation)."


class Sandbox:
    def __init__(self, page, origin=""):
        self.page, self.origin = page, origin
        self.board = page.get_by_role("application", name="Life board")

    def open(self, rle=None, **query):
        query = query if rle is None else {"rle": rle} | query
        self.page.goto(f"{self.origin}/life?{urlencode(query)}")
        expect(self.page.get_by_test_id("population")).not_to_be_empty()
        return self

    def open_to_paint(self, rle="", **query):
        """With a view that stays still, so that each cell has a known place on the screen."""
        return self.open(rle, view=f"0,0,{CELL_PX}", **query)

    def place_of(self, x, y):
        box = self.board.bounding_box()
        return (
            box["x"] + box["width"] / 2 + (x + 0.5) * CELL_PX,
            box["y"] + box["height"] / 2 + (y + 0.5) * CELL_PX,
        )

    def click(self, *cells):
        for cell in cells:
            self.page.mouse.click(*self.place_of(*cell))

    def drag(self, first, *rest):
        self.page.mouse.move(*self.place_of(*first))
        self.page.mouse.down()
        for cell in rest:
            self.page.mouse.move(*self.place_of(*cell))
        self.page.mouse.up()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def drawer(self, name):
        summary = self.page.locator("summary").filter(has_text=name)
        if not summary.is_visible():
            self.press("More")
        if not summary.evaluate("summary => summary.parentElement.open"):
            summary.click()

    def tool(self, name):
        self.page.get_by_role("radio", name=name, exact=True).check()

    def swipe(self, first, last):
        """One finger, in Chromium."""
        screen = self.page.context.new_cdp_session(self.page)
        for kind, cells in ("Start", [first]), ("Move", [last]), ("End", []):
            points = [dict(zip("xy", self.place_of(*cell), strict=True)) for cell in cells]
            screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    def tap(self, *cells):
        for cell in cells:
            self.page.touchscreen.tap(*self.place_of(*cell))

    def retype(self, **numbers):
        """In Firefox, `fill` would add to what a number field holds."""
        for label, number in numbers.items():
            self.page.get_by_label(label).press("ControlOrMeta+a")
            self.page.keyboard.type(str(number))

    def jump(self, generation):
        self.drawer("Explore")
        self.page.get_by_label("Go to generation").fill(str(generation))
        self.press("Jump")

    def upload(self, text, name="pattern.rle"):
        file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        self.page.locator("input[type=file]").set_input_files(file)

    def shows(self, **figures):
        for name, value in figures.items():
            expect(self.page.get_by_test_id(name)).to_have_text(str(value))

    def says(self, text):
        """Under the board, where it can be seen."""
        expect(self.page.locator(".words")).to_contain_text(text, use_inner_text=True)

    def drop(self, text, name):
        self.board.evaluate(
            """(board, [text, name]) => {
              const dataTransfer = new DataTransfer();
              dataTransfer.items.add(new File([text], name));
              board.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
            }""",
            [text, name],
        )

    def passes(self, generation):
        self.page.wait_for_function(
            "n => document.getElementById('generation').textContent > n", arg=generation
        )

    def number(self, name):
        return int(self.page.get_by_test_id(name).text_content())

    def query(self):
        """The address as Share would give it, with any change that was waiting written out."""
        search = self.page.evaluate(
            """async () => {
              const module = document.querySelector("link[href$='/address.js']").href;
              return (await import(module)).currentAddress();
            }"""
        )
        return parse_qs(urlsplit(search).query, keep_blank_values=True)

    def cells(self):
        """The live cells, as the page's own address gives them to anyone who downloads it."""
        origin = self.page.url.partition("/life")[0]
        reply = self.page.request.get(f"{origin}/life.rle?{urlencode(self.query(), doseq=True)}")
        return {(x, y) for x, y in read_pattern(reply.body()).cells.tolist()}

    def shows_lit(self, x, y):
        """Wait until the canvas itself is dark in the middle of a cell."""
        self.page.wait_for_function(
            """([x, y]) => {
              const canvas = document.getElementById("board");
              const pixel = [canvas.width / 2 + x, canvas.height / 2 + y, 1, 1];
              const [red, , , opacity] = canvas.getContext("2d").getImageData(...pixel).data;
              return opacity && red < 100;
            }""",
            arg=[(x + 0.5) * CELL_PX, (y + 0.5) * CELL_PX],
        )

    def hold_replies(self):
        """From now on, each request waits in `held` until the test lets it through."""
        self.page.evaluate(
            """() => {
              const realFetch = fetch;
              window.held = [];
              window.fetch = async (request) => {
                // Without its signal: a reply that is already on its way cannot be called back.
                const reply = await realFetch(request, { signal: null });
                if (window.held) await new Promise((release) => held.push(release));
                return reply;
              };
            }"""
        )

    def release_replies(self, at_least):
        """Newest first."""
        self.page.wait_for_function("n => held.length >= n", arg=at_least)
        self.page.evaluate(
            """async () => {
              const waiting = held.reverse();
              window.held = null;
              for (const release of waiting) {
                release();
                await new Promise(requestAnimationFrame);
              }
            }"""
        )
