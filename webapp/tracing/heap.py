"""Follow a program's containers by identity, and log what is read from and written to them."""

from collections import deque
from collections.abc import Callable
from itertools import compress, count, repeat
from numbers import Number
from operator import is_not
from typing import Any

from webapp.tracing.trace import SEQUENCES, Value

SCALARS = frozenset({type(None), bool, int, float, str})
MISSING = object()
KINDS = (list, "list"), (dict, "dict"), (deque, "deque"), (set | frozenset, "set")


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
    """In a probed program, `a[i]` is `heap[a, i]`."""

    def __init__(self) -> None:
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

    def encode(self, thing: Any) -> Value:
        if type(thing) in SCALARS:
            return thing
        if isinstance(thing, tuple):
            return tuple(map(self.encode, thing))
        if found := self.follow(thing):
            return found.ref
        if isinstance(thing, Number | range | bytes):
            return {"repr": repr(thing)}
        return {"repr": f"<{type(thing).__name__}>"}

    def __getitem__(self, target: tuple[Any, Any]) -> Any:
        thing, key = target
        if type(thing) is str:
            return thing[key]
        if type(thing) is list and type(key) is int:
            value = thing[key]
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
        elif found and found.kind in (*SEQUENCES, "dict"):
            self.reads.append((found.number, self.encode(key)))
        return value

    def __setitem__(self, target: tuple[Any, Any], value: Any) -> None:
        thing, key = target
        found = self.followed.get(id(thing)) or self.follow(thing)
        thing[key] = value
        if not found:
            return
        if type(value) not in SCALARS:
            self.sync(value)  # a[i] += [x] has changed the value itself
        if type(key) is int and type(thing) is list and len(thing) == len(found.logged):
            self.log_entry(found, key % len(thing), value)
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
            target = owner or self.follow(next(iter(arguments), None))
            try:
                return function(*arguments, **keywords)
            finally:
                if target:
                    self.sync(target.thing)

        return watched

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
