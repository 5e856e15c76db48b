"""A worker process: requests come on standard input, and replies go to standard output."""

import gc
import os
import pickle
import struct
import sys
from contextlib import suppress
from threading import Lock, Thread
from typing import Any

from webapp.app import build_app

from .replies import Reply, draw
from .tuning import tune_interpreter
from .warmup import load_templates
from .workers import LENGTH, message

THREADS = 8  # so that a slow trace does not hold up the rest
SWITCH_SECONDS = 0.002  # long enough to draw most steps in one turn


def main() -> None:
    tune_interpreter(SWITCH_SECONDS)
    app = build_app(None, sys.argv[1] or None)
    load_templates(app, "base.html", "player/", "lessons/")
    gc.freeze()
    requests, replies, reading, writing = sys.stdin.buffer, sys.stdout.buffer, Lock(), Lock()

    def receive() -> Any:
        with reading, suppress(struct.error, EOFError, pickle.UnpicklingError):
            return pickle.loads(requests.read(*LENGTH.unpack(requests.read(LENGTH.size))))
        os._exit(0)  # nobody is left to take the replies that are being drawn

    def send(number: int, reply: Reply | None) -> None:
        with writing, suppress(OSError):
            replies.write(message(number, reply))
            replies.flush()

    def work() -> None:
        while True:
            number, asked = receive()
            try:
                send(number, draw(app, asked))
            except Exception:  # the server will try it, and report the fault
                send(number, None)

    send(0, None)
    for _ in range(THREADS):
        Thread(target=work).start()


if __name__ == "__main__":
    main()
