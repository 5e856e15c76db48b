"""Any trace's calls as a tree at one step: who called whom, with what, and what came back."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any

from webapp.figures.figure import Mark
from webapp.figures.top_down import Branch, TopDownTree
from webapp.tracing.lazy import lazy
from webapp.tracing.replay import Place, Replay, Step, ref_of
from webapp.tracing.trace import DELETED, SEQUENCES, Value

# Past MAX_NODES, only the current call's part of the tree is drawn, under a few of its callers.
MAX_NODES = 160
MAX_CALLERS, MAX_SIBLINGS = 6, 2  # siblings on each side
MAX_LABEL = 16  # characters in a value


@dataclass(eq=False)
class CallNode:
    replay: Replay
    number: int  # in the trace's calls; -1 is the root over several outermost calls
    parent: "CallNode | None"
    children: list["CallNode"] = field(default_factory=list)
    size: int = 1  # with all the calls below it

    @lazy
    def first_step(self) -> int:
        return self.replay.trace.calls[self.number].first_step if self.number >= 0 else 0

    @lazy
    def last_step(self) -> int | None:
        """The step from which its value is known. None if it never returned."""
        trace = self.replay.trace
        if self.number < 0 or (end := trace.calls[self.number].end) is None:
            return None
        return end - 1 if trace.steps[end - 1][2] == self.number else end

    def has_returned(self, step: Step) -> bool:
        return self.last_step is not None and self.last_step <= step.number

    @lazy
    def arguments(self) -> dict[str, Value]:
        """As the trace holds them: a number or a string is itself."""
        names, step = self.replay.trace.calls[self.number].parameters, self.replay[self.first_step]
        return {name: at for name in names if (at := step.encoded(name, self.number)) != DELETED}

    @property
    def returned(self) -> Value:
        return self.replay.trace.calls[self.number].returned

    @lazy
    def signature(self) -> object:
        """Equal for repeated calls. Lists and sets count by contents, and the rest by identity."""
        step = self.replay[self.first_step]
        values = [
            step.decode(value) if kind_of(self.replay, value) in (*SEQUENCES, "set") else value
            for value in self.arguments.values()
        ]
        return self.replay.trace.calls[self.number].function, repr(values)

    def walk(self) -> list["CallNode"]:
        """It and the calls below it, in the order that they were made."""
        found, waiting = [], [self]
        while waiting:
            found.append(node := waiting.pop())
            waiting += reversed(node.children)
        return found


def kind_of(replay: Replay, value: Value) -> str:
    return "" if (container := ref_of(value)) is None else replay.trace.containers[container][0]


def brief(step: Step, value: Value) -> str:
    """An instance of a class goes by its class and its first field."""
    kind, found = kind_of(step.replay, value), step.decode(value)
    if kind and kind not in (*SEQUENCES, "set", "dict"):
        fields = [each for each in found.values() if isinstance(each, int | float | str)]
        words = f"{kind}({repr(fields[0]) if fields else ''})"
    else:
        words = repr(found)
    return words if len(words) <= MAX_LABEL else words[: MAX_LABEL - 1] + "…"


class Calls:
    """The calls of some functions, or of all. Get it with `replay.derive(Calls, functions)`."""

    def __init__(self, replay: Replay, functions: tuple[str, ...] = ()) -> None:
        self.replay = replay
        top = CallNode(replay, -1, None)
        self.nearest: list[CallNode] = []  # for each of the trace's calls: itself, or a caller
        self.nodes: list[CallNode] = []
        for number, call in enumerate(replay.trace.calls):
            node = self.nearest[call.parent] if call.parent >= 0 else top
            if call.function in functions or not (functions or call.function.startswith("<")):
                caller, node = node, CallNode(replay, number, node)
                caller.children.append(node)
                self.nodes.append(node)
            self.nearest.append(node)
        for node in reversed(self.nodes):
            (node.parent or top).size += node.size
        self.root = top.children[0] if len(top.children) == 1 else top
        self.root.parent = None
        self.labels: dict[CallNode, list[str]] = {}

    def at(self, step: Step) -> CallNode:
        """The call that is running, or the root when none is."""
        node = self.nearest[step.record.call]
        return node if node.number >= 0 else self.root

    @lazy
    def recursive(self) -> tuple[str, ...]:
        """The functions that are called while they are already running."""
        calls, found = self.replay.trace.calls, set()
        running: list[frozenset[str]] = []
        for call in calls:
            above = running[call.parent] if call.parent >= 0 else frozenset()
            if call.function in above:
                found.add(call.function)
            running.append(above if call.function in above else above | {call.function})
        return tuple(sorted(found))

    @lazy
    def constant(self) -> set[tuple[str, str]]:
        """Each function's parameters that are the same in all its calls, where others differ."""
        first: dict[str, dict[str, Value]] = {}
        varying = set()
        for node in self.nodes[: 4 * MAX_NODES]:
            function = self.replay.trace.calls[node.number].function
            usual = first.setdefault(function, node.arguments)
            varying |= {(function, n) for n, v in node.arguments.items() if usual.get(n) != v}
        functions = {function for function, _ in varying}
        return {(function, name) for function in functions for name in first[function]} - varying

    def label(self, node: CallNode) -> list[str]:
        if node not in self.labels:
            call, step = self.replay.trace.calls[node.number], self.replay[node.first_step]
            given = [
                brief(step, value)
                for name, value in node.arguments.items()
                if (call.function, name) not in self.constant
            ]
            self.labels[node] = [f"{call.function}({', '.join(given)})"]
        return self.labels[node]

    def drawn(self, step: Step) -> list[CallNode]:
        """All of them if they fit. Or else the largest part that does, around the running call."""
        node = self.at(step)
        while node.parent and node.parent.size <= MAX_NODES:
            node = node.parent
        found = node.walk() if node.size <= MAX_NODES else around(node, step.number, [])
        for _ in range(MAX_CALLERS):
            if node.parent:
                found, node = around(node.parent, node.first_step, found), node.parent
        return found


