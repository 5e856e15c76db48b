"""Whole replies to lessons, and a cache of them.

A lesson's reply depends on its address alone, and a room that follows one link asks for the same
few hundred addresses, often at the same moment. Each is drawn once.
"""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from io import BytesIO
from typing import NamedTuple
from urllib.parse import unquote
from wsgiref.types import WSGIApplication, WSGIEnvironment

from cachetools import LRUCache
from werkzeug.test import run_wsgi_app

from webapp.lessons.registry import LESSONS

CACHE_BYTES = 32 * 2**20
ENTRY_BYTES = 2000  # for the headers, and Python's own objects
PATHS = {lesson.path for lesson in LESSONS}
# All that a lesson is told of its request, so that nothing else can change the reply.
GIVEN = "PATH_INFO", "QUERY_STRING", "HTTP_HOST", "HTTP_HX_REQUEST_TYPE", "HTTP_ACCEPT_ENCODING"


class LessonRequest(NamedTuple):
    path: str
    query: str
    host: str
    request_type: str
    encodings: str


class Reply(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


def lesson_request(environ: WSGIEnvironment) -> LessonRequest | None:
    """None for any other request, and for a student's code, whose reply depends on the runner."""
    asked = LessonRequest(*(environ.get(name, "") for name in GIVEN))
    is_lesson = environ["REQUEST_METHOD"] == "GET" and asked.path in PATHS and asked.host
    return asked if is_lesson and "write=" not in unquote(asked.query) else None


def draw(app: WSGIApplication, asked: LessonRequest) -> Reply:
    environ = dict(zip(GIVEN, asked, strict=True)) | {
        "REQUEST_METHOD": "GET",
        "wsgi.url_scheme": "http",
        "wsgi.input": BytesIO(),
        "wsgi.errors": sys.stderr,
    }
    body, status, headers = run_wsgi_app(app, environ, buffered=True)
    return Reply(int(status[:3]), headers.to_wsgi_list(), b"".join(body))


class ReplyCache:
    """For one event loop."""

    def __init__(self, make: Callable[[LessonRequest], Awaitable[Reply]]) -> None:
        self._make = make
        self._coming: dict[LessonRequest, asyncio.Task[Reply]] = {}
        self._kept: LRUCache[LessonRequest, tuple[Reply, int]] = LRUCache(
            CACHE_BYTES, lambda entry: entry[1]
        )

    async def get(self, asked: LessonRequest) -> Reply:
        if entry := self._kept.get(asked):
            return entry[0]
        if asked not in self._coming:
            self._coming[asked] = asyncio.create_task(self._make_and_keep(asked))
        return await asyncio.shield(self._coming[asked])

    async def _make_and_keep(self, asked: LessonRequest) -> Reply:
        try:
            reply = await self._make(asked)
        finally:
            del self._coming[asked]
        size = ENTRY_BYTES + len(reply.body) + sum(map(sys.getsizeof, asked))
        if reply.status == 200 and size <= CACHE_BYTES:
            self._kept[asked] = reply, size
        return reply
