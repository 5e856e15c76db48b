"""The subsequence by recursion, plain and memoised: each call is a node of a tree."""

from collections.abc import Iterable
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from webapp.figures.call_tree import MAX_NODES, CallNode, Calls, CallTree, call_tree
from webapp.figures.cases import Cases
from webapp.figures.figure import Figure, Region
from webapp.figures.svg import visible
from webapp.figures.top_down import Branch, TopDownTree
from webapp.lessons.inputs import Typed
from webapp.lessons.parts import Inspection, Question, Sentence, Worksheet, multiple_choice, say
from webapp.lessons.recording import record
from webapp.lessons.subsequence.algorithm import Text, recursive
from webapp.lessons.subsequence.common import SubsequenceLesson
from webapp.tracing.calls import call_graph
from webapp.tracing.replay import Place, Replay, Step
from webapp.tracing.trace import StepRecord

LONGEST_LABEL = 7
TOP_ROOM = 18  # halved at each fork, so the top of a tree has at most eight branches
WINDOW = 9
RECURRENCE = {
    "empty": ("0", "if a or b is empty"),
    "match": ("L(a′, b′) + 1", "if they end alike"),
    "mismatch": ("max(L(a, b′), L(a′, b))", "otherwise"),
}
YES_OR_NO = {"1": "Yes", "0": "No"}


def strings_of(node: CallNode) -> tuple[Text, Text]:
    return node.arguments["a"], node.arguments["b"]


def label(a: Text, b: Text) -> list[str]:
    return [
        f"…{visible(text[1 - LONGEST_LABEL :])}" if text[LONGEST_LABEL:] else visible(text) or "∅"
        for text in (a, b)
    ]


def case_of(a: Text, b: Text) -> str:
    return "empty" if not (a and b) else "match" if a[-1] == b[-1] else "mismatch"


class Summary(NamedTuple):
    """The plain recursion's whole tree, counted without making every call."""

    value: int
    calls: int
    distinct: int
    depth: int
    top: list[Branch]


