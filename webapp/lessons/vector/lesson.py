"""Rotating a vector right by k: buffer swap, three reversals, juggling."""

from collections.abc import Iterable
from math import gcd
from typing import Any

from webapp.figures.figure import Figure, Region
from webapp.figures.tiles import Clock, TileList
from webapp.figures.tracking import SPARE
from webapp.lessons.parts import (
    Question,
    Sentence,
    multiple_choice,
    say,
    stretches,
)
from webapp.lessons.rotation import RotationLesson
from webapp.lessons.vector.algorithm import rotate_by_buffer, rotate_by_juggling, rotate_by_reversal
from webapp.lessons.vector.common import VectorRotation
from webapp.tracing.lazy import lazy
from webapp.tracing.replay import Step

MOST_ON_CLOCK = 30


class BufferSwap(VectorRotation):
    method, label = "buffer", "Buffer swap"
    algorithm = rotate_by_buffer
    key = {"written": "moved", "result": "finished"}

    def layers(self, step: Step) -> dict[str, Any]:
        swap = step.after if step.mark == "input" else step  # before it, the pointers are set
        if swap.mark != "swap":
            return {}
        return {"pointers": {name: swap[name] for name in ("dst", "src", "head")}}

    def parts(self, step: Step) -> tuple[int, int]:
        """Where the finished part ends, and where the buffer starts."""
        if step.mark == "swap":
            return step["dst"] + 1, step["head"]
        return (0, self.n - self.shift) if step.mark == "input" else (self.n, self.n)

    def regions(self, step: Step) -> Iterable[Region]:
        done, head = self.parts(step)
        yield Region((0,), (done - 1,), "finished", "finished", "finished")
        yield Region((done,), (head - 1,), "unlit", name="waiting")
        yield Region((head,), (self.n - 1,), "band", "buffer", "buffer")

    def holds(self, step: Step) -> bool:
        items, (done, head) = self.contents(step).values, self.parts(step)
        src = step["src"] + 1 if step.mark == "swap" else head
        return bool(items[:done] + items[src:] + items[head:src] + items[done:head] == self.goal)

    def ideas(self, step: Step) -> Iterable[Question]:
        yield from super().ideas(step)
        if step.before.mark != "swap":
            return
        yield multiple_choice(
            say("which_is_true"),
            "No later swap touches it",
            ["It will be reversed at the end", "It will be swapped once more"],
            say("finished_is_final"),
        )
        if step.mark == "swap":
            yield multiple_choice(
                say("what_is_buffer"),
                "The items that come next",
                ["Empty slots to swap into", "Spare copies of the finished part"],
                say("buffer_is_next"),
            )

    def narrate_move(self, step: Step, items: list[Any]) -> Iterable[Sentence]:
        dst, src, head = step["dst"], step["src"], step["head"]
        yield say("swap", placed=items[dst], parked=items[src], slot=dst)
        if dst + 1 == (head if src + 1 == self.n else src + 1):
            yield say("pointers_meet")
        elif src + 1 == self.n:
            yield say("src_returns", item=items[head])
        elif dst + 1 == head:
            yield say("buffer_shrinks", item=items[src + 1])


