"""One container at one step as a figure: tiles, a table or a board, with what the step touched."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Literal

from webapp.figures.cells import Cells
from webapp.figures.figure import Figure, Mark
from webapp.figures.svg import glyph
from webapp.figures.table import Table
from webapp.figures.tiles import TileGrid, TileList
from webapp.figures.tracking import Tile, followed_slots
from webapp.teaching.own_code.grids import BLANK, Flat, Grid, Keyed, Nested, grid_of
from webapp.teaching.own_code.history import (
    ends_binary,
    first_uses,
    is_rearranged,
    scope_at_first_write,
    starts_uniform,
)
from webapp.teaching.own_code.spelling import IN_CELL, cell_label, shortened
from webapp.teaching.own_code.subscripts import Index, Subscripts
from webapp.teaching.own_code.survey import Held, Names
from webapp.tracing.lazy import lazy
from webapp.tracing.replay import Place, Step, ref_of
from webapp.tracing.trace import SEQUENCES, Value

# Past these, only the part round the step's own cell is drawn.
MAX_SIDE, MAX_TILES, MAX_KEYS, WINDOW = 102, 200, 40, 30
MAX_BOARD, MAX_MATRIX = 34, 20
MAX_PLACES, MAX_MARKS, MAX_POINTERS = 60_000, 1000, 4
LONG = 10**IN_CELL
SUBSCRIPT_DIGITS = str.maketrans("0123456789-", "₀₁₂₃₄₅₆₇₈₉₋")

Look = Literal["table", "board", "tiles"]  # how a list of lists is drawn
Label = int | str | None


def window(size: int, most: int, centre: int) -> range:
    """It moves by whole pages, so that the cells stay put from one step to the next."""
    start = 0 if size <= most else centre // WINDOW * WINDOW
    return range(start, min(size, start + (most if size <= most else WINDOW)))


@dataclass
class Drawing:
    held: Held
    names: Names
    subscripts: Subscripts
    look: Look = "table"
    is_input: bool = False  # the argument that an exercise changes in place
    asked: Sequence[tuple[Any, ...]] = ()  # changes whose values are to be left out
    is_marked: bool = True
    grid: Grid = field(init=False)

    def __post_init__(self) -> None:
        self.step, self.replay = self.names.step, self.names.step.replay
        self.grid = grid_of(self.step, self.held.container)

    def written_by(self, changes: Iterable[tuple[Any, ...]]) -> list[Place]:
        places = (place for change in changes for place in self.grid.written_by(change))
        return [*islice(places, MAX_PLACES)]

    @lazy
    def hidden(self) -> list[Place]:
        return self.written_by(self.asked)

    @lazy
    def touched(self) -> dict[Place, Mark]:
        if not self.is_marked:
            return dict.fromkeys(self.hidden if len(self.asked) == 1 else (), "asked")
        reads = (at for read in self.step.reads[-MAX_PLACES:] for at in self.grid.places(*read))
        writes = self.written_by(self.step.changes)
        read: dict[Place, Mark] = dict.fromkeys(islice(reads, MAX_PLACES), "read")
        written: dict[Place, Mark] = dict.fromkeys(writes, "written")
        return {place: mark for place, mark in read.items() if place not in written} | written

    @lazy
    def shown(self) -> tuple[range, range]:
        row, col = next(reversed(self.touched), (0, 0))
        across = {Flat: MAX_TILES, Keyed: MAX_KEYS}.get(type(self.grid), MAX_SIDE)
        return window(len(self.grid.side), MAX_SIDE, row), window(len(self.grid.top), across, col)

    def in_view(self, places: Iterable[Place]) -> dict[Place, Place]:
        """Each that is drawn, and its place on the figure."""
        rows, cols = self.shown
        return {
            (r, c): (r - rows.start, c - cols.start) for r, c in places if r in rows and c in cols
        }

    @lazy
    def marks(self) -> dict[Place, Mark]:
        in_view = [*self.in_view(self.touched).items()]
        return {to: self.touched[at] for at, to in in_view[-MAX_MARKS:]}

    @lazy
    def labels(self) -> list[list[Label]]:
        rows, cols = self.shown
        found = [self.row_labels(row, cols) for row in rows]
        for row, col in self.in_view(self.hidden).values():
            if col < len(found[row]):
                found[row][col] = None
        return found

    def row_labels(self, row: int, cols: range) -> list[Label]:
        values, grid, number = self.grid.cells(row, cols), self.grid, self.step.number
        if not self.held.is_made:
            return [None] * len(values)
        is_plain = set(map(type, values)) == {int} and min(values) > -LONG and max(values) < LONG
        if not is_plain:
            values = [None if each is BLANK else cell_label(self.step, each) for each in values]
        if self.has_filler and (cells := ref_of(grid.entries[row])) is not None:
            for first, col in self.replay.derive(first_uses, cells):
                if first <= number:
                    break
                if 0 <= (col := col - cols.start) < len(values):
                    values[col] = None
        return values

    @lazy
    def has_filler(self) -> bool:
        """A table that starts as one value all over, whose cells are blank until they are used."""
        if not isinstance(self.grid, Nested) or self.look != "table" or self.is_input:
            return False
        return self.replay.derive(starts_uniform, self.held.container)

    @lazy
    def aliases(self) -> list[str]:
        """Its names in the program now, the running call's first."""
        return self.names.all_of(self.held.container)

    @property
    def caption(self) -> str:
        name, (rows, cols) = shortened(self.held.name), self.shown
        own = [each for each in self.aliases if each in self.step.names()]
        if not self.held.is_made:
            return f"{name}, still to be made"
        if own:
            name = shortened(" = ".join(own))
        elif self.is_input and name not in self.aliases:
            name = f"the caller’s {name}"
        if len(rows) < len(self.grid.side) or len(cols) < len(self.grid.top):
            size = f"{len(self.grid.top):,}"
            size = f"{len(self.grid.side):,}×{size}" if len(self.grid.side) > 1 else size
            return f"{name}, part of {size}"
        return name if self.grid.top else f"{name}, empty"

    def figure(self) -> Figure:
        grid = self.grid
        side = max(len(grid.side), len(grid.top))
        figure: Figure
        if isinstance(grid, Flat) and side <= MAX_TILES:
            marks = {place[1:]: mark for place, mark in self.marks.items()}
            figure = TileList(slots=self.slots(), marks=marks, pointers=self.pointers())
        elif isinstance(grid, Nested) and self.look == "tiles" and side <= MAX_MATRIX:
            figure = TileGrid(slots=self.slots(), marks=self.marks)
        elif isinstance(grid, Nested) and self.is_board and side <= MAX_BOARD:
            figure = board(self.labels, self.marks)
        else:
            figure = self.table()
        if isinstance(figure, TileList | TileGrid):
            figure.name = f"tile{self.held.container}"
        figure.caption = self.caption
        return figure

    @property
    def is_board(self) -> bool:
        container = self.held.container
        return self.look == "board" and (
            self.is_input or self.replay.derive(ends_binary, container)
        )

    def slots(self) -> dict[Place, Tile]:
        container, is_flat = self.held.container, isinstance(self.grid, Flat)
        slides = self.is_input or self.replay.derive(is_rearranged, container)
        followed = followed_slots(self.step, container) if slides else {}
        found = {}
        for row, labels in enumerate(self.labels):
            for col, label in enumerate(labels):
                place = (row, col)[is_flat:]
                tile = followed.get(place) or Tile(f"at-{row}-{col}", None)
                found[place] = tile._replace(value="" if label is None else label)
        return found

    def pointers(self) -> dict[str, int]:
        if not self.is_marked and not self.asked:
            return {}
        names = [name.rpartition(".")[2] for name in self.aliases]
        return pointers(self.step, self.subscripts, names, len(self.grid.top))

    def table(self) -> Table:
        grid, (rows, cols) = self.grid, self.shown
        is_one_row = isinstance(grid, Flat | Keyed)
        axes: Sequence[Index | None] = [None, None]
        for name in () if is_one_row else (self.held.name, *self.aliases):
            axes = self.subscripts.axes.get(name.rpartition(".")[2], axes)
        side = () if is_one_row else self.headers(grid.side[rows.start : rows.stop], axes[0])
        top = self.headers(grid.top[cols.start : cols.stop], axes[1])
        table = Table(rows=self.labels, side=side, top=top, marks=self.marks)
        if isinstance(grid, Keyed):
            table.top = () if grid.is_set else top
            if any(len(str(label)) > 5 for label in [*table.top, *self.labels[0]]):
                return upright(table)
        written = [place for place, mark in self.marks.items() if mark != "read"]
        if len(written) == 1 and not is_one_row:
            table.lit = written
        return table

    def headers(self, keys: Sequence[Any], axis: Index | None) -> list[str]:
        """Where a row's variable also indexes one string or list, the row shows that item."""
        plain = [str(cell_label(self.step, key)) for key in keys]
        along = [
            (name, index.offset - axis.offset)
            for name, indexes in self.subscripts.indexes.items()
            for index in indexes
            if axis and index.variable == axis.variable and self.sequence(name)
        ]
        if len(along) != 1 or not all(type(key) is int for key in keys):
            return plain
        items, shift = self.sequence(along[0][0]), along[0][1]
        labels = [
            cell_label(self.step, items[key + shift]) if 0 <= key + shift < len(items) else "∅"
            for key in keys
        ]
        return [
            f"{label}{number.translate(SUBSCRIPT_DIGITS) * (len(keys) <= WINDOW)}"
            for label, number in zip(labels, plain, strict=True)
        ]

    def sequence(self, name: str) -> Sequence[Value]:
        """The string, tuple or unchanging flat list of this name, while the table is written."""
        value = self.replay.derive(scope_at_first_write, self.held.container).get(name)
        if (container := ref_of(value)) is not None:
            kind, value = self.replay.trace.containers[container]
            is_fixed = kind in SEQUENCES and not self.replay.changed_at.get(container)
            return value if is_fixed and value and type(value[0]) in (int, str) else ()
        return value if isinstance(value, str | list | tuple) else ()


