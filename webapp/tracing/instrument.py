"""Add probes to a program's syntax tree. They report to the tracer as the program runs.

    table[r][c] = best  # step: match

runs as if it were

    value = heap[read(table, r), c] = best
    call.step(value, "match", 7)

Unlike sys.settrace, this sees which cells a line reads. The probes' real names start with a full
stop, so no name in the program can clash with them.
"""

import ast
from threading import RLock
from typing import Any

# The standard library's ways to change a container, and `get`, which reads one.
FUNCTIONS = {"heapify", "heappop", "heappush", "heappushpop", "heapreplace", "shuffle", "insort"}
FUNCTIONS |= {"insort_left", "insort_right", "setitem", "delitem", "iadd", "setattr", "delattr"}
METHODS = FUNCTIONS | {"append", "extend", "insert", "pop", "remove", "reverse", "sort", "clear"}
METHODS |= {"appendleft", "extendleft", "popleft", "rotate", "__setitem__", "__delitem__"}
METHODS |= {"get", "popitem", "setdefault", "subtract", "update", "add", "discard"}
METHODS |= {"difference_update", "intersection_update", "symmetric_difference_update"}
# The tracer itself sets these off when it copies a dict or a set.
UNPROBED = {"__eq__", "__hash__"}
# This mark on a `def` leaves the function unprobed, and so at full speed. It must change nothing.
STEP_OVER = "over"
# CPython 3.11 raises SystemError when two threads build syntax trees at once.
SYNTAX_LOCK = RLock()


class MarkError(ValueError):
    pass


def instrument(tree: ast.Module, marks: dict[int, str], every_line: bool) -> bool:
    """Change the tree in place. True if its calls share variables, by `global` or `nonlocal`."""
    prober = Prober(marks, every_line)
    prober.visit(tree)
    if unused := marks.keys() - prober.used:
        line = min(unused)
        raise MarkError(f"The mark {marks[line]!r} on line {line} is on nothing that runs.")
    ast.fix_missing_locations(tree)
    return prober.shares_variables


def hidden(name: str, context: type[ast.expr_context] = ast.Load) -> ast.Name:
    return ast.Name(f".{name}", context())


def probe(name: str, *arguments: Any) -> ast.Call:
    """`name` is one of the tracer's functions, or a method of the running call, as "call.step"."""
    owner, _, method = name.partition(".")
    function = ast.Attribute(hidden(owner), method, ast.Load()) if method else hidden(owner)
    given = [each if isinstance(each, ast.expr) else ast.Constant(each) for each in arguments]
    return ast.Call(function, given, [])


