"""Sharing one server fairly.

Every job is first tried on a small budget. One that needs more starts again on the full budget,
and only a few of those heavy jobs run at a time.
"""

import os
from collections.abc import Callable
from concurrent.futures import Future
from threading import BoundedSemaphore, Event, Thread
from typing import TypeVar

from ..budget import Budget, OverBudgetError
from ..limits import JUMP_SECONDS

Result = TypeVar("Result")

HEAVY_JOBS = 2 if (os.cpu_count() or 1) > 2 else 1  # each fills a core, and lessons need one too
QUICK_SECONDS = 0.04
_WAIT_SECONDS = 0.1  # for a slot; a longer wait would hold a thread that lessons need

_slots = BoundedSemaphore(HEAVY_JOBS)


class BusyError(Exception):
    """The same request will work in a little while. The text says why it cannot now."""


def is_quick(budget: Budget) -> bool:
    return budget.seconds <= QUICK_SECONDS


def require_full(budget: Budget) -> None:
    """Call before settling for a partial answer, which only the full budget may do."""
    if is_quick(budget):
        raise OverBudgetError("time")


def start(job: Callable[[Budget], Result], cancel: Event | None = None) -> Future[Result]:
    """Do the job now if it proves quick, or else on a thread of its own."""
    future: Future[Result] = Future()
    try:
        future.set_result(job(Budget(QUICK_SECONDS)))
        return future
    except OverBudgetError:
        if not _slots.acquire(timeout=_WAIT_SECONDS):
            raise BusyError("The server is busy with other large jobs.") from None

    def work() -> None:
        try:
            future.set_result(job(Budget(JUMP_SECONDS, cancel=cancel)))
        except Exception as error:
            future.set_exception(error)
        finally:
            _slots.release()

    Thread(target=work, name="life-job", daemon=True).start()
    return future


def run(job: Callable[[Budget], Result]) -> Result:
    return start(job).result()
