"""The subsequence in two rows, each drawn where it would lie in the whole table."""

from bisect import bisect_right
from collections.abc import Iterable

from webapp.figures.figure import Arrow, Figure, Mark, Region
from webapp.figures.svg import glyph
from webapp.figures.table import Table
from webapp.lessons.parts import Question, Sentence, multiple_choice, say
from webapp.lessons.subsequence.common import SubsequenceLesson
from webapp.lessons.two_strings import neighbours
from webapp.tracing.contents import Contents
from webapp.tracing.replay import Place, Step


class RowByRow(SubsequenceLesson):
    drawn = "here"
    key = {"read": "read", "written": "written", "path": "forgotten", "result": "the answer"}

    def row(self, step: Step) -> int:
        """The row of the whole table that `here` stands for."""
        return bisect_right(self.replay.numbers.get("forget", []), step.number)

    def held(self, step: Step) -> dict[int, list[int]]:
        """The values worked out so far, by row."""
        row, here = self.row(step), self.contents(step).values
        if step.mark in ("forget", "match", "mismatch"):
            here = here[: 1 if step.mark == "forget" else step["col"] + 1]
        return {row - 1: step["above"], row: here} if row else {row: here}

    def figures(self, step: Step) -> list[Figure]:
        top, side = (["∅", *map(glyph, text)] for text in self.inputs)
        row, contents = self.row(step), self.contents(step)
        blank: list[int | None] = [None] * len(top)
        rows = [blank] * len(side)
        for index, cells in self.held(step).items():
            rows[index] = [*cells, *blank[len(cells) :]]
        reads = [(row - 1, *at) for at in Contents.named(step, "above").reads]
        reads += [(row, *at) for at in contents.reads]
        written = [(row, *at) for at in contents.writes]
        marks: dict[Place, Mark] = dict.fromkeys(reads, "read")
        marks |= dict.fromkeys(written, "written")
        if step.mark == "answer":
            marks = {(row, len(top) - 1): "result"}
        table = Table(rows=rows, top=top, side=side, marks=marks, lit=written)
        if written:
            source = max(reads, key=lambda at: rows[at[0]][at[1]] or 0)
            table.arrows = [Arrow(source, written[0])]
        table.regions, table.current = list(self.regions(step)), next(reversed(marks), (row, 0))
        return [table]

    def regions(self, step: Step) -> Iterable[Region]:
        row, right = self.row(step), len(self.inputs.a)
        if row > 1:
            yield Region((0, 0), (row - 2, right), "path", name="forgotten")
        yield Region((max(row - 1, 0), 0), (row, right), "outline", name="kept")
        for (col,) in self.contents(step).writes:
            yield from neighbours((row, col))

    def holds(self, step: Step) -> bool:
        a, b = map(tuple, self.inputs)
        return all(
            value == self.cell_for(a[:col], b[:row])
            for row, cells in self.held(step).items()
            for col, value in enumerate(cells)
        )

    def narrate(self, step: Step) -> Iterable[Sentence]:
        name = "first_row" if step.mark == "forget" and self.row(step) == 1 else step.mark
        yield say(name, **step.variables | {"value": step.value})

    def question(self, step: Step) -> Question:
        place = self.row(step), step["col"]
        return Question(say("which_cell", x=step["x"], y=step["y"]), (str(step.value),), place)

    def ideas(self, step: Step) -> Iterable[Question]:
        if step.mark == "match":
            yield self.why_a_match_is_safe(step["x"], (self.row(step), step["col"]))
        elif step.mark == "forget" and self.row(step) > 1:
            wrong = ["No cell has ever read it", "The code has saved a copy of it"]
            right = "No cell to come will read it"
            yield multiple_choice(say("why_forget"), right, wrong, say("never_read"))
        elif step.mark == "answer" and self.row(step) > 1:
            wrong = ["The length", "Nothing"]
            right = "The walk back that spells the answer"
            yield multiple_choice(say("what_is_lost"), right, wrong, say("walk_is_lost"))

    def memory(self) -> int:
        step = self.replay[self.last]
        return len(step["here"]) + len(step.get("above", ()))
