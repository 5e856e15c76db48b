"""Sharing one server fairly. Quick work is done at once; only two heavy jobs run at a time."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from threading import BoundedSemaphore, Event
from typing import TypeVar

from ..limits import JUMP_SECONDS

Result = TypeVar("Result")

HEAVY_JOBS = 2
QUICK_SECONDS = 0.04
_WAIT_SECONDS = 0.1  # for a place; a longer wait would hold a thread that lessons need

_places = BoundedSemaphore(HEAVY_JOBS)
_workers = ThreadPoolExecutor(HEAVY_JOBS)


class BusyError(Exception):
    """The same request will work in a little while. The text says why it cannot now."""


class _HeavyError(Exception):
    """A quick attempt has found that the job is a heavy one."""


@dataclass(frozen=True)
class Effort:
    """How much a job may do."""

    is_heavy: bool
    cancel: Event
    began: float = field(default_factory=time.monotonic)

    @property
    def seconds_used(self) -> float:
        return time.monotonic() - self.began

    @property
    def seconds_left(self) -> float:
        return (JUMP_SECONDS if self.is_heavy else QUICK_SECONDS) - self.seconds_used

    def heavy_if(self, condition: bool) -> None:
        """Give up a quick attempt, so that the job starts again as a heavy one."""
        if condition and not self.is_heavy:
            raise _HeavyError


def start(job: Callable[[Effort], Result], cancel: Event) -> Future[Result]:
    """Do the job now if it proves quick, or else hand it to a worker."""
    try:
        done: Future[Result] = Future()
        done.set_result(job(Effort(False, cancel)))
        return done
    except _HeavyError:
        if not _places.acquire(timeout=_WAIT_SECONDS):
            raise BusyError("The server is busy with other large jobs.") from None

    def work() -> Result:
        try:
            return job(Effort(True, cancel))
        finally:
            _places.release()

    return _workers.submit(work)
