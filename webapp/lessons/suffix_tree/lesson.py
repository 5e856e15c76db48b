"""Longest common substring again, as the deepest shared node of a suffix tree."""

from collections.abc import Iterable, Iterator

from webapp.figures.figure import Figure, Mark
from webapp.figures.svg import glyph
from webapp.figures.tree import Node, Tree
from webapp.lessons.parts import Question, Sentence, Worksheet, multiple_choice, say
from webapp.lessons.suffix_tree import algorithm
from webapp.lessons.suffix_tree.algorithm import END_A, END_B, common_substrings
from webapp.lessons.two_strings import StringsLesson, substrings_by_trial
from webapp.tracing.replay import Place, Replay, Step

# A node is known by what the edges spell on the way to it from the root.
Spelling = tuple[str | int, ...]
# Past its last fork, a leaf's edge shows no more characters than this.
TAIL = 10


class SuffixTree(StringsLesson):
    path = "/lcs/suffix-tree"
    title = "Longest common substring, by suffix tree"
    tab, order = "Suffix tree", 22
    leetcode = 718
    algorithm = common_substrings
    drawn = "root"
    key = {"read": "followed", "written": "new", "result": "the answer"}
    counts = {"comparisons": "equalities"}
    examples = {
        "Bananas": {"a": "banana", "b": "ananas"},
        "The smallest": {"a": "abc", "b": "eab"},
        "A tie": {"a": "teacup", "b": "cupoftea"},
        "All alike": {"a": "aaaa", "b": "aaa"},
    }

    def figures(self, step: Step) -> list[Figure]:
        whole = self.replay.derive(finished_tree)
        present = {spelling for spelling, _ in walk(self.contents(step).values)}
        visits = self.replay.derive(shared_forks)
        shared = {spelling for spelling, number in visits.items() if number <= step.number}
        best = step.get("best", 0)
        winners = [spelling for spelling in shared if len(spelling) == best > 0]
        current = min(winners, default=subject(step))
        marks: dict[Place, Mark] = {}
        nodes = []
        for index, (spelling, node) in enumerate(whole.items()):
            depth = len(spelling)
            if any(winner[:depth] == spelling for winner in winners):
                marks[(index,)] = "result"
            elif current and current[:depth] == spelling:
                is_new = spelling == current and step.mark in ("split", "leaf")
                marks[(index,)] = "written" if is_new else "read"
            is_solid = node.is_solid or spelling in shared
            name = "leaf" if node.label else "shared" if is_solid else "fork"
            nodes.append(Node(*node[:4], is_solid, spelling in present, name))
        return [Tree(nodes=nodes, marks=marks, current=self.place_of(current))]

    def place_of(self, spelling: Spelling) -> Place:
        return (list(self.replay.derive(finished_tree)).index(spelling),)

    def narrate(self, step: Step) -> Iterable[Sentence]:
        path = subject(step)
        if step.mark == "split":
            yield say("split", shared=path, **suffix_of(step))
        elif step.mark == "leaf":
            yield say(
                "branch" if step["depth"] else "leaf",
                shared=path[: step["depth"]],
                **suffix_of(step),
            )
        elif step.mark == "visit":
            name = "root" if not path else "shared" if step.value else "unshared"
            yield say(name, path=path, string="A" if END_A in step["ends"] else "B")
        else:
            yield say("none" if step.get("best") == 0 else step.mark, length=step.get("best"))

    def asks(self, step: Step) -> bool:
        if step.mark == "visit":
            return bool(subject(step))
        return step.mark in ("split", "leaf") and step.before.mark != "split"

    def question(self, step: Step) -> Question:
        path = subject(step)
        if step.mark == "visit":
            answer, choices = str(int(step.value)), {"1": "Yes", "0": "No"}
            return Question(say("is_shared", path=path), (answer,), self.place_of(path), choices)
        known = len(path) if step.mark == "split" else step["depth"]
        return Question(say("how_far", **suffix_of(step)), (str(known),))

    def ideas(self, step: Step) -> Iterable[Question]:
        a, b = map(len, self.inputs)
        if step.number == 1 and step.mark == "leaf":
            yield Question(say("how_many_leaves"), (str(a + b),), reason=say("leaves", a=a, b=b))
        elif step.mark == "split":
            right, wrong = "An edge splits", ["A leaf joins an old node", "Nothing changes"]
            yield multiple_choice(say("what_next", **suffix_of(step)), right, wrong, say("parts"))
        elif step.mark == "leaf" and step.before.mark != "split":
            right, wrong = "A leaf joins an old node", ["An edge splits", "Nothing changes"]
            yield multiple_choice(say("what_next", **suffix_of(step)), right, wrong, say("joins"))
        elif step.mark == "visit" and (path := subject(step)):
            right = "At least two suffixes start with it"
            wrong = ["Both strings must contain it", "Both strings must end with it"]
            reason, place = say("fork_means", path=path), self.place_of(path)
            yield multiple_choice(say("why_fork", path=path), right, wrong, reason, place)

    def holds(self, step: Step) -> bool:
        texts = (self.inputs.a, END_A), (self.inputs.b, END_B)
        suffixes = [(*text[start:], end) for text, end in texts for start in range(len(text))]
        inserted = suffixes[: len(list(self.replay.steps("leaf", upto=step.number)))]
        nodes = dict(walk(self.contents(step).values))
        leaves = {spelling for spelling in nodes if spelling[-1:] in ((END_A,), (END_B,))}
        starts = {spelling[: len(parent) + 1] for spelling, parent in nodes.items()}
        is_right = step.mark != "answer" or step.value == substrings_by_trial(*self.inputs)
        return leaves == set(inserted) and len(starts) == len(nodes) and is_right

    def worksheet(self, key: bool) -> Worksheet:
        if key:
            return super().worksheet(key)
        return [say("task", **self.inputs._asdict()), say("drawing_space"), say("answer_line")]


