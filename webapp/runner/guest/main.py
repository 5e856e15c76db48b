"""The component's one export. A request is `[action, options]` in JSON, and so is its reply.

Importing this seals the interpreter, so only the build does it, just before taking the snapshot.
"""

import ast
import builtins
import gc
import json
import sys
import tracemalloc
from collections import deque
from collections.abc import Callable
from typing import Any

from webapp.runner import limits
from webapp.runner.guest import entry, environment
from webapp.runner.guest.script import without_script
from webapp.runner.guest.tidy import tidy
from webapp.tracing import tracer
from webapp.tracing.trace import Failure

PRELOADED = environment.preloaded_names()
BUILTINS = vars(builtins) | PRELOADED
LARGEST = 10**1000
Reply = dict[str, Any]


def read(code: str, wanted: list[list[str]] | None) -> tuple[Reply, str, ast.Module | None]:
    """The reply so far, and the text and the tree of what is to be run."""
    code, tree = tidy(code)
    reply: Reply = {"code": code, "callee": ""}
    if not (tree and wanted):
        return reply, code, tree
    try:
        function = entry.find(tree, *wanted)
        reply["callee"] = entry.callee(tree, function)
        source = without_script(code, tree, entry.roots(tree, function))
    except entry.EntryError as error:
        return reply | {"error": Failure("NoFunction", str(error), None)}, "", None
    except SyntaxError:  # one that only compiling finds, as it will again
        return reply, code, tree
    return reply, source, tree if source == code else None


def trace(code: str, wanted: Any, call: str, stdin: str, **options: Any) -> Reply:
    reply, source, tree = read(code, wanted)
    output = environment.connect(stdin)
    wraps: dict[int, tuple[int, int]] = {}
    call = reply["callee"] + call if source else ""
    found = tracer.trace(
        source, call, tree=tree, preloaded=PRELOADED, stdout=output, wraps=wraps, **options
    )
    wrapped = [(line, *where) for line, where in wraps.items()]
    return {"error": found.error} | reply | {"trace": found, "wraps": wrapped, **printed(output)}


def execute(code: str, wanted: Any, call: str, stdin: str) -> Reply:
    """Run it untraced, which is many times as fast."""
    reply, source, _ = read(code, wanted)
    output = environment.connect(stdin)
    error = None
    try:
        namespace = fresh_namespace(compile(source, tracer.FILENAME, "exec"))
        if call:
            eval(reply["callee"] + call, namespace)
    except SystemExit:
        pass
    except BaseException as failure:
        error = tracer.failure_of(failure)
    return {"error": error} | reply | printed(output)


def printed(output: environment.Output) -> Reply:
    return {"output": "" if output.closed else output.getvalue()}


def fresh_namespace(program: Any) -> dict[str, Any]:
    namespace = {"__name__": "__main__", "__builtins__": BUILTINS}
    exec(program, namespace)
    return namespace


class Solution:
    """A function to try on many cases. A case is a list of arguments, or the text of a call."""

    def load(self, code: str, wanted: Any, in_place: bool) -> Reply:
        reply, source, tree = read(code, wanted)
        self.in_place, self.output = in_place, environment.connect("")
        BUILTINS["print"] = lambda *_, **__: None  # tracing by print is not held against it
        try:
            self.namespace = fresh_namespace(compile(tree or source, tracer.FILENAME, "exec"))
            self.callee = compile(reply["callee"] or "None", "<call>", "eval")
        except BaseException as failure:
            return {"error": tracer.failure_of(failure)} | reply
        return {"error": None} | reply

    def prepare(self, case: Any) -> None:
        self.output.seek(0)
        if isinstance(case, str):
            self.function, self.arguments = tracer.prepare(case, self.namespace)
        else:
            self.function, self.arguments = eval(self.callee, self.namespace), case

    def call(self) -> None:
        self.returned = self.function(*self.arguments)

    def answers(self, cases: list[Any]) -> list[Any]:
        """For each case, its answer as JSON text, or else its failure."""
        found: list[Any] = []
        for case in cases:
            try:
                self.prepare(case)
                self.call()
                found.append(answer_text(self.arguments[0] if self.in_place else self.returned))
            except BaseException as failure:
                found.append(tracer.failure_of(failure))
        return found

    def extra_memory(self, case: Any) -> int:
        """The most bytes that the call held at once, beyond its arguments."""
        tracemalloc.start()
        self.prepare(json.loads(json.dumps(case)))
        gc.collect()  # empties the free lists, from which objects are taken unseen
        tracemalloc.reset_peak()
        before = tracemalloc.get_traced_memory()[0]
        self.call()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak - before


def plain(thing: Any) -> Any:
    if isinstance(thing, set | frozenset):
        return sorted(thing, key=repr)
    return list(thing) if isinstance(thing, deque) else f"<{type(thing).__name__}>"


encode_answer = json.JSONEncoder(default=plain, allow_nan=False).encode
encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


def answer_text(answer: Any) -> str:
    try:
        text = encode_answer(answer)
    except (TypeError, ValueError):
        text = encode_answer(repr(answer)[:200])
    return text if len(text) <= limits.MAX_ANSWER else encode_answer(text[:200] + "…")


def abridged(data: Any) -> Any:
    """Without the numbers that are too long for JSON."""
    if isinstance(data, list | tuple):
        return [*map(abridged, data)]
    if isinstance(data, dict):
        return {key: abridged(value) for key, value in data.items()}
    is_huge = isinstance(data, int) and abs(data) > LARGEST
    return {"repr": f"<a number of {data.bit_length():,} bits>"} if is_huge else data


solution = Solution()
ACTIONS: dict[str, Callable[..., Any]] = {"trace": trace, "execute": execute, "rest": lambda: None}
for name in "load", "prepare", "call", "answers", "extra_memory":
    ACTIONS[name] = getattr(solution, name)


class WitWorld:
    def run(self, request: str) -> str:
        environment.close_files()
        action, options = json.loads(request)
        try:
            reply = ACTIONS[action](**options)
            try:
                text = encode(reply)
            except ValueError:
                text = encode(abridged(reply))
            return text.encode(errors="replace").decode()  # a lone surrogate cannot cross
        except BaseException:
            return ""


def warm_up() -> None:
    """CPython specialises code once it has run a few times, and the snapshot keeps that."""
    code = (
        "def f(a, n):\n t = [[0] * n for _ in a]\n for i in range(n):\n  for j in range(n):\n"
        "   if a[i] == a[j] or i < j:\n    t[i][j] = max(t[i - 1][j], 1)\n return t[-1][-1]"
    )
    streams = sys.stdin, sys.stdout, sys.stderr
    for n in range(1, 9):
        encode(trace(code, [["f"], ["a", "n"]], f"('abcdefgh', {n})", ""))
        solution.load(code, [["f"], ["a", "n"]], False)
        solution.answers([["abcdefgh", n]])
    sys.stdin, sys.stdout, sys.stderr = streams


warm_up()
environment.seal()
BUILTINS |= vars(builtins)
sys.setrecursionlimit(limits.MAX_DEPTH + 50)  # the probes need a few frames too
gc.collect()
gc.freeze()  # or a collection would touch, and so copy, every page of the snapshot
gc.set_threshold(50_000)
