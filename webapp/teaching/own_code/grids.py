"""Any container at one step as rows and columns, and where its reads and writes fall."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any

from webapp.teaching.own_code.survey import Survey
from webapp.tracing.contents import Contents
from webapp.tracing.replay import Place, Replay, Step, key_of, ref_of
from webapp.tracing.trace import SEQUENCES, Value

BLANK = object()


class Grid(ABC):
    """`side` and `top` are the keys of its rows and columns."""

    side: Sequence[Any] = [None]
    top: Sequence[Any] = [None]

    def __init__(self, step: Step, container: int) -> None:
        self.step, self.container = step, container
        self.entries = step.replay.entries(container, step.record.changes)

    @abstractmethod
    def cells(self, row: int, columns: range) -> list[Value]:
        """BLANK where there is none."""

    @abstractmethod
    def places(self, container: int, key: Value) -> list[Place]:
        """The rows and columns that show this entry of this or an inner container."""

    def written_by(self, change: tuple[Any, ...]) -> Iterator[Place]:
        container, key, *rest = change
        keys = range(key, key + len(rest[1])) if len(rest) == 2 else [key] * len(rest)
        return (place for each in keys for place in self.places(container, each))


class Flat(Grid):
    """A list, as one row."""

    def __init__(self, step: Step, container: int) -> None:
        super().__init__(step, container)
        self.top, self.contents = range(len(self.entries)), Contents(step, {"ref": container})

    def cells(self, row: int, columns: range) -> list[Value]:
        return list(self.entries[columns.start : columns.stop])

    def places(self, container: int, key: Value) -> list[Place]:
        return [(0, place[0]) for place in self.contents.places(container, key)]


class Nested(Grid):
    """A list of lists or tuples, which may be ragged."""

    def __init__(self, step: Step, container: int, rows: list[Sequence[Value]]) -> None:
        super().__init__(step, container)
        self.rows, self.contents = rows, Contents(step, {"ref": container})
        self.side, self.top = range(len(rows)), range(max(map(len, rows)))

    def cells(self, row: int, columns: range) -> list[Value]:
        return list(self.rows[row][columns.start : columns.stop])

    def places(self, container: int, key: Value) -> list[Place]:
        found = self.contents.places(container, key)
        if container != self.container:
            return found
        return [(row, col) for (row,) in found for col in range(min(len(self.rows[row]), 100))]


class Pairs(Grid):
    """A dict whose keys are pairs. It has every row and column that it will ever need."""

    def __init__(self, step: Step, container: int, axes: list[dict[Any, int]]) -> None:
        super().__init__(step, container)
        self.axes = axes
        self.side, self.top = map(list, axes)
        self.is_set = step.replay.trace.containers[container][0] == "set"

    def cells(self, row: int, columns: range) -> list[Value]:
        found = [self.entries.get((self.side[row], self.top[col]), BLANK) for col in columns]
        return [each if each is BLANK else "●" for each in found] if self.is_set else found

    def places(self, container: int, key: Value) -> list[Place]:
        if container != self.container or key_of(key) not in self.entries:
            return []
        row, col = key_of(key)
        return [(self.axes[0][row], self.axes[1][col])]


class Keyed(Grid):
    """Any other dict, with a column for each key. Its members are a set's cells."""

    def __init__(self, step: Step, container: int) -> None:
        super().__init__(step, container)
        self.is_set = step.replay.trace.containers[container][0] == "set"
        self.top = list(self.entries)
        self.columns = {key: col for col, key in enumerate(self.top)}
        self.inner = {ref_of(value): col for col, value in enumerate(self.entries.values())}

    def cells(self, row: int, columns: range) -> list[Value]:
        keys = self.top[columns.start : columns.stop]
        return list(keys) if self.is_set else [self.entries[key] for key in keys]

    def places(self, container: int, key: Value) -> list[Place]:
        is_own = container == self.container
        col = self.columns.get(key_of(key)) if is_own else self.inner.get(container)
        return [] if col is None else [(0, col)]


def pair_axes(replay: Replay, container: int) -> list[dict[Any, int]]:
    """Each row's and column's number, by its key. Empty unless all the keys are pairs."""
    keys = [key for key, _ in replay.derive(Survey).ever_in(container)]
    if not all(type(key) in (list, tuple) and len(key) == 2 for key in keys):
        return []
    axes = list(zip(*keys, strict=True))
    if not all({int, str, bool} >= set(map(type, axis)) for axis in axes):
        return []
    ordered = (sorted(set(axis), key=lambda key: (type(key) is str, key)) for axis in axes)
    return [{key: number for number, key in enumerate(axis)} for axis in ordered]


def grid_of(step: Step, container: int) -> Grid:
    replay, upto = step.replay, step.record.changes
    if replay.trace.containers[container][0] not in SEQUENCES:
        axes = replay.derive(pair_axes, container)
        return Pairs(step, container, axes) if axes else Keyed(step, container)
    rows: list[Sequence[Value]] = []
    for value in replay.entries(container, upto):
        row = ref_of(value)
        if type(value) in (list, tuple):
            rows.append(value)
        elif row is not None and row != container and replay.trace.containers[row][0] in SEQUENCES:
            rows.append(replay.entries(row, upto))
        else:
            return Flat(step, container)
    return Nested(step, container, rows) if any(rows) else Flat(step, container)
