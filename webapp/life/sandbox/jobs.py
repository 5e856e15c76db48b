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
# Waiting for a slot holds a thread that lessons need, so only a few may wait long.
_WAIT_SECONDS = 0.1
PATIENT_JOBS, PATIENT_SECONDS = 8, 4 * JUMP_SECONDS

_slots, _queue = BoundedSemaphore(HEAVY_JOBS), BoundedSemaphore(PATIENT_JOBS)


class BusyError(Exception):
    """The same request will work in a little while. The text says why it cannot now."""


def is_quick(budget: Budget) -> bool:
    return budget.seconds <= QUICK_SECONDS


def require_full(budget: Budget) -> None:
    """Call before settling for a partial answer, which only the full budget may do."""
    if is_quick(budget):
        raise OverBudgetError("time")


def _take_slot(is_patient: bool) -> bool:
    if not (is_patient and _queue.acquire(blocking=False)):
        return _slots.acquire(timeout=_WAIT_SECONDS)
    try:
        return _slots.acquire(timeout=PATIENT_SECONDS)
    finally:
        _queue.release()


def start(
    job: Callable[[Budget], Result], cancel: Event | None = None, is_patient: bool = False
) -> Future[Result]:
    """Do the job now if it proves quick, or else on a thread of its own.

    A patient job waits its turn, for a caller such as a download that cannot ask again.
    """
    future: Future[Result] = Future()
    try:
        future.set_result(job(Budget(QUICK_SECONDS)))
        return future
    except OverBudgetError:
        if not _take_slot(is_patient):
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


def run(job: Callable[[Budget], Result], is_patient: bool = False) -> Result:
    return start(job, None, is_patient).result()
