"""A list or a matrix as labelled tiles, which slide from slot to slot."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from webapp.figures.figure import Figure
from webapp.figures.svg import Box, moved, rect, tag, text, width_of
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

    least_scale = 0.45

    @lazy
    def places(self) -> list[Place]:
        return sorted(place for place in self.slots if place != SPARE)

    @lazy
    def width(self) -> int:
        longest = max((width_of(str(tile.value)) for tile in self.slots.values()), default=1)
        return max(TILE, 15 * longest + 12)

    @property
    def description(self) -> str:
        return f"Tiles, in order: {', '.join(str(self.slots[p].value) for p in self.places)}."

    def draw_tiles(self) -> str:
        """In order of name, so that each keeps its element as it slides."""
        tiles = sorted(self.slots.items(), key=lambda slot: (not slot[1].is_copy, slot[1].name))
        shapes = [
            tile_at(f"{self.name}-{tile.name}", self.box(place), str(tile.value), self.kind(place))
            for place, tile in tiles
        ]
        spare = ""
        if self.has_spare:
            box = self.box(SPARE)
            spare = rect(box, "slot", rx=8) + text(box.centre[0], box.y - 11, "spare", "note")
        current = self.current or next(reversed(self.marks), None)
        view = rect(self.box(current), "current") if current else ""
        return tag("g", "", spare + view) + tag("g", "", "".join(shapes))

    def kind(self, place: Place) -> str:
        return self.marks.get(place, "") + " copy" * self.slots[place].is_copy


@lru_cache(maxsize=2**14)
def tile_at(name: str, box: Box, label: str, kind: str) -> str:
    shape = rect(Box(-box.width / 2, -box.height / 2, box.width, box.height), rx=8)
    return tag(
        "g", f"tile {kind}", shape + text(0, 0, label), id=name, transform=moved(*box.centre)
    )


@dataclass(kw_only=True)
class TileList(Tiles):
    """It wraps into rows. A region is a bracket above the tiles, and pointers stand below."""

    pointers: dict[str, int] = field(default_factory=dict)
    groups: Sequence[int] = ()  # each slot's group, shown by a colour and a symbol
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
        symbols = "".join(
            text(
                x,
                y + 64,
                f"{SYMBOLS[group % 5]}{group + 1 if max(self.groups) > 4 else ''}",
                f"group{group % 5}",
            )
            for group, (x, y) in zip(self.groups, centres, strict=False)
        )
        notes = tag("g", "note", numbers) + tag("g", "groups", symbols)
        return notes + self.draw_regions() + self.draw_pointers() + self.draw_tiles()

    def draw_regions(self) -> str:
        shapes = []
        for (start,), (end,), kind, label, name in self.regions:
            for row in range(start // self.across, end // self.across + 1) if start <= end else ():
                first, last = max(start, row * self.across), min(end, (row + 1) * self.across - 1)
                box = self.box((first,)).reaching(self.box((last,)))
                bracket = tag("path", d=f"M0 0v-6h{box.width:g}v6") + text(0, -16, label)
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

    def draw(self) -> str:
        rows, columns = self.shape
        numbers = [header(self.box((0, c)).centre[0], 14, str(c)) for c in range(columns)]
        numbers += [header(14, self.box((r, 0)).centre[1], str(r)) for r in range(rows)]
        points = " ".join("{:g},{:g}".format(*self.box(place).centre) for place in self.guide)
        guide = tag("polyline", "guide", points=points)
        return tag("g", "note", "".join(numbers)) + self.draw_regions() + self.draw_tiles() + guide
