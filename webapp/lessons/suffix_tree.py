"""Longest common substring again, as the deepest shared node of a suffix tree."""

from functools import lru_cache
from typing import NamedTuple

from webapp.algorithms import suffix_tree
from webapp.algorithms.suffix_tree import END_A, common_substrings
from webapp.lessons.lesson import Frame, Picture, Question
from webapp.lessons.two_strings import StringsLesson, TwoStrings
from webapp.tracing.listing import Call
from webapp.tracing.recorder import Step, Trace

# A node is known by what the edges spell on the way to it from the root.
Spelling = tuple[str | int, ...]
# Past its last fork, a leaf's edge shows no more characters than this.
TAIL = 10


class Node(NamedTuple):
    """Its place in the finished tree, so that nothing moves as the tree grows."""

    spelling: Spelling
    text: Spelling  # the characters drawn, one a column
    row: float
    parent: int
    born: int
    leaf_of: str


class SuffixTree(StringsLesson):
    path = "/lcs/suffix-tree"
    title = "Longest common substring, by suffix tree"
    tab = "Suffix tree"
    template = "suffix_tree"
    variables = ("depth", "best")
    counts = ("comparisons",)
    examples = {
        "Bananas": {"a": "banana", "b": "ananas"},
        "The smallest": {"a": "abc", "b": "eab"},
        "A tie": {"a": "teacup", "b": "cupoftea"},
        "All alike": {"a": "aaaa", "b": "aaa"},
    }

    def call(self, inputs: TwoStrings) -> Call:
        return Call(common_substrings, inputs.as_arguments())

    def question(self, frame: Frame[TwoStrings]) -> Question | None:
        step = frame.step
        if step.mark == "visit" and step.variables["path"]:
            return Question("shared", "choice", ("Yes" if step.value else "No",), (), ("Yes", "No"))
        if step.mark in ("split", "leaf") and frame.before.mark != "split":
            known = len(subject(step)) if step.mark == "split" else step.variables["depth"]
            return Question("known", "number", (str(known),))
        return None

    def picture(self, frame: Frame[TwoStrings], question: Question | None) -> Picture:
        nodes = lay_out(frame.run.trace)
        visits = {subject(step): step.value for step in frame.steps_so_far("visit")}
        best = frame.step.variables.get("best", 0)
        winners = [path for path, shared in visits.items() if shared and len(path) == best > 0]
        asked = frame.run.frame(frame.number + 1).step if question else None
        current = subject(asked if asked and asked.mark == "visit" else frame.step)
        edges = []
        for number, node in enumerate(nodes):
            if number and node.born <= frame.number:
                parent = nodes[node.parent]
                while parent.born > frame.number:
                    parent = nodes[parent.parent]
                depth, state = len(node.spelling), ""
                if any(winner[:depth] == node.spelling for winner in winners):
                    state = "result"
                elif current[:depth] == node.spelling:
                    state = "written" if node.born == frame.number else "read"
                is_current = node.spelling in (current, *winners[:1])
                edges.append((number, parent, node, state, visits.get(node.spelling), is_current))
        return {
            "root": nodes[0],
            "edges": edges,
            "columns": max(len(node.text) for node in nodes),
            "leaves": sum(bool(node.leaf_of) for node in nodes),
            "subject": subject(frame.step),
            "end_a": END_A,
        }


def subject(step: Step) -> Spelling:
    """The node that a step makes or looks at."""
    found = step.variables
    if step.mark == "split":
        return tuple(found["suffix"][: found["depth"] + found["n"]])
    return tuple(found.get("suffix", found.get("path", ())))


@lru_cache(maxsize=64)
def lay_out(trace: Trace) -> list[Node]:
    """Each leaf has a row of its own, and a fork sits midway between its outer branches."""
    born = {
        subject(step): n for n, step in enumerate(trace.steps) if step.mark in ("split", "leaf")
    }
    nodes: list[Node] = []
    leaves = 0

    def place(branches: suffix_tree.Node, spelling: Spelling, parent: int) -> float:
        nonlocal leaves
        number = len(nodes)
        nodes.append(Node(spelling, spelling, 0, parent, born.get(spelling, 0), ""))
        if branches or not spelling:
            rows = [place(child, (*spelling, *label), number) for label, child in branches.values()]
            nodes[number] = nodes[number]._replace(row=(rows[0] + rows[-1]) / 2 if rows else 0)
        else:
            *text, end = spelling
            room = len(nodes[parent].spelling) + TAIL
            text = text if len(text) <= room else [*text[: room - 1], "…"]
            leaf_of = "A" if end == END_A else "B"
            nodes[number] = nodes[number]._replace(text=tuple(text), row=leaves, leaf_of=leaf_of)
            leaves += 1
        return nodes[number].row

    place(trace.steps[-1].variables["root"], (), 0)
    return nodes
