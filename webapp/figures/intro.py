"""The boards of Life's introduction: one to tap, and one that plays its generations."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from typing import Self

from webapp.figures.cells import Cells, brush
from webapp.figures.figure import Region
from webapp.figures.svg import tag
from webapp.figures.table import CELL
from webapp.tracing.replay import Place


@dataclass(kw_only=True)
class TappedCells(Cells):
    """A page holds many of these, so they keep apart from a lesson's one painted board."""

    paintable: bool = True

    def brushes(self) -> str:
        places = product(range(self.height), range(self.width))
        return tag("g", "taps", "".join([brush(self.box(p), p, p in self.live) for p in places]))


@dataclass(kw_only=True)
class PlayedCells(Cells):
    """It shows the first generation, and carries them all for the page's script."""

    generations: Sequence[Collection[Place]]

    @classmethod
    def around(cls, side: int, generations: Sequence[Collection[Place]]) -> Self:
        """The least square that holds the board, which is outlined, and every generation."""
        corners: list[Place] = [(0, 0), (side - 1, side - 1)]
        rows, cols = zip(*set(corners).union(*generations), strict=True)
        span = max(max(rows) - min(rows), max(cols) - min(cols)) + 1
        top, left = ((min(each) + max(each) + 1 - span) // 2 for each in (rows, cols))

        def shifted(places: Collection[Place]) -> list[Place]:
            return sorted((row - top, col - left) for row, col in places)

        first, last = shifted(corners)
        return cls(
            height=span,
            width=span,
            live=(),
            regions=[Region(first, last, "outline")] * (span > side),
            generations=[shifted(live) for live in generations],
        )

    @property
    def description(self) -> str:
        return "Your cells, one generation after another."

    def draw(self) -> str:
        paths = [_dots(live) for live in self.generations]
        return super().draw() + tag(
            "path",
            "played",
            d=paths[0],
            data_paths=",".join(paths),
            transform=f"scale({CELL}) translate(.5 .5)",
        )


def _dots(live: Collection[Place]) -> str:
    """A line of no length for each cell, which its cap makes square. Relative moves zip well."""
    moves = pairwise([(0, 0), *live])
    return "".join(f"m{col - c} {row - r}h0" for (r, c), (row, col) in moves)
