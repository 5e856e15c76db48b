"""Follow a program's containers by identity, and log what is read from and written to them."""

import sys
from collections import deque
from collections.abc import Callable
from itertools import compress, count, repeat
from numbers import Number
from operator import is_not
from typing import Any

from webapp.tracing.trace import SEQUENCES, Value

SCALARS = frozenset({type(None), bool, int, float, str})
MISSING = object()
MAX_TUPLE_DEPTH = 10  # t = (t, t) in a loop doubles what there is to write down
KINDS = (list, "list"), (dict, "dict"), (deque, "deque"), (set | frozenset, "set")
AT_ONE_PLACE: dict[type, tuple[str, ...]] = {
    list: ("append", "pop"),
    deque: ("append", "pop", "popleft"),
    set: ("add",),
}


def kind_of(thing: object) -> str | None:
    """None for what is not followed."""
    for base, kind in KINDS:
        if isinstance(thing, base):
            return kind
    is_instance = type(thing).__module__ == "__main__" and hasattr(thing, "__dict__")
    return type(thing).__name__ if is_instance else None


def contents(thing: Any, kind: str) -> Any:
    """A copy, made without calling any method that the program has overridden."""
    if kind in SEQUENCES:
        return list.copy(thing) if kind == "list" else list(deque.__iter__(thing))
    if kind == "set":
        return dict.fromkeys(thing)
    return dict(dict.items(thing if kind == "dict" else vars(thing)))


class Followed:
    """A container, kept alive so that its id stays its own, and its contents as last logged."""

    __slots__ = ("kind", "logged", "number", "ref", "thing")

    def __init__(self, thing: object, kind: str, number: int) -> None:
        self.thing, self.kind, self.number = thing, kind, number
        self.ref = {"ref": number}
        self.logged = contents(thing, kind)


