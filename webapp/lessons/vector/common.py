"""What the ways to rotate a vector share."""

from collections.abc import Iterable
from math import gcd
from random import Random
from textwrap import indent
from typing import Annotated, Any, NamedTuple

from webapp.figures.figure import Figure
from webapp.figures.svg import width_of
from webapp.figures.tiles import TileList
from webapp.lessons.inputs import Field, Typed
from webapp.lessons.parts import (
    Mistake,
    Question,
    Sentence,
    Worksheet,
    say,
    spell,
)
from webapp.lessons.reading import named_values, read_integer, read_items
from webapp.lessons.rotation import RotationLesson, as_value
from webapp.tracing.lazy import lazy
from webapp.tracing.replay import Step

CYCLE = """\
gap = start
spare = items[gap]  # step: lift
while (src := (gap - k) % n) != start:
    items[gap] = items[src]  # step: move
    gap = src
items[gap] = spare  # step: drop
"""
SHEET_WIDTH = 62  # characters left across a worksheet for the list


class Vector(NamedTuple):
    items: Annotated[list[str], Field("Items", read_items, "block")]
    k: Annotated[int, Field("k", read_integer, "short")]


class VectorRotation(RotationLesson[Vector]):
    path = "/rotate/vector"
    title = "Rotating a vector in place"
    topic, tab, order = "Rotation", "Vector", 30
    also = {"Methods side by side": "/rotate/vector?compare=1"}
    leetcode = 189
    model = Vector
    drawn = "items"
    compared = ("buffer", "reversal", "juggling")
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

    @classmethod
    def complete(cls, typed: Typed, pasted: Iterable[str]) -> Typed:
        named = named_values(typed["items"])
        k = named.pop("k", None)
        return {"items": named.popitem()[1], "k": k} if k and len(named) == 1 else {}

    @classmethod
    def random_input(cls, random: Random) -> Typed:
        n = random.randint(5, 9)
        items = " ".join(random.sample("ABCDEFGHJK", n))
        return {"items": items, "k": str(random.randint(2, n - 2))}

    @lazy
    def n(self) -> int:
        return len(self.inputs.items)

    @lazy
    def shift(self) -> int:
        return self.inputs.k % max(self.n, 1)

    @lazy
    def goal(self) -> list[Any]:
        """The rotated list, from the problem's definition."""
        items = self.call.arguments[0]
        return [items[(slot - self.shift) % self.n] for slot in range(self.n)]

    def facts(self) -> dict[str, int]:
        n, shift = self.n, self.shift
        return {"n": n, "k": self.inputs.k, "shift": shift, "cycles": gcd(n, shift)}

    def arguments(self) -> tuple[Any, ...]:
        return list(map(as_value, self.inputs.items)), self.inputs.k

    def scaled(self) -> dict[int, Typed]:
        return {n: {"items": "x " * n, "k": str(self.inputs.k % n)} for n in range(1, 21)}

    def figures(self, step: Step) -> list[Figure]:
        return [TileList(**self.tiles(step), **self.layers(step))]

    def layers(self, step: Step) -> dict[str, Any]:
        return {}

    def narrate(self, step: Step) -> Iterable[Sentence]:
        facts = self.facts()
        if not self.shift:
            idle = "empty" if not self.n else "single" if self.n == 1 else "whole_turn"
            yield say("idle" if step.number else idle, **facts)
        elif step.mark == "input":
            if self.shift != self.inputs.k:
                yield say("same_k", **facts)
            yield say("goal", **facts)
            yield say(f"{self.method}_plan", **facts)
        elif step.mark == "done":
            yield say(f"{self.method}_done", **facts, **step.counts)
        else:
            yield from self.narrate_move(step, self.contents(step).values)

    def narrate_move(self, step: Step, items: list[Any]) -> Iterable[Sentence]:
        raise NotImplementedError

    def ideas(self, step: Step) -> Iterable[Question]:
        yield from super().ideas(step)
        if not self.shift or step.mark == "done":
            return
        # Asked of the slot that the item began in, since a label may be there twice.
        start = step.number * 2 % self.n
        end = (start + self.shift) % self.n
        if self.contents(step.before).values[end] == self.goal[end]:
            return  # it can be seen there already
        facts = self.facts() | {"start": start, "end": end, "item": self.inputs.items[start]}
        picks = {at: f"Slot {at[0]}" for at in self.picks(step.before)}
        prompt, reason = say("which_end", **facts), say("its_end", **facts)
        yield Question(prompt, (spell((end,)),), picks=picks, reason=reason)

    def result(self) -> dict[str, Any]:
        return {"items": list(map(str, self.returned))}

    def conclude(self) -> Iterable[Sentence]:
        yield say("result" if self.n else "empty_result", items=self.returned)

    def worksheet(self, key: bool) -> Worksheet:
        items = self.inputs.items
        fits = sum(max(width_of(item) for item in items) + 3 for _ in items) <= SHEET_WIDTH
        start = say("sheet", label=self.label, k=self.inputs.k, items=items)
        moves = self.moves(key, self.n * fits)
        if key:
            return [start, moves, *self.conclude()]
        return [start, say("task_and_list" if fits else "task"), moves, say("answer_line")]
