"""Each limit from both sides, and a tenth of it, on a new server with capped memory."""

import gzip
import json
import resource
import time
import urllib.error
import urllib.request
from pathlib import Path
from urllib.parse import urlencode

from webapp.life.limits import MAX_CELLS, MAX_FILE_BYTES, MAX_GENERATION, MAX_SIDE
from webapp.life.sandbox.board import MAX_GRID
from webapp.life.sandbox.edits import MAX_EDITS
from webapp.views.sandbox.pictures import MAX_FRAMES

from . import inputs
from .files import upload_request
from .measuring import heading, row, warm_server

CAP_BYTES = 2 * 10**9


def lesson(view):
    path, make, _, limit = inputs.VIEWS[view]
    return limit, lambda url, size: url + path + urlencode(make(size))


def file(make):
    return lambda url, size: upload_request(url, make(size))


def frames(make):
    def request(url, size):
        question = {"columns": 660, "rows": 380} | make(size)
        return urllib.request.Request(f"{url}/life/do/frames", json.dumps(question).encode())

    return request


def macrocell(cells):
    """A few lines that stand for a full square within this many cells, or for a vast one."""
    levels = range(4, 60 if cells > MAX_CELLS else (cells.bit_length() + 1) // 2)
    return (
        "[M2]\n" + "********$" * 8 + "".join(f"\n{n}" + f" {n - 3}" * 4 for n in levels)
    ).encode()


def strokes(count):
    corners = f"{-MAX_SIDE // 2},{-MAX_SIDE // 2} {MAX_SIDE // 2 - 1},{MAX_SIDE // 2 - 1}"
    edits = [f"{gen} live {corners}" for gen in range(count)]
    return {"rle": "", "rule": f"Life:T{MAX_SIDE}", "edit": edits, "gen": count}


LIMITS = {
    "LCS text": lesson("subsequence"),
    "vector": lesson("buffer swap"),
    "matrix": lesson("four-cycles"),
    "Life lesson": lesson("Life in place"),
    "a run count": (MAX_CELLS, file(lambda cells: b"%do!" % cells)),
    "unpacked size": (MAX_FILE_BYTES, file(lambda n: gzip.compress(b"o!".rjust(n)))),
    "a macrocell's cells": (MAX_CELLS, file(macrocell)),
    "board side": (MAX_SIDE, frames(lambda n: {"rle": "3o!", "rule": f"Life:T{n}", "gen": 10})),
    "viewport": (MAX_GRID, frames(lambda n: {"rle": inputs.soup(1000), "columns": n, "rows": n})),
    "generation": (MAX_GENERATION, frames(lambda n: {"gen": n})),
    "a stroke a generation, on the largest torus": (MAX_EDITS, frames(strokes)),
    "a GIF's frames": (MAX_FRAMES, lambda url, n: f"{url}/life.gif?frames={n}"),
    "an explosive rule": (
        MAX_GENERATION,
        frames(lambda n: {"rle": "2o$o$o!", "rule": "B2/S", "gen": n}),
    ),
}


def attempt(request):
    began = time.perf_counter()
    try:
        with urllib.request.urlopen(request, timeout=30) as reply:
            outcome = "stopped short" if b'"stopped"' in reply.read() else "done"
    except urllib.error.HTTPError as refusal:
        outcome = f"refused ({refusal.code})"
    return f"{outcome}, {1000 * (time.perf_counter() - began):,.0f} ms"


def main():
    if not hasattr(resource, "prlimit"):
        print("This benchmark caps the server's memory, which needs Linux.")
        return
    heading("limit", "a tenth of it", "at it", "just past it", "peak MB")
    for name, (limit, request_for) in LIMITS.items():
        with warm_server() as server:
            resource.prlimit(server.pid, resource.RLIMIT_DATA, (CAP_BYTES, CAP_BYTES))
            outcomes = [
                attempt(request_for(server.url, n)) for n in (limit // 10, limit, limit + 1)
            ]
            status = Path(f"/proc/{server.pid}/status").read_text()
            row(name, *outcomes, int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6)