def is_swap(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assign([ast.Tuple([ast.Subscript() as a, b])], ast.Tuple([c, d])):
            return ast.unparse(a) == ast.unparse(d) and ast.unparse(b) == ast.unparse(c)
    return False


def is_arithmetic(node: ast.expr) -> bool:
    """Such an index changes nothing, so it may be worked out before its row is fetched."""
    if isinstance(node, ast.BinOp):
        return is_arithmetic(node.left) and is_arithmetic(node.right)
    if isinstance(node, ast.UnaryOp):
        return is_arithmetic(node.operand)
    return isinstance(node, ast.Name | ast.Constant)


class Prober(ast.NodeTransformer):
    def __init__(self, marks: dict[int, str], every_line: bool) -> None:
        self.marks = marks
        self.every_line = every_line
        self.used: set[int] = set()
        self.in_class = self.shares_variables = False
        self.functions = set(FUNCTIONS)

    def marked(self, first: int, last: int | None, value: ast.expr | None) -> ast.expr | None:
        """A step that gives back `value`, if one of these lines has a mark."""
        for line in range(first, (last or first) + 1):
            if line in self.marks:
                self.used.add(line)
                return probe("call.step", value, self.marks[line], first)
        return None

    def after(self, node: ast.stmt, value: ast.expr | None = None) -> list[ast.stmt]:
        """What follows a simple statement."""
        found = self.marked(node.lineno, node.end_lineno, value)
        if not found and not self.marks and not self.in_class:
            found = probe("call.statement", value, node.lineno)
        return [ast.copy_location(ast.Expr(found), node)] if found else []

    def header(self, node: ast.stmt, value: ast.expr) -> ast.expr:
        """The expression at the top of a compound statement."""
        may_change = any(isinstance(each, ast.Call) for each in ast.walk(value))
        found = self.marked(node.lineno, value.end_lineno, value)
        if not found and not self.marks and (may_change or self.every_line):
            found = probe("call.statement", value, node.lineno)
        return found or value

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> ast.stmt:
        if self.marks.get(node.lineno) == STEP_OVER:
            self.used.add(node.lineno)
            return node
        if node.name in UNPROBED:
            return node
        was_in_class, self.in_class = self.in_class, False
        entry = self.marked(node.lineno, node.body[0].lineno - 1, None)
        docstring = node.body[: ast.get_docstring(node) is not None]
        body = self.generic_visit(ast.Module(node.body[len(docstring) :], []))
        self.in_class = was_in_class
        start: list[ast.stmt] = [ast.Assign([hidden("call", ast.Store)], probe("enter"))]
        if entry or not self.marks:
            start.append(ast.Expr(entry or probe("call.step", None, "call", node.lineno)))
        end = ast.Expr(probe("call.leave", None, node.end_lineno))
        node.body = [*docstring, *start, *body.body, end]  # type: ignore[attr-defined]
        return node

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        was_in_class, self.in_class = self.in_class, True
        self.generic_visit(node)
        self.in_class = was_in_class
        return node

    def visit_alias(self, node: ast.alias) -> ast.AST:
        if node.asname and node.name in FUNCTIONS:
            self.functions.add(node.asname)
        return node

    def visit_Global(self, node: ast.stmt) -> ast.stmt:
        self.shares_variables = True
        return node

    visit_Nonlocal = visit_Global

    def visit_Return(self, node: ast.Return) -> ast.stmt:
        self.generic_visit(node)
        value = self.marked(node.lineno, node.end_lineno, node.value) or node.value
        leave = probe("call.leave", value, node.lineno)
        if node.value:
            return ast.copy_location(ast.Return(leave), node)
        # A bare return stays bare: an async generator may have no other.
        return ast.copy_location(ast.If(leave, [node], [node]), node)

    def visit_Assign(self, node: ast.Assign) -> list[ast.stmt]:
        swap: list[ast.stmt] = [ast.Expr(probe("swap"))] if is_swap(node) else []
        self.generic_visit(node)
        if after := self.after(node, hidden("value")):
            node.targets.insert(0, hidden("value", ast.Store))
        return [*swap, node, *after]

    def visit_AnnAssign(self, node: ast.AnnAssign) -> list[ast.stmt]:
        if not node.value:
            return [node]
        node.target, node.value = self.visit(node.target), self.visit(node.value)
        return [node, *self.after(node, loaded(node.target))]

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        self.generic_visit(node)
        name = loaded(node.target)
        # items += [x] changes the list that it names, with no subscript or method to probe.
        is_number = isinstance(node.value, ast.Constant) and not isinstance(node.op, ast.Mult)
        sync: list[ast.stmt] = [ast.Expr(probe("sync", name))] if name and not is_number else []
        return [node, *sync, *self.after(node, name)]

    def visit_Expr(self, node: ast.stmt) -> list[ast.stmt]:
        match node:
            case ast.Expr(ast.Constant(str())):  # a docstring, which `from __future__` may follow
                return [node]
        self.generic_visit(node)
        return [node, *self.after(node)]

    visit_Delete = visit_Assert = visit_Pass = visit_Expr

    def visit_Break(self, node: ast.stmt) -> list[ast.stmt]:
        self.generic_visit(node)
        return [*self.after(node), node]

    visit_Continue = visit_Raise = visit_Break

    def visit_If(self, node: ast.If | ast.While) -> ast.stmt:
        self.generic_visit(node)
        node.test = self.header(node, node.test)
        return node

    def visit_While(self, node: ast.While) -> ast.stmt:
        self.visit_If(node)
        node.body.insert(0, ast.copy_location(ast.Expr(probe("turn")), node))
        return node

    def visit_For(self, node: ast.For) -> ast.stmt:
        step = self.marked(node.lineno, node.iter.end_lineno, None)
        if not step and self.every_line:
            step = probe("call.statement", None, node.lineno)
        self.generic_visit(node)
        probes = [probe("turn"), step] if step else [probe("turn")]
        node.body[:0] = [ast.copy_location(ast.Expr(each), node) for each in probes]
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        node.ifs.insert(0, probe("turn"))
        return node

    def visit_match_case(self, node: ast.match_case) -> ast.AST:
        pattern, node.pattern = node.pattern, ast.MatchAs()  # a pattern may hold no call
        self.generic_visit(node)
        node.pattern = pattern
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.ops[0], ast.Is | ast.IsNot | ast.In | ast.NotIn):
            return node
        name = "equal" if isinstance(node.ops[0], ast.Eq) else "compare"
        return ast.copy_location(probe(name, node), node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        inner, is_read = node.value, isinstance(node.ctx, ast.Load)
        if is_read and isinstance(inner, ast.Subscript) and is_arithmetic(node.slice):
            table, row = self.visit(inner.value), self.visit(inner.slice)
            return ast.copy_location(probe("cell", table, row, node.slice), node)
        self.generic_visit(node)
        if is_read:
            return ast.copy_location(probe("read", node.value, node.slice), node)
        target = ast.Tuple([node.value, node.slice], ast.Load())
        return ast.copy_location(ast.Subscript(hidden("heap"), target, node.ctx), node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        self.generic_visit(node)
        if not isinstance(node.ctx, ast.Load):
            node.value = probe("call.touch", node.value, node.attr)
        elif node.attr in METHODS:
            return ast.copy_location(probe("watch", node), node)
        return node

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if isinstance(node.ctx, ast.Load) and node.id in self.functions:
            return ast.copy_location(probe("watch", node), node)
        return node


def loaded(target: ast.expr) -> ast.expr | None:
    return ast.Name(target.id, ast.Load()) if isinstance(target, ast.Name) else None
