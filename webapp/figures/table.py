"""A table of values, with a header for each row and column."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from webapp.figures.figure import Arrow, Figure, Mark, Stack
from webapp.figures.svg import Box, moved, rect, safe, tag, text, width_of
from webapp.tracing.contents import Contents
from webapp.tracing.lazy import lazy
from webapp.tracing.replay import Place

CELL = 40
CHARACTER, WORD = 12, 9  # the width of a character in a value, and in a header that is words
# Past this many cells each row is one text, which browsers and resvg lay out many times faster.
DENSE = 1100
CURSOR = {
    "tabindex": 0,
    "role": "button",
    "aria_label": "Ask about a cell. Arrow keys move, and Enter goes to its step.",
}


@dataclass(kw_only=True)
class Table(Figure):
    rows: Sequence[Sequence[Any]]  # None is a blank cell
    top: Sequence[str] = ()
    side: Sequence[str] = ()
    lit: Sequence[Place] = ()  # the cells whose headers stand out
    lit_as: Mark = "read"
    ruled: bool = True
    inspectable: bool = False
    has_turned_top: bool = False  # for headers that are words, and too wide for a column

    @lazy
    def longest(self) -> int:
        values = set(() if self.has_turned_top else self.top).union(*self.rows) - {None}
        return max((width_of(str(value)) for value in values), default=1)

    @lazy
    def pitch(self) -> int:
        return max(CELL, self.longest * CHARACTER + 4) if self.ruled else self.longest * 12 + 10

    @lazy
    def origin(self) -> tuple[int, int]:
        widest = max(map(width_of, self.side), default=0)
        if self.has_turned_top:
            return widest * WORD + 16, max(map(width_of, self.top), default=0) * WORD + 16
        return widest and max(CELL, widest * CHARACTER + 12), CELL if self.top else 0

    @lazy
    def columns(self) -> int:
        return max(map(len, self.rows), default=len(self.top))

    @property
    def row_height(self) -> int:
        return CELL if self.ruled else 28

    @property
    def size(self) -> tuple[float, float]:
        left, top = self.origin
        return left + self.columns * self.pitch, top + len(self.rows) * self.row_height

    @property
    def description(self) -> str:
        return f"A table. Rows: {len(self.rows)}. Columns: {self.columns}."

    def box(self, place: Place) -> Box:
        (left, top), (row, col) = self.origin, place
        return Box(
            left + col * self.pitch, top + row * self.row_height, self.pitch, self.row_height
        )

    def ask(self, place: Place = ()) -> None:
        super().ask(place)
        self.lit, self.inspectable = [place] if place else [], False

    def window(self, centre: Place, most: int) -> "Table":
        """At most `most` rows and columns, around one cell. Its places count from its corner."""
        sizes = len(self.rows), self.columns
        if max(sizes) <= most:
            return self
        rows, cols = (
            range(start := max(0, min(middle - most // 2, size - most)), min(start + most, size))
            for middle, size in zip(centre, sizes, strict=True)
        )

        def has(place: Place) -> bool:
            return place[0] in rows and place[1] in cols

        def at(place: Place) -> Place:
            row, col = (min(max(n, r[0]), r[-1]) for n, r in zip(place, (rows, cols), strict=True))
            return row - rows[0], col - cols[0]

        def overlaps(first: Place, last: Place) -> bool:
            spans = zip(first, last, (rows, cols), strict=True)
            return all(low <= shown[-1] and high >= shown[0] for low, high, shown in spans)

        return replace(
            self,
            caption=f"Rows {rows[0]}–{rows[-1]}, columns {cols[0]}–{cols[-1]}",
            rows=[self.rows[row][cols.start : cols.stop] for row in rows],
            top=self.top[cols.start : cols.stop],
            side=self.side[rows.start : rows.stop],
            lit=[at(place) for place in self.lit if has(place)],
            marks={at(place): mark for place, mark in self.marks.items() if has(place)},
            arrows=[Arrow(at(a), at(b), kind) for a, b, kind in self.arrows if has(a) and has(b)],
            regions=[
                region._replace(first=at(region.first), last=at(region.last))
                for region in self.regions
                if overlaps(region.first, region.last)
            ],
            current=None,
            inspectable=False,
        )

    def draw(self) -> str:
        body = Box(*self.origin, self.columns * self.pitch, len(self.rows) * self.row_height)
        rules = tag("path", "rules", d=ruling(body, len(self.rows), self.columns)) * self.ruled
        values = "".join(
            f'<g role="row" transform="{moved(*self.box((row, 0)).centre)}">{self.cells(cells)}</g>'
            for row, cells in enumerate(self.rows)
        )
        grid = tag("g", "values", values, role="table", aria_label=self.caption or "Values")
        target = rect(body, "cells", data_rows=len(self.rows), data_cols=self.columns, **CURSOR)
        layers = self.draw_regions() + self.draw_marks()
        return (
            rules + layers + grid + self.draw_arrows() + target * self.inspectable + self.headers()
        )

    def cells(self, values: Sequence[Any]) -> str:
        if len(self.rows) * self.columns > DENSE and {int, type(None)} >= set(map(type, values)):
            room = self.longest + 1
            words = "".join([padded(value, room) for value in values])
            length = len(values) * self.pitch
            start = (self.pitch / room - self.pitch) / 2  # half of each cell's last space
            size = min(20, round(self.pitch / room * 1.6))
            return tag(
                "text", "dense", words, role="cell", x=start, textLength=length, font_size=size
            )
        return "".join([cell(col * self.pitch, value) for col, value in enumerate(values)])

    def headers(self) -> str:
        """Each strip has a backing, so that the page can hold it in view while the cells scroll."""
        (left, top), (width, height) = self.origin, self.size
        strips = []
        for axis, labels, strip in (
            (1, self.top, Box(0, 0, width, top)),
            (0, self.side, Box(0, top, left, height - top)),
        ):

            def box(index: int, axis: int = axis) -> Box:
                at = self.box((index, index))
                return at._replace(y=0, height=top) if axis else at._replace(x=0, width=left)

            lit = sorted({place[axis] for place in self.lit})
            shapes = [rect(box(index), f"axis {self.lit_as}") for index in lit if labels]
            if self.has_turned_top:
                words = [(word, turned_word)[axis](box(n), label) for n, label in enumerate(labels)]
            else:
                words = [header(*box(n).centre, label) for n, label in enumerate(labels)]
            body = rect(strip, "backing") + tag("g", "", "".join(shapes)) + "".join(words)
            strips.append(tag("g", "top" if axis else "side", body) if labels else "")
        return "".join(reversed(strips))


def uninspectable(figures: list[Figure]) -> list[Figure]:
    """For a page that cannot say what a table's cells mean."""
    for figure in figures:
        if isinstance(figure, Stack):
            uninspectable(figure.figures)
        elif isinstance(figure, Table):
            figure.inspectable = False
    return figures


