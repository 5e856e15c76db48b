"""Find the function that answers an exercise, and leave out the script that tries it."""

import ast
from symtable import Class, SymbolTable, symtable
from typing import NamedTuple

DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom


class EntryError(Exception):
    """The text says what to write instead."""


class Function(NamedTuple):
    name: str
    node: ast.FunctionDef | ast.Lambda
    owner: ast.ClassDef | None

    @property
    def has_self(self) -> bool:
        if self.owner and isinstance(self.node, ast.FunctionDef):
            return "staticmethod" not in map(ast.unparse, self.node.decorator_list)
        return [each.arg for each in self.node.args.args[:1]] == ["self"]

    def takes(self, count: int) -> bool:
        arguments = self.node.args
        most = len(arguments.posonlyargs + arguments.args) - self.has_self
        return most - len(arguments.defaults) <= count and (count <= most or bool(arguments.vararg))


def functions_in(tree: ast.Module) -> list[Function]:
    found = {}  # a later definition replaces an earlier one, as it does in Python
    for statement in tree.body:
        owner = statement if isinstance(statement, ast.ClassDef) else None
        for node in owner.body if owner else [statement]:
            match node:
                case (ast.FunctionDef(name) as function) | ast.Assign(
                    [ast.Name(name)], ast.Lambda() as function
                ) if not name.startswith("__"):
                    found[owner and owner.name, name] = Function(name, function, owner)
    return list(found.values())


def find(tree: ast.Module, names: list[str], parameters: list[str]) -> Function:
    """By one of its names, or else as the only one that fits and that no other one calls."""
    wanted = f"{names[0]}({', '.join(parameters)})"
    functions = functions_in(tree)
    fitting = [each for each in functions if each.takes(len(parameters))]
    if named := [each for name in names for each in fitting if each.name == name]:
        return outermost(named, functions)[0]
    candidates = outermost(fitting, functions)
    for each in outermost(functions, functions):
        if each.name in names:
            raise EntryError(f"{each.name} has the wrong parameters. Write it as {wanted}.")
    if not candidates:
        raise EntryError(f"There is no function to run. Write one called {wanted}.")
    if len(candidates) > 1:
        listed = " or ".join(each.name for each in candidates)
        raise EntryError(f"The answer could be {listed}. Call the one to run {names[0]}.")
    return candidates[0]


def outermost(candidates: list[Function], functions: list[Function]) -> list[Function]:
    """Those that no function which could itself be the answer calls. A `main` does not count."""
    if len(candidates) < 2:
        return candidates
    callers = [each for each in functions if not each.takes(0)]
    used = [(each, mentioned(each.node, attributes=True)) for each in callers]
    uncalled = [
        each
        for each in candidates
        if not any(each.name in names for caller, names in used if caller is not each)
    ]
    return uncalled or candidates


def mentioned(tree: ast.AST, attributes: bool = False) -> set[str]:
    nodes = list(ast.walk(tree))
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    return names | {node.attr for node in nodes if attributes and isinstance(node, ast.Attribute)}


def callee(tree: ast.Module, function: Function) -> str:
    """An expression for the function, such as `Solution().rotate`."""
    if function.owner:
        return f"{function.owner.name}().{function.name}"
    if not function.has_self:
        return function.name
    # Methods that were pasted without their class line.
    methods = [each.name for each in functions_in(tree) if each.has_self and not each.owner]
    members = ", ".join(f"{name}={name}" for name in methods)
    return f"type('Solution', (), dict({members}))().{function.name}"


def without_script(code: str, tree: ast.Module, function: Function) -> str:
    """Blank the top-level statements that the function does not need, such as a trial run."""
    script = [each for each in tree.body if not isinstance(each, DEFINITIONS)]
    if not script:
        return code
    root = function.owner.name if function.owner else function.name
    uses = {each: mentioned(each, attributes=True) for each in script}
    defined = {e.name: e for e in tree.body if isinstance(e, ast.FunctionDef | ast.ClassDef)}
    callers = {root, "input", "stdin"}
    reads = {name: globals_of(node) for name, node in defined.items()}
    while more := {name for name in reads.keys() - callers if reads[name] & callers}:
        callers |= more
    setup = [each for each in script if root in assigned(each) or not uses[each] & callers]

    own_names = defined.keys() | set().union(*map(assigned, script))
    needed = {root, "setrecursionlimit"}
    needed |= {each.name for each in functions_in(tree) if each.has_self and not each.owner}
    kept: set[ast.stmt] = set()
    while True:
        reached: set[ast.stmt] = {defined[name] for name in needed & defined.keys()}
        reached |= {each for each in setup if uses[each] & needed}
        if reached <= kept:
            break
        needed |= own_names & set().union(*map(globals_of, reached - kept))
        kept |= reached
    dropped = {line for each in script if each not in kept for line in lines_of(each)}
    dropped -= {line for e in tree.body if e in kept or e not in uses for line in lines_of(e)}
    return "\n".join(text * (n not in dropped) for n, text in enumerate(code.split("\n"), 1))


def assigned(tree: ast.AST) -> set[str]:
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    return {name.id for name in names if not isinstance(name.ctx, ast.Load)}


def globals_of(statement: ast.stmt) -> set[str]:
    """The names that a top-level statement takes from the module."""
    if not isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return mentioned(statement)
    return globals_in(symtable(ast.unparse(statement), "<program>", "exec"))


def globals_in(table: SymbolTable) -> set[str]:
    # A class body looks a name up in the module even when it also sets it.
    is_class = isinstance(table, Class)
    names = {each.get_name() for each in table.get_symbols() if is_class or each.is_global()}
    return names.union(*map(globals_in, table.get_children()))


def lines_of(statement: ast.stmt) -> range:
    return range(statement.lineno, (statement.end_lineno or 0) + 1)
