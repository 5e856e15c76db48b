"""Several figures with their captions as one, so that all are drawn at the same scale."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from webapp.figures.figure import Figure
from webapp.figures.render import GAP, captioned, outer_size
from webapp.figures.svg import moved, tag
from webapp.tracing.lazy import lazy

ROOM = 740, 380  # about the size of the figure's box on a laptop
BETWEEN = 14


def column_size(column: Sequence[Figure]) -> tuple[float, float]:
    widths, heights = zip(*map(outer_size, column), strict=True)
    return max(widths), sum(heights) + BETWEEN * (len(column) - 1)


@dataclass(kw_only=True)
class Columns(Figure):
    columns: list[Sequence[Figure]]

    least_scale = 0.48

    @lazy
    def sizes(self) -> list[tuple[float, float]]:
        return [*map(column_size, self.columns)]

    @property
    def size(self) -> tuple[float, float]:
        widths, heights = zip(*self.sizes, strict=True)
        return sum(widths) + GAP * (len(widths) - 1), max(heights)

    @property
    def description(self) -> str:
        figures = (figure for column in self.columns for figure in column)
        return " ".join(f"{f.caption}. {f.description}".removeprefix(". ") for f in figures)

    def placed(self) -> Iterator[str]:
        left = 0.0
        for column, (width, _) in zip(self.columns, self.sizes, strict=True):
            top = 0.0
            for figure in column:
                wide, high = outer_size(figure)
                yield tag(
                    "g", "", captioned(figure), transform=moved(left + (width - wide) / 2, top)
                )
                top += high + BETWEEN
            left += width + GAP

    def draw(self) -> str:
        return "".join(self.placed())


def arranged(figures: list[Figure]) -> list[Figure]:
    """In one column or two, whichever lets them be drawn larger."""

    def scale(each: Columns) -> float:
        return min(room / max(size, 1) for room, size in zip(ROOM, each.size, strict=True))

    if len(figures) == 1:
        return figures
    splits = [Columns(columns=[figures[:at], figures[at:]]) for at in range(1, len(figures))]
    return [max([Columns(columns=[figures]), *splits], key=scale)]