def around(parent: CallNode, number: int, opened: list[CallNode]) -> list[CallNode]:
    """A call, and its children near the one begun by step `number`. `opened` replaces that one."""
    after = bisect_right(parent.children, number, key=lambda child: child.first_step)
    before = parent.children[max(after - 1 - MAX_SIBLINGS, 0) : after]
    if opened:
        before[-1:] = opened
    return [parent, *before, *parent.children[after : after + MAX_SIBLINGS]]


@dataclass(kw_only=True)
class CallTree(TopDownTree):
    calls: list[CallNode]  # one for each node


def call_tree(
    step: Step,
    functions: tuple[str, ...] = (),
    label: Callable[[CallNode], Sequence[str]] | None = None,
    signature: Callable[[CallNode], object] = attrgetter("signature"),
) -> CallTree:
    """The calls still waiting are marked as read, and the running one as written."""
    calls = step.replay.derive(Calls, functions)
    drawn = calls.drawn(step)
    places = {node: index for index, node in enumerate(drawn)}
    begun = [node for node in drawn if node.number >= 0 and node.first_step <= step.number]
    seen: Counter[Any] = Counter()
    twins: dict[object, int] = {}
    for each in map(signature, begun):
        seen[each] += 1
        if seen[each] == 2:
            twins[each] = len(twins)

    def branch(node: CallNode) -> Branch:
        if node.number < 0:
            return Branch(-1, ["program"])
        is_folded = node.children and not any(child in places for child in node.children)
        has_returned, end = node.has_returned(step), node.last_step
        return Branch(
            places.get(node.parent, -1) if node.parent else -1,
            (label or calls.label)(node),
            brief(step.replay[end], node.returned) if end and node.returned is not None else "",
            has_returned,
            node.first_step <= step.number or node is drawn[0],
            twins.get(signature(node)) if node.first_step <= step.number else None,
            f"+{node.size - 1:,}" if is_folded and has_returned else "",
            "returned" if has_returned else "unfinished",
        )

    marks: dict[Place, Mark] = {}
    current = calls.at(step)
    if calls.nearest[step.record.call].number >= 0:
        caller = current.parent
        while caller in places:
            marks[(places[caller],)], caller = "read", caller.parent
        marks[(places[current],)] = "written"
    left_out = f"Part of a tree of {len(calls.nodes):,} calls" * (len(drawn) < calls.root.size)
    nodes, place = list(map(branch, drawn)), (places[current],)
    return CallTree(nodes=nodes, calls=drawn, marks=marks, current=place, caption=left_out)
