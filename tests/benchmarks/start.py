"""From the command to its first page, its memory at rest, and each page's weight of script."""

import os
import tempfile
import time
from statistics import median
from unittest.mock import patch

from tests.server import Server
from tests.web.pages import script_weight
from webapp.app import create_app

from .measuring import get, heading, megabytes, row

RUNS = 5


def start_once():
    began = time.perf_counter()
    with Server() as server:
        get(f"{server.url}/")
        first_page = time.perf_counter()
        get(f"{server.url}/life.rle")
        return (
            1000 * (first_page - began),
            1000 * (time.perf_counter() - began),
            megabytes(server.pid),
        )


def main():
    heading("start", "first page, ms", "first Life generation, ms", "memory, MB")
    with tempfile.TemporaryDirectory() as empty, patch.dict(os.environ, NUMBA_CACHE_DIR=empty):
        row("the first, which compiles the engine", *start_once())
        later = [start_once() for _ in range(RUNS)]
        row("any later one", *map(median, zip(*later, strict=True)))
    client = create_app().test_client()
    lesson, life = (script_weight(client, path) / 1000 for path in ("/lcs/substring", "/life"))
    print(
        f"\nScripts, gzipped: {lesson:.0f} KB for a lesson, with htmx, and {life:.0f} KB for Life."
    )