def subject(step: Step) -> Spelling:
    """The node that a step makes or looks at."""
    if step.mark == "split":
        return tuple(step["suffix"][: step["depth"] + step["n"]])
    return tuple(step.get("suffix" if step.mark == "leaf" else "path", ()))


def suffix_of(step: Step) -> dict[str, object]:
    *suffix, end = step["suffix"]
    return {"suffix": suffix, "string": "A" if end == END_A else "B"}


def walk(node: algorithm.Node) -> Iterator[tuple[Spelling, Spelling]]:
    """Each node and its parent, depth first."""
    waiting: list[tuple[algorithm.Node, Spelling, Spelling]] = [(node, (), ())]
    while waiting:
        node, spelling, parent = waiting.pop()
        yield spelling, parent
        waiting += [
            (child, (*spelling, *label), spelling) for label, child in reversed(node.values())
        ]


def finished_tree(replay: Replay) -> dict[Spelling, Node]:
    nodes: dict[Spelling, Node] = {}
    indexes: dict[Spelling, int] = {}
    for spelling, parent in walk(replay[replay.last]["root"]):
        path, above = (
            [glyph(each) for each in spelling if isinstance(each, str)],
            indexes.get(parent, -1),
        )
        indexes[spelling] = len(nodes)
        if len(path) == len(spelling):
            nodes[spelling] = Node(above, len(path), path)
        else:
            room = len(parent) + TAIL
            path = path if len(path) <= room else [*path[: room - 1], "…"]
            is_b = spelling[-1] != END_A
            nodes[spelling] = Node(above, len(path) + 0.75, path, "AB"[is_b], is_b)
    return nodes


def shared_forks(replay: Replay) -> dict[Spelling, int]:
    """The step at which each was found."""
    return {subject(step): step.number for step in replay.steps("visit") if step.value}
