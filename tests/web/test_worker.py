"""The second process changes nothing that a student sees, and ends with the server."""

from urllib.request import urlopen

import psutil

from tests.server import Server

ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}  # or numpy would start threads too
ADDRESSES = [f"/rotate/vector?items=1,2,3,{n}&k=1&step=2" for n in range(8)]


def busy_worker(server):
    """Ask for lessons until the worker has answered some."""
    for _ in range(2000):
        for address in ADDRESSES:
            urlopen(server.url + address).read()
        for child in psutil.Process(server.pid).children():
            # Its threads start with its first requests.
            if "webapp.server.worker_main" in child.cmdline() and child.num_threads() > 1:
                return child
    raise AssertionError("no worker answered")


def pages(server):
    return [urlopen(server.url + address).read() for address in ADDRESSES]


def test_pages_are_the_same_before_it_starts_from_it_and_after_it_dies():
    with Server(environment=ONE_THREAD) as server:
        alone = pages(server)
        worker = busy_worker(server)
        assert pages(server) == alone
        worker.kill()
        assert pages(server) == alone


def test_it_ends_when_the_server_is_killed():
    with Server(environment=ONE_THREAD) as server:
        worker = busy_worker(server)
    _, alive = psutil.wait_procs([worker], timeout=10)
    assert [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []
