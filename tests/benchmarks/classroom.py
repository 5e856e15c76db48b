"""500 browsers load a page and its assets. Then 470 type an input and step, and 30 play Life."""

import asyncio
import json
import random
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import closing
from functools import partial

from tests.light_browser import LightBrowser, assets_of
from tests.server import ALGOBOARD, Server, with_ulimit
from webapp.server.connections import raise_file_limit

from . import inputs
from .measuring import heading, megabytes, percentile, processor_seconds, row, wait_until_idle

STUDENTS, PLAYERS, JUMPERS = 470, 30, 5
ARRIVAL_SECONDS, SECONDS = 10, 25
TYPING_SECONDS = 20
BATCH = 8  # as in static/js/lesson/frames.js
VIEWPORT = {"columns": 660, "rows": 380}
FRAGMENT = "HX-Request: true\r\nHX-Request-Type: partial\r\n"
# The soft limit that a Mac starts with.
COMMAND = ALGOBOARD if sys.platform == "win32" else with_ulimit("-Sn 256")


def student(typing_seconds):
    """A person is a kind, a page, and the request for each second, if there is one.

    Watching fetches a batch of frames ahead. Half of the students fetch each step alone, as
    Predict does. Each comes by the teacher's link, and at some point types an input of their own.
    """
    view = random.choice(list(inputs.VIEWS))
    own = inputs.address(view, 2 * random.randint(2, 15))
    linked = inputs.VIEWS[view][0] if typing_seconds else own
    typed_at = random.randrange(typing_seconds) if typing_seconds else -1
    first, batch = random.randrange(100), random.choice([1, BATCH])

    def request_for(turn):
        if turn == typed_at:
            return own, "", ""
        url, step = (linked, turn) if turn < typed_at else (own, turn - typed_at - 1)
        if step % batch:
            return None
        return f"{url}&step={step + first * (url == own)}&frames={batch}", "", FRAGMENT

    return "lesson step", linked, request_for


def player():
    board = VIEWPORT | {"rle": inputs.soup(random.randint(20, 100)), "count": 30}
    return "Life frames", "/life", lambda turn: frames(board | {"gen": 30 * turn})


def jumper():
    """Seeds explodes, so each jump takes all the time or memory that it may."""
    board = VIEWPORT | {"rule": "B2/S", "gen": 10**15}
    return "jump", "/life", lambda _: frames(board | {"rle": inputs.soup(8)})


def frames(question):
    return "/life/do/frames", json.dumps(question), "Content-Type: application/json\r\n"


class Room:
    def __init__(self, server, assets):
        self.server, self.assets = server, assets
        self.end = time.monotonic() + ARRIVAL_SECONDS + SECONDS
        self.waits, self.statuses, self.peak = defaultdict(list), defaultdict(Counter), 0.0

    def record(self, kind, due, statuses):
        """A wait counts from when the request was due, so a slow server cannot thin the load."""
        self.waits[kind].append(1000 * (time.monotonic() - due))
        self.statuses[kind].update(statuses)

    async def attend(self, kind, page, request_for):
        delay = random.uniform(0, ARRIVAL_SECONDS)
        due, turn = time.monotonic() + delay, 0
        await asyncio.sleep(delay)
        with closing(LightBrowser(self.server.url)) as browser:
            assets = self.assets[page.partition("?")[0]]
            self.record("page and assets", due, await browser.open(page, assets))
            while (due := max(due + 1, time.monotonic() * (kind == "jump"))) < self.end:
                await asyncio.sleep(due - time.monotonic())
                if request := request_for(turn):
                    name = "new input" if kind == "lesson step" and not request[2] else kind
                    self.record(name, due, [await browser.send(*request)])
                turn += 1
                if time.monotonic() > self.end:  # an overloaded server's last wait says enough
                    break
            await asyncio.sleep(self.end - time.monotonic())

    async def watch_memory(self):
        while time.monotonic() < self.end:
            self.peak = max(self.peak, megabytes(self.server.pid))
            await asyncio.sleep(0.5)

    async def fill(self, people):
        everybody = asyncio.gather(self.watch_memory(), *(self.attend(*each) for each in people))
        await asyncio.wait_for(everybody, 3 * (ARRIVAL_SECONDS + SECONDS))


def hold_class(name, server, assets, jumpers=0, is_warm=True, typing_seconds=TYPING_SECONDS):
    counts = {partial(student, typing_seconds): STUDENTS, player: PLAYERS, jumper: jumpers}
    people = [person() for person, count in counts.items() for _ in range(count)]
    with server:
        if is_warm:
            wait_until_idle(server)
        room, used, start = Room(server, assets), processor_seconds(server.pid), time.monotonic()
        asyncio.run(room.fill(people))
        cores = f"{(processor_seconds(server.pid) - used) / (time.monotonic() - start):.2f}"
    for kind, waits in sorted(room.waits.items()):
        statuses = ", ".join(f"{n:,} x {status}" for status, n in room.statuses[kind].items())
        row(name, kind, statuses, percentile(waits, 50), percentile(waits, 95), room.peak, cores)


def assets_by_page():
    paths = {"/life", *(view[0].partition("?")[0] for view in inputs.VIEWS.values())}
    with Server() as server:
        return {path: assets_of(server.url + path) for path in paths}


def main():
    raise_file_limit()
    assets = assets_by_page()
    heading("room", "requests", "replies by status", "median, ms", "95th, ms", "peak MB", "cores")
    hold_class("the class", Server(command=COMMAND), assets)
    hold_class("arriving at the start", Server(command=COMMAND), assets, is_warm=False)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as empty:
        caches = dict.fromkeys(["NUMBA_CACHE_DIR", "XDG_CACHE_HOME"], empty)
        compiling = Server(command=COMMAND, environment=caches)
        hold_class("at the first start", compiling, assets, is_warm=False)
    hold_class(f"with {JUMPERS} heaviest jumps", Server(command=COMMAND), assets, JUMPERS)
    hold_class("each arriving with new input", Server(command=COMMAND), assets, typing_seconds=0)
