"""A line chart of a count against n."""

from dataclasses import dataclass

from webapp.figures.figure import Figure
from webapp.figures.svg import tag, text
from webapp.tracing.lazy import lazy

LEFT, WIDTH, TOP, LINE = 64, 234, 12, 20


@dataclass(kw_only=True)
class Chart(Figure):
    series: dict[str, dict[int, int]]  # by label, and then by n
    is_short: bool = False  # to share a column with another
    has_legend: bool = False

    @property
    def height(self) -> int:
        return 96 if self.is_short else 180

    @property
    def size(self) -> tuple[float, float]:
        return LEFT + WIDTH + 12, TOP + self.height + 24 + LINE * (
            len(self.series) + 1
        ) * self.has_legend

    @property
    def description(self) -> str:
        ends = [(label, *max(counts.items())) for label, counts in self.series.items()]
        return " ".join(f"{label}: {count} at n = {n}." for label, n, count in ends)

    def draw(self) -> str:
        return self.drawn

    @lazy
    def drawn(self) -> str:
        last = max(max(counts) for counts in self.series.values())
        most = max(1, *(max(counts.values()) for counts in self.series.values()))

        def at(n: int, count: int) -> tuple[float, float]:
            return round(LEFT + WIDTH * n / last, 1), round(
                TOP + self.height * (1 - count / most), 1
            )

        parts = [text(LEFT + WIDTH / 2, TOP + self.height + 30, "n", "note")] * self.has_legend
        ticks = range(0, last + 1, 5 if last > 6 else 1)
        parts += [text(at(n, 0)[0], TOP + self.height + 14, n, "note") for n in ticks]
        for count in 0, most // 2, most:
            y = at(0, count)[1]
            parts.append(tag("path", "rules", d=f"M{LEFT} {y}h{WIDTH}"))
            parts.append(text(LEFT - 6, y, f"{count:,}", "note end"))
        for index, (label, counts) in enumerate(self.series.items()):
            points = " ".join("{},{}".format(*at(*point)) for point in counts.items())
            y = TOP + self.height + 52 + LINE * index
            parts.append(tag("polyline", f"series series{index}", points=points))
            if self.has_legend:
                parts.append(tag("path", f"series series{index}", d=f"M{LEFT} {y}h30"))
                parts.append(text(LEFT + 38, y, label, "note start"))
        return "".join(parts)
