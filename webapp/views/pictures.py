"""Figures as files for slides: SVG, PNG, and a run as a GIF."""

import json
import re
import subprocess
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from threading import BoundedSemaphore

from flask import Response, abort, current_app

from webapp.figures.figure import Figure
from webapp.figures.render import Key, side_by_side, standalone

MAX_GIF_FRAMES = 100
PNG_SIDE, GIF_SIDE = 1600, 720  # pixels, along the longer side
RASTER = Path(__file__).parents[1] / "figures" / "raster.py"
MEDIA_TYPES = {"svg": "image/svg+xml", "png": "image/png", "gif": "image/gif"}

# A picture takes a core, so a few wait their turn and the rest are asked to come back.
_drawing, _waiting = BoundedSemaphore(1), BoundedSemaphore(4)


@cache
def light_style(static: Path) -> str:
    """The page's own rules for figures, with the light colours written in."""
    site, figures = (
        (static / f"css/{name}.css").read_text("utf-8") for name in ("site", "drawing")
    )
    colours = dict(reversed(re.findall(r"--([\w-]+): ([^;]+);", site)))
    colours["mono"] = '"DejaVu Sans Mono", Menlo, Consolas, monospace'
    rules = re.sub(r"/\*.*?\*/", "", figures, flags=re.DOTALL)
    return re.sub(r"var\(--([\w-]+)\)", lambda use: colours[use[1]], rules)


def picture(
    ending: str, frames: Sequence[Sequence[Figure]], key: Key, milliseconds: int = 700
) -> Response:
    """Each frame is figures side by side. A GIF has up to MAX_GIF_FRAMES, and the others one."""
    static = Path(current_app.root_path, "static")
    widths, heights = zip(*map(side_by_side, frames), strict=True)
    room = max(widths), max(heights)
    svgs = [standalone(figures, key, light_style(static), room) for figures in frames]
    if ending == "svg":
        policy = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'"}
        return Response(svgs[0], mimetype=MEDIA_TYPES[ending], headers=policy)
    side, job = PNG_SIDE, {"svg": svgs[0]}
    if ending == "gif":
        side, job = GIF_SIDE, {"svgs": svgs, "milliseconds": milliseconds}  # type: ignore[dict-item]
    zoom = min(side / max(*room, 1), side / 500)
    settings = {"zoom": zoom, "fonts": str(static / "vendor/dejavu-2.37")}
    return Response(rasterise(json.dumps(job | settings)), mimetype=MEDIA_TYPES[ending])


def rasterise(job: str) -> bytes:
    if not _waiting.acquire(blocking=False):
        abort(503, "The server is drawing other pictures. Try again in a moment.")
    try:
        with _drawing:
            command = [sys.executable, "-P", str(RASTER)]
            return subprocess.run(
                command, input=job.encode(), capture_output=True, check=True
            ).stdout
    finally:
        _waiting.release()
