"""What the three LCS lessons share: two strings in, a length and its matches out."""

from random import Random
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator

from webapp.lessons.lesson import Frame, Lesson, Question, Run, Typed
from webapp.lessons.reading import read_text

Characters = Annotated[list[str], BeforeValidator(read_text)]


class TwoStrings(BaseModel):
    a: Characters
    b: Characters

    def as_arguments(self) -> tuple[str | list[str], ...]:
        """A plain string where Python would count its characters as a reader does."""
        texts = self.a, self.b
        return tuple("".join(t) if all(len(char) == 1 for char in t) else t for t in texts)


class StringsLesson(Lesson[TwoStrings]):
    model = TwoStrings

    def result(self, run: Run[TwoStrings]) -> dict[str, Any]:
        length, matches = run.trace.returned
        return {"length": length, "matches": matches}

    def summary(self, run: Run[TwoStrings]) -> str:
        return f"length {run.trace.returned[0]}"

    def random_input(self, random: Random) -> Typed:
        return {name: "".join(random.choices("abc", k=random.randint(4, 5))) for name in "ab"}


def cell_question(frame: Frame[TwoStrings]) -> Question | None:
    for place, value in frame.writes.items():
        return Question("cell", "number", (str(value),), place)
    return None


def table_so_far(frame: Frame[TwoStrings], border: int) -> list[list[int | None]]:
    """`border` rows and columns hold 0 from the start. The rest fills a column at a time."""
    a, b = frame.run.inputs.a, frame.run.inputs.b
    # Each cell is written once, so the finished table serves, with what is to come left out.
    table = frame.step.variables.get("table") or [[0] * (border + len(a))] * (border + len(b))
    columns, extra = divmod(frame.step.writes, max(len(b), 1))
    rows = list(table[:border])
    for number, row in enumerate(table[border:]):
        filled = border + columns + (number < extra)
        rows.append(row[:filled] + [None] * (len(row) - filled))
    return rows
