"""Compile a listing with probes in it, which report to a Recorder as the code runs.

    table[r][c] = best  # step: match

runs as if it were

    _value = _watch(table)[r, c] = best
    _step(_value, "match", 7, locals())

Unlike sys.settrace, this sees into lists that the function makes for itself.
"""

import ast
from functools import cache
from types import CodeType

from webapp.tracing.listing import Listing


@cache
def with_probes(listing: Listing, watched: str) -> CodeType:
    """`watched` names the variable whose reads and writes are recorded."""
    tree = Prober(listing.marks, watched).visit(ast.parse(listing.source))
    return compile(ast.fix_missing_locations(tree), "<listing>", "exec")


def probe(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


def is_swap(statement: ast.Assign) -> bool:
    match statement:
        case ast.Assign([ast.Tuple([a, b])], ast.Tuple([c, d])):
            return ast.unparse(a) == ast.unparse(d) and ast.unparse(b) == ast.unparse(c)
    return False


class Prober(ast.NodeTransformer):
    def __init__(self, marks: dict[int, str], watched: str) -> None:
        self.marks = marks
        self.watched = watched

    def step(self, statement: ast.stmt, value: ast.expr) -> ast.expr:
        """`value`, and a step just after it is worked out if the line is marked."""
        if statement.lineno not in self.marks:
            return value
        mark, line = ast.Constant(self.marks[statement.lineno]), ast.Constant(statement.lineno)
        return probe("_step", value, mark, line, probe("locals"))

    def visit_Assign(self, node: ast.Assign) -> list[ast.stmt]:
        swap = [ast.Expr(probe("_swap"))] if is_swap(node) else []
        self.generic_visit(node)
        if node.lineno not in self.marks:
            return [*swap, node]
        node.targets.insert(0, ast.Name("_value", ast.Store()))
        return [*swap, node, ast.Expr(self.step(node, ast.Name("_value", ast.Load())))]

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.AST]:
        return [self.generic_visit(node), ast.Expr(self.step(node, ast.Constant(None)))]

    def visit_Return(self, node: ast.Return) -> ast.Return:
        self.generic_visit(node)
        node.value = self.step(node, node.value or ast.Constant(None))
        return node

    def visit_If(self, node: ast.If) -> ast.If:
        self.generic_visit(node)
        node.test = self.step(node, node.test)
        return node

    def visit_While(self, node: ast.While) -> ast.While:
        self.generic_visit(node)
        node.body.insert(0, ast.Expr(probe("_loop")))
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        return probe("_compare", node) if isinstance(node.ops[0], ast.Eq) else node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        indexes: list[ast.expr] = []
        container: ast.expr = node
        while isinstance(container, ast.Subscript):
            indexes.insert(0, container.slice)
            container = container.value
        if not (isinstance(container, ast.Name) and container.id == self.watched):
            return self.generic_visit(node)
        place = ast.Tuple([self.visit(index) for index in indexes], ast.Load())
        return ast.Subscript(probe("_watch", container), place, node.ctx)
