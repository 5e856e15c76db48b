"""What the LCS lessons share: two strings in, a length and its matches out."""

from collections.abc import Iterable
from random import Random
from typing import Annotated, Any, NamedTuple

from webapp.figures.figure import Arrow, Figure, Mark
from webapp.figures.svg import glyph
from webapp.figures.table import Table, automatic_marks
from webapp.lessons.inputs import Field, Remark, Typed
from webapp.lessons.lesson import Lesson
from webapp.lessons.parts import Inspection, Question, Sentence, say
from webapp.lessons.reading import named_values, read_text, unquoted
from webapp.tracing.replay import Place, Step


class TwoStrings(NamedTuple):
    a: Annotated[list[str], Field("A", read_text)]
    b: Annotated[list[str], Field("B", read_text)]


def strings_in(name: str, text: str) -> Typed:
    """The fields that a paste from code stands for: "cat", or text1 = "cat", text2 = "dog"."""
    if (inside := unquoted(text)) is not None:
        return {name: inside}
    values = list(named_values(text).values()) if text.rstrip().endswith((*"\"'”’;",)) else []
    return dict(zip(name if len(values) == 1 else "ab", values[:2], strict=False))


class StringsLesson(Lesson[TwoStrings]):
    model = TwoStrings
    key = {"read": "read", "written": "written", "result": "the answer"}
    counts = {"comparisons": "equalities", "reads": "reads", "writes": "writes"}

    @classmethod
    def complete(cls, typed: Typed, pasted: Iterable[str]) -> Typed:
        found = [strings_in(name, typed[name]) for name in "ab" if name in pasted]
        return {name: text for each in found for name, text in each.items()}

    @classmethod
    def random_input(cls, random: Random) -> Typed:
        return {name: "".join(random.choices("abc", k=random.randint(4, 5))) for name in "ab"}

    def arguments(self) -> tuple[Any, ...]:
        """A plain string where Python would count its characters as a reader does."""
        texts = self.inputs.a, self.inputs.b
        return tuple("".join(t) if all(len(char) == 1 for char in t) else tuple(t) for t in texts)

    def remarks(self) -> dict[str, Remark]:
        return {
            name: Remark("The quotes count as characters.", offer=("Drop the quotes", bare))
            for name in "ab"
            if (bare := strings_in(name, self.typed[name]))
        }

    def result(self) -> dict[str, Any]:
        length, matches = self.returned
        return {"length": length, "matches": matches}

    def conclude(self) -> Iterable[Sentence]:
        result = self.result()
        yield say("matches" if result["length"] else "no_match", **result)


class TableLesson(StringsLesson):
    """A runs across the top, and B down the side."""

    drawn = "table"
    border = 0  # 1 where the table starts with a row and a column for the empty string

    def table(self, step: Step) -> Table:
        contents = self.contents(step)
        top, side = (["∅"] * self.border + list(map(glyph, text)) for text in self.inputs[:2])
        written = list(contents.writes)
        return Table(
            rows=contents.filled or [[]] * len(side),
            top=top,
            side=side,
            marks=automatic_marks(contents),
            arrows=[Arrow(source, to) for to in written for source in self.sources(step, to)],
            lit=written,
            inspectable=True,
        )

    def sources(self, step: Step, place: Place) -> list[Place]:
        """The neighbouring cell that the step took its value from: the first of the largest."""
        contents, (row, col) = self.contents(step), place
        near = [(r, c) for r, c in contents.reads if 0 <= row - r <= 1 and 0 <= col - c <= 1]
        return [max(near, key=lambda at: contents.row(at[0])[at[1]])] if near else []

    def characters_at(self, place: Place) -> dict[str, str]:
        row, col = place
        return {"x": self.inputs.a[col - self.border], "y": self.inputs.b[row - self.border]}

    def question(self, step: Step) -> Question:
        question = super().question(step)
        return question._replace(prompt=say("which_cell", **self.characters_at(question.place)))

    def inspect(self, step: Step, place: Place) -> Inspection:
        row, col = place
        a, b = self.inputs.a[: col + 1 - self.border], self.inputs.b[: row + 1 - self.border]
        value = self.contents(step).filled[row][col]
        name = "will_mean" if value is None else "means" if value else "means_none"
        meaning = say(name, a=a, b=b, value=value, found=self.answer_for(a, b) if value else "")
        return super().inspect(step, place)._replace(sentences=[meaning])

    def answer_for(self, a: list[str], b: list[str]) -> Iterable[str]:
        """The text whose length a cell holds, given its two prefixes."""
        raise NotImplementedError


def aligned(columns: list[tuple[str, str]], lit: Iterable[Place]) -> Figure:
    """A over B, a character to a column."""
    marks: dict[Place, Mark] = dict.fromkeys(lit, "result")
    rows = [[glyph(column[side]) for column in columns] for side in (0, 1)]
    return Table(rows=rows, side=["A:", "B:"], marks=marks, ruled=False)
