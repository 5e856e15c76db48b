"""Ten minutes of Play in the sandbox and in a lesson at once, watching the memory."""

from . import inputs
from .browsing import chromium_page, play_soup
from .measuring import heading, megabytes, row, warm_server

MINUTES = 10


def heap_megabytes(page):
    session = page.context.new_cdp_session(page)
    session.send("HeapProfiler.collectGarbage")
    return f"{session.send('Runtime.getHeapUsage')['usedSize'] / 1e6:.1f}"


def main():
    heading(
        "minute", "generation", "its tab's heap, MB", "step", "its tab's heap, MB", "server, MB"
    )
    with warm_server() as server, chromium_page(server) as life:
        lesson = life.context.browser.new_page()
        lesson.goto(server.url + inputs.address("subsequence", 60))
        lesson.get_by_role("combobox", name="Speed").select_option("4")
        lesson.get_by_role("button", name="Play").click()
        play_soup(life, inputs.soup(200), "B3/S23", 60)
        for minute in range(1, MINUTES + 1):
            life.wait_for_timeout(60_000)
            generation = life.get_by_test_id("generation").text_content()
            step = lesson.get_by_test_id("step").text_content()
            memory = megabytes(server.pid)
            row(minute, generation, heap_megabytes(life), step, heap_megabytes(lesson), memory)
