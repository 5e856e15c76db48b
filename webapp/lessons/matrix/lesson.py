"""Turning a square matrix a quarter turn: four-cycles, or two flips."""

from collections.abc import Iterable
from random import Random
from typing import Annotated, Any, NamedTuple

from webapp.figures.figure import Figure, Region
from webapp.figures.table import Table
from webapp.figures.tiles import TileGrid
from webapp.figures.tracking import flattened
from webapp.lessons.inputs import Field, Remark, Typed
from webapp.lessons.matrix.algorithm import rotate_anticlockwise, rotate_by_cycles, rotate_by_flips
from webapp.lessons.parts import (
    Mistake,
    Question,
    Sentence,
    Worksheet,
    multiple_choice,
    say,
    spell,
    stretches,
)
from webapp.lessons.reading import characters, read_matrix, splits_into_characters
from webapp.lessons.rotation import RotationLesson, as_value, subscripts
from webapp.tracing.replay import Place, Step


class Matrix(NamedTuple):
    rows: Annotated[list[list[str]], Field("Rows", read_matrix, "block")]


def square_of(n: int, labels: list[int] | None = None) -> Typed:
    items = [str(label) for label in labels or range(1, n * n + 1)]
    return {"rows": "; ".join(" ".join(items[row * n : row * n + n]) for row in range(n))}


class MatrixRotation(RotationLesson[Matrix]):
    path = "/rotate/matrix"
    title = "Rotating a matrix in place"
    tab, order = "Matrix", 31
    leetcode = 48
    model = Matrix
    drawn = "m"
    compared = ("cycles", "flips")
    examples = {
        "3×3": square_of(3),
        "Two rings": square_of(4),
        "The smallest": square_of(2),
        "A picture": {"rows": "■ ■ ■ ■ ·; ■ · · · ·; ■ ■ ■ · ·; ■ · · · ·; ■ · · · ·"},
    }
    mistakes = (
        Mistake(
            "It swaps every pair twice in the diagonal flip",
            "Looping over the whole square meets each pair from both sides, which undoes the swap.",
            (("for c in range(n - 1 - r):", "for c in range(n):"),),
            opening={"rows": "1 2; 2 3", "method": "flips"},
            exposed_by={"rows": "1 2; 3 4", "method": "flips"},
        ),
        Mistake(
            "Both loops stop at n // 2",
            "When n is odd, that quarter leaves out the middle row and column, so they never move.",
            (("for j in range(i, n - 1 - i):", "for j in range(n // 2):"),),
            opening=square_of(4) | {"method": "cycles"},
            exposed_by=square_of(3) | {"method": "cycles"},
        ),
    )

    @classmethod
    def random_input(cls, random: Random) -> Typed:
        n = random.randint(3, 4)
        return square_of(n, random.sample(range(1, 50), n * n))

    def facts(self) -> dict[str, int]:
        return {"n": len(self.inputs.rows)}

    def turned(self, place: Place) -> Place:
        """Where the item that began in this slot must end."""
        return place[1], len(self.inputs.rows) - 1 - place[0]

    def arguments(self) -> tuple[Any, ...]:
        return ([list(map(as_value, row)) for row in self.inputs.rows],)

    def remarks(self) -> dict[str, Remark]:
        n = len(self.inputs.rows)
        # Reading the text again is slow, and only items of one character can have come this way.
        is_short = all(len(characters(item)) == 1 for item in self.inputs.rows[0])
        is_split = is_short and splits_into_characters(self.typed["rows"])
        note = f"Each digit or letter was taken as an item, making {n}×{n}. Spaces separate items."
        return {"rows": Remark(note)} if is_split else {}

    def scaled(self) -> dict[int, Typed]:
        return {n: square_of(n) for n in range(1, 11)}

    def figures(self, step: Step) -> list[Figure]:
        return [TileGrid(**self.tiles(step), guide=self.guide(step))]

    def question_figures(self, step: Step, question: Question) -> list[Figure]:
        # The guide to the coming step would show where an item ends.
        guide = [] if question.prompt.name == "which_end" else self.guide(step)
        figure = TileGrid(**self.tiles(step.before), guide=guide)
        figure.ask()
        return [figure]

    def guide(self, step: Step) -> list[tuple[float, float]]:
        """The mirror that a swap crosses, or the four slots of a cycle."""
        last = len(self.inputs.rows) - 1
        near, far = -0.6, last + 0.6
        if step.mark in ("lift", "move", "drop"):
            i, j = step["i"], step["j"]
            return [(i, j), (j, last - i), (last - i, last - j), (last - j, i), (i, j)]
        mirrors = {
            "upright": [(near, last / 2), (far, last / 2)],
            "anti": [(near, far), (far, near)],
            "main": [(near, near), (far, far)],
        }
        return mirrors.get(step.mark, [])

    def narrate(self, step: Step) -> Iterable[Sentence]:
        contents = self.contents(step)
        read, written = map(subscripts, contents.reads), list(map(subscripts, contents.writes))
        if step.mark == "input":
            yield say(f"{self.method}_plan")
        elif step.mark == "done":
            name = "anticlockwise_done" if self.method == "anticlockwise" else "done"
            yield say(name if step.counts["writes"] else "single", **step.counts)
        elif self.spare:
            ends = {"source": next(read, ""), "target": "".join(written)}
            yield say(step.mark, item=step.value, ring=min(step["i"], step["j"]) + 1, **ends)
        else:
            second, first = step.value
            yield say(step.mark, first=first, second=second, here=written[0], there=written[-1])

    def ideas(self, step: Step) -> Iterable[Question]:
        yield from super().ideas(step)
        n = len(self.inputs.rows)
        row, col = start = divmod(step.number * 5 % (n * n), n)
        # Only while the item has yet to move, so that the student can see where it began.
        if step.mark != "done" and start not in self.written(step.before, *self.replay.numbers):
            end = self.turned(start)
            facts = {"item": self.inputs.rows[row][col], "n": n, "row": row, "col": col, "end": end}
            picks, reason = self.picks(step.before), say("its_end", **facts)
            yield Question(say("which_end", **facts), (spell(end),), picks=picks, reason=reason)

    def result(self) -> dict[str, Any]:
        return {"rows": [list(map(str, row)) for row in self.returned]}

    def conclude(self) -> Iterable[Sentence]:
        yield say("result", rows=self.returned)

    def outcome(self) -> Figure:
        return Table(rows=self.returned)

    def worksheet(self, key: bool) -> Worksheet:
        numbers = [str(index) for index in range(len(self.returned))]
        result = self.returned if key else [[None] * len(numbers)] * len(numbers)
        squares: list[Figure] = [
            Table(caption=caption, rows=rows, top=numbers, side=numbers)
            for caption, rows in [("Start", self.inputs.rows), ("Result", result)]
        ]
        task = [] if key else [say(f"{self.method}_plan"), say("task")]
        return [*task, squares, self.moves(key)]


