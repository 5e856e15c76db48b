"""Cut a function, and everything that it uses, out of its source file."""

import ast
import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any

from webapp.tracing.instrument import SYNTAX_LOCK

Function = Callable[..., Any]
Edits = tuple[tuple[str, str], ...]

STEP_MARK = re.compile(r"  # step: (\w+)$")


@dataclass(frozen=True, eq=False)
class Listing:
    """Source that runs by itself, and the name of the step that each marked line makes."""

    source: str
    marks: dict[int, str]
    is_edited: bool = False


@dataclass(frozen=True)
class Call:
    """A call not yet made. An argument is a plain value, a function or another Call."""

    function: Function
    arguments: tuple[Any, ...]

    def __repr__(self) -> str:
        spelt = (getattr(each, "__name__", None) or repr(each) for each in self.arguments)
        return f"{self.function.__name__}({', '.join(spelt)})"

    def functions(self) -> tuple[Function, ...]:
        found = [self.function]
        for argument in self.arguments:
            if isinstance(argument, Call):
                found += argument.functions()
            elif callable(argument):
                found.append(argument)
        return tuple(found)


@cache
def listing_of(functions: tuple[Function, ...], edits: Edits = ()) -> Listing:
    """Imports, then the first function, then what it uses. Each edit swaps one text for another."""
    with SYNTAX_LOCK:
        pieces = definitions(functions[0].__module__, {each.__name__ for each in functions})
    imports = [piece for piece in pieces if piece.startswith(("from ", "import "))]
    defs = [piece for piece in pieces if piece.startswith(("def ", "@"))]
    defs.sort(key=lambda piece: f"def {functions[0].__name__}(" not in piece)
    constants = [piece for piece in pieces if piece not in imports + defs]
    source = "\n\n".join(filter(None, ["\n".join(imports), *defs, "\n".join(constants)])) + "\n"
    for old, new in edits:
        if source.count(old) != 1:
            raise ValueError(f"{old!r} must occur exactly once in the listing")
        source = source.replace(old, new)
    lines = source.strip().splitlines()
    marks = {n: mark[1] for n, line in enumerate(lines, 1) if (mark := STEP_MARK.search(line))}
    return Listing("\n".join(STEP_MARK.sub("", line) for line in lines), marks, bool(edits))


def definitions(module: str, names: set[str]) -> list[str]:
    """The text of each top-level statement that `names` need, in the file's order."""
    source = without_annotations(inspect.getsource(import_module(module)))
    statements = ast.parse(source).body
    needed: list[ast.stmt] = []
    while more := [s for s in statements if s not in needed and names & names_defined(s)]:
        needed += more
        names = {node.id for s in more for node in ast.walk(s) if isinstance(node, ast.Name)}

    lines, pieces = source.splitlines(), []
    for statement in sorted(needed, key=statements.index):
        if isinstance(statement, ast.ImportFrom) and str(statement.module).startswith("webapp"):
            # A student who pastes the listing has no copy of our other files.
            pieces += definitions(str(statement.module), names_defined(statement))
        else:
            first = [*getattr(statement, "decorator_list", ()), statement][0]
            pieces.append("\n".join(lines[first.lineno - 1 : statement.end_lineno]))
    return pieces


def without_annotations(source: str) -> str:
    """They serve the type checker. Beside a figure they would crowd out the algorithm."""
    lines = source.encode().splitlines()
    nodes = list(ast.walk(ast.parse(source)))
    found = [getattr(node, "annotation", None) or getattr(node, "returns", None) for node in nodes]
    parameters = [node.annotation for node in nodes if isinstance(node, ast.arg)]
    for each in sorted(filter(None, found), key=lambda each: -each.col_offset):
        line = lines[each.lineno - 1]
        start, rest = line[: each.col_offset], line[each.end_col_offset :]
        rest = re.sub(rb"^ = ", b"=", rest) if each in parameters else rest
        lines[each.lineno - 1] = re.sub(rb"(:| ->) $", b"", start) + rest
    return b"\n".join(lines).decode()


def names_defined(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.FunctionDef(name=name):
            return {name}
        case ast.ImportFrom(names=aliases) | ast.Import(names=aliases):
            return {alias.asname or alias.name for alias in aliases}
        case ast.Assign(targets=[target]):
            return {node.id for node in ast.walk(target) if isinstance(node, ast.Name)}
    return set()
