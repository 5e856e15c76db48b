import errno
import signal
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import psutil
import pytest

from tests.server import Server
from webapp.life.limits import JUMP_SECONDS
from webapp.server import addresses, running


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


@pytest.mark.parametrize(("ours", "theirs"), [("127.0.0.1", "0.0.0.0"), ("0.0.0.0", "127.0.0.1")])
def test_on_windows_a_port_is_busy_if_the_overlapping_address_is(monkeypatch, ours, theirs):
    def bind(_, address):
        """Windows refuses only the very same address."""
        if address == (theirs, 8000):
            raise OSError(errno.EADDRINUSE, "in use")

    monkeypatch.setattr(addresses, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(socket.socket, "bind", bind)
    monkeypatch.setattr(socket.socket, "listen", lambda *_: None)
    with pytest.raises(SystemExit, match="Port 8000 is in use"):
        running.listen_or_exit(ours, 8000)
    running.listen_or_exit(ours, 8001).close()


def test_it_can_start_again_on_the_port_that_it_just_left():
    server = Server()
    with server, closing(HTTPConnection("127.0.0.1", server.port)) as kept:
        kept.request("GET", "/")
        kept.getresponse().read()
        server.stop()
        assert b"Algoboard" in read(server.start(), "/")


def test_ctrl_c_stops_it_cleanly_in_the_middle_of_a_long_job(capfd):
    with Server() as server, closing(HTTPConnection("127.0.0.1", server.port)) as jump:
        read(server, "/life.rle")
        jump.request("GET", f"/life.rle?rle=2o$2bo!&rule=B2/S&gen={10**15}")
        read(server, "/")
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(timeout=JUMP_SECONDS / 2) == 0
    assert capfd.readouterr().err == ""


def test_ctrl_c_stops_it_cleanly_while_it_warms_up(capfd):
    with Server() as server:
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(timeout=JUMP_SECONDS / 2) == 0
    assert capfd.readouterr().err == ""


def test_ctrl_c_leaves_no_temporary_folder(tmp_path):
    script = "from webapp import command, scratch; print(scratch.new_folder()); command.main()"
    command = sys.executable, "-c", script
    with Server(command=command, environment={"TMPDIR": str(tmp_path)}) as server:
        (folder,) = tmp_path.glob("algoboard-*")
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(timeout=JUMP_SECONDS) == 0
    assert not folder.exists()


def test_share_serves_when_its_output_cannot_hold_a_qr_code():
    windows = {"PYTHONIOENCODING": "cp1252"}
    with Server("--share", "--host", "127.0.0.1", environment=windows) as server:
        assert server.process.stdout.readline() == f"Students can open {server.url}\n"
        assert server.process.stdout.readline() == "The QR code is under Share, on any page.\n"
        assert b"Algoboard" in read(server, "/")


def test_another_name_is_refused_unless_it_is_shared(server):
    def visit(server):
        return urlopen(Request(server.url, headers={"Host": "laptop.test"})).status

    with pytest.raises(HTTPError, match="403"):
        visit(server)
    with Server("--share", "--host", "127.0.0.1") as shared:
        assert visit(shared) == 200


def test_share_prints_the_address_and_its_qr_code():
    with Server("--share", "--host", "127.0.0.1") as server:
        assert server.process.stdout.readline() == f"Students can open {server.url}\n"
        assert "█" in server.process.stdout.readline()


def test_share_offers_the_wifi_address_first(monkeypatch):
    ips = ["127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "169.254.3.3", "192.168.1.20"]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in ips])
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: [adapter])
    assert addresses.room_hosts("0.0.0.0") == ["192.168.1.20", "172.17.0.1"]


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
