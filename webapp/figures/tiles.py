"""A list or a matrix as labelled tiles, which slide from slot to slot."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import lru_cache
from math import ceil, cos, sin, tau
from typing import Self

from webapp.figures.figure import Figure
from webapp.figures.svg import Box, moved, rect, safe, tag, text, width_of
from webapp.figures.table import header
from webapp.figures.tracking import SPARE, Tile
from webapp.tracing.lazy import lazy
from webapp.tracing.replay import Place

TILE = 56
GAP = 10
SYMBOLS = "●▲■◆★"


@dataclass(kw_only=True)
class Tiles(Figure):
    slots: dict[Place, Tile]
    name: str = "tile"  # tells two figures on one page apart
    has_spare: bool = False
    groups: Mapping[Place, int] = field(default_factory=dict)  # shown by a colour and a symbol

    least_scale = 0.45

    @lazy
    def places(self) -> list[Place]:
        return sorted(place for place in self.slots if place != SPARE)

    @lazy
    def width(self) -> int:
        labels = [str(tile.value) for tile in self.slots.values()]
        longest = max(map(len if "".join(labels).isascii() else width_of, labels), default=1)
        return max(TILE, 15 * longest + 12)

    @property
    def description(self) -> str:
        return f"Tiles, in order: {', '.join(str(self.slots[p].value) for p in self.places)}."

    def draw_tiles(self) -> str:
        """In order of name, so that each keeps its element as it slides."""
        marks, groups, width = self.marks, self.groups, self.width
        at = translations(type(self), self.size, width, self.box(SPARE))
        at.update(
            {place: moved(*self.box(place).centre) for place in self.slots.keys() - at.keys()}
        )
        tiles = sorted((not t.is_copy, t.name, place, t.value) for place, t in self.slots.items())
        shapes = [
            f'<g class="tile {marks.get(place, "")}{"" if is_whole else " copy"}" '
            f'id="{self.name}-{name}" transform="{at[place]}"'
            + face(width, str(value), groups.get(place))
            for is_whole, name, place, value in tiles
        ]
        spare = ""
        if self.has_spare:
            box = self.box(SPARE)
            spare = rect(box, "slot", rx=8) + text(box.centre[0], box.y - 11, "spare", "note")
        current = self.current or next(reversed(self.marks), None)
        view = rect(self.box(current), "current") if current else ""
        return tag("g", "", spare + view) + tag("g", "", "".join(shapes))


@lru_cache(maxsize=128)
def translations(*geometry: object) -> dict[Place, str]:
    """Shared by the figures of one geometry, which fill it in as they need it."""
    return {}


@lru_cache(maxsize=4096)
def face(width: int, label: str, group: int | None) -> str:
    """A tile's markup from the end of its place on."""
    shape = rect(Box(-width / 2, -TILE / 2, width, TILE), rx=8) + tag("text", "", safe(label))
    if group is not None:
        left, colour = 5 - width / 2, group % len(SYMBOLS)
        stripe = tag("path", d=Box(left, TILE / 2 - 11, width - 10, 6).path)
        symbol = text(left, -18, f"{SYMBOLS[colour]}{group + 1 if group > colour else ''}")
        shape += tag("g", f"badge group{colour}", stripe + symbol)
    return f">{shape}</g>" if group is None else f' data-name="group{group}">{shape}</g>'


