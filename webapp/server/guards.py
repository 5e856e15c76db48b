"""Requests that are refused before any view, or any parser, sees them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug import Response

MAX_QUERY_BYTES = 256 * 2**10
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