def automatic_marks(contents: Contents) -> dict[Place, Mark]:
    reads: dict[Place, Mark] = dict.fromkeys(contents.reads, "read")
    writes: dict[Place, Mark] = dict.fromkeys(contents.writes, "written")
    return {place: mark for place, mark in reads.items() if place not in writes} | writes


@lru_cache(maxsize=256)
def ruling(box: Box, rows: int, columns: int) -> str:
    """A path of the lines that divide a box."""
    across = (f"M{box.x:g} {box.y + box.height * n / rows:g}h{box.width:g}" for n in range(1, rows))
    down = (
        f"M{box.x + box.width * n / columns:g} {box.y:g}v{box.height:g}" for n in range(1, columns)
    )
    return box.path + "".join(across) + "".join(down)


@lru_cache(maxsize=8192, typed=True)
def cell(x: int, value: Any) -> str:
    kind = ' class="zero"' if value == 0 else ""
    return f'<text role="cell" x="{x}"{kind}>{"" if value is None else safe(value)}</text>'


@lru_cache(maxsize=1024)
def padded(value: int | None, room: int) -> str:
    return ("" if value is None else str(value)).rjust(room - 1).ljust(room).replace(" ", "\xa0")


@lru_cache(maxsize=8192)
def header(x: float, y: float, label: str) -> str:
    return text(x, y, label)


def word(box: Box, label: str) -> str:
    return text(box.width - 8, box.centre[1], label, "word end")


def turned_word(box: Box, label: str) -> str:
    place = f"{moved(box.centre[0], box.height - 8)} rotate(-90)"
    return text(0, 0, label, "word start", transform=place)
