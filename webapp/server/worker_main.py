"""The worker process: requests come on standard input, and replies go to standard output."""

import gc
import os
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO
from threading import Lock
from wsgiref.types import WSGIEnvironment

from werkzeug.test import run_wsgi_app

from webapp.app import build_app

from .running import tune_interpreter
from .warmup import load_templates
from .worker import LENGTH, Reply, message

THREADS = 4  # so that a slow trace does not hold up the rest


def main() -> None:
    tune_interpreter()
    app = build_app(None, sys.argv[1] or None)
    load_templates(app)
    gc.freeze()
    requests, replies, writing = sys.stdin.buffer, sys.stdout.buffer, Lock()

    def send(number: int, reply: Reply | None) -> None:
        with writing, suppress(OSError):
            replies.write(message(number, reply))
            replies.flush()

    def answer(number: int, environ: WSGIEnvironment) -> None:
        reply = None
        try:
            environ |= {"wsgi.input": BytesIO(), "wsgi.errors": sys.stderr}
            body, status, headers = run_wsgi_app(app, environ, buffered=True)
            reply = int(status[:3]), headers.to_wsgi_list(), b"".join(body)
        finally:
            send(number, reply)

    send(0, None)
    threads = ThreadPoolExecutor(THREADS)
    with suppress(EOFError, pickle.UnpicklingError):
        while len(header := requests.read(LENGTH.size)) == LENGTH.size:
            threads.submit(answer, *pickle.loads(requests.read(*LENGTH.unpack(header))))
    os._exit(0)  # nobody is left to take the replies that are being drawn


if __name__ == "__main__":
    main()
