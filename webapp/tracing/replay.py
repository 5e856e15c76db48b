"""Play a trace's changes back, to give the program's state at any step."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, TypeVar

from webapp.tracing.lazy import lazy
from webapp.tracing.trace import DELETED, SEQUENCES, StepRecord, Trace, Value

# The keys that lead from a container to one of its cells: (row, column), or (index,).
Place = tuple[Any, ...]
Result = TypeVar("Result")
NESTED = frozenset({dict, list, tuple})


@dataclass(frozen=True, repr=False)
class Opaque:
    """A value that the trace only describes."""

    text: str

    def __repr__(self) -> str:
        return self.text


def ref_of(value: Value) -> int | None:
    return value.get("ref") if type(value) is dict else None


def key_of(value: Value) -> Any:
    """A value in a form that can be hashed."""
    if type(value) is dict:
        return Opaque(value.get("repr") or f"<object {value['ref']}>")
    return tuple(map(key_of, value)) if type(value) in (list, tuple) else value


class Replay:
    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.last = len(trace.steps) - 1
        self.leftovers = dict(trace.leftovers)
        # Where in the log each container changes, and each call's variables are set.
        self.changed_at: dict[int, list[int]] = defaultdict(list)
        for position, change in enumerate(trace.changes):
            self.changed_at[change[0]].append(position)
        self.set_at: list[dict[str, list[int]]] = [defaultdict(list) for _ in trace.calls]
        for position, (call, changed) in enumerate(trace.assignments):
            history = self.set_at[call]
            for name in changed:
                history[name].append(position)
        # The contents last asked for, since the next step is usually asked for next.
        self.recent: dict[int, tuple[int, Any]] = {}
        self.first_written: dict[int, list[tuple[int, int]]] = {}
        self.derived: dict[object, Any] = {}

    def derive(self, function: Callable[..., Result], *arguments: object) -> Result:
        """`function(self, *arguments)`, worked out once for this trace."""
        if (key := (function, *arguments)) not in self.derived:
            self.derived[key] = function(self, *arguments)
        result: Result = self.derived[key]
        return result

    def __getitem__(self, number: int) -> "Step":
        return Step(self, min(number, self.last))

    def steps(self, *marks: str, upto: int | None = None) -> Iterator["Step"]:
        """The steps with one of these marks, as far as step `upto` and including it."""
        numbers = sorted(number for mark in marks for number in self.numbers.get(mark, ()))
        return (self[number] for number in numbers if upto is None or number <= upto)

    @lazy
    def numbers(self) -> dict[str, list[int]]:
        """The step numbers of each mark."""
        found = defaultdict(list)
        for number, step in enumerate(self.trace.steps):
            found[step[0]].append(number)
        return dict(found)

    @lazy
    def returned(self) -> Any:
        return self.decode(self.trace.returned, len(self.trace.changes))

    @lazy
    def writes_before(self) -> list[int]:
        """How many cells had been written before each position in the log of changes."""
        sizes = (len(change[3]) if len(change) == 4 else 1 for change in self.trace.changes)
        return list(accumulate(sizes, initial=0))

    def step_of(self, position: int) -> int:
        """The step that made the change at this position in the log."""
        return bisect_left(self.trace.steps, position + 1, key=lambda step: step[4])

    def first_writes(self, container: int) -> list[tuple[int, int]]:
        """The position in the log of each index's first write, and the index. Latest first."""
        if container not in self.first_written:
            changes = [(at, self.trace.changes[at]) for at in self.changed_at.get(container, ())]
            first = {change[1]: at for at, change in reversed(changes) if len(change) == 3}
            pairs = [(at, index) for index, at in first.items()]
            self.first_written[container] = sorted(pairs, reverse=True)
        return self.first_written[container]

    def entries(self, container: int, upto: int) -> Any:
        """A list or a dict of values, after the first `upto` changes. Do not change it."""
        kind, initial = self.trace.containers[container]
        positions = self.changed_at.get(container, ())
        wanted = bisect_left(positions, upto)
        if kind in SEQUENCES and not wanted:
            return initial
        done, found = self.recent.get(container, (wanted + 1, None))
        if done == wanted:
            return found
        if done > wanted:
            done, found = 0, initial if kind in SEQUENCES else {key_of(k): v for k, v in initial}
        found = found.copy()
        for position in positions[done:wanted]:
            change = self.trace.changes[position]
            if len(change) == 3:
                found[change[1] if type(change[1]) is int else key_of(change[1])] = change[2]
            elif len(change) == 4:
                found[change[1] : change[2]] = change[3]
            else:
                del found[key_of(change[1])]
        self.recent[container] = wanted, found
        return found

    def decode(self, value: Value, upto: int, seen: dict[int, Any] | None = None) -> Any:
        """The Python value, freshly built. An instance of a class becomes a dict of its fields."""
        if type(value) not in NESTED:
            return value
        seen = {} if seen is None else seen
        if type(value) is not dict:
            return tuple(self.decode(each, upto, seen) for each in value)
        if (container := ref_of(value)) is None:
            return Opaque(value["repr"])
        if container not in seen:
            kind, entries = self.trace.containers[container][0], self.entries(container, upto)
            if kind == "set":
                seen[container] = set(entries)
            elif kind not in SEQUENCES:
                seen[container] = {}
                seen[container].update({k: self.decode(v, upto, seen) for k, v in entries.items()})
            elif NESTED.isdisjoint(map(type, entries)):
                seen[container] = entries.copy()
            else:
                seen[container] = []
                seen[container] += [self.decode(each, upto, seen) for each in entries]
        return seen[container]


