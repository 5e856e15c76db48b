"""More processes to draw lessons, because one interpreter can use only one core.

The server starts them once lessons are in use, and sends them requests through pipes. Any process
can answer any request, so the server answers by itself while one is starting, stuck or dead.
"""

import asyncio
import os
import pickle
import struct
import subprocess
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path
from zlib import crc32

from .replies import LessonRequest, Reply

LENGTH = struct.Struct("!I")
WORKERS = 2
REQUESTS_BEFORE_STARTING = 10
PATIENCE_SECONDS = 5  # ten times the slowest lesson
# Fields that change as a student goes through one run.
PASSING = "step=", "frames=", "pasted=", "seen=", "right=", "wrong=", "asked=", "answer="


def message(*values: object) -> bytes:
    """Both ends are our own processes, so a pickle is safe."""
    data = pickle.dumps(values)
    return LENGTH.pack(len(data)) + data


class Workers:
    def __init__(self, private_host: str | None) -> None:
        self._workers = [Worker(private_host or "") for _ in range(WORKERS)]
        self._requests = count(1)

    async def answer(self, asked: LessonRequest) -> Reply | None:
        """None if the server must answer this itself."""
        if next(self._requests) == REQUESTS_BEFORE_STARTING and (os.cpu_count() or 1) > 1:
            self._running = asyncio.create_task(self._run())
        # By input, so that a trace is cached in one process.
        inputs = sorted(field for field in asked.query.split("&") if not field.startswith(PASSING))
        choice = crc32("&".join([asked.path, *inputs]).encode(errors="replace"))
        return await self._workers[choice % WORKERS].answer(asked)

    async def _run(self) -> None:
        """One starts at a time, since that fills a core for a second."""
        async with asyncio.TaskGroup() as running:
            for worker in self._workers:
                running.create_task(worker.run())
                await worker.has_started.wait()


class Worker:
    def __init__(self, private_host: str) -> None:
        self._private_host = private_host
        self._numbers = count(1)
        self._waiting: dict[int, asyncio.Future[Reply | None]] = {}
        self._pipe: asyncio.StreamWriter | None = None
        self.has_started = asyncio.Event()  # or failed to

    async def answer(self, asked: LessonRequest) -> Reply | None:
        if not self._pipe:
            return None
        number = next(self._numbers)
        self._waiting[number] = asyncio.get_running_loop().create_future()
        self._pipe.write(message(number, asked))
        try:
            return await asyncio.wait_for(self._waiting[number], PATIENCE_SECONDS)
        except TimeoutError:
            self._pipe = None  # until it is heard from again
            return None

    async def run(self) -> None:
        with suppress(OSError, asyncio.IncompleteReadError):
            await self._relay_replies()
        self._pipe = None
        self.has_started.set()
        for waiting in self._waiting.values():
            if not waiting.done():
                waiting.set_result(None)

    async def _relay_replies(self) -> None:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "webapp.server.worker_main", self._private_host),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=Path(__file__).parents[2],
            # Ctrl-C is not for it. It ends when its pipe closes, however the server has ended.
            # Not a new session, which on Linux would undo the low priority of builds beside it.
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert process.stdout
        while True:
            (length,) = LENGTH.unpack(await process.stdout.readexactly(LENGTH.size))
            number, reply = pickle.loads(await process.stdout.readexactly(length))
            self._pipe = process.stdin  # its first message only says that it is ready
            self.has_started.set()
            if (waiting := self._waiting.pop(number, None)) and not waiting.done():
                waiting.set_result(reply)
