"""The recipe in docs/hosting.md, run as it is written."""

import os
import re
import shlex
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from shutil import which
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import psutil
import pytest

from tests.server import CHECKOUT, free_port
from tests.web.lessons import PARTIAL
from webapp.server.guards import MAX_QUERY_BYTES

pytestmark = pytest.mark.skipif(
    not which("nginx") and "CI" not in os.environ, reason="The recipe needs nginx."
)

RECIPE = (CHECKOUT / "docs/hosting.md").read_text()
NGINX = """
daemon off; master_process off; pid pid; events {}
http {
    access_log off;
    client_body_temp_path t; proxy_temp_path t;
    fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
    server { listen 127.0.0.1:%d; %s }
}
"""
SCHOOL = {"Host": "school.test"}


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def eventually(condition):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        with suppress(OSError):
            if condition():
                return True
        time.sleep(0.1)
    return False


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    folder, front = tmp_path_factory.mktemp("nginx"), free_port()
    recipe = RECIPE.replace("8000", str(free_port())).replace("\\\n", "")
    prefix, arguments = re.search(r"SCRIPT_NAME=(\S+) \S+gunicorn (.*)", recipe).groups()
    (folder / "conf").write_text(NGINX % (front, re.search(r"```nginx([^`]*)", recipe)[1]))
    command = [sys.executable, "-m", "gunicorn", *shlex.split(arguments)]
    url = f"http://127.0.0.1:{front}{prefix}"
    with (
        running(command, cwd=CHECKOUT, env=os.environ | {"SCRIPT_NAME": prefix}) as gunicorn,
        running(["nginx", "-p", folder, "-c", "conf", "-e", "log"]),
    ):
        assert eventually(lambda: urlopen(f"{url}/").read())
        yield url, psutil.Process(gunicorn.pid)


def read(url, data=None, **headers):
    with urlopen(Request(url, data, SCHOOL | headers)) as reply:
        return reply.read().decode()


def test_every_worker_loads_the_engine_unasked(hosted):
    def has_engine(worker):
        return "llvmlite" in Path(f"/proc/{worker.pid}/maps").read_text()

    assert eventually(lambda: [*map(has_engine, hosted[1].children())] == [True, True])


def test_a_page_and_its_assets_are_under_the_prefix(hosted):
    url = hosted[0]
    stylesheet = re.search(r'"/algoboard(/static/[^"]*\.css)"', read(f"{url}/lcs/substring"))[1]
    assert "{" in read(url + stylesheet)


@pytest.mark.parametrize(
    ("path", "length"), [("/lcs", 5000), ("/lcs", 60_000), ("/lcs/substring", MAX_QUERY_BYTES - 99)]
)
def test_a_long_query_gets_through(hosted, path, length):
    with urlopen(f"{hosted[0]}{path}?a=ab&b=ab&padding={'x' * length}") as reply:
        assert reply.status == 200


def test_the_schools_pages_may_post_and_others_may_not(hosted):
    share = f"{hosted[0]}/share", b"to=/algoboard/lcs"
    assert "http://school.test/algoboard/lcs" in read(*share, Origin="http://school.test")
    with pytest.raises(HTTPError, match="403"):
        read(*share, Origin="http://site.test")


def test_a_room_counts_every_vote_whichever_worker_takes_it(hosted):
    url, teacher = f"{hosted[0]}/room", {"Cookie": "algoboard-room=key"}
    ask = Request(f"{url}/teacher", b"to=/algoboard/lcs/substring", teacher)
    with urlopen(ask) as page:
        code = re.search(r"/algoboard/room/(\d+)", page.read().decode())[1]
    vote = f"answer=0&{re.search(r'seen=[-0-9a-z]+', read(f'{url}/{code}'))[0]}".encode()

    def send(seat):
        return read(f"{url}/{code}", vote, Cookie=f"algoboard-seat={seat}", **PARTIAL)

    with ThreadPoolExecutor(8) as phones:
        assert all("Sent" in receipt for receipt in phones.map(send, [*range(20)] * 2))
    assert ",20\r\n" in read(f"{url}/teacher/tallies.csv", **teacher)
