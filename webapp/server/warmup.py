"""Doing at the start what the first students would otherwise wait for."""

import atexit
import gc
import os
import sys
from contextlib import suppress
from functools import cache
from threading import Thread

from flask import Flask

from webapp.life import loader
from webapp.runner import loader as runner

# A request gives up the interpreter at each read and write, and by default waits 5 ms to have it
# back from a busy thread.
SWITCH_SECONDS = 0.0002


def warm_up(app: Flask) -> None:
    """Pages are ready when this returns. The Life engine and the runner follow."""
    load_templates(app)
    _start_loading_engine()
    runner.warm_up()


def load_templates(app: Flask, *prefixes: str) -> None:
    """Those whose names start so, or else all."""
    for name in app.jinja_env.list_templates():
        if name.startswith(prefixes or ""):
            app.jinja_env.get_template(name)


@cache
def _start_loading_engine() -> None:
    thread = Thread(target=_load_engine, name="warm-up", daemon=True)
    thread.start()
    # Neither a fork (gunicorn --preload) nor an exit is safe in the middle of an import.
    atexit.register(thread.join)
    if sys.platform != "win32":
        os.register_at_fork(before=thread.join)


def _load_engine() -> None:
    usual = sys.getswitchinterval()
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.freeze()  # modules live for ever, and a collection that walks them stops every thread
    try:
        with suppress(loader.EngineUnavailableError):
            loader.require()
    finally:
        gc.freeze()
        sys.setswitchinterval(usual)
