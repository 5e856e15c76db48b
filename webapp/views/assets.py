"""Static files, under an address that changes whenever any of them does.

A room that arrives asks for thousands at once, so they are answered from memory, ahead of Flask.
"""

import gzip
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, abort
from werkzeug.http import parse_accept_header

from webapp.views.bundle import bundle

PREFIX = "/static/"
BUNDLES = ["js/life/main.js"]  # each is served with the modules that it imports from its folder
# Not the mimetypes module: on Windows it asks the registry, which may call .js plain text.
MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
FOREVER = "public, max-age=31536000, immutable"
# Indentation, and a comment that starts a line. The lint keeps strings to one line, so neither can
# be part of one. Minifiers save little more, and have no wheels for Windows or macOS.
LINE_START = re.compile(r"^\s*(?:(?://[^\n]*|/\*.*?\*/)\s*)*", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Asset:
    media_type: str
    content: bytes

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.content, mtime=0)


def load(folder: Path) -> dict[str, Asset]:
    """Our own scripts lose their comments and indentation, which are a quarter of their weight."""
    # Read as text, since Git on Windows changes the line endings.
    texts = {
        path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8")
        for path in sorted(folder.rglob("*"))
        if path.suffix in MEDIA_TYPES
    }
    for name in texts:
        if name.startswith("js/") and name.endswith(".js"):
            texts[name] = LINE_START.sub("", texts[name])
    texts |= {name: bundle(texts, name) for name in BUNDLES}
    return {
        name: Asset(MEDIA_TYPES[Path(name).suffix], text.encode()) for name, text in texts.items()
    }


def serve(app: Flask, folder: Path, common_headers: Mapping[str, str]) -> None:
    assets = load(folder)
    current = sha256(b"".join(asset.content for asset in assets.values())).hexdigest()[:10]
    pages = app.wsgi_app

    def middleware(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path, method = environ.get("PATH_INFO", ""), environ["REQUEST_METHOD"]
        version, _, name = path.removeprefix(PREFIX).partition("/")
        if not (path.startswith(PREFIX) and name in assets and method in ("GET", "HEAD")):
            return pages(environ, start_response)
        asset = assets[name]
        is_gzipped = _accepts_gzip(environ.get("HTTP_ACCEPT_ENCODING", "")[:100])
        body = asset.gzipped if is_gzipped else asset.content
        headers = {
            **common_headers,
            "Content-Type": f"{asset.media_type}; charset=utf-8",
            "Content-Length": str(len(body)),
            "Cache-Control": FOREVER if version == current else "no-store",
            "Vary": "Accept-Encoding",
            **({"Content-Encoding": "gzip"} if is_gzipped else {}),
        }
        start_response("200 OK", list(headers.items()))
        return [body] if method == "GET" else []

    app.wsgi_app = middleware  # type: ignore[method-assign]

    @app.get(f"{PREFIX}<version>/<path:filename>")
    def static(version: str, filename: str) -> str:
        """The route that url_for builds. Only a missing file gets this far."""
        abort(404)

    @app.url_defaults
    def add_version(endpoint: str, values: dict[str, Any]) -> None:
        if endpoint == "static":
            values["version"] = current


@lru_cache(maxsize=32)
def _accepts_gzip(header: str) -> bool:
    return parse_accept_header(header)["gzip"] > 0
