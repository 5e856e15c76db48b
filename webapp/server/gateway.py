"""From an aiohttp request to the WSGI application, and back.

The event loop does all the reading and writing, so a slow phone never holds a thread.
"""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from contextvars import Context
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any, TypeVar
from urllib.parse import unquote
from wsgiref.types import WSGIApplication, WSGIEnvironment

from aiohttp import HttpVersion11, web
from werkzeug.wsgi import ClosingIterator

from webapp.views import assets

from .guards import MAX_BODY_BYTES
from .replies import LessonRequest, Reply, ReplyCache, draw, lesson_request
from .workers import Workers

Result = TypeVar("Result")

THREADS = 96  # started as needed; most of these are for requests that wait in a queue
SPOOL_BYTES = 2**20  # a longer body waits on disk
STALL_SECONDS = 60
# Threads that compete for the interpreter slow each other down, so a burst goes through a few at a
# time. A request that takes longer than a turn carries on, and lets the next one in.
AT_ONCE = 3
TURN_SECONDS = 0.03
# A new input costs ten steps. Its page waits in a queue that steps pass, so a rush of newcomers
# does not slow those who are already in.
PAGES_AT_ONCE = 6


class Gateway:
    def __init__(self, app: WSGIApplication, workers: Workers | None = None) -> None:
        self._app, self._workers = app, workers
        self._is_instant = getattr(app, "extensions", {}).get("is_instant", lambda environ: False)
        self._threads = ThreadPoolExecutor(THREADS)
        self._turns = asyncio.Semaphore(AT_ONCE)
        self._pages = asyncio.Semaphore(PAGES_AT_ONCE)
        self._lessons = ReplyCache(self._draw)

    async def answer(self, request: web.BaseRequest) -> web.StreamResponse:
        environ = _environ(request)
        if not request.body_exists:
            if environ["PATH_INFO"].startswith(assets.PREFIX) or self._is_instant(environ):
                # Assets and a room's idle polls cost less than a thread would.
                return _call(self._app, environ)[0]
            if asked := lesson_request(environ):
                reply = await self._lessons.get(asked)
                return web.Response(status=reply.status, headers=reply.headers, body=reply.body)
        with SpooledTemporaryFile(SPOOL_BYTES) as body:
            environ["wsgi.input"] = body
            if request.body_exists:
                try:
                    environ["CONTENT_LENGTH"] = str(await _receive(request, body))
                except (OSError, web.RequestPayloadError):
                    return web.Response(status=400, text="The upload did not arrive whole.\n")
            context = Context()
            response, stream = await self._in_turn(context, _call, self._app, environ)
            if stream:
                await self._send(request, response, stream, context)
            return response

    async def _draw(self, asked: LessonRequest) -> Reply:
        async with nullcontext() if asked.request_type == "partial" else self._pages:
            reply = await self._workers.answer(asked) if self._workers else None
            return reply or await self._in_turn(Context(), draw, self._app, asked)

    async def _in_turn(
        self, context: Context, job: Callable[..., Result], *arguments: Any
    ) -> Result:
        async with self._turns:
            answer = self._in_thread(context, job, *arguments)
            await asyncio.wait([answer], timeout=TURN_SECONDS)
        return await answer

    async def _send(
        self,
        request: web.BaseRequest,
        response: web.StreamResponse,
        stream: ClosingIterator,
        context: Context,
    ) -> None:
        """Closing the stream tells the application that the client has gone."""
        try:
            with suppress(ConnectionError):
                await response.prepare(request)
                while (chunk := await self._in_thread(context, next, stream, None)) is not None:
                    await response.write(chunk)
        finally:
            await self._in_thread(context, stream.close)

    def _in_thread(
        self, context: Context, job: Callable[..., Result], *arguments: Any
    ) -> asyncio.Future[Result]:
        """A request may move between threads, so it carries its own context variables."""
        loop = asyncio.get_running_loop()
        return loop.run_in_executor(self._threads, lambda: context.run(job, *arguments))


def _environ(request: web.BaseRequest) -> WSGIEnvironment:
    url = request.rel_url
    own_address = request.protocol.sockname or ("localhost", 0)
    environ = {
        "REQUEST_METHOD": request.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote(url.raw_path, "latin-1"),
        "QUERY_STRING": url.raw_query_string,
        "SERVER_NAME": own_address[0],
        "SERVER_PORT": str(own_address[1]),
        "SERVER_PROTOCOL": "HTTP/{}.{}".format(*request.version),
        "REMOTE_ADDR": request.remote or "",
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": "http",
        "wsgi.input": BytesIO(),
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": False,
        "wsgi.run_once": False,
    }
    for name, value in request.raw_headers:
        key = name.decode("latin-1").upper().replace("-", "_")
        if key not in ("CONTENT_TYPE", "CONTENT_LENGTH"):
            key = f"HTTP_{key}"
        text = value.decode("latin-1")
        environ[key] = f"{environ[key]}, {text}" if key in environ else text
    environ.pop("HTTP_TRANSFER_ENCODING", None)  # aiohttp has joined the chunks
    return environ


async def _receive(request: web.BaseRequest, body: IO[bytes]) -> int:
    """Store the body and return its length. One that is too long is left for Flask to refuse."""
    if request.content_length and request.content_length > MAX_BODY_BYTES:
        return request.content_length
    if request.version == HttpVersion11 and "Expect" in request.headers and request.transport:
        request.transport.write(b"HTTP/1.1 100 Continue\r\n\r\n")
    length = 0
    while length <= MAX_BODY_BYTES and not request.content.at_eof():
        length += body.write(await asyncio.wait_for(request.content.readany(), STALL_SECONDS))
    body.seek(0)
    return length


def _call(
    app: WSGIApplication, environ: WSGIEnvironment
) -> tuple[web.StreamResponse, ClosingIterator | None]:
    """The response, and its body too if that is to be streamed."""
    started: list[Any] = []
    start_response: Any = lambda *reply: started.extend(reply)  # noqa: E731
    stream = ClosingIterator(app(environ, start_response))
    status, headers = int(started[0][:3]), started[1]  # Flask starts a reply before returning
    if not any(name.lower() == "content-length" for name, _ in headers):
        return web.StreamResponse(status=status, headers=headers), stream
    try:
        return web.Response(status=status, headers=headers, body=b"".join(stream)), None
    finally:
        stream.close()
