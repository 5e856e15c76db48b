"""Longest common subsequence, four ways. The table's walk back from its corner also spells it."""

from collections.abc import Iterable
from itertools import islice, pairwise, zip_longest
from typing import Any

from webapp.figures.figure import Arrow, Figure, Stack
from webapp.lessons.parts import Question, Sentence, say
from webapp.lessons.subsequence import algorithm
from webapp.lessons.subsequence.algorithm import common_subsequence, every_longest
from webapp.lessons.subsequence.common import SubsequenceLesson
from webapp.lessons.subsequence.recursive import MemoisedCalls, PlainCalls
from webapp.lessons.subsequence.rows import RowByRow
from webapp.lessons.two_strings import aligned
from webapp.tracing.lazy import lazy
from webapp.tracing.replay import Place, Step

MAX_MATCHES = 100
MOVES = {"take": "Diagonally", "up": "Up", "left": "Left"}


class Subsequence(SubsequenceLesson):
    method, label = "table", "Table"
    algorithm = common_subsequence
    key = {"read": "read", "written": "written", "path": "the walk back", "result": "taken"}

    def walk(self, step: Step) -> list[Place]:
        """The cells that the walk back has stood on, from the corner."""
        moves = self.replay.steps(*MOVES, upto=step.number)
        return [(len(self.inputs.b), len(self.inputs.a)), *((at["row"], at["col"]) for at in moves)]

    def figures(self, step: Step) -> list[Figure]:
        table = self.table(step)
        if step.mark not in (*MOVES, "answer"):
            return [table]
        walk = self.walk(step)
        taken = [start for start, end in pairwise(walk) if end == (start[0] - 1, start[1] - 1)]
        compared = table.marks if step.mark in MOVES else {}
        table.marks = {at: "result" if at in taken else "path" for at in walk}
        table.marks |= compared
        table.arrows = [Arrow(start, end, "path") for start, end in pairwise(walk)]
        if step.mark in MOVES:
            table.lit, table.current = walk[-2:-1], walk[-1]
            return [table]
        table.lit, table.lit_as, table.current = taken, "result", walk[0]
        return [Stack(figures=[table, self.alignment(taken[::-1])])] if taken else [table]

    def alignment(self, taken: list[Place]) -> Figure:
        """A over B, with gaps, so that each taken character stands over its partner."""
        (a, b), done_b, done_a = self.inputs, 0, 0
        columns: list[tuple[str, str]] = []
        lit: list[Place] = []
        for row, col in [*taken, (len(b) + 1, len(a) + 1)]:
            columns += zip_longest(a[done_a : col - 1], b[done_b : row - 1], fillvalue="–")
            if col <= len(a):
                lit += [(0, len(columns)), (1, len(columns))]
                columns.append((a[col - 1], b[row - 1]))
            done_b, done_a = row, col
        return aligned(columns, lit)

    def narrate(self, step: Step) -> Iterable[Sentence]:
        if step.mark in MOVES:
            (row, col), cells = self.walk(step)[-2], self.contents(step)
            up, left = cells.row(row - 1)[col], cells.row(row)[col - 1]
            name = "tie" if step.mark == "up" and up == left else step.mark
            yield say(name, up=up, left=left, found=step["found"], **self.characters_at((row, col)))
        elif step.mark == "answer":
            length, found = step.value
            yield say("answer" if length else "none", length=length, found=found)
            if (ties := len(self.matches)) > 1:
                yield say("first_ties" if ties == MAX_MATCHES else "ties", ties=ties)
        else:
            yield from super().narrate(step)

    def asks(self, step: Step) -> bool:
        return step.mark in MOVES or super().asks(step)

    def question(self, step: Step) -> Question:
        if step.mark in MOVES:
            return Question(say("which_way"), (step.mark,), self.walk(step)[-2], MOVES)
        return super().question(step)

    def ideas(self, step: Step) -> Iterable[Question]:
        yield from super().ideas(step)
        if step.mark == "match":
            yield self.why_a_match_is_safe(step["x"], (step["row"], step["col"]))

    def holds(self, step: Step) -> bool:
        length = self.cell_for(*map(tuple, self.inputs))
        return super().holds(step) and (step.mark != "answer" or step.value[0] == length)

    @lazy
    def matches(self) -> list[str]:
        ties = every_longest(*self.call.arguments)
        return sorted(set(islice(ties, MAX_MATCHES if self.returned[0] else 0)))

    def result(self) -> dict[str, Any]:
        return {"length": self.returned[0], "matches": self.matches}

    def conclude(self) -> Iterable[Sentence]:
        yield say("matches" if self.matches else "no_match", **self.result())


class Recursion(PlainCalls):
    method, label = "recursion", "Recursion"
    algorithm = algorithm.recursive


class Memoised(MemoisedCalls):
    method, label = "memo", "Memoised"
    algorithm = algorithm.memoised


class TwoRows(RowByRow):
    method, label = "two-rows", "Two rows"
    algorithm = algorithm.two_rows
