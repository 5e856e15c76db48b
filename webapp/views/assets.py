"""Static files, under an address that changes whenever any of them does."""

from hashlib import sha256
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort

# Not the mimetypes module: on Windows it asks the registry, which may call .js plain text.
MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
FOREVER = "public, max-age=31536000, immutable"


def serve(app: Flask, folder: Path) -> None:
    files = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.suffix in MEDIA_TYPES
    }
    current = sha256(b"".join(files.values())).hexdigest()[:10]

    @app.get("/static/<version>/<path:filename>")
    def static(version: str, filename: str) -> Response:
        if filename not in files:
            abort(404)
        return Response(
            files[filename],
            mimetype=MEDIA_TYPES[Path(filename).suffix],
            headers={"Cache-Control": FOREVER if version == current else "no-store"},
        )

    @app.url_defaults
    def add_version(endpoint: str, values: dict[str, Any]) -> None:
        if endpoint == "static":
            values["version"] = current
