"""Cut a function, and everything that it uses, out of its source file."""

import ast
import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

Function = Callable[..., Any]
Edits = tuple[tuple[str, str], ...]

STEP_MARK = re.compile(r"  # step: (\w+)$")


@dataclass(frozen=True, eq=False)
class Listing:
    """Source that runs by itself, and the name of the step that each marked line makes."""

    lines: tuple[str, ...]
    marks: dict[int, str]

    @property
    def source(self) -> str:
        return "\n".join(self.lines)


@dataclass(frozen=True)
class Call:
    """A call not yet made. An argument is a plain value, a function or another Call."""

    function: Function
    arguments: tuple[Any, ...]

    def __str__(self) -> str:
        return f"{self.function.__name__}({', '.join(map(spell, self.arguments))})"

    def functions(self) -> tuple[Function, ...]:
        found = [self.function]
        for argument in self.arguments:
            if isinstance(argument, Call):
                found += argument.functions()
            elif callable(argument):
                found.append(argument)
        return tuple(found)


def spell(argument: object) -> str:
    if inspect.isfunction(argument):
        return argument.__name__
    return str(argument) if isinstance(argument, Call) else repr(argument)


@cache
def listing_of(functions: tuple[Function, ...], edits: Edits = ()) -> Listing:
    """The functions share a module. Each edit swaps one piece of their text for another."""
    names = {function.__name__ for function in functions}
    pieces = definitions(import_module(functions[0].__module__), names)
    source = "".join(
        f"\n{piece}\n" if piece.startswith("def") else f"{piece}\n" for piece in pieces
    )
    for old, new in edits:
        if source.count(old) != 1:
            raise ValueError(f"{old!r} must occur exactly once in the listing")
        source = source.replace(old, new)
    lines = source.strip().splitlines()
    marks = {n: mark[1] for n, line in enumerate(lines, 1) if (mark := STEP_MARK.search(line))}
    return Listing(tuple(STEP_MARK.sub("", line) for line in lines), marks)


def definitions(module: ModuleType, names: set[str]) -> list[str]:
    """The text of each top-level statement that `names` need, in the file's order."""
    source = inspect.getsource(module)
    statements = ast.parse(source).body
    needed: list[ast.stmt] = []
    while more := [s for s in statements if s not in needed and names & names_defined(s)]:
        needed += more
        names = {node.id for s in more for node in ast.walk(s) if isinstance(node, ast.Name)}

    lines, pieces = source.splitlines(), []
    for statement in sorted(needed, key=statements.index):
        if isinstance(statement, ast.ImportFrom) and str(statement.module).startswith("webapp"):
            # A student who pastes the listing has no copy of our other files.
            pieces += definitions(import_module(str(statement.module)), names_defined(statement))
        else:
            pieces.append("\n".join(lines[statement.lineno - 1 : statement.end_lineno]))
    return pieces


def names_defined(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.FunctionDef(name=name):
            return {name}
        case ast.ImportFrom(names=aliases):
            return {alias.name for alias in aliases}
        case ast.Assign(targets=[target]):
            return {node.id for node in ast.walk(target) if isinstance(node, ast.Name)}
    return set()
