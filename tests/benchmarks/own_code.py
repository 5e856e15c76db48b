"""Students' own code through the server: Run, Check and stepping, then 300 students at once."""

import asyncio
import json
import random
import time
from collections import Counter, defaultdict
from itertools import count
from statistics import median
from urllib.parse import urlencode

import aiohttp
import psutil

from tests.unit.checking import solutions
from tests.unit.checking.solutions import SUBSEQUENCE, VECTOR
from webapp.runner import loader
from webapp.server.connections import raise_file_limit
from webapp.teaching.checking.exercises import EXERCISES

from .measuring import heading, megabytes, percentile, row, warm_server

STUDENTS, ENDLESS, WATCHERS = 300, 10, 30
PERIOD, SECONDS = 10, 20
FRAGMENT = {"HX-Request": "true", "HX-Request-Type": "partial"}
LOOP = "def rotate(items, k):\n    while k >= 0:\n        items.insert(0, items.pop())\n"
WRONG = [
    (SUBSEQUENCE, solutions.table(mismatch="dp[i - 1][j]"), "wrong"),
    (VECTOR, "def rotate(a, k):\n    a = a[-k:] + a[:-k]\n", "wrong"),
]
RIGHT = [(path, code, "right") for path, code, _ in solutions.RIGHT.values()]
edits = count()


def edited(code):
    """No cache has seen it."""
    return f"{code}\n# edit {next(edits)}"


def strings(n):
    return {name: "".join(random.choices("abcd", k=n)) for name in "ab"}


class Client:
    def __init__(self, session):
        self.session = session

    async def get(self, path, fields, headers=FRAGMENT):
        async with self.session.get(f"{path}?{urlencode(fields)}", headers=headers) as reply:
            return reply.status, await reply.text()

    async def run(self, path, code, fields):
        """The Run button fetches the whole page, with the code in its editor."""
        status, page = await self.get(path, {"write": 1, "code": code, **fields}, headers={})
        assert status != 200 or ("# edit" in page and 'data-testid="figure"' in page)
        return status

    async def check(self, path, code):
        async with self.session.post(f"{path}/check", data={"code": code}) as reply:
            return json.loads(await reply.text()).get("verdict", reply.status)


async def timed(jobs):
    waits = []
    for job in jobs:
        start = time.perf_counter()
        await job
        waits.append(1000 * (time.perf_counter() - start))
    return f"{median(waits):.1f}", f"{max(waits):.1f}"


async def alone(client):
    table = edited(solutions.table())
    for path, code, _ in RIGHT:  # the first check of an exercise also prepares its inputs
        await client.check(path, code)
    heading("one student", "median, ms", "slowest, ms")
    for n, times in (17, 15), (100, 3):
        fields = strings(n)
        runs = (client.run(SUBSEQUENCE, edited(table), fields) for _ in range(times))
        row(f"Run, {n}x{n}", *await timed(runs))
        steps = [fields | {"step": step} for step in range(100, 130)]
        await client.run(SUBSEQUENCE, table, fields), await client.get(SUBSEQUENCE, fields)
        own = (client.get(SUBSEQUENCE, {"write": 1, "code": table} | step) for step in steps)
        row(f"a step of it, {n}x{n}", *await timed(own))
        lesson = (client.get(SUBSEQUENCE, step) for step in steps)
        row(f"a step of the lesson, {n}x{n}", *await timed(lesson))
    for name, codes in ("right", RIGHT), ("wrong", WRONG * 5):
        checks = (client.check(path, edited(code)) for path, code, _ in codes)
        row(f"Check, {name} code", *await timed(checks))


class Room:
    def __init__(self, client):
        self.client, self.end = client, time.monotonic() + SECONDS
        self.waits, self.replies = defaultdict(list), defaultdict(Counter)

    async def repeat(self, period, act):
        """A wait counts from when the request was due, so a slow server cannot thin the load."""
        due = time.monotonic() + random.uniform(0, period)
        while due < self.end:
            await asyncio.sleep(due - time.monotonic())
            kind, reply = await act()
            self.waits[kind].append(1000 * (time.monotonic() - due))
            self.replies[kind][reply] += 1
            due += period

    def student(self, path, code, verdict):
        exercise, kind = EXERCISES[path], " (endless)" * (verdict == "too_slow")
        fields = exercise.fields(random.choice((exercise.large or exercise.small)[:20])[0])

        async def act():
            if random.random() < 0.5:
                return f"Run{kind}", await self.client.run(path, edited(code), fields)
            found = await self.client.check(path, edited(code))
            return f"Check{kind}", "as when alone" if found == verdict else found

        return self.repeat(PERIOD, act)

    def watcher(self):
        fields, steps = strings(12), count()

        async def act():
            status, _ = await self.client.get(SUBSEQUENCE, fields | {"step": next(steps)})
            return "lesson step", status

        return self.repeat(1, act)


async def together(client, pid):
    room, process, peak = Room(client), psutil.Process(pid), 0.0
    codes = random.choices(RIGHT + WRONG * 6, k=STUDENTS - ENDLESS)
    people = [room.student(*each) for each in codes + [(VECTOR, LOOP, "too_slow")] * ENDLESS]
    process.cpu_percent()
    everybody = asyncio.gather(*people, *(room.watcher() for _ in range(WATCHERS)))
    while not everybody.done():
        peak = max(peak, megabytes(pid))
        await asyncio.sleep(0.05)
    await everybody
    print()
    heading(f"{STUDENTS} students", "replies", "median, ms", "95th, ms")
    for kind, waits in sorted(room.waits.items()):
        replies = ", ".join(f"{n} x {reply}" for reply, n in room.replies[kind].items())
        row(kind, replies, percentile(waits, 50), percentile(waits, 95))
    print(f"\nThe server took {process.cpu_percent() / 100:.2f} cores and {peak:.0f} MB at most.")


async def measure(server):
    connector, timeout = aiohttp.TCPConnector(limit=0), aiohttp.ClientTimeout(60)
    async with aiohttp.ClientSession(server.url, connector=connector, timeout=timeout) as session:
        await alone(Client(session))
        await together(Client(session), server.pid)


def main():
    random.seed(0)
    raise_file_limit()
    loader.require()
    with warm_server() as server:
        asyncio.run(measure(server))
