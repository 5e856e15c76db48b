"""The workers change nothing that a student sees, and end with the server."""

from itertools import count, islice
from urllib.request import urlopen

import psutil

from tests.server import Server
from webapp.server.workers import WORKERS

FRESH = count()


def pages(server, numbers):
    """Each number makes another input, so no cache has its reply."""
    addresses = [f"/rotate/vector?items=1,2,3,{n}&k=1&step=2" for n in numbers]
    return [urlopen(server.url + address, timeout=60).read() for address in addresses]


def ready_workers(server):
    """Ask for lessons until every worker has started its threads."""
    for _ in range(2000):
        pages(server, islice(FRESH, 8))
        children = psutil.Process(server.pid).children()
        workers = [each for each in children if "webapp.server.worker_main" in each.cmdline()]
        if sum(worker.num_threads() > 1 for worker in workers) == WORKERS:
            return workers
    raise AssertionError("the workers did not start")


def one_thread_server():
    return Server(environment={"OPENBLAS_NUM_THREADS": "1"})  # or numpy would start threads too


def test_pages_are_the_same_from_workers_and_after_they_die_or_stall(client):
    def expected(numbers):
        return [client.get(f"/rotate/vector?items=1,2,3,{n}&k=1&step=2").data for n in numbers]

    with one_thread_server() as server:
        workers = ready_workers(server)
        read = [worker.io_counters().read_count for worker in workers] if psutil.LINUX else []
        assert pages(server, range(-20, -10)) == expected(range(-20, -10))
        for worker, before in zip(workers, read, strict=False):
            assert worker.io_counters().read_count > before
        dead, stuck = workers
        dead.kill()
        stuck.suspend()
        try:
            assert pages(server, range(-10, 0)) == expected(range(-10, 0))
        finally:
            stuck.kill()


def test_they_end_when_the_server_is_killed():
    with one_thread_server() as server:
        workers = ready_workers(server)
    _, alive = psutil.wait_procs(workers, timeout=10)
    assert [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []
