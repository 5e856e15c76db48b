"""Find the function that answers an exercise."""

import ast
from typing import NamedTuple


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
    used = [(each, mentioned(each.node)) for each in callers]
    uncalled = [
        each
        for each in candidates
        if not any(each.name in names for caller, names in used if caller is not each)
    ]
    return uncalled or candidates


def mentioned(tree: ast.AST) -> set[str]:
    nodes = list(ast.walk(tree))
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    return names | {node.attr for node in nodes if isinstance(node, ast.Attribute)}


def callee(tree: ast.Module, function: Function) -> str:
    """An expression for the function, such as `Solution().rotate`."""
    if function.owner:
        return f"{function.owner.name}().{function.name}"
    if not function.has_self:
        return function.name
    members = ", ".join(f"{name}={name}" for name in loose_methods(tree))
    return f"type('Solution', (), dict({members}))().{function.name}"


def roots(tree: ast.Module, function: Function) -> set[str]:
    """The module's names that `callee` uses."""
    if function.owner:
        return {function.owner.name}
    return set(loose_methods(tree)) if function.has_self else {function.name}


def loose_methods(tree: ast.Module) -> list[str]:
    """Those that were pasted without their class line."""
    return [each.name for each in functions_in(tree) if each.has_self and not each.owner]