class Heap:
    """In a probed program, `a[i]` is `heap.read(a, i)`, or as a target, `heap[a, i]`."""

    def __init__(self, steps: list[Any]) -> None:
        self.steps = steps
        self.wraps: dict[int, tuple[int, int]] = {}
        self.followed: dict[int, Followed] = {}
        self.containers: list[tuple[str, list[Any]]] = []
        self.changes: list[tuple[Any, ...]] = []
        self.reads: list[tuple[int, Value]] = []
        self.unlogged: list[Followed] = []

    def follow(self, thing: object) -> Followed | None:
        found = self.followed.get(id(thing))
        if found or not (kind := kind_of(thing)):
            return found
        found = self.followed[id(thing)] = Followed(thing, kind, len(self.containers))
        self.containers.append((kind, []))
        # A queue, and not recursion, because a linked list can be deeper than Python's stack.
        self.unlogged.append(found)
        if len(self.unlogged) == 1:
            for each in self.unlogged:
                is_sequence = each.kind in SEQUENCES
                entries = each.logged if is_sequence else each.logged.items()
                is_flat = is_sequence and SCALARS.issuperset(map(type, entries))
                self.containers[each.number][1].extend(
                    entries if is_flat else map(self.encode, entries)
                )
            self.unlogged.clear()
        return found

    def encode(self, thing: Any, depth: int = 0) -> Value:
        if type(thing) in SCALARS:
            return thing
        if isinstance(thing, tuple) and depth < MAX_TUPLE_DEPTH:
            if type(thing) is tuple and SCALARS.issuperset(map(type, thing)):
                return thing
            return tuple([self.encode(each, depth + 1) for each in thing])
        if found := self.follow(thing):
            return found.ref
        if isinstance(thing, Number | range | bytes):
            return {"repr": repr(thing)}
        return {"repr": f"<{type(thing).__name__}>"}

    def __getitem__(self, target: tuple[Any, Any]) -> Any:
        return self.read(*target)

    def read_cell(self, table: Any, row: Any, col: Any) -> Any:
        """`table[row][col]` in one probe, since that is most of what a table's loop does."""
        if type(table) is list and type(row) is int is type(col):
            cells = table[row]
            if type(cells) is list and (found := self.followed.get(id(cells))):
                value = cells[col]
                if type(value) is not list:
                    self.reads.append((found.number, col))
                if (row < 0 or col < 0) and value:
                    self.note_wrap(min(row, col))
                return value
        return self.read(self.read(table, row), col)

    def note_wrap(self, key: int) -> None:
        frame = sys._getframe(2)
        if frame.f_globals is not globals():
            self.wraps.setdefault(frame.f_lineno, (len(self.steps), key))

    def read(self, thing: Any, key: Any) -> Any:
        if type(thing) is str:
            if type(key) is int and key < 0:
                self.note_wrap(key)
            return thing[key]
        if type(thing) is list and type(key) is int:
            value = thing[key]
            if key < 0 and value:
                self.note_wrap(key)
            if type(value) is not list:  # table[row] only leads to a cell
                found = self.followed.get(id(thing)) or self.follow(thing)
                self.reads.append((found.number, key))  # type: ignore[union-attr]
            return value
        found = self.follow(thing)
        value = thing[key]
        if found and isinstance(key, slice) and found.kind == "list":
            self.reads += zip(repeat(found.number), range(*key.indices(len(thing))))
        elif found and found.kind == "dict" and len(thing) != len(found.logged):
            self.log_entry(found, key, value)  # a defaultdict has made it
        elif found and found.kind == "dict":
            self.reads.append((found.number, self.encode(key)))
        elif found and found.kind in SEQUENCES and isinstance(key, int):
            self.reads.append((found.number, int(key)))
        return value

    def __setitem__(self, target: tuple[Any, Any], value: Any) -> None:
        thing, key = target
        found = self.followed.get(id(thing)) or self.follow(thing)
        thing[key] = value
        if not found:
            return
        is_scalar = type(value) in SCALARS
        if not is_scalar:
            self.sync(value)  # a[i] += [x] has changed the value itself
        if type(key) is int and type(thing) is list and len(thing) == len(found.logged):
            found.logged[key] = value
            written = value if is_scalar else self.encode(value)
            self.changes.append((found.number, key % len(thing), written))
        elif found.kind == "dict" and type(thing).__module__ != "__main__":
            self.log_entry(found, key, value)
        else:
            self.sync(thing)

    def __delitem__(self, target: tuple[Any, Any]) -> None:
        thing, key = target
        self.follow(thing)
        del thing[key]
        self.sync(thing)

    def log_entry(self, found: Followed, key: Any, value: Any) -> None:
        found.logged[key] = value
        self.changes.append(
            (
                found.number,
                key if type(key) is int else self.encode(key),
                value if type(value) is int else self.encode(value),
            )
        )

    def watch(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """A library function that may change its owner, or else its first argument."""

        def watched(*arguments: Any, **keywords: Any) -> Any:
            owner = self.follow(getattr(function, "__self__", None))
            if owner and owner.kind == "dict" and function.__name__ == "get":
                if arguments and arguments[0] in owner.logged:
                    self.reads.append((owner.number, self.encode(arguments[0])))
                return function(*arguments, **keywords)
            if owner and function.__name__ in AT_ONE_PLACE.get(type(owner.thing), ()):
                return self.change_one(owner, function, arguments, keywords)
            target = owner or self.follow(next(iter(arguments), None))
            try:
                return function(*arguments, **keywords)
            finally:
                if target:
                    self.sync(target.thing)

        return watched

    def change_one(
        self, found: Followed, method: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]
    ) -> Any:
        """Log an append, a pop or an add without looking through the whole container."""
        thing: Any = found.thing
        name, size = method.__name__, len(thing)
        result = method(*arguments, **keywords)
        if size != len(found.logged):
            self.sync(thing)
        elif name == "add":
            if len(thing) > size:
                self.log_entry(found, arguments[0], None)
        elif name == "append" and len(thing) > size:
            found.logged.append(arguments[0])
            self.changes.append((found.number, size, size, [self.encode(arguments[0])]))
        elif name in ("pop", "popleft"):
            at = 0 if name == "popleft" else range(size)[arguments[0] if arguments else -1]
            del found.logged[at]
            self.changes.append((found.number, at, at + 1, []))
        else:
            self.sync(thing)  # a full deque has dropped an item
        return result

    def sync(self, thing: object) -> None:
        """Log whatever has happened to a container that the probes could not see into."""
        if not (found := self.followed.get(id(thing))):
            return
        old, new = found.logged, contents(thing, found.kind)
        if found.kind not in SEQUENCES:
            self.changes += [(found.number, self.encode(key)) for key in old if key not in new]
            for key in [key for key, value in new.items() if old.get(key, MISSING) is not value]:
                self.log_entry(found, key, new[key])
        elif len(old) == len(new):
            for index in list(compress(count(), map(is_not, old, new))):
                self.log_entry(found, index, new[index])
        else:
            start = shared_start(old, new)
            tail = shared_start(old[start:][::-1], new[start:][::-1])
            values = list(map(self.encode, new[start : len(new) - tail]))
            self.changes.append((found.number, start, len(old) - tail, values))
        found.logged = new


def shared_start(old: list[Any], new: list[Any]) -> int:
    return next(compress(count(), map(is_not, old, new)), min(len(old), len(new)))
