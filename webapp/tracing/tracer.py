"""Run a program, given as text, and record its steps.

This runs the text in the current interpreter, so the server gives it only the lessons' own code.
"""

import ast
import builtins
import inspect
import sys
from collections.abc import Mapping
from functools import lru_cache
from io import StringIO
from itertools import chain, count
from traceback import walk_tb
from types import CodeType, FrameType, ModuleType
from typing import Any, NamedTuple, NoReturn

from webapp.tracing.heap import MISSING, SCALARS, Heap, kind_of
from webapp.tracing.instrument import SYNTAX_LOCK, MarkError, instrument
from webapp.tracing.scopes import leftovers
from webapp.tracing.trace import DELETED, CallRecord, Failure, Trace

FILENAME = "<program>"
MAX_STEPS = 50_000
MAX_TURNS = 500_000  # of all loops together
MAX_MESSAGE = 500  # characters


class BudgetExceeded(BaseException):
    """Not an Exception, so that the program's own `except Exception` does not swallow it."""


class Program(NamedTuple):
    code: CodeType
    leftovers: dict[int, list[str]]
    shares_variables: bool  # through `global` or `nonlocal`


@lru_cache(maxsize=64)
def compiled(source: str, marks: tuple[tuple[int, str], ...], every_line: bool) -> Program:
    with SYNTAX_LOCK:
        return compile_tree(ast.parse(source, FILENAME), dict(marks), every_line)


def compile_tree(tree: ast.Module, marks: dict[int, str], every_line: bool) -> Program:
    stale = leftovers(tree)
    shares = instrument(tree, marks, every_line)
    return Program(compile(tree, FILENAME, "exec", dont_inherit=True), stale, shares)


def trace(
    source: str,
    call: str = "",
    *,
    marks: Mapping[int, str] = {},
    every_line: bool = False,
    preloaded: Mapping[str, object] = {},
    stdout: StringIO | None = None,
    max_steps: int = MAX_STEPS,
    max_turns: int = MAX_TURNS,
    tree: ast.Module | None = None,
    wraps: dict[int, tuple[int, int]] | None = None,
) -> Trace:
    """Record the whole program, or else only `call`, such as "rotate([1, 2], 1)", made after it.

    Step 0 is "input". With `marks`, which name lines, only those lines make steps. With none, the
    steps are each "call" and "return", each "statement" that changes or names a container or prints
    (or each one at all, with `every_line`), and last an "error" or a program's "end".
    `preloaded` adds built-in names, and `stdout` is where the caller has sent the output.
    `tree` is the source already parsed, and is used up. `wraps` is filled with each line's first
    step that finds something by a negative index, and that index.
    """
    tracer = Tracer(not marks, every_line, stdout or StringIO(), max_steps, max_turns)
    namespace = {"__name__": "__main__", "__builtins__": vars(builtins) | dict(preloaded)}
    returned = error = None
    stale: dict[int, list[str]] = {}
    tracer.start(namespace)
    try:
        code, stale, tracer.shares_variables = (
            compile_tree(tree, dict(marks), every_line)
            if tree
            else compiled(source, tuple(marks.items()), every_line)
        )
        exec(code, namespace)
        if call:
            function, arguments = prepare(call, namespace)
            tracer.start(namespace, named(function, arguments))
            returned = function(*arguments)
    except MarkError:
        raise
    except SystemExit:
        pass
    except BaseException as failure:
        error = tracer.fail(tracer.exceeded or failure)
    if tracer.exceeded:  # the program caught it, with a bare `except`
        error = tracer.fail(tracer.exceeded)
    if not (call or error or marks):
        tracer.end(tracer.module, "end", 0)
    for followed in list(tracer.heap.followed.values()):
        tracer.heap.sync(followed.thing)
    returned = tracer.heap.encode(returned)
    namespace.clear()  # it and its functions form a cycle, which would keep all of this alive
    heap, lines = tracer.heap, {step[1] for step in tracer.steps}
    unshown = [(line, names) for line, names in stale.items() if line in lines]
    if wraps is not None:
        wraps |= heap.wraps
    logs = heap.containers, heap.changes, heap.reads, tracer.assignments
    return Trace(tracer.steps, tracer.calls, *logs, unshown, returned, error)


