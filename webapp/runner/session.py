"""Talking to one fresh instance, when its queue has room.

A waiting request holds one of the server's threads, so each queue is short, and past its length
the answer is "busy". Work that may never end has a queue of its own, and so delays only its like.
"""

import json
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic_core import from_json

from webapp.runner import limits, loader

if TYPE_CHECKING:
    from webapp.runner.machine import Instance, Machine

LOADING_SECONDS = 1  # enough to load a runner that is already built
QUICK_FUEL = 400 * 10**6  # the most for one request in the quick queue
THREAD_STACK_BYTES = 8 * 2**20
Result = TypeVar("Result")


class Stopped(Exception):
    """The instance is spent. The text names the limit."""


class Session:
    def __init__(self, instance: "Instance") -> None:
        self.instance = instance
        self.fuel_used = self.reply_size = 0  # by the last request

    def ask(self, action: str, fuel: int, **options: Any) -> Any:
        """The reply is the program's own work, so check it before trusting it."""
        reply, limit, self.fuel_used = self.instance.call(json.dumps([action, options]), fuel)
        self.reply_size = len(reply)
        if limit or not 0 < len(reply) <= limits.MAX_REPLY_BYTES:
            raise Stopped(limit or limits.TOO_MUCH_DATA)
        try:
            return from_json(reply)
        except ValueError:
            raise Stopped(limits.UNREADABLE) from None


class Queue:
    def __init__(self, running: int, waiting: int) -> None:
        self.workers = ThreadPoolExecutor(running, "runner")
        self.admitted = threading.Semaphore(running + waiting)

    def run(self, work: Callable[[Session], Result]) -> Result:
        """Do the work on a fresh instance."""
        machine = loader.require(LOADING_SECONDS)
        if not self.admitted.acquire(blocking=False):
            raise loader.RunnerBusyError("Many programs are running. Try again in a moment.")
        try:
            # The guest runs on its thread's stack, which on some systems is too small by default.
            threading.stack_size(THREAD_STACK_BYTES)
            return self.workers.submit(in_session, machine, work).result()
        finally:
            self.admitted.release()


def in_session(machine: "Machine", work: Callable[[Session], Result]) -> Result:
    with closing(machine.instance()) as instance:
        return work(Session(instance))


# Together they admit 62 requests, and the server has 96 threads.
QUICK = Queue(running=3, waiting=39)  # a worker often waits for the interpreter's lock
LONG = Queue(running=1, waiting=7)  # known to end
UNPROVEN = Queue(running=1, waiting=11)
