"""Which of a program's variables hold containers, and which of those are worth drawing."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from webapp.tracing.lazy import lazy
from webapp.tracing.replay import Replay, Step, ref_of
from webapp.tracing.trace import SEQUENCES, Value

DRAWABLE = *SEQUENCES, "dict", "set"
MAX_OFFERED, MAX_DRAWN, DRAWN_BY_DEFAULT = 10, 5, 3
MAX_CALLERS, MAX_NAMES, MAX_ROWS = 20, 60, 500  # searched for a container's name


class Held(NamedTuple):
    """A variable's container at one step, or the one that it last held or will first hold."""

    name: str
    container: int
    is_made: bool = True


class Survey:
    """Get it with `replay.derive(Survey)`. An instance's field has a name such as `self.memo`."""

    def __init__(self, replay: Replay) -> None:
        self.replay, trace = replay, replay.trace
        self.changes: dict[int, int] = {n: len(at) for n, at in replay.changed_at.items()}
        # Each container belongs to the first name that it had, and a row to its table's.
        self.owners: dict[int, str] = {}
        # For each name: the position in the log of assignments, the call, and the container.
        self.history: dict[str, list[tuple[int, int, int]]] = defaultdict(list)
        for position, (call, changed) in enumerate(trace.assignments):
            for name, value in changed.items():
                if type(value) is dict and (container := ref_of(value)) is not None:
                    self.history[name].append((position, call, container))
                    if container not in self.owners:
                        self.adopt(name, container)

    def kind(self, container: int) -> str:
        return self.replay.trace.containers[container][0]

    def ever_in(self, container: int) -> Iterator[tuple[Value, Value]]:
        """Every key and value that it holds at some time. An inserted item's key is None."""
        kind, initial = self.replay.trace.containers[container]
        yield from enumerate(initial) if kind in SEQUENCES else initial
        for position in self.replay.changed_at.get(container, ()):
            change = self.replay.trace.changes[position]
            if len(change) == 3:
                yield change[1], change[2]
            elif len(change) == 4:
                yield from ((None, value) for value in change[3])

    def adopt(self, name: str, container: int) -> None:
        self.owners[container] = name
        is_instance = self.kind(container) not in DRAWABLE
        for key, value in self.ever_in(container):
            inner = value.get("ref") if type(value) is dict else None
            if inner is None or inner in self.owners or self.kind(inner) not in DRAWABLE:
                continue
            if is_instance:
                self.adopt(f"{name}.{key}", inner)
            else:
                self.owners[inner] = name

    @lazy
    def use(self) -> dict[str, tuple[int, int]]:
        """How often what each name owns is written and read, if it can be drawn."""
        reads = Counter(map(itemgetter(0), self.replay.trace.reads))
        use: dict[str, tuple[int, int]] = {}
        for container, name in self.owners.items():
            if self.kind(container) in DRAWABLE:
                written, read = use.get(name, (0, 0))
                use[name] = written + self.changes.get(container, 0), read + reads[container]
        return use

    @lazy
    def ranked(self) -> list[str]:
        return sorted(self.use, key=self.use.__getitem__, reverse=True)[:MAX_OFFERED]

    @lazy
    def offered(self) -> list[str]:
        """The same, in the order that the program makes them."""
        return [name for name in dict.fromkeys(self.owners.values()) if name in self.ranked]

    def held(self, step: Step, name: str) -> Held | None:
        variable, _, field = name.partition(".")
        if not (history := self.history.get(variable)):
            return None
        is_made = True
        if variable in step:
            container = ref_of(step.encoded(variable))
        elif before := bisect_left(history, (step.record.assignments,)):
            # What a finished call left is kept on show, but not in the midst of other such calls.
            _, call, container = history[before - 1]
            calls = self.replay.trace.calls
            running = {calls[each].function for each in step.stack()}
            if calls[call].function in running:
                return None
        else:
            container, is_made = history[0][2], False
        if field and container is not None and self.kind(container) not in DRAWABLE:
            now = self.replay.entries(container, step.record.changes).get(field)
            later = (value for key, value in self.ever_in(container) if key == field)
            is_made = is_made and now is not None
            container = ref_of(now) if is_made else ref_of(next(later, None))
        elif field:
            return None
        if container is None or self.kind(container) not in DRAWABLE:
            return None
        return Held(name, container, is_made)


def in_scope(step: Step) -> dict[str, Value]:
    """The running call's variables, and then those of its callers that they do not hide."""
    found: dict[str, Value] = {}
    for call in [*islice(step.stack(), MAX_CALLERS), 0]:
        for name in step.names(call)[:MAX_NAMES]:
            found.setdefault(name, step.encoded(name, call))
    return found


class Names:
    """What the program calls each container at one step, such as `dp`, `dp[2]` or `self.memo`."""

    def __init__(self, step: Step) -> None:
        self.step = step
        self.variables = in_scope(step)
        self.direct: dict[int, list[str]] = defaultdict(list)
        for name, value in self.variables.items():
            if (container := ref_of(value)) is not None:
                self.direct[container].append(name)

    @lazy
    def indirect(self) -> dict[int, list[str]]:
        found: dict[int, list[str]] = defaultdict(list)
        level = [(container, names[0]) for container, names in self.direct.items()]
        for _ in "field", "row":
            level = [*islice(self.inside(level), MAX_ROWS)]
            for container, name in level:
                found[container].append(name)
        return found

    def inside(self, level: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
        for container, name in level:
            entries = self.step.replay.entries(container, self.step.record.changes)
            pairs = entries.items() if type(entries) is dict else enumerate(entries)
            is_instance = self.step.replay.trace.containers[container][0] not in DRAWABLE
            for key, value in islice(pairs, MAX_ROWS):
                if type(value) is dict and (inner := ref_of(value)) is not None:
                    yield inner, f"{name}.{key}" if is_instance else f"{name}[{key!r}]"

    def all_of(self, container: int) -> list[str]:
        return self.direct.get(container) or self.indirect.get(container) or []
