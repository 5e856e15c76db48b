"""A line chart of a count against n."""

from dataclasses import dataclass

from webapp.figures.figure import Figure
from webapp.figures.svg import tag, text

LEFT, WIDTH, TOP, HEIGHT, LINE = 48, 250, 12, 180, 20


@dataclass(kw_only=True)
class Chart(Figure):
    series: dict[str, dict[int, int]]  # by label, and then by n

    @property
    def size(self) -> tuple[float, float]:
        return LEFT + WIDTH + 12, TOP + HEIGHT + 44 + LINE * len(self.series)

    @property
    def description(self) -> str:
        ends = [(label, *max(counts.items())) for label, counts in self.series.items()]
        return " ".join(f"{label}: {count} at n = {n}." for label, n, count in ends)

    def draw(self) -> str:
        last = max(max(counts) for counts in self.series.values())
        most = max(1, *(max(counts.values()) for counts in self.series.values()))

        def at(n: int, count: int) -> tuple[float, float]:
            return round(LEFT + WIDTH * n / last, 1), round(TOP + HEIGHT * (1 - count / most), 1)

        parts = [text(LEFT + WIDTH / 2, TOP + HEIGHT + 30, "n", "note")]
        parts += [text(at(n, 0)[0], TOP + HEIGHT + 14, n, "note") for n in range(0, last + 1, 5)]
        for count in 0, most // 2, most:
            y = at(0, count)[1]
            parts.append(tag("path", "rules", d=f"M{LEFT} {y}h{WIDTH}"))
            parts.append(text(LEFT - 6, y, f"{count:,}", "note end"))
        for index, (label, counts) in enumerate(self.series.items()):
            points = " ".join("{},{}".format(*at(*point)) for point in counts.items())
            y = TOP + HEIGHT + 52 + LINE * index
            parts.append(tag("polyline", f"series series{index}", points=points))
            parts.append(tag("path", f"series series{index}", d=f"M{LEFT} {y}h30"))
            parts.append(text(LEFT + 38, y, label, "note start"))
        return "".join(parts)
