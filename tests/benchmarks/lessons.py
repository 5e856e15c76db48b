"""The server's answer to an input that it has never seen: the last step's page, and the JSON."""

import json
import urllib.request
from statistics import median

from . import inputs
from .measuring import get, heading, milliseconds, row, warm_server

RUNS = 9


def new_input_times(server, view, size):
    def time_of(make_url):
        urls = [make_url(server.url + inputs.address(view, size)) for _ in range(RUNS)]
        return median(milliseconds(get, url) for url in urls)

    return time_of(lambda url: f"{url}&step=end"), time_of(lambda url: url.replace("?", ".json?"))


def sandbox_step(server, side):
    question = {"rle": inputs.soup(side), "gen": 1, "columns": 660, "rows": 380}
    request = urllib.request.Request(f"{server.url}/life/do/frames", json.dumps(question).encode())
    return milliseconds(lambda: urllib.request.urlopen(request).read())


def main():
    with warm_server() as server:
        first_move = milliseconds(get, f"{server.url}/tictactoe?moves=&computer=x")
        first_tree = milliseconds(get, f"{server.url}/tictactoe/tree")
        heading("view", "small: page, ms", "JSON, ms", "at the limit: page, ms", "JSON, ms")
        for view, (_, _, *sizes) in inputs.VIEWS.items():
            row(view, *(ms for size in sizes for ms in new_input_times(server, view, size)))
        small, large = (median(sandbox_step(server, n) for _ in range(RUNS)) for n in (30, 1400))
        row("sandbox, soups of 30 and 1,400", "", small, "", large)
    print(
        f"\nOn a new server the computer's first move takes {first_move:.0f} ms, "
        f"and the whole game tree {first_tree:.0f} ms."
    )
