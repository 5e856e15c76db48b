"""Count the calls that a recursive function makes, without waiting for all of them."""

from functools import cache
from typing import Any, NamedTuple

from webapp.tracing.listing import Function, listing_of


class CallCount(NamedTuple):
    total: int
    distinct: int


def count_calls(function: Function, *arguments: int) -> CallCount:
    """The function is pure, so a repeated call is charged what it cost the first time."""
    namespace: dict[str, Any] = {}
    exec(listing_of((function,)).source, namespace)
    original = namespace[function.__name__]
    seen: dict[tuple[int, ...], tuple[Any, int]] = {}
    total = 0

    def counted(*arguments: int) -> Any:
        nonlocal total
        if arguments in seen:
            value, cost = seen[arguments]
            total += cost
        else:
            before = total
            total += 1
            value = original(*arguments)
            seen[arguments] = value, total - before
        return value

    # Its helpers are pure too.
    helpers = [name for name, value in namespace.items() if callable(value)]
    namespace.update({name: cache(namespace[name]) for name in helpers})
    namespace[function.__name__] = counted
    counted(*arguments)
    return CallCount(total, len(seen))
