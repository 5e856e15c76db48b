"""Turn a reply into a Trace that is sure to replay. The program could have written any of it."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from webapp.runner import limits
from webapp.tracing.replay import NESTED, Opaque, Replay, key_of, ref_of
from webapp.tracing.trace import SEQUENCES, CallRecord, Failure, StepRecord, Trace, Value

MARKS = {"input", "call", "return", "statement", "error", "end"}
MAX_NAME = 200  # characters
MAX_MESSAGE = 1000
MAX_NESTING = 30  # of tuples in the trace, and of containers in a decoded value
MAX_DECODED = 200_000  # cells in one decoded value
MAX_SHIFTED = 10**8  # cells that replaying every insertion and deletion may move
ELIDED = Opaque("…")


class InvalidReply(Exception):
    pass


def require(condition: object) -> None:
    if not condition:
        raise InvalidReply


def all_are(kind: type, values: Iterable[Any]) -> bool:
    return {kind}.issuperset(map(type, values))


def all_within(numbers: Sequence[Any], start: int, stop: int) -> bool:
    return not numbers or (all_are(int, numbers) and start <= min(numbers) and max(numbers) < stop)


def all_names(names: Iterable[Any]) -> bool:
    return all(type(name) is str and 0 < len(name) <= MAX_NAME for name in set(names))


def columns(rows: list[Any], count: int) -> list[Sequence[Any]]:
    require(type(rows) is list and all_are(list, rows) and {count}.issuperset(map(len, rows)))
    return list(zip(*rows, strict=False)) if rows else [()] * count


def checked_failure(data: Any, lines: int) -> Failure | None:
    if data is None:
        return None
    require(type(data) is list and len(data) == 3 and all_are(str, data[:2]))
    kind, message, line = data
    is_a_line = type(line) is int and line > 0
    return Failure(kind[:MAX_NAME], message[:MAX_MESSAGE], min(line, lines) if is_a_line else None)


def checked_trace(data: Any, lines: int) -> Trace:
    """`lines` is how many the code has."""
    try:
        trace = Trace(*data)
        values = [trace.returned]
        for check in check_steps, check_calls, check_containers, check_variables:
            values += check(trace, lines)
        check_values(values, len(trace.containers))
        calls = [CallRecord(*call) for call in trace.calls]
        return trace._replace(calls=calls, error=checked_failure(trace.error, lines))
    except (TypeError, ValueError, LookupError) as error:
        raise InvalidReply from error


# Each of these gives back the values that it holds, for `check_values`.


def check_steps(trace: Trace, lines: int) -> Iterable[Value]:
    marks, numbers, calls, values, *totals = columns(trace.steps, len(StepRecord._fields))
    require(0 < len(marks) <= limits.MAX_STEPS + 3 and MARKS.issuperset(marks))
    require(all_within(numbers, 0, lines + 2) and all_within(calls, 0, len(trace.calls)))
    ends = [len(trace.changes), len(trace.reads), len(trace.assignments), *[2**53] * 5]
    for total, end in zip(totals, ends, strict=True):
        require(all_within(total, 0, end + 1) and sorted(total) == list(total))
    return values


def check_calls(trace: Trace, lines: int) -> Iterable[Value]:
    functions, parents, parameters, firsts, ends, returned = columns(trace.calls, 6)
    require(all_are(list, parameters) and all_names(chain(functions, *parameters)))
    require(all_within([*firsts, *(e for e in ends if e is not None)], 0, len(trace.steps) + 1))
    require(all_are(int, parents) and parents[0] == -1)
    depths = [0]
    for parent in parents[1:]:
        require(0 <= parent < len(depths))
        depths.append(depths[parent] + 1)
    require(max(depths) <= 2 * limits.MAX_DEPTH)
    return returned


def check_containers(trace: Trace, lines: int) -> Iterable[Value]:
    """Play the changes on each sequence's length, and on every other container's keys."""
    kinds, contents = columns(trace.containers, 2)
    require(all_names(kinds) and all_are(list, contents))
    values: list[Value] = []
    lengths: dict[int, int] = {}
    keys: dict[int, set[Any]] = {}
    for number, (kind, entries) in enumerate(trace.containers):
        values += entries
        if kind in SEQUENCES:
            lengths[number] = len(entries)
        else:
            keys[number] = set(map(key_of, columns(entries, 2)[0]))

    shifted = 0
    require(type(trace.changes) is list and all_are(list, trace.changes))
    require(all_are(int, [change[0] for change in trace.changes]))
    for change in trace.changes:
        number, key = change[0], change[1]
        if number in keys:
            values += change[1:]
            require(len(change) <= 3)
            (keys[number].add if len(change) == 3 else keys[number].remove)(key_of(key))
        elif len(change) == 3 and type(key) is int and 0 <= key < lengths[number]:
            values.append(change[2])
        else:
            _, start, stop, new = change
            require(all_within([start, stop], 0, lengths[number] + 1) and start <= stop)
            require(type(new) is list)
            shifted += lengths[number] - stop
            lengths[number] += len(new) - (stop - start)
            values += new
    require(shifted <= MAX_SHIFTED)

    containers, read = columns(trace.reads, 2)
    require(all_within(containers, 0, len(kinds)))
    if not all_are(int, read):
        require(all(type(key) is int or number in keys for number, key in trace.reads))
        values += read
    return values


def check_variables(trace: Trace, lines: int) -> Iterable[Value]:
    calls, changed = columns(trace.assignments, 2)
    require(all_within(calls, 0, len(trace.calls)) and all_are(dict, changed))
    numbers, stale = columns(trace.leftovers, 2)
    require(all_are(int, numbers) and all_are(list, stale))
    require(all_names(chain.from_iterable(chain(changed, stale))))
    return chain.from_iterable(map(dict.values, changed))


def check_values(values: list[Value], containers: int) -> None:
    """JSON has only scalars, lists and dicts, so the dicts and the depth are all there is."""
    for _ in range(MAX_NESTING + 1):
        nested = [value for value in values if type(value) in NESTED]
        for value in nested:
            if type(value) is dict:
                ((name, inside),) = value.items()
                is_ref = name == "ref" and type(inside) is int and 0 <= inside < containers
                require(is_ref or (name == "repr" and type(inside) is str and inside))
        if not (values := [each for value in nested if type(value) is list for each in value]):
            return
    raise InvalidReply


class BoundedReplay(Replay):
    """Every decoded value is a tree of bounded size, so it is safe to print, compare or draw.

    A program can make a list that holds itself, or one that holds the last one twice, fifty deep.
    """

    def __init__(self, trace: Trace, max_decoded: int = MAX_DECODED) -> None:
        super().__init__(trace)
        self.max_decoded = max_decoded

    def decode(self, value: Value, upto: int, seen: Any = None) -> Any:
        if type(value) not in NESTED:
            return value
        room = self.max_decoded

        def build(value: Value, above: tuple[int | None, ...]) -> Any:
            nonlocal room
            if type(value) not in NESTED:
                return value
            container = ref_of(value)
            if type(value) is dict and container is None:
                return Opaque(value["repr"])
            if room < 0 or len(above) > MAX_NESTING or (type(value) is dict and container in above):
                return ELIDED
            entries = value if container is None else self.entries(container, upto)
            room -= len(entries) + 1
            above += (container,)
            if type(entries) is dict:
                if container is not None and self.trace.containers[container][0] == "set":
                    return set(entries)
                return {key: build(each, above) for key, each in entries.items()}
            is_flat = NESTED.isdisjoint(map(type, entries))
            cells = list(entries) if is_flat else [build(each, above) for each in entries]
            return tuple(cells) if container is None else cells

        return build(value, ())
