"""Count the calls that a recursive function makes, without waiting for all of them."""

from functools import cache
from typing import Any, NamedTuple

from webapp.tracing.listing import Function, listing_of

Arguments = tuple[Any, ...]


class CallCount(NamedTuple):
    total: int
    distinct: int


class Subtree(NamedTuple):
    """One call, with all the calls below it."""

    value: Any
    calls: int
    depth: int
    children: list[Arguments]


def call_graph(function: Function, *arguments: Any) -> dict[Arguments, Subtree]:
    """The function is pure, so a repeated call is charged what it cost the first time."""
    namespace: dict[str, Any] = {}
    exec(listing_of((function,)).source, namespace)
    original = namespace[function.__name__]
    graph: dict[Arguments, Subtree] = {}
    running: list[list[Arguments]] = [[]]

    def counted(*arguments: Any) -> Any:
        running[-1].append(arguments)
        if arguments not in graph:
            running.append([])
            value = original(*arguments)
            calls = depth = 0
            for child in map(graph.__getitem__, running[-1]):
                calls, depth = calls + child.calls, max(depth, child.depth)
            graph[arguments] = Subtree(value, calls + 1, depth + 1, running.pop())
        return graph[arguments].value

    # Its helpers are pure too.
    helpers = [name for name, value in namespace.items() if callable(value)]
    namespace.update({name: cache(namespace[name]) for name in helpers})
    namespace[function.__name__] = counted
    counted(*arguments)
    return graph


def count_calls(function: Function, *arguments: Any) -> CallCount:
    graph = call_graph(function, *arguments)
    return CallCount(graph[arguments].calls, len(graph))