@dataclass(kw_only=True)
class TileList(Tiles):
    """It wraps into rows. A region is a bracket above the tiles, and pointers stand below."""

    pointers: dict[str, int] = field(default_factory=dict)
    room: int = 0  # how wide a row may be

    @lazy
    def across(self) -> int:
        count = len(self.places)
        room = self.room or (1280 if count > 48 else 1024 if count > 20 else 680)
        return max(1, min(count, room // (self.width + GAP)))

    @property
    def size(self) -> tuple[float, float]:
        return self.across * (self.width + GAP) + GAP, self.box(
            (max(len(self.places) - 1, 0),)
        ).y + 128

    def box(self, place: Place) -> Box:
        if place == SPARE:
            return Box((self.size[0] - self.width) / 2, 22, self.width, TILE)
        row, col = divmod(place[0], self.across)
        top = 36 + 72 * self.has_spare
        return Box(GAP + col * (self.width + GAP), top + row * 150, self.width, TILE)

    def draw(self) -> str:
        centres = [self.box(place).centre for place in self.places]
        numbers = "".join(header(x, y + 42, str(slot)) for slot, (x, y) in enumerate(centres))
        notes = tag("g", "note", numbers)
        return notes + self.draw_regions() + self.draw_pointers() + self.draw_tiles()

    def draw_regions(self) -> str:
        shapes = []
        for (start,), (end,), kind, label, name in self.regions:
            for row in range(start // self.across, end // self.across + 1) if start <= end else ():
                first, last = max(start, row * self.across), min(end, (row + 1) * self.across - 1)
                box = self.box((first,)).reaching(self.box((last,)))
                bracket = rect(Box(0, 5, box.width, TILE).inset(-5), rx=10)
                if kind != "unlit":
                    bracket += tag("path", d=f"M0 0v-6h{box.width:g}v6") + text(0, -16, label)
                place = moved(box.x, box.y - 5)
                shapes.append(
                    tag("g", f"bracket {kind}", bracket, transform=place, data_name=name or None)
                )
        return tag("g", "", "".join(shapes))

    def draw_pointers(self) -> str:
        stacked: dict[int, int] = defaultdict(int)
        shapes = []
        for name, slot in self.pointers.items():
            x, y = self.box((slot,)).centre
            tip = "" if stacked[slot] else tag("path", d="M0 0l7 10h-14z")
            place = moved(x, y + 54 + 16 * stacked[slot])
            shapes.append(
                tag(
                    "g",
                    "pointer",
                    tip + text(0, 20, name),
                    id=f"{self.name}-{name}",
                    transform=place,
                )
            )
            stacked[slot] += 1
        return tag("g", "", "".join(shapes))


@dataclass(kw_only=True)
class TileStrip(TileList):
    """For a wide, low box: no slot numbers or pointers, and the spare stands beside the rows."""

    SHAPE = 4.5  # the box's width over its height
    ROW = TILE + 32

    @classmethod
    def of(cls, tiles: TileList) -> Self:
        return cls(**{each.name: getattr(tiles, each.name) for each in fields(TileList)})

    @lazy
    def across(self) -> int:
        """The number that lets the tiles be largest."""
        count = max(len(self.places), 1)

        def extent(across: int) -> float:
            return max(across * (self.width + GAP), ceil(count / across) * self.ROW * self.SHAPE)

        return min(range(1, count + 1), key=extent)

    @property
    def size(self) -> tuple[float, float]:
        last = self.box((max(len(self.places) - 1, 0),))
        return self.box(SPARE).x + (self.width + GAP) * self.has_spare, last.y + TILE

    def box(self, place: Place) -> Box:
        row, col = (0, self.across) if place == SPARE else divmod(place[0], self.across)
        left = GAP + col * (self.width + GAP) + GAP * (place == SPARE)
        return Box(left, self.ROW - TILE - 4 + row * self.ROW, self.width, TILE)

    def draw(self) -> str:
        return self.draw_regions() + self.draw_tiles()


@dataclass(kw_only=True)
class TileGrid(Tiles):
    guide: Sequence[tuple[float, float]] = ()  # a line through these rows and columns

    @lazy
    def shape(self) -> tuple[int, int]:
        rows, columns = zip(*self.places or [(-1, -1)], strict=True)
        return max(rows) + 1, max(columns) + 1

    @property
    def size(self) -> tuple[float, float]:
        end = self.box(self.shape)
        return end.x + 10 + (self.width + 24) * self.has_spare, end.y + 10

    def box(self, place: Place) -> Box:
        if place == SPARE:
            return self.box((0, self.shape[1]))._replace(x=self.box(self.shape).x + 24)
        return Box(
            30 + place[1] * (self.width + GAP), 30 + place[0] * (TILE + GAP), self.width, TILE
        )

    def draw_regions(self) -> str:
        """A little larger than the tiles, which would hide them."""
        shapes = []
        for first, last, kind, _, name in self.regions:
            box = self.box(first).reaching(self.box(last)).inset(-GAP / 2)
            shapes.append(rect(box, f"region halo {kind}", data_name=name or None))
        return tag("g", "", "".join(shapes))

    def draw(self) -> str:
        rows, columns = self.shape
        numbers = [header(self.box((0, c)).centre[0], 14, str(c)) for c in range(columns)]
        numbers += [header(14, self.box((r, 0)).centre[1], str(r)) for r in range(rows)]
        points = " ".join("{:g},{:g}".format(*self.box(place).centre) for place in self.guide)
        guide = tag("polyline", "guide", points=points)
        return tag("g", "note", "".join(numbers)) + self.draw_regions() + self.draw_tiles() + guide


@dataclass(kw_only=True)
class Clock(Figure):
    """A list's slots round a circle, with each cycle of slots joined up in its group's colour."""

    cycles: Sequence[Sequence[int]]

    RADIUS = 100

    @property
    def size(self) -> tuple[float, float]:
        return 2 * self.RADIUS + 48, 2 * self.RADIUS + 48

    @property
    def description(self) -> str:
        cycles = "; ".join(", ".join(map(str, cycle)) for cycle in self.cycles)
        return f"Slots round a circle, joined in cycles: {cycles}."

    def point(self, slot: int, radius: float) -> tuple[float, float]:
        angle, middle = tau * slot / sum(map(len, self.cycles)), self.size[0] / 2
        return round(middle + radius * sin(angle), 1), round(middle - radius * cos(angle), 1)

    def draw(self) -> str:
        shapes = []
        for group, cycle in enumerate(self.cycles):
            points = " ".join("{:g},{:g}".format(*self.point(slot, self.RADIUS)) for slot in cycle)
            kind = f"cycle group{group % len(SYMBOLS)}"
            shapes.append(tag("polygon", kind, points=points, data_name=f"group{group}"))
            shapes += [text(*self.point(slot, self.RADIUS + 15), slot, "note") for slot in cycle]
        return "".join(shapes)
