"""Life on an infinite board, stored as a grid or as a set of live cells."""

from collections.abc import Iterable
from typing import Any

from webapp.figures.cells import Cells
from webapp.figures.figure import Region
from webapp.figures.table import automatic_marks
from webapp.lessons.boards import (
    WINDOW,
    live_places,
)
from webapp.lessons.life_infinite.algorithm import (
    evolve,
    evolve_as_set,
    map_grid,
    pad_grid,
    trim_grid,
)
from webapp.lessons.life_infinite.common import MAPPING, OpenLife
from webapp.lessons.parts import (
    Question,
    multiple_choice,
    say,
    stretches,
)
from webapp.lessons.sweep import Sweep
from webapp.tracing.contents import Contents
from webapp.tracing.replay import Place, Step


class LifeInfinite(OpenLife):
    method, label = "grid", "As a grid"
    algorithm = evolve

    def arguments(self) -> tuple[Any, ...]:
        return *super().arguments(), pad_grid, map_grid, trim_grid

    def live(self, stored: Any) -> set[Place]:
        return live_places(stored)

    def padded_shape(self, pad: Step) -> Place:
        return len(rows := pad.value), len(rows[0])

    def lives(self, step: Step) -> bool:
        return bool(step.value)

    def window(self, step: Step) -> list[int]:
        old, row, col = Contents.named(step, "old"), step["row"], step["col"]
        return [
            cell for line in range(row - 1, row + 2) for cell in old.row(line)[col - 1 : col + 2]
        ]

    def outlines(self, pad: Step, figure: Cells) -> list[Region]:
        rings = pad["RINGS"]
        last = figure.height - 1 - rings, figure.width - 1 - rings
        return [
            Region((1, 1), (figure.height - 2, figure.width - 2), "unlit", name="reach"),
            Region((rings, rings), last, "outline", name="stored"),
        ]

    def mapping(self, step: Step, old: Cells) -> Cells:
        if step.mark == "pad":
            return Cells.unfinished([[None] * old.width] * old.height)
        contents = self.contents(step)
        return Cells.unfinished(contents.filled, marks=automatic_marks(contents))

    def ideas(self, step: Step) -> Iterable[Question]:
        yield from super().ideas(step)
        if step.mark == "map" and step.before.mark == "pad":
            right = "Neighbours for the inner ring"
            wrong = ["Room for new cells to be born", "A wall to stop the pattern"]
            yield multiple_choice(say("why_two_rings"), right, wrong, say("outer_ring"))


class LifeAsSet(OpenLife):
    method, label = "set", "As a set"
    algorithm = evolve_as_set
    pairs_from = 0, 0
    key = OpenLife.key | {"live": "in the set", "written": "visited"}

    def live(self, stored: Any) -> set[Place]:
        return set(stored)

    def padded_shape(self, pad: Step) -> Place:
        """Only the figure has a size."""
        rows, cols = zip(*pad.value or [(2, 2)], strict=True)
        return max(rows) + 3, max(cols) + 3

    def lives(self, step: Step) -> bool:
        return step.mark == "add"

    def window(self, step: Step) -> list[int]:
        old = self.replay.entries(step.encoded("old")["ref"], step.record.changes)
        row, col = step["row"], step["col"]
        return [int((row + down, col + across) in old) for down, across in WINDOW]

    def outlines(self, pad: Step, figure: Cells) -> list[Region]:
        sweep = self.replay.derive(Sweep, pad.number + 1, MAPPING)
        reach = sweep.to_come(pad, kind="unlit", name="reach")
        unpadded = Region((2, 2), (figure.height - 3, figure.width - 3), "outline")
        return [unpadded, *reach, *stretches(figure.live, kind="unlit", name="stored")]

    def mapping(self, step: Step, old: Cells) -> Cells:
        figure = Cells(height=old.height, width=old.width, live=(), pairs_from=self.pairs_from)
        figure.faded = [((0, 0), (old.height - 1, old.width - 1))]
        if step.mark != "pad":
            figure.live = step["new" if step.mark in MAPPING else "mapped"]
        if step.mark in MAPPING:
            figure.marks = {(step["row"], step["col"]): "written"}
        return figure

    def ideas(self, step: Step) -> Iterable[Question]:
        yield from super().ideas(step)
        if step.mark in MAPPING and step.before.mark == "pad":
            right = "Live cells and their neighbours"
            wrong = ["Only the live cells", "Only the dead cells beside live ones"]
            yield multiple_choice(say("which_visited"), right, wrong, say("within_reach"))