def prepare(call: str, namespace: dict[str, Any]) -> tuple[Any, list[Any]]:
    """The function and the arguments of a call, evaluated but not yet called."""
    with SYNTAX_LOCK:
        node = ast.parse(call, mode="eval").body
        assert isinstance(node, ast.Call)
        parts = ast.copy_location(ast.List([node.func, *node.args], ast.Load()), node)
        code = compile(ast.Expression(parts), "<call>", "eval")
    function, *arguments = eval(code, namespace)
    return function, arguments


def named(function: Any, arguments: list[Any]) -> dict[str, Any]:
    """Not by inspect.signature, which on Python 3.14 fails on a type hint that is not defined."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    names = code.co_varnames[inspect.ismethod(function) : code.co_argcount] if code else ()
    return dict(zip(chain(names, map("argument {}".format, count(1))), arguments, strict=False))


def failure_of(failure: BaseException) -> Failure:
    lines = [n for at, n in walk_tb(failure.__traceback__) if at.f_code.co_filename == FILENAME]
    line = lines[-1] if lines else getattr(failure, "lineno", None)
    message = failure.msg if isinstance(failure, SyntaxError) else str(failure)
    return Failure(type(failure).__name__, str(message)[:MAX_MESSAGE], line)


class Tracer:
    """The logs, and the probes that do not belong to one call."""

    def __init__(
        self, automatic: bool, every_line: bool, stdout: StringIO, max_steps: int, max_turns: int
    ) -> None:
        self.automatic, self.every_line = automatic, every_line
        self.max_steps, self.max_turns = max_steps, max_turns
        self.printed = stdout.tell
        self.shares_variables = False
        self.exceeded: BudgetExceeded | None = None

    def start(self, namespace: dict[str, Any], arguments: dict[str, Any] | None = None) -> None:
        """Forget what has run so far. `arguments` are the variables of the call's caller."""
        self.steps: list[tuple[Any, ...]] = []
        self.heap = Heap(self.steps)
        self.calls: list[CallRecord] = []
        self.assignments: list[tuple[int, dict[str, Any]]] = []
        self.running: dict[FrameType, Call] = {}
        self.called = self.comparisons = self.equalities = self.swaps = self.turns = 0
        self.module = self.caller = Call(self, None, "<module>", namespace)
        if arguments is not None:
            self.caller = Call(self, self.module, "<input>", arguments)
        for name in "heap", "enter", "watch", "sync", "compare", "equal", "swap", "turn":
            namespace[f".{name}"] = getattr(self, name)
        namespace[".read"], namespace[".cell"] = self.heap.read, self.heap.read_cell
        namespace[".call"] = self.module
        self.caller.step(None, "input", 0)

    def call_at(self, frame: FrameType | None) -> "Call":
        while frame and frame not in self.running:
            frame = frame.f_back
        return self.running[frame] if frame else self.caller

    def enter(self) -> "Call":
        frame = sys._getframe(1)
        parent = self.call_at(frame.f_back)
        parent.is_stale = True
        self.called += 1
        call = self.running[frame] = Call(self, parent, frame.f_code.co_name, frame)
        return call

    def watch(self, function: Any) -> Any:
        is_ours = getattr(getattr(function, "__code__", None), "co_filename", "") == FILENAME
        is_library = inspect.isroutine(function) and not hasattr(function, "__wrapped__")
        return self.heap.watch(function) if is_library and not is_ours else function

    def sync(self, value: object) -> None:
        if type(value) not in SCALARS:
            self.heap.sync(value)

    def compare(self, outcome: Any) -> Any:
        self.comparisons += 1
        return outcome

    def equal(self, outcome: Any) -> Any:
        self.equalities += 1
        return outcome

    def swap(self) -> None:
        self.swaps += 1

    def turn(self) -> bool:
        self.turns += 1
        if self.turns > self.max_turns:
            self.stop(f"It was still looping after {self.max_turns:,} turns.")
        return True

    def stop(self, reason: str) -> NoReturn:
        self.exceeded = self.exceeded or BudgetExceeded(reason)
        raise self.exceeded

    def fail(self, failure: BaseException) -> Failure:
        found, self.exceeded = failure_of(failure), None
        if self.automatic:
            frames = walk_tb(failure.__traceback__)
            calls = [self.running[frame] for frame, _ in frames if frame in self.running]
            self.end(calls[-1] if calls else self.caller, "error", found.line or 0)
        return found

    def end(self, call: "Call", mark: str, line: int) -> None:
        self.max_steps = len(self.steps)
        call.step(None, mark, line)