def pointers(step: Step, subscripts: Subscripts, names: list[str], size: int) -> dict[str, int]:
    """The running call's variables that the program uses as indexes, under any of these names."""
    used = [index for name in names for index in subscripts.indexes.get(name, ())]
    found = {}
    for variable, offset in used:
        value = step.variables.get(variable)
        # `i - 1` has a pointer of its own only where the list is never read at `i`.
        if type(value) is int and not (offset and (variable, 0) in used):
            found[shortened(variable, 8) + (f"{offset:+}" if offset else "")] = value + offset
    return dict([each for each in found.items() if 0 <= each[1] < size][:MAX_POINTERS])


def indexed_strings(names: Names, subscripts: Subscripts) -> list[Figure]:
    """As tiles, for a program that has no list to draw."""
    found: list[Figure] = []
    for name, text in names.variables.items():
        if type(text) is str and 0 < len(text) <= MAX_TILES and name in subscripts.indexes:
            slots: dict[Place, Tile] = {(i,): Tile(str(i), glyph(c)) for i, c in enumerate(text)}
            at = pointers(names.step, subscripts, [name], len(text))
            found.append(TileList(slots=slots, pointers=at, name=f"text-{name}", caption=name))
    return found[:2]


def upright(table: Table) -> Table:
    """One row as one column, which suits long labels."""
    marks = {place[::-1]: mark for place, mark in table.marks.items()}
    return Table(rows=[[label] for label in table.rows[0]], side=table.top, marks=marks)


def board(labels: Sequence[Sequence[Label]], marks: dict[Place, Mark]) -> Cells:
    """A marker is shown as its number, since 2 means born to some and dying to others."""
    plain = 0, 1, "True", "False", None
    live = [(r, c) for r, row in enumerate(labels) for c, v in enumerate(row) if v in (1, "True")]
    markers = [["" if v in plain else shortened(str(v), 4) for v in row] for row in labels]
    return Cells(
        height=len(labels),
        width=max(map(len, labels), default=0),
        live=set(live),
        labels=markers if any(map(any, markers)) else (),
        numbered=True,
        marks=marks,
    )
