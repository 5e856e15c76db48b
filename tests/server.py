"""The real `algoboard` command, on a free loopback port."""

import os
import socket
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

CHECKOUT = Path(__file__).parent.parent
ALGOBOARD = (sys.executable, "-m", "webapp")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def with_ulimit(limit):
    """The command, run as a shell would after `ulimit LIMIT`."""
    return ["sh", "-c", f'ulimit {limit} && exec "$@"', "sh", *ALGOBOARD]


class Server:
    def __init__(self, *options, command=ALGOBOARD, folder=CHECKOUT, environment=None):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [*command, "--no-browser", "--port", str(self.port), *options]
        self.folder = folder
        self.data = TemporaryDirectory(ignore_cleanup_errors=True)  # it lasts through a restart
        self.environment = {"ALGOBOARD_DATA": self.data.name} | (environment or {})

    def start(self):
        self.process = subprocess.Popen(
            self.command,
            cwd=self.folder,
            env=os.environ | self.environment,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        self.pid = self.process.pid
        # The command prints its address once it is listening.
        assert any(self.url in line for line in self.process.stdout), "the server did not start"
        return self

    def stop(self):
        self.process.kill()
        self.process.communicate()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
