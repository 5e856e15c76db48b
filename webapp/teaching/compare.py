"""Compare: a lesson's methods side by side, and their cost against n."""

from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from typing import Any

from webapp.figures.chart import Chart
from webapp.figures.tiles import TileList, TileStrip
from webapp.lessons.lesson import Lesson
from webapp.lessons.registry import LessonClass
from webapp.teaching.page import Frame, LessonPage, frame_of
from webapp.tracing.lazy import lazy

Fields = tuple[tuple[str, str], ...]


@lru_cache(maxsize=2048)
def costs_of(method: LessonClass, typed: Fields) -> dict[str, int]:
    """The inputs are a lesson's own small ones, so the count of entries bounds the bytes."""
    return method(dict(typed)).costs()


@lru_cache(maxsize=256)
def charts_of(
    methods: tuple[LessonClass, ...], inputs: tuple[tuple[int, Fields], ...]
) -> list[Chart]:
    """They are the same at every step. Do not change them."""
    series: dict[str, dict[str, dict[int, int]]] = {}
    for method, (n, typed) in product(methods, inputs):
        for cost, count in costs_of(method, typed).items():  # type: ignore[arg-type]
            series.setdefault(cost, {}).setdefault(method.label, {})[n] = count
    charts = [
        Chart(caption=f"{cost} against n", series=lines, is_short=len(series) > 1)
        for cost, lines in series.items()
    ]
    charts[-1].has_legend = True
    return charts


@dataclass
class ComparedFrame(Frame):
    """The page shows each method's own frame, and a picture shows `figures`, with captions."""

    panels: list[Frame] = field(default_factory=list)


class Compare(LessonPage):
    mode = "compare"

    @lazy
    def runs(self) -> list[Lesson[Any]]:
        methods = self.lesson.compared if self.run else ()
        return [self.lesson.methods[method](self.typed) for method in methods]

    @lazy
    def charts(self) -> list[Chart]:
        inputs = tuple((n, tuple(typed.items())) for n, typed in self.good_run.scaled().items())
        return charts_of(tuple(map(type, self.runs)), inputs)

    @property
    def last(self) -> int:
        return max((run.last for run in self.runs), default=0)

    @property
    def key(self) -> dict[str, str]:
        """A mark that means different things in different methods gives each meaning."""
        meanings: dict[str, dict[str, None]] = {}
        for run in self.runs:
            for kind, meaning in run.key.items():
                meanings.setdefault(kind, {}).update(dict.fromkeys(meaning.split(" or ")))
        return {kind: " or ".join(each) for kind, each in meanings.items()}

    def frame(self, number: int) -> ComparedFrame:
        panels = [frame_of(run, min(number, run.last)) for run in self.runs]
        figures = []
        for panel in panels:
            del panel.result[1:]  # the answer is shared, but not what follows about one method
            del panel.figures[panel.run.figures_compared :]
            figures += [copy(panel.figures[0]), *panel.figures[1:]]
            figures[-len(panel.figures)].caption = panel.run.label
            panel.figures = [
                TileStrip.of(each) if isinstance(each, TileList) else each for each in panel.figures
            ]
        return ComparedFrame(number, self.runs[0], figures, [], panels=panels)
