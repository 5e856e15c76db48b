"""Clocks, percentiles, tables and a server that is ready to be timed."""

import time
import urllib.request
from contextlib import contextmanager

import psutil

from tests.server import Server


def milliseconds(job, *arguments):
    start = time.perf_counter()
    job(*arguments)
    return 1000 * (time.perf_counter() - start)


def percentile(values, percent):
    return sorted(values)[min(len(values) * percent // 100, len(values) - 1)]


def megabytes(pid):
    return psutil.Process(pid).memory_info().rss / 1e6


def heading(*titles):
    row(*titles)
    row("---", *["---:"] * (len(titles) - 1))


def row(*cells):
    texts = [f"{cell:.0f}" if isinstance(cell, float) else str(cell) for cell in cells]
    print("|", " | ".join(texts), "|", flush=True)


def get(url, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    request = urllib.request.Request(url, headers={"Accept-Encoding": "gzip, br"} | headers)
    with urllib.request.urlopen(request, timeout=60) as reply:
        return reply.read()


def wait_until_idle(server):
    get(f"{server.url}/life.rle")
    while psutil.Process(server.pid).cpu_percent(interval=0.4):
        pass


@contextmanager
def warm_server():
    """A default `algoboard` that has finished warming up."""
    with Server() as server:
        wait_until_idle(server)
        yield server
