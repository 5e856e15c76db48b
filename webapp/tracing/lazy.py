"""functools.cached_property, without the lock that Python 3.11 shares among all instances.

With that lock, one slow trace would keep every other student waiting.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Result = TypeVar("Result")


class lazy(Generic[Result]):
    def __init__(self, compute: Callable[[Any], Result]) -> None:
        self.compute = compute

    def __get__(self, instance: Any, owner: type | None = None) -> Result:
        value = instance.__dict__[self.compute.__name__] = self.compute(instance)
        return value
