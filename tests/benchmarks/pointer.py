"""From a move of the pointer to the paint that shows it, in the Life sandbox. A frame is 17 ms."""

import statistics

import numpy as np

from .browsing import chromium_page
from .measuring import heading, row, warm_server

CELLS = 10_000
MOVES = 60

# A message posted from an animation frame arrives once that frame has been painted. This listener
# comes after the sandbox's own, and so its frame callback does too.
WATCH = """() => {
  window.delays = [];
  document.addEventListener("pointermove", ({ timeStamp, buttons }) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => delays.push(performance.now() - timeStamp);
    if (buttons) requestAnimationFrame(() => port2.postMessage(0));
  });
}"""


def soup(width, height):
    live = np.random.default_rng(1).permutation(width * height).reshape(height, width) < CELLS
    return "$".join("".join(cells) for cells in np.where(live, "o", "b")) + "!"


def drag(page, rle, tool):
    page.goto("/life?rle=")
    page.get_by_test_id("population").filter(has_text="0").wait_for()
    file = {"name": "soup.rle", "mimeType": "text/plain", "buffer": rle.encode()}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_test_id("population").filter(has_text=str(CELLS)).wait_for()
    page.get_by_role("radio", name=tool).check()
    if tool == "Select":
        page.get_by_role("button", name="Select all").click()
        page.get_by_text(f"{CELLS:,} cells selected").wait_for()
    page.evaluate(WATCH)
    page.mouse.move(400, 350)
    page.mouse.down()
    for move in range(1, MOVES + 1):
        page.mouse.move(400 + 8 * (move % 20), 350 + move)
        page.wait_for_function("n => delays.length >= n", arg=move)
    page.mouse.up()
    delays = sorted(page.evaluate("delays"))
    return f"{statistics.median(delays):.0f}", f"{delays[int(0.95 * len(delays))]:.0f}"


def main():
    heading("what is dragged", "median, ms", "95th percentile, ms")
    with warm_server() as server, chromium_page(server) as page:
        for size in (150, 80), (200, 150), (500, 300):
            where = f"{CELLS:,} cells in {size[0]}x{size[1]}"
            row(f"the brush, over {where}", *drag(page, soup(*size), "Draw"))
            row(f"a selection of {where}", *drag(page, soup(*size), "Select"))
