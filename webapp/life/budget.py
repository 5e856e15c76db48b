"""How much time and memory a piece of work may use. Every long loop in Life consults one."""

import math
import time
from dataclasses import dataclass, field, replace
from threading import Event
from typing import Literal

from .errors import LifeError
from .limits import JUMP_SECONDS, MAX_HEAP_BYTES

Reason = Literal["time", "memory", "cancel"]

_SECONDS_PER_ITEM = 1e-7  # a rough cost of passing one cell or character through NumPy
_SENTENCES: dict[Reason, str] = {
    "time": "This would take longer than one request is allowed.",
    "memory": "This pattern is spread too widely to fit in the memory allowed.",
    "cancel": "Cancelled.",
}


class OverBudgetError(LifeError):
    """The work was given up. With a larger budget it might succeed."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(_SENTENCES[reason])
        self.reason = reason


@dataclass(frozen=True)
class Budget:
    """`seconds` count from its creation. `memory` bounds the bytes of one universe's squares."""

    seconds: float = JUMP_SECONDS
    memory: int = MAX_HEAP_BYTES
    cancel: Event | None = None
    began: float = field(default_factory=time.monotonic)

    @property
    def seconds_used(self) -> float:
        return time.monotonic() - self.began

    @property
    def seconds_left(self) -> float:
        return self.seconds - self.seconds_used

    @property
    def is_cancelled(self) -> bool:
        return self.cancel is not None and self.cancel.is_set()

    @property
    def is_spent(self) -> bool:
        return self.seconds_left <= 0 or self.is_cancelled

    def within(self, seconds: float) -> "Budget":
        """A part of this budget, which ends no later than `seconds` from now."""
        return replace(self, seconds=min(seconds, self.seconds_left), began=time.monotonic())

    def check(self, items: int = 0) -> None:
        """Raise if it is spent, or would be by uninterruptible work on this many items."""
        if self.is_cancelled:
            raise OverBudgetError("cancel")
        if self.seconds_left <= items * _SECONDS_PER_ITEM:
            raise OverBudgetError("time")


NO_DEADLINE = Budget(math.inf)