@lru_cache(maxsize=512)
def summary_of(a: Text, b: Text) -> Summary:
    graph = call_graph(recursive, a, b)

    def top(strings: tuple[Any, ...], parent: int, room: int) -> None:
        value, calls, _, children = graph[strings]
        index, is_folded = len(nodes), room < len(children) + 1
        count = f"{calls - 1:,}" if calls < 10**7 else f"{calls - 1:.0e}".replace("e+", "×10^")
        nodes.append(Branch(parent, label(*strings), str(value), note=f"+{count}" * is_folded))
        for child in [] if is_folded else children:
            top(child, index, room // len(children) - 1)

    nodes: list[Branch] = []
    top((a, b), -1, TOP_ROOM)
    whole = graph[a, b]
    return Summary(whole.value, whole.calls, len(graph), whole.depth, nodes)


class CallsLesson(SubsequenceLesson):
    key = {"read": "waiting", "written": "running"}
    counts = {"calls": "calls"}
    examples = {
        "A small tree": {"a": "bat", "b": "abs"},
        "Reversed": {"a": "stop", "b": "pots"},
        "Three ties": {"a": "ABCBDAB", "b": "BDCABA"},
        "Longer": {"a": "algorithm", "b": "logarithms"},
    }

    @classmethod
    def random_input(cls, random: Random) -> Typed:
        return {name: "".join(random.choices("abcd", k=random.randint(3, 4))) for name in "ab"}

    @property
    def calls(self) -> Calls:
        return self.replay.derive(Calls, ())

    def tree(self, step: Step) -> CallTree:
        return call_tree(step, (), lambda node: label(*strings_of(node)), strings_of)

    def holds(self, step: Step) -> bool:
        returned = [node for node in self.calls.nodes if node.has_returned(step)]
        return all(n.returned == self.cell_for(*map(tuple, strings_of(n))) for n in returned)

    def facts(self, step: Step) -> dict[str, Any]:
        node = self.calls.at(step)
        a, b = strings_of(node)
        below = [child.returned for child in node.children]
        return {"a": a, "b": b, "x": a[-1:], "y": b[-1:], "value": node.returned, "below": below}

    def narrate(self, step: Step) -> Iterable[Sentence]:
        facts = self.facts(step)
        case = case_of(facts["a"], facts["b"])
        if step.mark == "compare":
            yield say(f"call_{case}", **facts)
        else:
            yield say(step.mark if step.mark in ("input", "recall") else f"return_{case}", **facts)

    def asks(self, step: Step) -> bool:
        node = self.calls.at(step)
        return step.number == node.last_step and bool(node.children)

    def question(self, step: Step) -> Question:
        facts = self.facts(step)
        return Question(say("which_return", **facts), (str(facts["value"]),))

    def question_figures(self, step: Step, question: Question) -> list[Figure]:
        figures, node = super().question_figures(step, question), self.calls.at(step)
        if isinstance(tree := figures[0], CallTree) and node in tree.calls:
            tree.ask((tree.calls.index(node),))
            tree.nodes[tree.calls.index(node)].is_shown = True
        return figures

    def ideas(self, step: Step) -> Iterable[Question]:
        facts = self.facts(step)
        if step.mark == "compare":
            yield Question(say("how_many_calls", **facts), (str(len(facts["below"])),))
        elif self.asks(step):
            (right, *wrong), reason = self.meanings, say("call_meaning", **facts)
            yield multiple_choice(say("which_call_meaning", **facts), right, wrong, reason)
            if facts["x"] == facts["y"]:
                yield self.why_a_match_is_safe(facts["a"][-1])


class PlainCalls(CallsLesson):
    drawn = "a"

    @property
    def summary(self) -> Summary:
        return summary_of(*self.call.arguments)

    @property
    def is_drawn(self) -> bool:
        return self.summary.calls <= MAX_NODES

    def record(self) -> Replay:
        """A tree too large to draw has no steps but the input, which carries its count."""
        if self.is_drawn:
            return super().record()
        trace = record(self.listing, "recursive('', '')").trace
        counted = StepRecord(*trace.steps[0])._replace(calls=self.summary.calls)
        return Replay(trace._replace(steps=[counted], returned=self.summary.value))

    def figures(self, step: Step) -> list[Figure]:
        formula = Cases(
            head="L(a, b) =",
            cases=list(RECURRENCE.values()),
            legend="′ drops the last character",
            regions=list(self.regions(step)),
        )
        if not self.is_drawn:
            caption = "The top of the tree; + counts the calls below"
            return [TopDownTree(nodes=self.summary.top, caption=caption), formula]
        if step.number:
            case = case_of(*strings_of(self.calls.at(step)))
            formula.marks = {(list(RECURRENCE).index(case),): "written"}
        return [self.tree(step), formula]

    def regions(self, step: Step) -> Iterable[Region]:
        return [Region((n,), (n,), "unlit", name=name) for n, name in enumerate(RECURRENCE)]

    def holds(self, step: Step) -> bool:
        return not self.is_drawn or super().holds(step)

    def narrate(self, step: Step) -> Iterable[Sentence]:
        if not self.is_drawn:
            yield say("too_many", **self.summary._asdict())
            return
        yield from super().narrate(step)
        if step.mark == "compare" and self.is_repeat(step):
            yield say("repeat")

    def is_repeat(self, step: Step) -> bool:
        node, nodes = self.calls.at(step), self.calls.nodes
        return strings_of(node) in map(strings_of, nodes[: nodes.index(node)])

    def ideas(self, step: Step) -> Iterable[Question]:
        yield from super().ideas(step)
        if step.mark == "compare" and step.number > 1:
            facts, is_repeat = self.facts(step), self.is_repeat(step)
            reason = say("was_made" if is_repeat else "is_new", **facts)
            answer = (str(int(is_repeat)),)
            yield Question(say("is_repeat", **facts), answer, choices=YES_OR_NO, reason=reason)

    def conclude(self) -> Iterable[Sentence]:
        yield from super().conclude()
        if self.is_drawn:
            yield say("repeats", **self.summary._asdict())

    def memory(self) -> int:
        return self.summary.depth

    def worksheet(self, key: bool) -> Worksheet:
        if not self.is_drawn:
            return [say("too_many", **self.summary._asdict())]
        tree, formula = self.figures(self.replay[self.last if key else 0])
        if key:
            return [[tree], *self.conclude()]
        task = say("task", **self.inputs._asdict())
        return [task, [formula], say("drawing_space"), say("answer_line")]


class MemoisedCalls(CallsLesson):
    key = {"read": "waiting or read", "written": "running or written"}
    counts = {"calls": "calls", "cells filled": "writes"}

    def figures(self, step: Step) -> list[Figure]:
        tree, table = self.tree(step), self.table(step)
        a, b = strings_of(self.calls.at(step))
        for branch, node in zip(tree.nodes, tree.calls, strict=True):
            if self.replay.trace.steps[node.first_step][0] == "recall":
                branch.kind, branch.note = "recalled", "saved"
        table.lit = [(len(b), len(a))] if step.number else []
        return [tree, table.window((len(b), len(a)), WINDOW)]

    def regions(self, step: Step) -> Iterable[Region]:
        a, b = strings_of(self.calls.at(step))
        rows = self.contents(step).filled
        for row in range(max(len(b) - WINDOW, 0), min(len(b) + WINDOW, len(rows))):
            for col in range(max(len(a) - WINDOW, 0), min(len(a) + WINDOW, len(rows[row]))):
                if rows[row][col] is not None:
                    yield Region((row, col), (row, col), "unlit", name="filled")

    def narrate(self, step: Step) -> Iterable[Sentence]:
        yield from super().narrate(step)
        if step.mark == "store":
            yield say("stored")

    def ideas(self, step: Step) -> Iterable[Question]:
        yield from super().ideas(step)
        if step.mark in ("compare", "recall") and step.number > 1:
            answer = (str(int(step.mark == "recall")),)
            yield Question(say("is_stored", **self.facts(step)), answer, choices=YES_OR_NO)

    def inspect(self, step: Step, place: Place) -> Inspection:
        if not self.contents(step).written_at(place):
            return Inspection([say("never_needed")])
        return super().inspect(step, place)._replace(sources=())

    def conclude(self) -> Iterable[Sentence]:
        yield from super().conclude()
        end = self.replay[self.last]
        cells = sum(map(len, self.contents(end).values))
        yield say("saving", cells=cells, **end.counts)

    def memory(self) -> int:
        depths = {self.calls.root: 1}
        for node in self.calls.nodes:
            depths |= dict.fromkeys(node.children, depths[node] + 1)
        return super().memory() + max(depths.values())

    def worksheet(self, key: bool) -> Worksheet:
        table: list[Figure] = [self.table(self.replay[self.last if key else 0])]
        return [table, *self.conclude()] if key else [say("task"), table, say("answer_line")]
