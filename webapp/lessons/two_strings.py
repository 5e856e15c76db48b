"""What the LCS lessons share: two strings in, a length and its matches out."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations, groupby
from random import Random
from typing import Annotated, Any, NamedTuple

from webapp.figures.figure import Arrow, Figure, Mark, Region
from webapp.figures.svg import glyph
from webapp.figures.table import Table, automatic_marks
from webapp.lessons.inputs import Field, Remark, Typed
from webapp.lessons.lesson import Lesson
from webapp.lessons.parts import Inspection, Link, Question, Sentence, multiple_choice, say
from webapp.lessons.reading import named_strings, read_text, unquoted
from webapp.tracing.replay import Place, Step


class TwoStrings(NamedTuple):
    a: Annotated[list[str], Field("A", read_text)]
    b: Annotated[list[str], Field("B", read_text)]


def strings_in(name: str, text: str) -> Typed:
    """The fields that a paste from code stands for: "cat", or text1 = "cat", text2 = "dog"."""
    if (inside := unquoted(text)) is not None:
        return {name: inside}
    values = named_strings(text)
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

    def related(self) -> dict[str, Link]:
        strings = {name: self.typed[name] for name in "ab"}
        return {"Diff": Link("/lcs/diff", strings | {"unit": "character"})}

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
    meanings: tuple[str, ...]  # of a cell, given its two prefixes: the right one first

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
            regions=list(self.regions(step)),
            inspectable=True,
        )

    def regions(self, step: Step) -> Iterable[Region]:
        contents = self.contents(step)
        yield from filled_regions(contents.filled)
        for place in contents.writes:
            yield from neighbours(place)
        if contents.filled and contents.filled[0]:
            corner = len(contents.filled) - 1, len(contents.filled[0]) - 1
            yield Region(corner, corner, "unlit", name="corner")

    def holds(self, step: Step) -> bool:
        (a, b), rows, skip = self.inputs, self.contents(step).filled, 1 - self.border
        return all(
            value in (None, self.cell_for(tuple(a[: col + skip]), tuple(b[: row + skip])))
            for row, cells in enumerate(rows)
            for col, value in enumerate(cells)
        )

    def cell_for(self, a: tuple[str, ...], b: tuple[str, ...]) -> int:
        """What a cell must hold, from the problem's definition."""
        raise NotImplementedError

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

    def ideas(self, step: Step) -> Iterable[Question]:
        yield from super().ideas(step)
        for row, col in self.contents(step).writes:
            a, b = self.inputs.a[: col + 1 - self.border], self.inputs.b[: row + 1 - self.border]
            (right, *wrong), reason = self.meanings, say("cell_meaning", a=a, b=b)
            yield multiple_choice(say("which_meaning", a=a, b=b), right, wrong, reason, (row, col))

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


def filled_regions(rows: Sequence[Sequence[Any]]) -> Iterable[Region]:
    """Each row as far as its first blank. Rows that reach equally far make one region."""
    top = 0
    for width, alike in groupby(row.index(None) if None in row else len(row) for row in rows):
        bottom = top + len(list(alike))
        if width:
            yield Region((top, 0), (bottom - 1, width - 1), "unlit", name="filled")
        top = bottom


def neighbours(place: Place) -> Iterable[Region]:
    row, col = place
    near = {"diagonal": (row - 1, col - 1), "up": (row - 1, col), "left": (row, col - 1)}
    return [Region(at, at, "unlit", name=name) for name, at in near.items() if min(at) >= 0]


@lru_cache(maxsize=4096)
def longest_by_trial(a: Sequence[str], b: Sequence[str]) -> int:
    """The length of a longest common subsequence, by trying each one. For short texts only."""
    a, b = sorted((a, b), key=len)

    def is_in_b(kept: Sequence[str]) -> bool:
        rest = iter(b)
        return all(each in rest for each in kept)

    return max(n for n in range(len(a) + 1) if any(map(is_in_b, combinations(a, n))))


def substrings_by_trial(a: Sequence[str], b: Sequence[str]) -> tuple[int, list[str]]:
    """The longest common substrings, by trying each one."""
    for n in range(len(a), 0, -1):
        in_a, in_b = ({"".join(t[i : i + n]) for i in range(len(t) - n + 1)} for t in (a, b))
        if in_a & in_b:
            return n, sorted(in_a & in_b)
    return 0, []


def aligned(columns: list[tuple[str, str]], lit: Iterable[Place]) -> Figure:
    """A over B, a character to a column."""
    marks: dict[Place, Mark] = dict.fromkeys(lit, "result")
    rows = [[glyph(column[side]) for column in columns] for side in (0, 1)]
    return Table(rows=rows, side=["A:", "B:"], marks=marks, ruled=False)
