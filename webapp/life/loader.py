"""Loading the engine in the background, and asking whether it is ready."""

import logging
from concurrent.futures import Future, wait
from enum import Enum
from importlib import import_module
from threading import Lock, Thread, main_thread

_NEEDS_NUMBA = (
    "The Life sandbox needs the Python package numba, which is missing or does not work on the "
    "computer that runs Algoboard. Install it there with: pip install numba. "
    "The lessons work without it."
)

_loaded: Future[bool] = Future()
_started = Lock()


class Status(Enum):
    READY = "ready"
    COMPILING = "compiling"
    UNAVAILABLE = "unavailable"


class EngineCompilingError(Exception):
    """The same request will work in a few seconds."""


class EngineUnavailableError(Exception):
    """The engine cannot run here. The text says what it needs."""


def warm_up() -> None:
    """Start loading the engine, unless that has begun, and return at once."""
    if _started.acquire(blocking=False):
        Thread(target=_load, name="life-loader", daemon=True).start()


def is_ready() -> bool:
    """Unlike `status`, this does not start the loading."""
    return _loaded.done() and _loaded.result()


def status() -> Status:
    warm_up()
    if not _loaded.done():
        return Status.COMPILING
    return Status.READY if is_ready() else Status.UNAVAILABLE


def require(seconds: float | None = None) -> None:
    """Return once the engine is ready. Raise if it is not after `seconds`, or never will be."""
    if status() is Status.COMPILING and not wait([_loaded], seconds).done:
        raise EngineCompilingError("The Life engine is starting. The first time takes longest.")
    if not is_ready():
        raise EngineUnavailableError(_NEEDS_NUMBA)


def _load() -> None:
    try:
        import_module(".engine.text", __package__)
        import_module(".engine.simulation", __package__).self_test()
    except Exception as error:
        if main_thread().is_alive():  # imports also fail when the program is already ending
            is_absent = isinstance(error, ModuleNotFoundError)
            logging.getLogger(__name__).warning(_NEEDS_NUMBA, exc_info=not is_absent)
        _loaded.set_result(False)
    else:
        _loaded.set_result(True)