class Step:
    """The program just after one step. `step["row"]` is a variable of this call or of a caller."""

    def __init__(self, replay: Replay, number: int) -> None:
        self.replay, self.number = replay, number
        self.record = StepRecord._make(replay.trace.steps[number])
        self.mark, self.line = self.record.mark, self.record.line

    @property
    def before(self) -> "Step":
        return self.replay[max(self.number - 1, 0)]

    @lazy
    def earlier(self) -> StepRecord:
        return StepRecord._make(self.replay.trace.steps[max(self.number - 1, 0)])

    @property
    def after(self) -> "Step":
        return self.replay[self.number + 1]

    @property
    def is_last(self) -> bool:
        return self.number == self.replay.last

    @property
    def value(self) -> Any:
        """What the statement assigned, tested or returned."""
        return self.decode(self.record.value)

    def decode(self, value: Value) -> Any:
        return self.replay.decode(value, self.record.changes)

    def stack(self) -> Iterator[int]:
        """This call, and then each of its callers."""
        call = self.record.call
        while call >= 0:
            yield call
            call = self.replay.trace.calls[call].parent

    def encoded(self, name: str, call: int | None = None) -> Value:
        """A variable as the trace holds it, or DELETED if it is not set."""
        for each in self.stack() if call is None else [call]:
            positions = self.replay.set_at[each].get(name, ())
            if count := bisect_left(positions, self.record.assignments):
                return self.replay.trace.assignments[positions[count - 1]][1][name]
        return DELETED

    def __contains__(self, name: str) -> bool:
        return bool(self.encoded(name) != DELETED)

    def __getitem__(self, name: str) -> Any:
        if (found := self.encoded(name)) == DELETED:
            raise KeyError(name)
        return self.decode(found)

    def get(self, name: str, default: Any = None) -> Any:
        found = self.encoded(name)
        return default if found == DELETED else self.decode(found)

    def names(self, call: int | None = None) -> list[str]:
        """The variables that a call has set: by default, this one."""
        call = self.record.call if call is None else call
        return [name for name in self.replay.set_at[call] if self.encoded(name, call) != DELETED]

    @lazy
    def variables(self) -> dict[str, Any]:
        """This call's numbers and strings, without those left over from another loop or branch."""
        stale, call = self.replay.leftovers.get(self.line, ()), self.record.call
        found = {name: self.encoded(name, call) for name in self.replay.set_at[call]}
        return {n: v for n, v in found.items() if type(v) not in NESTED and n not in stale}

    @property
    def reads(self) -> list[tuple[int, Value]]:
        return self.replay.trace.reads[self.earlier.reads : self.record.reads]

    @property
    def changes(self) -> list[tuple[Any, ...]]:
        return self.replay.trace.changes[self.earlier.changes : self.record.changes]

    @property
    def counts(self) -> dict[str, int]:
        """Running totals."""
        names = "reads", "calls", "comparisons", "equalities", "swaps"
        writes = self.replay.writes_before[self.record.changes]
        return {name: getattr(self.record, name) for name in names} | {"writes": writes}
