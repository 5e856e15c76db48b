"""The pace that Play keeps for ten seconds, and the longest wait between two steps."""

from . import inputs
from .browsing import chromium_page, play_soup
from .measuring import heading, row, warm_server

WATCH = """async (counter) => {
  const element = document.getElementById(counter);
  const marks = [];
  await new Promise((resolve) => setTimeout(resolve, 1500));
  new MutationObserver(() => marks.push([performance.now(), Number(element.textContent)]))
    .observe(element, { childList: true });
  await new Promise((resolve) => setTimeout(resolve, 10000));
  const [[start, first], [end, last]] = [marks[0], marks.at(-1)];
  const waits = marks.slice(1).map(([time], i) => time - marks[i][0]);
  return [(1000 * (last - first) / (end - start)).toFixed(1), Math.round(Math.max(...waits))];
}"""


def play_table(page):
    page.goto(inputs.address("subsequence", 30))
    page.get_by_role("combobox", name="Speed").select_option("16")
    page.get_by_role("button", name="Play").click()
    return page.evaluate(WATCH, "step")


def play_life(page, side, *settings):
    play_soup(page, inputs.soup(side), *settings)
    return page.evaluate(WATCH, "generation")


def main():
    heading("what plays", "asked, a second", "kept", "longest wait, ms")
    with warm_server() as server:
        with chromium_page(server) as page:
            row("30x30 table", 16, *play_table(page))
            for rule in "B3/S23", "B3/S23:T400,400":
                for generation in 10, 100_000:
                    name = f"soup of 200, {rule}, from generation {generation:,}"
                    row(name, 60, *play_life(page, 200, rule, 60, generation))
        with chromium_page(server, poor_wifi=True) as page:
            row("30x30 table, poor wifi", 16, *play_table(page))
            row("soup of 200, poor wifi", 30, *play_life(page, 200, "B3/S23", 30))