class ThreeReversals(VectorRotation):
    method, label = "reversal", "Three reversals"
    algorithm = rotate_by_reversal
    key = BufferSwap.key

    def layers(self, step: Step) -> dict[str, Any]:
        start = self.slots(self.replay[0])
        block = {tile.name: int(slot >= self.n - self.shift) for (slot,), tile in start.items()}
        groups = {at: block[tile.name] for at, tile in self.slots(step).items() if self.shift}
        pointers = {name: step[name] for name in "ij" if step.mark == "swap"}
        return {"pointers": pointers, "groups": groups}

    def regions(self, step: Step) -> Iterable[Region]:
        if step.mark == "swap":
            first, last, i, j = step["start"], step["stop"] - 1, step["i"], step["j"]
            yield Region((first,), (last,), "band", "reversing", "part")
            yield Region((first,), (i,), "unlit", name="mirrored")
            yield Region((j,), (last,), "unlit", name="mirrored")
            yield Region((i + 1,), (j - 1,), "unlit", name="between")

    def holds(self, step: Step) -> bool:
        items, began = self.contents(step).values, self.call.arguments[0]
        if step.mark != "swap":
            return bool(items == (self.goal if step.number else began))
        start, stop, i, j = (step[name] for name in ("start", "stop", "i", "j"))
        if stop - start < self.n:
            began = self.goal[:start] + began[::-1][start:]
        moved = [*range(start, i + 1), *range(j, stop)]
        sources = (start + stop - 1 - slot if slot in moved else slot for slot in range(self.n))
        return bool(items == [began[slot] for slot in sources])

    def ideas(self, step: Step) -> Iterable[Question]:
        yield from super().ideas(step)
        # A block that reads the same both ways would make a wrong choice true.
        last, front = self.goal[: self.shift], self.goal[self.shift :]
        if step.mark == "swap" and step["stop"] - step["start"] == self.n and last != last[::-1]:
            yield multiple_choice(
                say("after_whole"),
                "At the front, backwards",
                ["At the front, in order", "At the back, backwards"],
                say("whole_swaps_blocks"),
            )
        elif step.mark == "done" and min(len(last), len(front)) > 1:
            yield multiple_choice(
                say("why_in_order"),
                "It was reversed twice",
                ["It was never reversed", "It was reversed three times"],
                say("reversed_twice"),
            )

    def narrate_move(self, step: Step, items: list[Any]) -> Iterable[Sentence]:
        size = step["stop"] - step["start"]
        part = "whole" if size == self.n else "rest" if step["start"] else "front"
        pair = {"first": items[step["j"]], "second": items[step["i"]]}
        yield say(f"reverse_{part}", size=size, shift=self.shift, **pair)


class Juggling(VectorRotation):
    method, label = "juggling", "Juggling"
    algorithm = rotate_by_juggling
    spare = "spare"
    key = RotationLesson.key | {"copy": "the gap"}

    def layers(self, step: Step) -> dict[str, Any]:
        groups = {(slot,): group for group, cycle in enumerate(self.cycles) for slot in cycle}
        return {"groups": groups | {SPARE: step.get("start", 0)}}

    @lazy
    def cycles(self) -> list[list[int]]:
        count = gcd(self.n, self.shift) if self.shift else 0
        hops = range(self.n // max(count, 1))
        return [[(start - hop * self.shift) % self.n for hop in hops] for start in range(count)]

    def clock(self) -> Figure | None:
        return Clock(cycles=self.cycles) if self.shift and self.n <= MOST_ON_CLOCK else None

    def regions(self, step: Step) -> Iterable[Region]:
        return stretches(self.written(step, "move", "drop"), kind="finished", name="finished")

    def holds(self, step: Step) -> bool:
        filled, began = self.written(step, "move", "drop"), self.call.arguments[0]
        is_over = step.mark == "done"
        expected = [
            (self.goal if is_over or (at,) in filled else began)[at] for at in range(self.n)
        ]
        return bool(self.contents(step).values == expected)

    def ideas(self, step: Step) -> Iterable[Question]:
        yield from super().ideas(step)
        if step.mark == "move" and len(self.written(step, "move", "drop")) == 1:
            size = len(self.cycles[0])
            reason = say("cycle_size", size=size, **self.facts())
            yield Question(say("how_long", **self.facts()), (str(size),), reason=reason)
        if step.mark == "drop":
            yield multiple_choice(
                say("why_spare"),
                "Its slot was overwritten",
                ["The smallest item must always wait", "Its slot is never written"],
                say("spare_is_saved"),
            )

    def question_figures(self, step: Step, question: Question) -> list[Figure]:
        if question.prompt.name != "how_long":
            return super().question_figures(step, question)
        return [TileList(**self.tiles(step.before))]  # the colours would count the cycle out

    def narrate_move(self, step: Step, items: list[Any]) -> Iterable[Sentence]:
        gap, src = step["gap"], step.get("src", 0)
        name = "move_round" if step.mark == "move" and src > gap else step.mark
        cycle = {"cycle": step["start"] + 1, "cycles": gcd(self.n, self.shift)}
        yield say(name, item=step.value, gap=gap, src=src, shift=self.shift, **cycle)
