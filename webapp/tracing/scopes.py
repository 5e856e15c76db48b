"""Python keeps a loop's variables after the loop. Find them, so that none is shown as current."""

import ast
from collections import defaultdict
from collections.abc import Iterator

Scope = ast.Module | ast.FunctionDef | ast.AsyncFunctionDef
COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def leftovers(tree: ast.Module) -> dict[int, list[str]]:
    """For each line, the variables that are set and used only in blocks that it is not in."""
    found: dict[int, list[str]] = {}
    for scope in ast.walk(tree):  # outer scopes come first, so inner ones replace their lines
        if not isinstance(scope, Scope) or not scope.body:
            continue
        whole = lines_of(scope.body)
        set_in: dict[str, set[int]] = defaultdict(set)
        used_on: dict[str, set[int]] = defaultdict(set)
        for name, block in mentions(scope, whole):
            if isinstance(name, ast.Name) and not isinstance(name.ctx, ast.Store):
                used_on[name.id].add(name.lineno)
            else:
                set_in[name.id if isinstance(name, ast.Name) else name.arg].update(block)
        local = {name: lines for name, lines in set_in.items() if used_on[name] <= lines}
        for line in whole:
            found[line] = [name for name, lines in local.items() if line not in lines]
    return found


def lines_of(block: list[ast.stmt]) -> range:
    return range(block[0].lineno, (block[-1].end_lineno or 0) + 1)


def mentions(node: ast.AST, block: range) -> Iterator[tuple[ast.Name | ast.arg, range]]:
    """Each name below `node`, with the lines of the innermost block around it."""
    if isinstance(node, ast.Name | ast.arg):
        yield node, block
    for field, value in ast.iter_fields(node):
        children = value if isinstance(value, list) else [value]
        inner = block
        if children and isinstance(children[0], ast.stmt):
            inner = lines_of(children)
        elif isinstance(node, ast.For) and field == "target":
            inner = lines_of([node])
        for child in children:
            if isinstance(child, Scope | COMPREHENSIONS | ast.Lambda):
                names = [each for each in ast.walk(child) if isinstance(each, ast.Name)]
                own = {each.id for each in names if isinstance(each.ctx, ast.Store)}
                yield from ((each, inner) for each in names if each.id not in own)
            elif isinstance(child, ast.AST):
                yield from mentions(child, inner)
