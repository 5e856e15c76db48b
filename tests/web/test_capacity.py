"""A whole room on one default command, under the limits that a laptop sets."""

import asyncio
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import psutil
import pytest

from tests.light_browser import CONNECTIONS, LightBrowser, assets_of
from tests.server import Server, with_ulimit
from webapp.server.connections import raise_file_limit

PAGE = "/lcs/substring"
PATIENCE = 60


@pytest.fixture(autouse=True)
def _quiet_server_and_room_for_clients(capfd):
    raise_file_limit()
    yield
    assert capfd.readouterr().err == ""


async def hold_class(server, size):
    """Every status, and how many files the server has open once everybody is in."""
    assets = assets_of(server.url + PAGE)[:CONNECTIONS]
    browsers = [LightBrowser(server.url) for _ in range(size)]
    async with asyncio.timeout(PATIENCE):
        pages = await asyncio.gather(*(browser.open(PAGE, assets) for browser in browsers))
        steps = await asyncio.gather(*(browser.send(f"{PAGE}?step=1") for browser in browsers))
    files = psutil.Process(server.pid).num_fds()
    for browser in browsers:
        browser.close()
    return set(steps).union(*pages), files


def test_500_browsers_keep_their_connections_under_a_macs_soft_limit():
    with Server(command=with_ulimit("-Sn 256")) as server:
        statuses, files = asyncio.run(hold_class(server, 500))
    assert statuses == {200}
    assert files > 500 * CONNECTIONS


def test_under_a_hard_limit_browsers_take_turns_with_the_connections():
    with Server(command=with_ulimit("-n 256")) as server:
        statuses, files = asyncio.run(hold_class(server, 100))
    assert statuses == {200}
    assert files < 256


def test_past_capacity_those_already_in_keep_their_connection():
    def status(connection):
        connection.request("GET", PAGE)
        with connection.getresponse() as reply:
            return reply.read() and reply.status

    with Server(command=with_ulimit("-n 256")) as server, ExitStack() as stack:
        address = "127.0.0.1", server.port
        early, late = (
            stack.enter_context(closing(HTTPConnection(*address, PATIENCE))) for _ in range(2)
        )
        assert status(early) == 200
        for _ in range(500):
            stack.enter_context(socket.create_connection(address, PATIENCE))
        assert status(late) == 200
        assert status(early) == 200
