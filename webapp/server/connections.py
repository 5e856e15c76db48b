"""Holding a room's connections, six to a browser, on one event loop.

asyncio uses epoll, kqueue or Windows' completion ports, so select()'s cap of 512 sockets does not
apply. A full server makes room by closing an idle connection, which a browser opens again when it
needs one. If none is idle, newcomers wait and everybody else carries on.
"""

import asyncio
import logging
import socket
import sys
import time
from collections import OrderedDict
from contextlib import suppress
from typing import Any

from aiohttp import web
from aiohttp.http import HttpProcessingError

from .gateway import Gateway
from .guards import MAX_QUERY_BYTES

MAX_CONNECTIONS = 10_000
SPARE_FILES = 64  # for uploads, imports and everything else that is not a connection
KEEP_ALIVE_SECONDS = 120
# A connection is idle once it has been quiet for this long. A browser repeats a request that was
# cut off on a used connection, but not on a new one, so that is given longer.
GRACE_SECONDS, FIRST_GRACE_SECONDS = 0.5, 2
TURNS_TO_READ = 4  # of the event loop, from a request's arrival to its handler
RETRY_SECONDS = 0.02

log = logging.getLogger(__name__)
# A malformed request is answered with a 400, and needs no traceback on the teacher's screen.
log.addFilter(lambda line: not isinstance(line.exc_info and line.exc_info[1], HttpProcessingError))


def raise_file_limit() -> int:
    """Ask for as many open files as we can use, and return how many connections that allows."""
    if sys.platform == "win32":
        return MAX_CONNECTIONS
    import resource

    wanted = MAX_CONNECTIONS + SPARE_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < wanted:  # no limit may be written as -1
        soft = hard if 0 <= hard < wanted else wanted
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
        return max(soft - SPARE_FILES, 1)
    return MAX_CONNECTIONS


class Server(web.Server):
    """aiohttp's HTTP server, with a limit on its connections."""

    def __init__(self, gateway: Gateway, capacity: int) -> None:
        super().__init__(
            self._answer,
            logger=log,
            access_log=None,
            keepalive_timeout=KEEP_ALIVE_SECONDS,
            auto_decompress=False,
            # Wide enough that an address which is too long gets the application's own message.
            max_line_size=2 * MAX_QUERY_BYTES,
            max_field_size=2 * MAX_QUERY_BYTES,
        )
        self._gateway = gateway
        self._capacity = capacity
        self._opening = 0
        self._open: set[web.RequestHandler] = set()
        # Connections with no request in hand, and since when, oldest first.
        self._unused: OrderedDict[web.RequestHandler, float] = OrderedDict()
        self._idle: OrderedDict[web.RequestHandler, float] = OrderedDict()

    async def accept_forever(self, listener: socket.socket) -> None:
        # Not loop.create_server: it has no limit, and on Windows one failed accept closes it.
        listener.setblocking(False)
        async with asyncio.TaskGroup() as opening:
            while True:
                try:
                    client = await _accept(listener)
                except OSError:  # the client has given up, or the system is out of files
                    await asyncio.sleep(RETRY_SECONDS)
                    continue
                while self._opening + len(self._open) >= self._capacity:
                    await asyncio.sleep(0 if await self._close_longest_idle() else RETRY_SECONDS)
                self._opening += 1
                opening.create_task(self._connect(client))

    async def _connect(self, client: socket.socket) -> None:
        with suppress(OSError):
            await asyncio.get_running_loop().connect_accepted_socket(self, client)
        self._opening -= 1

    async def _close_longest_idle(self) -> bool:
        """Those that have never sent a request go first."""
        now = time.monotonic()
        waiting, grace = (
            (self._unused, FIRST_GRACE_SECONDS) if self._unused else (self._idle, GRACE_SECONDS)
        )
        # If the server has stalled, one may look quiet only because its request is still unread.
        for _ in range(TURNS_TO_READ):
            await asyncio.sleep(0)
        for connection, since in waiting.items():
            if now - since < grace:
                break
            del waiting[connection]
            connection.force_close()
            return True
        return False

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        self._forget(request.protocol)
        try:
            return await self._gateway.answer(request)
        finally:
            if request.transport:
                self._idle[request.protocol] = time.monotonic()

    def _forget(self, connection: web.RequestHandler) -> None:
        self._unused.pop(connection, None)
        self._idle.pop(connection, None)

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        self._open.add(handler)
        self._unused[handler] = time.monotonic()

    def connection_lost(
        self, handler: web.RequestHandler, exc: BaseException | None = None
    ) -> None:
        super().connection_lost(handler, exc)
        self._forget(handler)
        self._open.discard(handler)


async def _accept(listener: socket.socket) -> socket.socket:
    """Take a queued connection at once: on Windows, waiting costs turns of the loop even so."""
    with suppress(BlockingIOError):
        return listener.accept()[0]
    return (await asyncio.get_running_loop().sock_accept(listener))[0]


def _report_unless_disconnect(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """On Windows, asyncio reports each phone that drops off the wifi."""
    if not isinstance(context.get("exception"), OSError):
        loop.default_exception_handler(context)


async def serve(gateway: Gateway, listener: socket.socket) -> None:
    asyncio.get_running_loop().set_exception_handler(_report_unless_disconnect)
    await Server(gateway, raise_file_limit()).accept_forever(listener)
