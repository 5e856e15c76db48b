"""Requests that are refused before any view, or any parser, sees them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import IO, Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Request, Response, abort
from werkzeug.formparser import FormDataParser

MAX_QUERY_BYTES = 256 * 2**10
MAX_FORM_BYTES = 2**20
MAX_BODY_BYTES = 20 * 2**20

# Names that no other site can own. A site that points its own name at 127.0.0.1 (DNS rebinding)
# still sends that name as the Host.
THIS_COMPUTER = re.compile(r"(([\w.-]+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1\])(:\d+)?")


@dataclass(frozen=True)
class Guards:
    """WSGI middleware. A private server answers only to this computer's names and its own."""

    app: WSGIApplication
    private_host: str | None

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return (self._refusal(environ) or self.app)(environ, start_response)

    def _refusal(self, environ: WSGIEnvironment) -> Response | None:
        if len(environ.get("QUERY_STRING", "")) > MAX_QUERY_BYTES:
            limit = MAX_QUERY_BYTES // 2**10
            return _refuse(414, f"An address may hold at most {limit} KiB after its question mark.")
        if not self._knows(environ.get("HTTP_HOST", "localhost").lower()):
            return _refuse(
                403,
                "This Algoboard is not shared, so it answers only to localhost and 127.0.0.1. "
                "To reach it by another name, start it with --share.",
            )
        if environ["REQUEST_METHOD"] not in ("GET", "HEAD", "OPTIONS") and _is_cross_site(environ):
            return _refuse(403, "A page of another site may show Algoboard, but not post to it.")
        return None

    def _knows(self, host: str) -> bool:
        if self.private_host is None or THIS_COMPUTER.fullmatch(host):
            return True
        return host.partition(":")[0] == self.private_host.lower()


class _BoundedFormParser(FormDataParser):
    def parse(
        self,
        stream: IO[bytes],
        mimetype: str,
        content_length: int | None,
        options: dict[str, str] | None = None,
    ) -> Any:
        is_escaped = mimetype == "application/x-www-form-urlencoded"
        if is_escaped and (content_length or 0) > MAX_FORM_BYTES:
            limit = MAX_FORM_BYTES // 2**20
            abort(_refuse(413, f"A form may hold at most {limit} MiB. Send more as a file."))
        return super().parse(stream, mimetype, content_length, options)


class BoundedRequest(Request):
    """A URL-encoded form has a lower limit than a file: parsing takes 50 times its size."""

    form_data_parser_class = _BoundedFormParser


def _is_cross_site(environ: WSGIEnvironment) -> bool:
    """A browser sends Sec-Fetch-Site over https and to localhost, and Origin with every post.

    Other programs send neither. Our page in somebody's iframe is still our own origin.
    """
    if site := environ.get("HTTP_SEC_FETCH_SITE"):
        return site not in ("same-origin", "none")
    if origin := environ.get("HTTP_ORIGIN"):
        return bool(origin.partition("://")[2].lower() != environ.get("HTTP_HOST", "").lower())
    return False


def _refuse(status: int, reason: str) -> Response:
    # The header tells our scripts that this is not a proxy's answer, so they show it.
    return Response(f"{reason}\n", status, {"X-Algoboard": "1"}, mimetype="text/plain")
