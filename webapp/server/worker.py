"""A second process that draws lessons, because one interpreter can use only one core.

The server starts it once lessons are in use, and sends it requests through a pipe. Any process can
answer any request, so the server answers by itself while the worker is starting, or if it has died.
"""

import asyncio
import os
import pickle
import struct
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from wsgiref.types import WSGIEnvironment
from zlib import crc32

from webapp.lessons.registry import LESSONS

Reply = tuple[int, list[tuple[str, str]], bytes]

LENGTH = struct.Struct("!I")
PATHS = {lesson.path for lesson in LESSONS}
REQUESTS_BEFORE_STARTING = 30
SHARE = 0.7  # of the lessons' inputs; the server has the sockets and Life as well


def message(*values: object) -> bytes:
    """Both ends are our own processes, so a pickle is safe."""
    data = pickle.dumps(values)
    return LENGTH.pack(len(data)) + data


def is_for_worker(environ: WSGIEnvironment) -> bool:
    """By input, so that a trace is cached in one process. Students' code stays with the runner."""
    query = environ["QUERY_STRING"]
    if environ["REQUEST_METHOD"] != "GET" or environ["PATH_INFO"] not in PATHS or "write=" in query:
        return False
    lesson_and_input = environ["PATH_INFO"] + "&".join(sorted(inputs_in(query)))
    return crc32(lesson_and_input.encode(errors="replace")) < SHARE * 2**32


def inputs_in(query: str) -> Iterator[str]:
    passing = ("step=", "frames=", "pasted=", "seen=", "right=", "wrong=", "asked=", "answer=")
    return (field for field in query.split("&") if not field.startswith(passing))


class Worker:
    def __init__(self, private_host: str | None) -> None:
        self._private_host = private_host or ""
        self._numbers = count(1)
        self._waiting: dict[int, asyncio.Future[Reply | None]] = {}
        self._pipe: asyncio.StreamWriter | None = None

    async def answer(self, environ: WSGIEnvironment) -> Reply | None:
        """None if the server must answer this itself."""
        if not is_for_worker(environ):
            return None
        number = next(self._numbers)
        if number == REQUESTS_BEFORE_STARTING and (os.cpu_count() or 1) > 1:
            self._running = asyncio.create_task(self._run())
        if not self._pipe:
            return None
        self._waiting[number] = asyncio.get_running_loop().create_future()
        plain = {name: value for name, value in environ.items() if isinstance(value, str)}
        self._pipe.write(message(number, plain))
        return await self._waiting[number]

    async def _run(self) -> None:
        with suppress(OSError, asyncio.IncompleteReadError):
            await self._relay_replies()
        self._pipe = None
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
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert process.stdout
        while True:
            (length,) = LENGTH.unpack(await process.stdout.readexactly(LENGTH.size))
            number, reply = pickle.loads(await process.stdout.readexactly(length))
            self._pipe = process.stdin  # its first message only says that it is ready
            if (waiting := self._waiting.pop(number, None)) and not waiting.done():
                waiting.set_result(reply)
