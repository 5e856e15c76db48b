"""What every figure has: a size, a box for each place, and layers on top of its state."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from math import atan2, degrees
from typing import ClassVar, Literal, NamedTuple

from webapp.figures.svg import Box, moved, rect, tag, text
from webapp.tracing.replay import Place

# Each has one colour and one line style, in every figure.
Mark = Literal["read", "written", "result", "best", "path", "asked", "wrong"]
PASSING = ("read", "written")


class Region(NamedTuple):
    """The block from one place to another. Whatever points at its `name` lights it."""

    first: Place
    last: Place
    kind: Mark | Literal["band", "finished", "outline", "unlit"] = "band"
    label: str = ""
    name: str = ""


class Arrow(NamedTuple):
    start: Place
    end: Place
    kind: Mark = "read"


@dataclass(kw_only=True)
class Figure(ABC):
    caption: str = ""
    marks: dict[Place, Mark] = field(default_factory=dict)
    regions: list[Region] = field(default_factory=list)
    arrows: list[Arrow] = field(default_factory=list)
    current: Place | None = None  # what to keep in view, if not the last mark

    # On a page it may shrink to this scale, and then it scrolls.
    least_scale: ClassVar[float] = 0.6

    @property
    @abstractmethod
    def size(self) -> tuple[float, float]: ...

    @property
    @abstractmethod
    def description(self) -> str:
        """For a screen reader."""

    @abstractmethod
    def draw(self) -> str:
        """SVG elements, from 0, 0 to `size`."""

    def box(self, place: Place) -> Box:
        raise NotImplementedError

    def ask(self, place: Place = ()) -> None:
        """Take off what the last step read and wrote, and mark the place being asked about."""
        self.marks = {at: mark for at, mark in self.marks.items() if mark not in PASSING}
        self.marks |= {place: "asked"} if place else {}
        self.regions = [region for region in self.regions if region.kind not in PASSING]
        self.arrows = [arrow for arrow in self.arrows if arrow.kind not in PASSING]
        self.current = place or self.current

    def draw_marks(self) -> str:
        current = self.current or next(reversed(self.marks), None)
        shapes = [mark_at(self.box(place), mark) for place, mark in self.marks.items()]
        if current is not None:
            shapes.append(rect(self.box(current), "current"))
        return tag("g", "", "".join(shapes))

    def draw_regions(self) -> str:
        shapes = []
        for region in self.regions:
            box = self.box(region.first).reaching(self.box(region.last))
            shapes.append(rect(box, f"region {region.kind}", data_name=region.name or None))
        return tag("g", "", "".join(shapes))

    def draw_arrows(self) -> str:
        """Each sits midway between its two places."""
        shapes = []
        for arrow in self.arrows:
            (x, y), (to_x, to_y) = self.box(arrow.start).centre, self.box(arrow.end).centre
            turn = f"rotate({degrees(atan2(to_y - y, to_x - x)):.0f})"
            place = f"{moved((x + to_x) / 2, (y + to_y) / 2)} {turn}"
            shape = "M-8-1.6h8v-4L9 0 0 5.6v-4h-8z"
            shapes.append(tag("path", f"arrow {arrow.kind}", d=shape, transform=place))
        return tag("g", "", "".join(shapes))


def mark_at(box: Box, mark: str) -> str:
    outline = rect(box.inset(1.5), f"mark {mark}")
    if mark == "result":
        return outline + rect(box.inset(4), "mark result inner")
    return outline + text(box.x + box.width - 8, box.y + 10, "?", "query") * (mark == "asked")


@dataclass(kw_only=True)
class Stack(Figure):
    """Figures one above another, centred. Its places are those of the first."""

    figures: list[Figure]
    GAP: ClassVar[int] = 12

    @property
    def size(self) -> tuple[float, float]:
        widths, heights = zip(*(figure.size for figure in self.figures), strict=True)
        return max(widths), sum(heights) + self.GAP * (len(heights) - 1)

    @property
    def description(self) -> str:
        return " ".join(figure.description for figure in self.figures)

    def draw(self) -> str:
        parts, top = [], 0.0
        for figure in self.figures:
            width, height = figure.size
            place = moved((self.size[0] - width) / 2, top)
            parts.append(tag("g", "", figure.draw(), transform=place))
            top += height + self.GAP
        return "".join(parts)

    def box(self, place: Place) -> Box:
        box = self.figures[0].box(place)
        return box._replace(x=box.x + (self.size[0] - self.figures[0].size[0]) / 2)

    def ask(self, place: Place = ()) -> None:
        self.figures[0].ask(place)