class Call:
    """One running call, and the probes that its statements use."""

    def __init__(
        self, tracer: Tracer, parent: "Call | None", name: str, frame: FrameType | dict[str, Any]
    ) -> None:
        self.tracer, self.parent, self.name, self.frame = tracer, parent, name, frame
        self.number = -1
        self.logged: dict[str, Any] = {}
        self.is_stale = True
        self.touched: list[tuple[object, str]] = []

    def touch(self, owner: Any, attribute: str) -> Any:
        """The attribute is about to be set, so look at it again after the statement."""
        if self.tracer.heap.follow(owner):
            self.touched.append((owner, attribute))
        return owner

    def sync_touched(self) -> None:
        while self.touched:
            owner, attribute = self.touched.pop()
            self.tracer.sync(owner)
            self.tracer.sync(getattr(owner, "__dict__", {}).get(attribute))

    def statement(self, value: Any, line: int) -> Any:
        tracer = self.tracer
        if self.touched:
            self.sync_touched()
        last = tracer.steps[-1]
        if (
            len(tracer.heap.changes) > last[4]
            or tracer.every_line
            or (type(value) not in SCALARS and names_container(value))
            or tracer.printed() > last[-1]
        ):
            self.step(value, "statement", line)
        return value

    def leave(self, value: Any, line: int) -> Any:
        tracer = self.tracer
        if tracer.automatic:
            self.step(value, "return", line)
        elif self.touched:
            self.sync_touched()
        if self.number >= 0:
            record = tracer.calls[self.number][:4]
            tracer.calls[self.number] = CallRecord(
                *record, len(tracer.steps), tracer.heap.encode(value)
            )
        tracer.running.pop(self.frame, None)  # type: ignore[arg-type]
        return value

    def step(self, value: Any, mark: str, line: int) -> Any:
        tracer = self.tracer
        heap, steps = tracer.heap, tracer.steps
        if tracer.exceeded:
            raise tracer.exceeded
        if self.touched:
            self.sync_touched()
        outer = self.parent
        if outer and (outer.is_stale or tracer.shares_variables):
            callers = []
            while outer and (outer.is_stale or tracer.shares_variables):
                callers.append(outer)
                outer = outer.parent
            for caller in reversed(callers):
                caller.sync_touched()
                caller.log_variables()
        self.log_variables()
        steps.append(
            (
                mark,
                line,
                self.number,
                value if type(value) in SCALARS else heap.encode(value),
                len(heap.changes),
                len(heap.reads),
                len(tracer.assignments),
                tracer.called,
                tracer.comparisons + tracer.equalities,
                tracer.equalities,
                tracer.swaps,
                tracer.printed(),
            )
        )
        if len(steps) > tracer.max_steps + 1:
            tracer.stop(f"It was still running after {tracer.max_steps:,} steps.")
        return value

    def log_variables(self) -> None:
        tracer, frame, logged = self.tracer, self.frame, self.logged
        now = self.logged = (frame if isinstance(frame, dict) else frame.f_locals).copy()
        if self.number < 0:
            self.number = len(tracer.calls)
            code = None if isinstance(frame, dict) else frame.f_code
            parameters = list(code.co_varnames[: code.co_argcount] if code else ())
            parent = self.parent.number if self.parent else -1
            record = CallRecord(self.name, parent, parameters, len(tracer.steps), None, None)
            tracer.calls.append(record)
        changed = {}
        for name, value in now.items():
            if logged.get(name, MISSING) is not value and name[0] != "." and name[:2] != "__":
                if type(value) in SCALARS:
                    changed[name] = value
                elif not (callable(value) or isinstance(value, ModuleType)):
                    changed[name] = tracer.heap.encode(value)
        if not logged.keys() <= now.keys():
            changed |= {name: DELETED for name in logged if name not in now and name[0] != "."}
        if changed:
            tracer.assignments.append((self.number, changed))
        self.is_stale = False


def names_container(value: object) -> bool:
    return any(map(kind_of, value if isinstance(value, tuple) else [value]))
