"""What the tracer records. It is plain data, so it can cross a boundary as JSON.

A value is None, a bool, a number, a string, a tuple of values, `{"ref": n}` for container n, or
`{"repr": text}` for anything else. Read a trace through `replay.Replay`.
"""

from typing import Any, NamedTuple

Value = Any

# Containers whose contents are a list of values. Any other kind has (key, value) pairs: "dict",
# "set", or the name of one of the program's own classes.
SEQUENCES = ("list", "deque")
DELETED = {"repr": "deleted"}


class StepRecord(NamedTuple):
    """The numbers after `value` are running totals, so the first three also index the logs."""

    mark: str
    line: int
    call: int
    value: Value
    changes: int
    reads: int
    assignments: int
    calls: int
    comparisons: int
    equalities: int  # the comparisons that used ==
    swaps: int
    printed: int  # characters


class CallRecord(NamedTuple):
    """A call in which, or below which, there is a step. The module is call 0, with parent -1."""

    function: str
    parent: int
    parameters: list[str]
    first_step: int
    end: int | None  # how many steps there were once it had returned
    returned: Value


class Failure(NamedTuple):
    kind: str  # the exception's name
    message: str
    line: int | None


class Trace(NamedTuple):
    steps: list[tuple[Any, ...]]  # each has the fields of a StepRecord
    calls: list[CallRecord]
    # Each container's kind, and its contents when it was first seen.
    containers: list[tuple[str, list[Any]]]
    # (container, key, value) writes, (container, key) deletes, and (container, start, stop, values)
    # replaces a slice.
    changes: list[tuple[Any, ...]]
    # (container, key). An index is as the program gave it, so it may be negative.
    reads: list[tuple[int, Value]]
    # (call, the variables that have changed since that call's last entry)
    assignments: list[tuple[int, dict[str, Value]]]
    # (line, the variables there that are only left over from another loop or branch)
    leftovers: list[tuple[int, list[str]]]
    returned: Value
    error: Failure | None
