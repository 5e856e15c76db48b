"""The Python that a program finds: its modules, its ready-made names, and its stand-ins.

None of this is the security boundary. The component imports nothing, so any real attempt at a
file or the clock stops it dead. These only turn the common attempts into ordinary errors.
"""

import builtins
import io
import os
import random
import sys
import time
import warnings
from functools import cache
from importlib import import_module
from itertools import count
from typing import Any

from webapp.runner import limits

MODULES = (
    "abc, array, bisect, cmath, collections, contextlib, copy, dataclasses, decimal, enum, "
    "fractions, functools, graphlib, heapq, io, itertools, json, math, numbers, operator, pprint, "
    "queue, random, re, statistics, string, sys, textwrap, time, typing"
)
# What those import only on first use, which is too late once there are no files.
INDIRECT = (
    "__future__ _ast_unparse _pylong annotationlib collections.abc encodings.ascii "
    "encodings.latin_1 encodings.utf_16 encodings.unicode_escape unicodedata weakref"
)
# As on LeetCode. A later module's name wins, so Counter is the class and not its type hint.
STAR_IMPORTED = (
    "typing string operator random math itertools functools collections heapq bisect copy"
)


class OutputLimit(BaseException):
    """Not an Exception, so that the program's own `except Exception` does not swallow it."""


class Output(io.StringIO):
    def write(self, text: str) -> int:
        room = limits.MAX_OUTPUT - self.tell()
        if len(text) > room:
            super().write(text[:room])
            raise OutputLimit
        return super().write(text)


class NoMoreModules:
    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        message = f"{name} is not available here. These are: {MODULES}."
        raise ModuleNotFoundError(message, name=name)


def preloaded_names() -> dict[str, Any]:
    names: dict[str, Any] = {"exit": sys.exit, "quit": sys.exit}
    for module in map(import_module, STAR_IMPORTED.split()):
        public = getattr(module, "__all__", [name for name in vars(module) if name[0] != "_"])
        names |= {name: getattr(module, name) for name in public if name in vars(module)}
    names |= {name: import_module(name) for name in MODULES.split(", ")}
    return {name: value for name, value in names.items() if name not in vars(builtins)}


def connect(stdin: str) -> Output:
    """Give the program its input, and somewhere to print."""
    sys.stdin = io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8")
    sys.stdout = sys.stderr = output = Output()
    return output


def seal() -> None:
    """The last thing before the snapshot."""
    for name in INDIRECT.split():
        import_module(name)
    os.environ.clear()
    warnings.simplefilter("ignore")
    stop_the_clock()
    seed = random.Random.seed
    random.Random.seed = lambda self, a=None, version=2: seed(self, a or 0, version)  # type: ignore[method-assign]
    random.seed = random._inst.seed
    random.seed()


@cache
def close_files() -> None:
    """Not part of `seal`, because componentize-py has modules of its own to import after that."""
    sys.path.clear()
    sys.meta_path[:] = [NoMoreModules]
    sys.addaudithook(refuse_files)


def refuse_files(event: str, _: object) -> None:
    """CPython itself looks for a file, to quote the line of a SyntaxError."""
    if event == "open":
        raise OSError("There are no files here. Use input() and print().")


def stop_the_clock() -> None:
    """Each look at the clock finds it a millisecond later, and nothing waits."""
    ticks = count(1)
    for name in "time", "monotonic", "perf_counter", "process_time":
        setattr(time, name, lambda: next(ticks) / 1000)
        setattr(time, f"{name}_ns", lambda: next(ticks) * 10**6)
    time.sleep = lambda seconds: None
