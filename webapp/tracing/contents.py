"""One container at one step, cell by cell: what a figure draws."""

from bisect import bisect_left
from typing import Any

from webapp.tracing.lazy import lazy
from webapp.tracing.replay import Place, Step, key_of, ref_of
from webapp.tracing.trace import SEQUENCES, Value


class Contents:
    """A list, a list of lists or a dict. A pair as a key is a place, as a row and a column are."""

    def __init__(self, step: Step, encoded: Value) -> None:
        self.step, self.encoded = step, encoded
        self.replay, self.upto = step.replay, step.record.changes

    @classmethod
    def named(cls, step: Step, name: str) -> "Contents":
        """Where the variable is not set, the container that it last held or will first hold."""
        if name in step:
            return cls(step, step.encoded(name))
        replay = step.replay
        positions = sorted(at for history in replay.set_at for at in history.get(name, ()))
        if not positions:
            return cls(step, ())
        nearest = positions[max(bisect_left(positions, step.record.assignments) - 1, 0)]
        return cls(step, replay.trace.assignments[nearest][1][name])

    @lazy
    def values(self) -> Any:
        return self.step.decode(self.encoded)

    @lazy
    def paths(self) -> dict[int, list[Place]]:
        """The way to the container and to each of its rows. One list can be several rows."""
        if (root := ref_of(self.encoded)) is None:
            return {}
        entries = self.replay.entries(root, self.upto)
        if type(entries) is list and dict not in map(type, entries):
            return {root: [()]}
        # A table's own list of rows seldom changes, and then the replay gives the same object.
        known, paths = self.replay.derived.get(("paths", root), (None, None))
        if known is not entries:
            paths = {root: [()]}
            for key, value in entries.items() if type(entries) is dict else enumerate(entries):
                if (row := ref_of(value)) not in (None, root):
                    paths.setdefault(row, []).append((key,))
            self.replay.derived["paths", root] = entries, paths
        found: dict[int, list[Place]] = paths
        return found

    def places(self, container: int, key: Value) -> list[Place]:
        if container not in self.paths:
            return []
        if self.replay.trace.containers[container][0] in SEQUENCES:
            size = len(self.replay.entries(container, self.upto))
            keys = (key % size,) if -size <= key < size else None
        else:
            keys = key_of(key) if type(key) in (list, tuple) else (key_of(key),)
        return [] if keys is None else [path + keys for path in self.paths[container]]

    @lazy
    def reads(self) -> list[Place]:
        return [place for read in self.step.reads for place in self.places(*read)]

    @lazy
    def writes(self) -> dict[Place, Any]:
        found: dict[Place, Any] = {}
        for container, key, *rest in self.step.changes:
            written = enumerate(rest[1], key) if len(rest) == 2 else [(key, v) for v in rest]
            for each, value in written:
                found |= dict.fromkeys(self.places(container, each), self.step.decode(value))
        return found

    def row(self, index: int) -> list[Value]:
        """One row of a list of lists, without the cost of copying the rest. Do not change it."""
        rows = self.replay.entries(self.encoded["ref"], self.upto)
        cells: list[Value] = self.replay.entries(rows[index]["ref"], self.upto)
        return cells

    def written_at(self, place: Place) -> list[int]:
        """The steps that write this cell of a list of lists, past and future."""
        changes, (row, col) = self.replay.trace.changes, place
        container = next((c for c, paths in self.paths.items() if (row,) in paths), -1)
        positions = self.replay.changed_at.get(container, ())
        return [self.replay.step_of(at) for at in positions if changes[at][1] == col]

    @lazy
    def filled(self) -> list[list[Any]]:
        """A list of lists, with None for each cell that is still waiting for its first write."""
        rows = [list(row) for row in self.values]
        for container, paths in self.paths.items():
            for (row,) in filter(None, paths):
                cells = rows[row]
                for position, col in self.replay.first_writes(container):
                    if position < self.upto:
                        break
                    if col < len(cells):
                        cells[col] = None
        for row, col in (place for place in self.reads if len(place) == 2):
            rows[row][col] = self.values[row][col]
        return rows
