"""Clocks, percentiles, tables and a server that is ready to be timed."""

import time
import urllib.request
from contextlib import contextmanager, suppress

import psutil

from tests.server import Server


def milliseconds(job, *arguments):
    start = time.perf_counter()
    job(*arguments)
    return 1000 * (time.perf_counter() - start)


def percentile(values, percent):
    return sorted(values)[min(len(values) * percent // 100, len(values) - 1)]


def megabytes(pid):
    return total(pid, lambda process: process.memory_info().rss) / 1e6


def processor_seconds(pid):
    return total(pid, lambda process: sum(process.cpu_times()[:2]))


def total(pid, measure):
    """Over the server and the processes that it has started."""
    server, found = psutil.Process(pid), 0
    for process in server, *server.children():
        with suppress(psutil.NoSuchProcess):
            found += measure(process)
    return found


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
