"""A picture of the last step, for an input that the server has never seen."""

from statistics import median

from . import inputs
from .measuring import get, heading, milliseconds, row, warm_server

RUNS = 3


def picture_time(server, view, size, ending):
    addresses = [inputs.address(view, size).replace("?", f".{ending}?") for _ in range(RUNS)]
    return median(milliseconds(get, f"{server.url}{each}&step=end") for each in addresses)


def main():
    with warm_server() as server:
        heading("view", "small: PNG, ms", "at the limit: SVG, ms", "PNG, ms")
        for view, (_, _, small, limit) in inputs.VIEWS.items():
            jobs = (small, "png"), (limit, "svg"), (limit, "png")
            row(view, *(picture_time(server, view, *job) for job in jobs))
        short, long = (picture_time(server, "substring", size, "gif") for size in (3, 9))
    print(f"\nA GIF of 10 steps takes {short:.0f} ms, and one of 82 steps {long:.0f} ms.")
