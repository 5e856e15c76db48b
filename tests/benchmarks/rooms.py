"""500 phones poll a room and answer each question at once, while 20 step a lesson."""

import asyncio
import random
import re
import secrets
import time
from contextlib import closing
from urllib.parse import urlencode

import psutil

from tests.light_browser import LightBrowser, assets_of
from tests.server import Server
from webapp.server.connections import raise_file_limit

from .classroom import COMMAND, FRAGMENT
from .measuring import heading, percentile, row, wait_until_idle

PHONES, STEPPERS = 500, 20
ARRIVAL_SECONDS, IDLE_SECONDS, PATIENCE_SECONDS = 3, 1, 60
FORM = "Content-Type: application/x-www-form-urlencoded\r\n"
LESSON = "/lcs/subsequence?a=the+quick+brown+fox&b=jumps+over+the+lazy+dog"
# Each question's address, and a student's answer to it.
QUESTIONS = {
    "a number on a 19x23 table": (f"{LESSON}&step=200", lambda: {"answer": random.randrange(9)}),
    "a Life board": ("/life", lambda: {"cell": [f"{x},{random.randrange(12)}" for x in range(12)]}),
}


def cookie(name):
    return f"Cookie: algoboard-{name}={secrets.token_hex()}\r\n"


def since(start):
    return 1000 * (time.monotonic() - start)


class Lecture:
    def __init__(self, server):
        self.server, self.process = server, psutil.Process(server.pid)
        self.teacher, self.key = LightBrowser(server.url), cookie("room")
        self.joined, self.shown, self.answered, self.steps = [], [], [], []

    async def ask(self, address):
        self.asked = time.monotonic()
        await self.teacher.send("/room/teacher", urlencode({"to": address}), self.key + FORM)

    async def projected(self, name):
        page = await self.teacher.fetch("/room/teacher", "", self.key)
        return re.search(f'data-testid="{name}"[^>]*>(\\d+)', page.text)[1]

    async def attend(self, room, assets):
        """A phone polls as its page does, and answers the moment that it has a question."""
        await asyncio.sleep(random.uniform(0, ARRIVAL_SECONDS))
        seat = cookie("seat") + FRAGMENT
        with closing(LightBrowser(self.server.url)) as phone:
            page = await phone.fetch(room, "", seat)
            await asyncio.gather(*map(phone.send, assets))
            self.joined.append(phone)
            poll, due = re.search('hx-get="(.*?)"', page.text)[1], time.monotonic()
            while True:
                due = max(due + 1, time.monotonic())
                await asyncio.sleep(due - time.monotonic())
                if (reply := await phone.fetch(poll, "", seat)).status == 204:
                    continue
                self.shown.append(since(self.asked))
                poll = re.search('hx-get="(.*?)"', reply.text)[1]
                form = urlencode(self.answer() | {"seen": poll.partition("=")[2]}, doseq=True)
                assert await phone.send(room, form, seat + FORM) == 200
                self.answered.append(since(self.asked))

    async def step_lesson(self):
        """A wait counts from when the step was due, so a slow server cannot thin the load."""
        due = time.monotonic() - random.random()
        with closing(LightBrowser(self.server.url)) as browser:
            while True:
                due += 1
                await asyncio.sleep(due - time.monotonic())
                step = f"{LESSON}&step={random.randrange(400)}"
                assert await browser.send(step, "", FRAGMENT) == 200
                self.steps.append(since(due))

    async def everyone_in(self, done):
        while len(done) < PHONES:
            await asyncio.sleep(0.05)

    def report(self, name, *cells):
        steps = percentile(self.steps, 50), max(self.steps)
        row(name, *cells, *steps, f"{self.process.cpu_percent() / 100:.2f}")
        self.shown, self.answered, self.steps = [], [], []

    async def hold(self):
        await self.ask(LESSON)
        room = f"/room/{await self.projected('room-code')}"
        assets = await asyncio.to_thread(assets_of, self.server.url + room)
        async with asyncio.timeout(PATIENCE_SECONDS), asyncio.TaskGroup() as group:
            tasks = [group.create_task(self.attend(room, assets)) for _ in range(PHONES)]
            await self.everyone_in(self.joined)
            tasks += [group.create_task(self.step_lesson()) for _ in range(STEPPERS)]
            self.process.cpu_percent()
            await asyncio.sleep(IDLE_SECONDS)
            self.report("only polling", "", "", "")
            for name, (address, answer) in QUESTIONS.items():
                self.answer = answer
                await self.ask(address)
                await self.everyone_in(self.answered)
                counted = await self.projected("answered")
                self.report(name, percentile(self.shown, 95), max(self.answered), counted)
            for task in tasks:
                task.cancel()
        self.teacher.close()


def main():
    raise_file_limit()
    heading(
        "question",
        "on 95% of phones, ms",
        "all answered, ms",
        "counted",
        "median lesson step, ms",
        "slowest step, ms",
        "cores",
    )
    with Server(command=COMMAND) as server:
        wait_until_idle(server)
        asyncio.run(Lecture(server).hold())
