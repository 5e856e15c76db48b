"""From a click on Next until the frame that shows the step has been painted: 95th percentile."""

import json
from urllib.parse import quote

from . import inputs
from .browsing import chromium_page
from .measuring import get, heading, percentile, row, warm_server

CLICKS = 40
PAUSE_MS = 200  # brisk clicking
# A message posted during an animation frame is delivered once that frame has been painted.
CLICK_TO_PAINT = """async ([button, counter, clicks, pause]) => {
  const times = [];
  for (let click = 0; click < clicks; click++) {
    await new Promise((resolve) => setTimeout(resolve, pause + 17 * Math.random()));
    const shown = new Promise((resolve) =>
      new MutationObserver(resolve).observe(document.getElementById(counter), { childList: true }));
    const start = performance.now();
    document.getElementById(button).click();
    await shown;
    await new Promise((resolve) => requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(0);
    }));
    times.push(performance.now() - start);
  }
  return times;
}"""
VIEWS = ["substring", "subsequence", "suffix tree", "buffer swap", "four-cycles"]
VIEWS += ["Life in place", "infinite Life", "tic-tac-toe"]


def clicking(page, url, button, counter, clicks=CLICKS):
    page.goto(url, wait_until="networkidle")
    return percentile(page.evaluate(CLICK_TO_PAINT, [button, counter, clicks, PAUSE_MS]), 95)


def lesson_time(server, page, view, size):
    """Late in the run, where the figure is at its fullest."""
    url = server.url + inputs.address(view, size)
    steps = json.loads(get(url.replace("?", ".json?"), Accept_Encoding=""))["steps"]
    clicks = min(CLICKS, steps)
    return clicking(page, f"{url}&step={(steps - clicks) * 3 // 4}", "next", "step", clicks)


def column(server, size, soup_side, poor_wifi=False):
    with chromium_page(server, poor_wifi) as page:
        times = [lesson_time(server, page, view, size) for view in VIEWS]
        soup = f"/life?rle={quote(inputs.soup(soup_side))}"
        return [*times, clicking(page, soup, "step", "generation")]


def main():
    with warm_server() as server:
        columns = [column(server, 30, 30), column(server, 30, 30, True), column(server, 200, 200)]
    heading("view", "size 30, ms", "the same on poor wifi, ms", "at the limit, ms")
    for cells in zip([*VIEWS, "sandbox (large: a soup of 200)"], *columns, strict=True):
        row(*cells)
