"""Loading the runner in the background, building it first if need be, and saying how that goes."""

import logging
import os
import sys
from concurrent.futures import Future, wait
from contextlib import suppress
from pathlib import Path
from threading import Lock, Thread
from typing import TYPE_CHECKING, Literal, NamedTuple

import platformdirs

from webapp import background, scratch

if TYPE_CHECKING:
    from webapp.runner.machine import Machine


class Status(NamedTuple):
    state: Literal["building", "ready", "unavailable"]
    message: str
    stage: int  # of STAGES, for a progress bar


STAGES = 3
PREPARING = "Python is being prepared for your code. This happens once, in about half a minute."
PROGRESS = {
    "start": Status("building", PREPARING, 0),
    "snapshot": Status("building", PREPARING, 1),
    "compile": Status("building", PREPARING, 2),
}
READY = Status("ready", "", STAGES)
NEEDS_PACKAGES = (
    "Running your own code needs the Python packages wasmtime and componentize-py on the computer "
    "that runs Algoboard. Install them there with: pip install wasmtime componentize-py. "
    "On Windows on ARM, they need the x64 build of Python. The lessons work without them."
)
FAILED = (
    "Python could not be prepared for your code. The window that runs Algoboard says why. "
    "The lessons work without it."
)


class RunnerError(Exception):
    """Nothing was run, through no fault of the code. The text says why."""


class RunnerStartingError(RunnerError):
    """The same request will work once the runner is built."""


class RunnerBusyError(RunnerError):
    """The same request will work in a moment."""


class RunnerUnavailableError(RunnerError):
    pass


class Loader:
    def __init__(self) -> None:
        self.progress = PROGRESS["start"]
        self.machine: Future[Machine | None] = Future()
        self.started = Lock()

    def warm_up(self) -> None:
        """Start loading, unless that has begun, and return at once."""
        if self.started.acquire(blocking=False):
            Thread(target=self.load, name="runner-loader", daemon=True).start()
            if sys.platform != "win32":  # gunicorn --preload forks, and the thread would not follow
                os.register_at_fork(before=self.machine.result)

    def status(self) -> Status:
        self.warm_up()
        return self.progress

    def require(self, seconds: float | None = None) -> "Machine":
        """Raise if it is not ready after `seconds`, or never will be."""
        self.warm_up()
        if not wait([self.machine], seconds).done:
            raise RunnerStartingError(PREPARING)
        if not (machine := self.machine.result()):
            raise RunnerUnavailableError(self.progress.message)
        return machine

    def load(self) -> None:
        machine = None
        try:
            machine, self.progress = self.load_or_build(), READY
        except Exception as error:
            is_absent = isinstance(error, ModuleNotFoundError)
            self.progress = Status("unavailable", NEEDS_PACKAGES if is_absent else FAILED, 0)
            logging.getLogger(__name__).warning(self.progress.message, exc_info=not is_absent)
        self.machine.set_result(machine)

    def load_or_build(self) -> "Machine":
        from wasmtime import WasmtimeError

        from webapp.runner import build
        from webapp.runner.machine import Machine

        path = private_folder() / build.file_name()
        if path.exists():
            with suppress(WasmtimeError):  # damaged, or made for another processor
                path.touch()  # the least recently used builds are deleted
                return Machine(path)
            path.unlink(missing_ok=True)
        with background.start(build.__name__, path) as process:
            said = []
            for line in process.stdout or ():
                self.progress = PROGRESS.get(line.strip(), self.progress)
                said.append(line)
        if process.returncode:
            raise RuntimeError(f"The build failed:\n{''.join(said)}")
        return Machine(path)


def private_folder() -> Path:
    """The build is native code, so it is kept only where nobody else can write."""
    folder = platformdirs.user_cache_path("algoboard", appauthor=False) / "runner"
    with suppress(OSError):
        folder.mkdir(0o700, parents=True, exist_ok=True)
        if os.access(folder, os.W_OK) and is_private(folder):
            return folder
    return scratch.new_folder()


def is_private(folder: Path) -> bool:
    if sys.platform == "win32":  # it is inside the user's profile, and inherits its permissions
        return True
    found = folder.stat()
    return found.st_uid == os.getuid() and not found.st_mode & 0o022


_loader = Loader()
warm_up, status, require = _loader.warm_up, _loader.status, _loader.require
