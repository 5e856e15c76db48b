"""One pass of a loop over a board's cells, as regions that are quick to draw at any step."""

from itertools import takewhile
from typing import Any

from webapp.figures.figure import Region
from webapp.tracing.replay import Replay, Step


class Sweep:
    """The steps with these marks from step `first` on, each at its own `row` and `col`."""

    def __init__(self, replay: Replay, first: int, marks: tuple[str, ...]) -> None:
        # Each is a stretch of one row: its first step, its row, and its first and last columns.
        self.stretches: list[list[int]] = []
        later = (replay[number] for number in range(first, replay.last + 1))
        for step in takewhile(lambda step: step.mark in marks, later):
            row, col = step["row"], step["col"]
            if self.stretches and self.stretches[-1][1::2] == [row, col - 1]:
                self.stretches[-1][3] = col
            else:
                self.stretches.append([step.number, row, col, col])

    def regions(self, start: int, stop: int, **layer: Any) -> list[Region]:
        """The cells that these steps visit. Rows of one width make one block."""
        found: list[Region] = []
        for number, row, left, right in self.stretches:
            left, right = left + max(start - number, 0), min(right, left + stop - 1 - number)
            if left > right:
                continue
            if found and found[-1].last == (row - 1, right) and found[-1].first[1] == left:
                found[-1] = found[-1]._replace(last=(row, right))
            else:
                found.append(Region((row, left), (row, right), **layer))
        return found

    def done(self, step: Step, **layer: Any) -> list[Region]:
        return self.regions(0, step.number + 1, **layer)

    def to_come(self, step: Step, **layer: Any) -> list[Region]:
        return self.regions(step.number + 1, step.replay.last + 1, **layer)
