"""Compare: a lesson's methods side by side, and their cost against n."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from webapp.figures.chart import Chart
from webapp.lessons.inputs import Typed
from webapp.lessons.lesson import Lesson
from webapp.teaching.page import Frame, LessonPage, frame_of
from webapp.tracing.lazy import lazy


@lru_cache(maxsize=2048)
def writes_of(method: Callable[[Typed], Lesson[Any]], typed: tuple[tuple[str, str], ...]) -> int:
    """The inputs are a lesson's own small ones, so the count of entries bounds the bytes."""
    run = method(dict(typed))
    return run.replay[run.last].counts["writes"]


class Compare(LessonPage):
    mode = "compare"

    @lazy
    def runs(self) -> list[Lesson[Any]]:
        methods = self.lesson.compared if self.run else ()
        return [self.lesson.methods[method](self.typed) for method in methods]

    @lazy
    def chart(self) -> Chart:
        inputs = {n: tuple(typed.items()) for n, typed in self.good_run.scaled().items()}
        series = {
            run.label: {n: writes_of(type(run), typed) for n, typed in inputs.items()}  # type: ignore[arg-type]
            for run in self.runs
        }
        return Chart(caption="Writes against n", series=series)

    @property
    def last(self) -> int:
        return max((run.last for run in self.runs), default=0)

    @property
    def key(self) -> dict[str, str]:
        return {kind: meaning for run in self.runs for kind, meaning in run.key.items()}

    def panels(self, number: int) -> list[Frame]:
        return [frame_of(run, min(number, run.last)) for run in self.runs]

    def frame(self, number: int) -> Frame:
        figures = []
        for run in self.runs:
            figures += run.figures(run.replay[number])
            figures[-1].caption = run.label
        return Frame(number, self.runs[0], figures, [])
