import signal
import subprocess
import sys
from types import SimpleNamespace
from urllib.request import urlopen

import psutil
import pytest

from tests.server import Server
from webapp import command


@pytest.fixture(scope="module")
def server():
    with Server() as server:
        yield server


def read(server, path):
    with urlopen(server.url + path) as reply:
        return reply.read()


def test_by_default_it_listens_on_this_computer_only(server):
    sockets = psutil.Process(server.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


def test_a_busy_port_gets_a_plain_message(server):
    second = subprocess.run(server.command, cwd=server.folder, capture_output=True, text=True)
    assert second.returncode == 1
    assert second.stderr.splitlines() == [
        f"Port {server.port} is in use. Try: algoboard --port {server.port + 1}"
    ]


def test_ctrl_c_stops_it_cleanly(capfd):
    # A job that a shell runs in the background would otherwise inherit "ignore Ctrl-C".
    start = (
        "import signal, webapp.command as c; signal.signal(2, signal.default_int_handler); c.main()"
    )
    with Server(command=[sys.executable, "-c", start]) as server:
        read(server, "/")
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(timeout=30) == 0
    assert capfd.readouterr().err == ""


def test_share_prints_the_address_and_its_qr_code():
    with Server("--share", "--host", "127.0.0.1") as server:
        assert server.process.stdout.readline() == f"Students can open {server.url}\n"
        assert "█" in server.process.stdout.readline()


def test_share_offers_the_wifi_address_first(monkeypatch):
    ips = ["127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "169.254.3.3", "192.168.1.20"]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in ips])
    monkeypatch.setattr(command.ifaddr, "get_adapters", lambda: [adapter])
    host = command.parse_arguments(["--share"]).host
    assert command.room_hosts(host) == ["192.168.1.20", "172.17.0.1"]


def test_one_user_may_alternate_between_two_processes(server):
    visit = [
        *(f"/lcs/subsequence?a=stone&b=longest&step={step}" for step in range(4)),
        "/lcs/substring?a=ab&b=ab&predict=1&step=1&asked=1&answer=1",
        "/lcs/substring?a=ab&b=ab&predict=1&step=end&right=1",
        "/tictactoe?moves=4&computer=o&strength=easy&game=3",
        "/rotate/vector?compare=1&step=2",
        *(f"/life.rle?rle=b2o$2o$bo!&gen={generation}" for generation in (10, 500, 20)),
    ]
    with Server() as other:
        alternating = [read([server, other][n % 2], path) for n, path in enumerate(visit)]
        opposite = [read([other, server][n % 2], path) for n, path in enumerate(visit)]
    assert alternating == opposite
