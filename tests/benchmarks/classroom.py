"""300 students each load a step a second on their own input, and 30 play Life at 30 a second."""

import asyncio
import json
import random
import time
from collections import Counter, defaultdict

import psutil

from . import inputs
from .measuring import heading, megabytes, percentile, row, warm_server

STUDENTS, PLAYERS, JUMPERS = 300, 30, 5
ARRIVAL_SECONDS, SECONDS = 10, 40
LENS = {"columns": 660, "rows": 380}
HEADERS = "Host: localhost\r\nAccept-Encoding: gzip, deflate\r\nHX-Request-Type: partial\r\n"


class Room:
    """Bare HTTP on kept connections, since the clients share the server's two cores."""

    def __init__(self, server):
        self.server, self.end = server, time.monotonic() + ARRIVAL_SECONDS + SECONDS
        self.waits, self.statuses, self.peak = defaultdict(list), defaultdict(Counter), 0.0

    async def send(self, connection, target, question=None):
        reader, writer = connection
        body = json.dumps(question) if question else ""
        line = f"{'POST' if body else 'GET'} {target} HTTP/1.1"
        writer.write(f"{line}\r\n{HEADERS}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        if length := head.partition(b"content-length:")[2].partition(b"\r")[0]:
            await reader.readexactly(int(length))
        else:
            await reader.readuntil(b"0\r\n\r\n")
        return int(head[9:12]), b"connection: close" in head

    async def person(self, kind, request_for):
        """A wait counts from when the request was due, so a slow server cannot thin the load."""
        await asyncio.sleep(random.uniform(0, ARRIVAL_SECONDS))
        connection, due, turn = None, time.monotonic(), 0
        while due < self.end:
            connection = connection or await asyncio.open_connection("127.0.0.1", self.server.port)
            status, is_closed = await self.send(connection, *request_for(turn))
            self.waits[kind].append(1000 * (time.monotonic() - due))
            self.statuses[kind][status] += 1
            if is_closed:
                connection = connection[1].close()
            due, turn = max(due + 1, time.monotonic() * (kind == "jump")), turn + 1
            await asyncio.sleep(due - time.monotonic())
        if connection:
            connection[1].close()

    def student(self):
        url = inputs.address(random.choice(list(inputs.VIEWS)), 2 * random.randint(2, 15))
        first = random.randrange(100)
        return self.person("lesson", lambda turn: [f"{url}&step={first + turn}"])

    def player(self):
        board = LENS | {"rle": inputs.soup(random.randint(20, 100)), "count": 30}
        return self.person("Life", lambda turn: ["/life/do/frames", board | {"gen": 30 * turn}])

    def jumper(self):
        """Seeds explodes, so each jump takes all the time or memory that it may."""

        def jump(_):
            board = {"rle": inputs.soup(8), "rule": "B2/S", "gen": 10**15}
            return "/life/do/frames", LENS | board

        return self.person("jump", jump)

    async def watch_memory(self):
        while time.monotonic() < self.end:
            self.peak = max(self.peak, megabytes(self.server.pid))
            await asyncio.sleep(0.1)

    async def fill(self, jumpers):
        counts = {self.student: STUDENTS, self.player: PLAYERS, self.jumper: jumpers}
        people = [join() for join, count in counts.items() for _ in range(count)]
        await asyncio.wait_for(asyncio.gather(self.watch_memory(), *people), 3 * SECONDS)


def main():
    heading("room", "requests", "replies by status", "median, ms", "95th, ms", "peak MB", "cores")
    for name, jumpers in ("the class", 0), (f"with {JUMPERS} heaviest jumps", JUMPERS):
        with warm_server() as server:
            process, room = psutil.Process(server.pid), Room(server)
            process.cpu_percent()
            asyncio.run(room.fill(jumpers))
            cores = f"{process.cpu_percent() / 100:.1f}"
        for kind, waits in sorted(room.waits.items()):
            statuses = ", ".join(f"{n:,} x {status}" for status, n in room.statuses[kind].items())
            row(
                name, kind, statuses, percentile(waits, 50), percentile(waits, 95), room.peak, cores
            )
