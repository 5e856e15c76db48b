"""Diff: the subsequence's walk back, writing a kept, removed or added piece at each move."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from random import Random
from typing import Annotated, Any, NamedTuple

from webapp.figures.edits import KINDS, Edits, shown, wrapped
from webapp.figures.figure import Arrow, Figure, Region
from webapp.figures.table import Table
from webapp.lessons.diff.algorithm import Edit, Pieces, diff
from webapp.lessons.diff.reading import UNITS, pieces_of, read_pasted, string_offers
from webapp.lessons.inputs import Field, InputError, Remark, Typed
from webapp.lessons.lesson import Lesson
from webapp.lessons.parts import (
    Inspection,
    Link,
    Mistake,
    Question,
    Sentence,
    Worksheet,
    multiple_choice,
    say,
)
from webapp.lessons.two_strings import longest_by_trial
from webapp.tracing.contents import Contents
from webapp.tracing.replay import Place, Replay, Step

MOVES = {"keep": "Keep it", "remove": "Remove A’s", "add": "Add B’s"}
WINDOW = 9  # rows and columns of the table
MOST_BESIDE, COLUMNS_BESIDE = 14, 30  # of the diff, while it shares the figure with the table
MOST_ON_PAPER = 16
OLD_CODE = "def add(xs):\n    total = 0\n    for x in xs:\n        total += x\n    return total"
NEW_CODE = OLD_CODE.replace("        total += x", "        if x > 0:\n            total += x")
OTHER_PAGES = {"Substring": "substring", "Subsequence": "subsequence", "Suffix tree": "suffix-tree"}


class Texts(NamedTuple):
    a: Annotated[str, Field("A", read_pasted, "block")]
    b: Annotated[str, Field("B", read_pasted, "block")]
    unit: Annotated[str, Field("By", default="line", choices=UNITS)]


def clipped(piece: str, columns: int) -> str:
    first, *rest = wrapped(shown(piece), columns)
    return first + "…" * bool(rest)


@lru_cache(maxsize=2048)
def brief(piece: str, columns: int) -> str:
    """For a header or a sentence, which has no room for an indent."""
    return clipped(piece.strip() or piece, columns) or "↵"


def walk_of(replay: Replay) -> list[Place]:
    """The cells that the walk stands on: the first at step 1, and one more at each step after."""
    return [(step["row"], step["col"]) for step in replay.steps("fill", *MOVES)]


class Diff(Lesson[Texts]):
    path = "/lcs/diff"
    title = "Diff"
    tab, order = "Diff", 23
    algorithm = diff
    model = Texts
    drawn = "table"
    key = {"path": "the walk back", "result": "kept", "written": "just written"}
    counts = {"comparisons": "equalities"}
    examples = {
        "A list": {
            "a": "eggs\nmilk\nbread\ntea",
            "b": "eggs\nbread\njam\ntea",
            "unit": "line",
        },
        "Code": {"a": OLD_CODE, "b": NEW_CODE, "unit": "line"},
        "Words": {"a": "the cat sat on the mat", "b": "the old cat sat on a mat", "unit": "word"},
        "Letters": {"a": "kitten", "b": "sitting", "unit": "character"},
    }
    mistakes = (
        Mistake(
            "It stops at the edge of the table",
            "When one text runs out, what is left of the other must still be removed or added.",
            (("while row or col:", "while row and col:"),),
            opening={"a": "one two three", "b": "one three", "unit": "word"},
            exposed_by={"a": "one two", "b": "two", "unit": "word"},
        ),
        Mistake(
            "It adds without asking the table",
            "Its diff still turns A into B, but it may step past a piece that could be kept.",
            (("row and table[row - 1][col] == table[row][col]", "row"),),
            opening={"a": "one three", "b": "one two three", "unit": "word"},
            exposed_by={"a": "one two", "b": "one", "unit": "word"},
        ),
    )

    @classmethod
    def random_input(cls, random: Random) -> Typed:
        words = "red", "green", "blue", "gold"
        texts = {name: "\n".join(random.choices(words, k=random.randint(3, 5))) for name in "ab"}
        return texts | {"unit": "line"}

    def arguments(self) -> tuple[Pieces, ...]:
        pieces, errors = [], {}
        for name, text in zip("ab", self.inputs, strict=False):
            try:
                pieces.append(pieces_of(text, self.inputs.unit))
            except ValueError as error:
                errors[name] = str(error)
        if errors:
            raise InputError(errors)
        return tuple(pieces)

    def remarks(self) -> dict[str, Remark]:
        return string_offers(self.typed)

    def related(self) -> dict[str, Link]:
        """The other pages compare characters, so they open on their own examples otherwise."""
        if self.inputs.unit == "character":
            return {}
        return {tab: Link(f"/lcs/{path}") for tab, path in OTHER_PAGES.items()}

    def walk(self, step: Step) -> list[Place]:
        return self.replay.derive(walk_of)[: step.number]

    def edits(self, step: Step) -> list[Edit]:
        """What has been written so far."""
        edits: list[Edit] = Contents.named(step, "edits").values
        return edits

    def table(self, step: Step) -> Table:
        a, b = self.call.arguments
        room = 1 if self.inputs.unit == "character" else 10
        top, side = (["∅", *(brief(piece, room + 1) for piece in text)] for text in (a, b))
        contents, blank = self.contents(step), [None] * len(top)
        rows = [contents.row(row) if step.number else blank for row in range(len(side))]
        table = Table(rows=rows, top=top, side=side, has_turned_top=room > 1)
        moves = list(pairwise(walk := self.walk(step)))
        table.marks = dict.fromkeys(walk, "path")
        table.marks |= {at: "result" for at, to in moves if to == (at[0] - 1, at[1] - 1)}
        table.arrows = [Arrow(start, end, "path") for start, end in moves]
        table.lit = walk[-2:-1] if step.mark in MOVES else []
        table.regions = list(self.regions(step))
        table.inspectable = step.number > 0
        return table

    def regions(self, step: Step) -> Iterable[Region]:
        for place in self.walk(step)[-1:]:
            yield Region((0, 0), place, "outline", name="rest")
            yield Region(place, place, "unlit", name="here")

    def figures(self, step: Step) -> list[Figure]:
        a, b = self.call.arguments
        is_flowing, written = self.inputs.unit != "line", self.edits(step)
        whole = self.returned
        is_small = max(len(a), len(b)) < WINDOW
        if step.mark == "answer" and written and not (is_small and self.fits_beside(whole)):
            return [Edits(edits=whole, is_flowing=is_flowing, columns=40 if is_flowing else 72)]
        table = self.table(step).window((self.walk(step) or [(len(b), len(a))])[-1], WINDOW)
        first = len(whole) - len(written)
        most = MOST_BESIDE * (1 + is_flowing)
        start = max(min(first, len(whole) - most), 0)
        near = [
            (sign, piece if self.fits_beside([(sign, piece)]) else clipped(piece, COLUMNS_BESIDE))
            for sign, piece in whole[start : start + most]
        ]
        columns = 18 if is_flowing else COLUMNS_BESIDE + 1
        edits = Edits(edits=near, first=first - start, is_flowing=is_flowing, columns=columns)
        edits.caption = "The diff" if len(near) == len(whole) else "Part of the diff"
        edits.marks = {(first - start,): "written"} if step.mark in MOVES else {}
        return [edits, table]

    def fits_beside(self, edits: list[Edit]) -> bool:
        return all(len(wrapped(piece, COLUMNS_BESIDE)) == 1 for _, piece in edits)

    def holds(self, step: Step) -> bool:
        (a, b), edits = self.call.arguments, self.edits(step)
        row, col = (0, 0) if step.mark == "answer" else (self.walk(step) or [(len(b), len(a))])[-1]
        old, new = (tuple(piece for sign, piece in edits if sign != other) for other in "+-")
        kept = sum(sign == " " for sign, _ in edits)
        is_shortest = kept + longest_by_trial(a[:col], b[:row]) == longest_by_trial(a, b)
        return (old, new) == (a[col:], b[row:]) and is_shortest

    def facts(self, place: Place) -> dict[str, Any]:
        """The two pieces that meet at a cell, or None at the table's edge."""
        x, y = (
            brief(text[n - 1], 24) if n else None
            for text, n in zip(self.call.arguments, reversed(place), strict=True)
        )
        return {"x": x, "y": y, "unit": self.inputs.unit}

    def narrate(self, step: Step) -> Iterable[Sentence]:
        if step.mark in MOVES:
            row, col = place = self.walk(step)[-2]
            name = step.mark if row and col else f"{step.mark}_rest"
            yield say(name, here=self.contents(step).row(row)[col], **self.facts(place))
        else:
            most = self.contents(step).row(-1)[-1]
            yield say(step.mark, most=most, unit=self.inputs.unit)

    def inspect(self, step: Step, place: Place) -> Inspection:
        (row, col), unit = place, self.inputs.unit
        value = self.contents(step).row(row)[col]
        return Inspection([say("means", row=row, col=col, unit=unit, value=value)])

    def asks(self, step: Step) -> bool:
        return step.mark in MOVES

    def question(self, step: Step) -> Question:
        return Question(say("which_edit", unit=self.inputs.unit), (step.mark,), choices=MOVES)

    def question_figures(self, step: Step, question: Question) -> list[Figure]:
        """Every question is about the cell that the walk stands on."""
        figures = super().question_figures(step, question)
        figures[-1].ask(next(each.first for each in figures[-1].regions if each.name == "here"))
        return figures

    def ideas(self, step: Step) -> Iterable[Question]:
        if step.mark not in MOVES:
            return
        (row, col), unit = self.walk(step)[-2], self.inputs.unit
        here = self.contents(step).row(row)[col]
        facts = {"row": row, "col": col, "unit": unit, "value": here}
        for name, total in ("removed", col), ("added", row):
            if total:
                prompt = say(f"how_many_{name}", total=total, unit=unit)
                reason = say(f"so_many_{name}", **facts)
                yield Question(prompt, (str(total - here),), reason=reason)
        wrong = [f"How many {unit}s have been kept", "How many changes are still to come"]
        right = f"How many more {unit}s can be kept"
        yield multiple_choice(say("which_meaning"), right, wrong, say("means", **facts))

    def result(self) -> dict[str, Any]:
        edits = self.returned
        return {"length": sum(sign == " " for sign, _ in edits), "diff": edits}

    def conclude(self) -> Iterable[Sentence]:
        counts = Counter(KINDS[sign] for sign, _ in self.returned)
        name = "summary" if counts["removed"] or counts["added"] else "same"
        yield say(name, unit=self.inputs.unit, **{kind: counts[kind] for kind in KINDS.values()})

    def outcome(self) -> Figure:
        return Edits(edits=self.returned, is_flowing=self.inputs.unit != "line", columns=30)

    def worksheet(self, key: bool) -> Worksheet:
        if max(map(len, self.call.arguments)) > MOST_ON_PAPER:
            return [say("too_long", most=MOST_ON_PAPER, unit=self.inputs.unit)]
        table = self.table(self.replay[self.last if key else 0])
        if key:
            return [[table, self.outcome()], *self.conclude()]
        return [say("task", unit=self.inputs.unit), [table], say("drawing_space")]
