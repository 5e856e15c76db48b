"""A Life board: the lessons, the worksheets and the sandbox's pictures all draw it with this."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Any, Self

from webapp.figures.figure import Figure
from webapp.figures.svg import Box, rect, tag, text
from webapp.figures.table import CELL, header, ruling
from webapp.tracing.replay import Place

HEADER = 26
MOST_NAMED = 30
MOST_PAIRS = 100
MOST_RULED = 200  # past this many a side, the lines would hide the cells


@dataclass(kw_only=True)
class Cells(Figure):
    height: int
    width: int
    live: Collection[Place]  # each is (row, column)
    labels: Sequence[Sequence[str]] = ()
    numbered: bool = False
    paintable: bool = False
    pairs_from: Place = ()  # if given, each live cell shows its row and column, counted from here
    faded: Sequence[tuple[Place, Place]] = ()  # blocks that are not part of the board, or not yet

    least_scale = 0.45

    @classmethod
    def of(cls, board: Sequence[Sequence[int | None]], **layers: Any) -> Self:
        """A cell is live if its lowest bit is set."""
        live = {(r, c) for r, row in enumerate(board) for c, v in enumerate(row) if v and v & 1}
        return cls(height=len(board), width=len(board[0]) if board else 0, live=live, **layers)

    @classmethod
    def unfinished(cls, board: Sequence[Sequence[int | None]], **layers: Any) -> Self:
        """None is a cell that has yet to be written."""
        faded: list[tuple[Place, Place]] = []
        for row, cells in enumerate(board):
            col = 0
            for is_blank, group in groupby(cell is None for cell in cells):
                length = len(list(group))
                faded += [((row, col), (row, col + length - 1))] * is_blank
                col += length
        return cls.of(board, faded=faded, **layers)

    @property
    def size(self) -> tuple[float, float]:
        margin = HEADER * self.numbered
        return margin + self.width * CELL, margin + self.height * CELL

    @property
    def description(self) -> str:
        summary = f"A {self.height}×{self.width} board. Live cells: {len(self.live)}."
        if not 0 < len(self.live) <= MOST_NAMED:
            return summary
        return (
            f"{summary} By row and column: {', '.join(f'{r} {c}' for r, c in sorted(self.live))}."
        )

    def box(self, place: Place) -> Box:
        margin = HEADER * self.numbered
        return Box(margin + place[1] * CELL, margin + place[0] * CELL, CELL, CELL)

    def ask(self, place: Place = ()) -> None:
        super().ask(place)
        self.paintable = False

    def draw(self) -> str:
        whole = self.box((0, 0))._replace(width=self.width * CELL, height=self.height * CELL)
        is_ruled = max(self.height, self.width) <= MOST_RULED
        faded = "".join(self.box(first).reaching(self.box(last)).path for first, last in self.faded)
        squares = "".join([square(int(whole.x), *place, is_ruled) for place in sorted(self.live)])
        parts = [
            tag("path", "faded", d=faded),
            tag(
                "path",
                "rules",
                d=ruling(whole, self.height, self.width) if is_ruled else whole.path,
            ),
            self.draw_regions(),
            self.draw_marks(),
            self.brushes() if self.paintable else tag("path", "live", d=squares),
        ]
        for row, labels in enumerate(self.labels):
            are_live = tuple([(row, col) in self.live for col in range(len(labels))])
            parts.append(row_of_bits(*self.box((row, 0)).centre, tuple(labels), are_live))
        if self.pairs_from and len(self.live) <= MOST_PAIRS:
            top, left = self.pairs_from
            pairs = [
                header(*self.box(at).centre, f"{at[0] - top},{at[1] - left}")
                for at in sorted(self.live)
            ]
            parts.append(tag("g", "pairs" + " long" * (max(self.size) > 10 * CELL), "".join(pairs)))
        if self.numbered:
            numbers = [header(HEADER + (c + 0.5) * CELL, 13, str(c)) for c in range(self.width)]
            numbers += [header(13, HEADER + (r + 0.5) * CELL, str(r)) for r in range(self.height)]
            parts.append(tag("g", "note", "".join(numbers)))
        return "".join(parts)

    def brushes(self) -> str:
        places = [(row, col) for row in range(self.height) for col in range(self.width)]
        return tag("g", "paint", "".join([brush(self.box(p), p, p in self.live) for p in places]))


@lru_cache(maxsize=8192)
def square(margin: int, row: int, col: int, is_inset: bool) -> str:
    return Box(margin + col * CELL, margin + row * CELL, CELL, CELL).inset(5 * is_inset).path


@lru_cache(maxsize=2048)
def row_of_bits(x: float, y: float, labels: tuple[str, ...], are_live: tuple[bool, ...]) -> str:
    """A step changes one row, so the rest are found here."""
    cells = enumerate(zip(labels, are_live, strict=True))
    return tag("g", "bits", "".join([bits(x + CELL * col, y, *cell) for col, cell in cells]))


@lru_cache(maxsize=8192)
def bits(x: float, y: float, label: str, is_live: bool) -> str:
    return text(x, y, label, "on" * is_live + " next" * label.startswith("1"))


@lru_cache(maxsize=4096)
def brush(box: Box, place: Place, is_live: bool) -> str:
    return rect(
        box.inset(5),
        role="button",
        tabindex=-any(place),
        data_row=place[0],
        data_col=place[1],
        aria_label=f"Row {place[0]}, column {place[1]}",
        aria_pressed=str(is_live).lower(),
    )
