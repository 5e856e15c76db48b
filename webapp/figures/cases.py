"""A formula by cases, as a textbook writes a recurrence."""

from collections.abc import Sequence
from dataclasses import dataclass

from webapp.figures.figure import Figure, mark_at
from webapp.figures.svg import ADVANCE, Box, tag, text, width_of
from webapp.tracing.replay import Place

HEAD, CASE, BRACE = 32, 54, 22


@dataclass(kw_only=True)
class Cases(Figure):
    """A place is (case,)."""

    head: str
    cases: Sequence[tuple[str, str]]  # each value, and when it applies
    legend: str = ""

    least_scale = 0.85

    @property
    def size(self) -> tuple[float, float]:
        longest = max(width_of(words) for case in self.cases for words in case)
        width = max(BRACE + longest * 15 * ADVANCE + 16, width_of(self.legend) * 14 * ADVANCE)
        return round(width), HEAD + CASE * len(self.cases) + HEAD

    @property
    def description(self) -> str:
        return f"{self.head} {'; '.join(map(' '.join, self.cases))}. {self.legend}."

    def box(self, place: Place) -> Box:
        return Box(BRACE, HEAD + CASE * place[0], self.size[0] - BRACE, CASE)

    def draw(self) -> str:
        arm = CASE * len(self.cases) / 2 - 16
        brace = f"M18 {HEAD}q-8 0-8 8v{arm:g}q0 8-8 8q8 0 8 8v{arm:g}q0 8 8 8"
        parts = [self.draw_regions(), self.draw_marks(), tag("path", "brace", d=brace)]
        parts.append(text(0, HEAD / 2, self.head, "word start"))
        for index, (value, condition) in enumerate(self.cases):
            top = self.box((index,)).y
            parts.append(text(BRACE + 8, top + 18, value, "word start"))
            parts.append(text(BRACE + 8, top + 37, condition, "note start"))
        return "".join(parts) + text(0, self.size[1] - 10, self.legend, "note start")

    def draw_marks(self) -> str:
        """With no current place, which a page would scroll to."""
        return "".join(mark_at(self.box(place), mark) for place, mark in self.marks.items())
