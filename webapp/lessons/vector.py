"""Rotating a vector right by k: buffer swap, three reversals, juggling."""

from math import gcd
from random import Random
from textwrap import indent
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator

from webapp.algorithms.vector import rotate_by_buffer, rotate_by_juggling, rotate_by_reversal
from webapp.lessons.lesson import Frame, Lesson, Mistake, Picture, Question, Run, Typed
from webapp.lessons.reading import read_integer, read_items
from webapp.lessons.tiles import Tile, tile_question, tiles_picture
from webapp.tracing.listing import Call
from webapp.tracing.recorder import Place

FUNCTIONS = {
    "buffer": rotate_by_buffer,
    "reversal": rotate_by_reversal,
    "juggling": rotate_by_juggling,
}
POINTERS = {"buffer": ("dst", "src", "head"), "reversal": ("i", "j"), "juggling": ()}
CYCLE = """\
gap = start
spare = items[gap]  # step: lift
while (src := (gap - k) % n) != start:
    items[gap] = items[src]  # step: move
    gap = src
items[gap] = spare  # step: drop
"""


class Vector(BaseModel):
    items: Annotated[list[str], BeforeValidator(read_items)]
    k: Annotated[int, BeforeValidator(read_integer)]
    method: Literal["buffer", "reversal", "juggling"] = "buffer"


class VectorRotation(Lesson[Vector]):
    path = "/rotate/vector"
    title = "Rotating a vector in place"
    tab = "Vector"
    template = "vector"
    model = Vector
    methods = {"buffer": "Buffer swap", "reversal": "Three reversals", "juggling": "Juggling"}
    compared = tuple(methods)
    watched = "items"
    variables = ("n", "k", "dst", "src", "head", "i", "j", "gap", "spare")
    counts = ("reads", "writes", "swaps")
    examples = {
        "Five by two": {"items": "1 2 3 4 5", "k": "2"},
        "Three cycles": {"items": "1 2 3 4 5 6 7 8 9", "k": "3"},
        "Leftwards": {"items": "A B C D E F G", "k": "-2"},
        "Weekdays": {"items": "Mon Tue Wed Thu Fri Sat Sun", "k": "1"},
    }
    mistakes = (
        Mistake(
            "It follows only one cycle",
            "The slots form gcd(n, k) separate cycles. One is enough only when that is 1.",
            (
                ("from math import gcd\n", ""),
                ("for start in range(gcd(n, k)):", "start = 0"),
                (indent(CYCLE, " " * 8), indent(CYCLE, " " * 4)),
            ),
            opening={"items": "1 2 3 4 5", "k": "2", "method": "juggling"},
            exposed_by={"items": "1 2 3 4", "k": "2", "method": "juggling"},
        ),
        Mistake(
            "It overwrites without saving",
            "The first assignment loses the old item, so the second copies the new one back.",
            (
                (
                    "items[dst], items[src] = items[src], items[dst]",
                    "items[dst] = items[src]\n        items[src] = items[dst]",
                ),
            ),
            opening={"items": "1 2 3", "k": "3", "method": "buffer"},
            exposed_by={"items": "1 2", "k": "1", "method": "buffer"},
        ),
    )

    def call(self, inputs: Vector) -> Call:
        tiles = [Tile(label, (slot,)) for slot, label in enumerate(inputs.items)]
        return Call(FUNCTIONS[inputs.method], (tiles, inputs.k))

    def result(self, run: Run[Vector]) -> dict[str, Any]:
        return {"items": run.trace.returned}

    def summary(self, run: Run[Vector]) -> str:
        return ", ".join(run.trace.returned) or "an empty list"

    def question(self, frame: Frame[Vector]) -> Question | None:
        return tile_question(frame)

    def random_input(self, random: Random) -> Typed:
        n = random.randint(5, 9)
        return {
            "items": " ".join(random.sample("ABCDEFGHJK", n)),
            "k": str(random.randint(2, n - 2)),
        }

    def scaled(self, inputs: Vector) -> dict[int, Typed]:
        return {n: {"items": "x " * n, "k": str(inputs.k)} for n in range(1, 21)}

    def picture(self, frame: Frame[Vector], question: Question | None) -> Picture:
        inputs, found = frame.run.inputs, frame.step.variables
        n = len(inputs.items)
        shift = inputs.k % max(n, 1)
        labels: dict[Place, str] = {(slot,): label for slot, label in enumerate(inputs.items)}
        if frame.step.mark == "done":
            found = {}
        elif frame.step.mark == "input" and inputs.method == "buffer" and shift:
            found = {"dst": 0, "src": n - shift, "head": n - shift}
        bands = []
        if "head" in found:
            bands.append(("finished", range(found["dst"] + bool(frame.number))))
            bands.append(("buffer", range(found["head"], n)))
        if "stop" in found:
            bands.append(("reversing", range(found["start"], found["stop"])))
        return tiles_picture(frame, labels) | {
            "n": n,
            "shift": shift,
            "cycles": gcd(n, shift) if shift else 0,
            "pointers": {name: found[name] for name in POINTERS[inputs.method] if name in found},
            "bands": bands,
        }
