"""Turning a square matrix a quarter turn: four-cycles, or two flips."""

from collections.abc import Iterable
from random import Random
from typing import Annotated, Any, NamedTuple

from webapp.figures.figure import Figure
from webapp.figures.table import Table
from webapp.figures.tiles import TileGrid
from webapp.lessons.inputs import Field, Remark, Typed
from webapp.lessons.matrix.algorithm import rotate_anticlockwise, rotate_by_cycles, rotate_by_flips
from webapp.lessons.parts import Mistake, Question, Sentence, Worksheet, say
from webapp.lessons.reading import characters, read_matrix, splits_into_characters
from webapp.lessons.rotation import RotationLesson, as_value, subscripts
from webapp.tracing.replay import Step


class Matrix(NamedTuple):
    rows: Annotated[list[list[str]], Field("Rows", read_matrix, "block")]


def square_of(n: int, labels: list[int] | None = None) -> Typed:
    items = [str(label) for label in labels or range(1, n * n + 1)]
    return {"rows": "; ".join(" ".join(items[row * n : row * n + n]) for row in range(n))}


class MatrixRotation(RotationLesson[Matrix]):
    path = "/rotate/matrix"
    title = "Rotating a matrix in place"
    tab, order = "Matrix", 31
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
        figure = TileGrid(**self.tiles(step.before), guide=self.guide(step))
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


class TwoFlips(MatrixRotation):
    method, label = "flips", "Two flips"
    algorithm = rotate_by_flips
    key = {"written": "moved", "result": "finished"}


class Anticlockwise(TwoFlips):
    method, label = "anticlockwise", "Anticlockwise"
    algorithm = rotate_anticlockwise