class FourCycles(MatrixRotation):
    method, label = "cycles", "Four-cycles"
    algorithm = rotate_by_cycles
    spare = "spare"
    key = RotationLesson.key | {"copy": "the gap"}

    def regions(self, step: Step) -> Iterable[Region]:
        yield from stretches(self.written(step, "move", "drop"), kind="finished", name="finished")
        if step.mark in ("lift", "move", "drop"):
            yield from stretches(set(self.guide(step)), kind="unlit", name="four")

    def holds(self, step: Step) -> bool:
        began, now = flattened(self.call.arguments[0]), flattened(self.contents(step).values)
        goal = {self.turned(place): item for place, item in began.items()}
        filled = goal if step.mark == "done" else self.written(step, "move", "drop")
        return now == began | {place: goal[place] for place in filled}

    def ideas(self, step: Step) -> Iterable[Question]:
        yield from super().ideas(step)
        if step.mark == "drop":
            yield multiple_choice(
                say("which_is_true"),
                "Each holds its final item",
                ["Each will be written again", "Each is waiting for the spare"],
                say("finished_is_final"),
            )
        if step.mark == "done" and (n := len(self.inputs.rows)) > 1:
            reason = say("centre_stays" if n % 2 else "all_move", n=n)
            yield Question(say("how_many_stay"), (str(n % 2),), reason=reason)

    def question_figures(self, step: Step, question: Question) -> list[Figure]:
        figures = super().question_figures(step, question)
        if question.prompt.name == "how_many_stay":
            figures[0].regions = []
        return figures


class TwoFlips(MatrixRotation):
    method, label = "flips", "Two flips"
    algorithm = rotate_by_flips
    key = {"written": "moved", "band": "mirrored", "result": "finished"}
    second_flip = "anti"

    def mirrored(self, flip: str, place: Place) -> Place:
        (row, col), last = place, len(self.inputs.rows) - 1
        return {"upright": (row, last - col), "anti": (last - col, last - row), "main": (col, row)}[
            flip
        ]

    def regions(self, step: Step) -> Iterable[Region]:
        if step.mark in ("upright", self.second_flip):
            kind = "band" if step.mark == "upright" else "finished"
            yield from stretches(self.written(step, step.mark), kind=kind, name="mirrored")

    def holds(self, step: Step) -> bool:
        before, now = flattened(self.call.arguments[0]), flattened(self.contents(step).values)
        if step.mark == "done":
            return now == {self.turned(place): item for place, item in before.items()}
        if step.mark == self.second_flip:
            before = {self.mirrored("upright", place): item for place, item in before.items()}
        swapped = self.written(step, step.mark)
        return now == before | {at: before[self.mirrored(step.mark, at)] for at in swapped}

    def ideas(self, step: Step) -> Iterable[Question]:
        yield from super().ideas(step)
        if step.mark == step.before.mark == "upright":
            yield multiple_choice(
                say("whole_row"),
                "The row ends as it began",
                ["Each pair still swaps only once", "An item is lost"],
                say("swaps_back"),
            )
        if step.mark == self.second_flip:
            n = len(self.inputs.rows)
            yield Question(say("how_many_on_mirror"), (str(n),), reason=say("on_mirror", n=n))


class Anticlockwise(TwoFlips):
    method, label = "anticlockwise", "Anticlockwise"
    algorithm = rotate_anticlockwise
    second_flip = "main"

    def turned(self, place: Place) -> Place:
        return len(self.inputs.rows) - 1 - place[1], place[0]
