"""Turning a square matrix a quarter turn: four-cycles, or two flips."""

from random import Random
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator

from webapp.algorithms.matrix import rotate_anticlockwise, rotate_by_cycles, rotate_by_flips
from webapp.lessons.lesson import Frame, Lesson, Mistake, Picture, Question, Run, Typed
from webapp.lessons.reading import read_matrix
from webapp.lessons.tiles import Tile, tile_question, tiles_picture
from webapp.tracing.listing import Call
from webapp.tracing.recorder import Place

FUNCTIONS = {
    "cycles": rotate_by_cycles,
    "flips": rotate_by_flips,
    "anticlockwise": rotate_anticlockwise,
}


class Matrix(BaseModel):
    rows: Annotated[list[list[str]], BeforeValidator(read_matrix)]
    method: Literal["cycles", "flips", "anticlockwise"] = "cycles"


def square_of(n: int, labels: list[int] | None = None) -> Typed:
    items = [str(label) for label in labels or range(1, n * n + 1)]
    return {"rows": "; ".join(" ".join(items[row * n : row * n + n]) for row in range(n))}


class MatrixRotation(Lesson[Matrix]):
    path = "/rotate/matrix"
    title = "Rotating a matrix in place"
    tab = "Matrix"
    template = "matrix"
    model = Matrix
    methods = {"cycles": "Four-cycles", "flips": "Two flips", "anticlockwise": "Anticlockwise"}
    compared = ("cycles", "flips")
    watched = "m"
    variables = ("n", "i", "j", "r", "c", "spare")
    counts = ("reads", "writes", "swaps")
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

    def call(self, inputs: Matrix) -> Call:
        rows = inputs.rows
        tiles = [[Tile(label, (r, c)) for c, label in enumerate(row)] for r, row in enumerate(rows)]
        return Call(FUNCTIONS[inputs.method], (tiles,))

    def result(self, run: Run[Matrix]) -> dict[str, Any]:
        return {"rows": run.trace.returned}

    def summary(self, run: Run[Matrix]) -> str:
        return " / ".join(" ".join(row) for row in run.trace.returned)

    def question(self, frame: Frame[Matrix]) -> Question | None:
        return tile_question(frame)

    def random_input(self, random: Random) -> Typed:
        n = random.randint(3, 4)
        return square_of(n, random.sample(range(1, 50), n * n))

    def scaled(self, inputs: Matrix) -> dict[int, Typed]:
        return {n: square_of(n) for n in range(1, 11)}

    def picture(self, frame: Frame[Matrix], question: Question | None) -> Picture:
        rows, found = frame.run.inputs.rows, frame.step.variables
        labels: dict[Place, str] = {
            (r, c): label for r, row in enumerate(rows) for c, label in enumerate(row)
        }
        cycle = []
        if frame.step.mark in ("lift", "move", "drop"):
            i, j, far_i, far_j = (found[name] for name in ("i", "j", "far_i", "far_j"))
            cycle = [(i, j), (j, far_i), (far_i, far_j), (far_j, i)]
        # A question is about the next swap, so it needs that swap's mirror.
        mirror = frame.run.frame(frame.number + bool(question)).step.mark
        return tiles_picture(frame, labels) | {"n": len(rows), "cycle": cycle, "mirror": mirror}
