"""What the rotation lessons share: labelled tiles that slide between slots."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from webapp.figures.figure import Mark
from webapp.figures.table import automatic_marks
from webapp.figures.tracking import SPARE, Tile, slots_at
from webapp.lessons.lesson import Inputs, Lesson
from webapp.lessons.parts import Question, Ruled, say, spell
from webapp.tracing.replay import Place, Step


@lru_cache(maxsize=4096)
def as_value(label: str) -> str | float:
    """A number, if Python would print it just as it was typed."""
    if not re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", label):
        return label
    number = float(label) if "." in label else int(label)
    return number if str(number) == label else label


def subscripts(place: Place) -> str:
    return "".join(f"[{index}]" for index in place)


class RotationLesson(Lesson[Inputs]):
    key = {"read": "held", "written": "moved", "result": "finished"}
    counts = {"reads": "reads", "writes": "writes", "swaps": "swaps"}
    spare = ""  # the variable that holds one item for a while, if the method has one

    def slots(self, step: Step) -> dict[Place, Tile]:
        return slots_at(step, self.drawn, self.spare)

    def tiles(self, step: Step) -> dict[str, Any]:
        """The arguments that any figure of tiles needs."""
        slots, contents = self.slots(step), self.contents(step)
        marks: dict[Place, Mark] = {SPARE: "read"} if SPARE in slots else {}
        marks |= {at: mark for at, mark in automatic_marks(contents).items() if mark == "written"}
        if step.mark == "done":
            marks = dict.fromkeys(slots, "result")
        layers = {"marks": marks, "regions": list(self.regions(step))}
        return {"slots": slots, "name": self.method, "has_spare": bool(self.spare), **layers}

    def picks(self, step: Step) -> dict[Place, str]:
        slots = self.slots(step)
        places = sorted(place for place in slots if place != SPARE)
        return {at: f"Slot {', '.join(map(str, at))}: {slots[at].value}" for at in places}

    def ideas(self, step: Step) -> Iterable[Question]:
        unit = "writes" if self.spare else "swaps"
        total = self.replay[self.last].counts[unit]
        if step.number == 1 and total:
            reason = say("total", total=total, **self.facts())
            yield Question(say(f"how_many_{unit}"), (str(total),), reason=reason)

    def facts(self) -> dict[str, int]:
        """The numbers that describe this input, for its sentences."""
        raise NotImplementedError

    def asks(self, step: Step) -> bool:
        return step.mark == "move" or len(step.changes) == 2

    def question(self, step: Step) -> Question:
        contents, picks = self.contents(step), self.picks(step.before)
        if step.mark == "move":
            return Question(say("which_move"), (spell(contents.reads[0]),), picks=picks)
        return Question(say("which_swap"), tuple(map(spell, contents.writes)), picks=picks)

    def moves(self, key: bool, slots: int = 0) -> Ruled:
        """The worksheet's list of swaps and moves. `slots` adds the whole list after each one."""
        rows = []
        for number in range(1, self.last):
            contents = self.contents(self.replay[number])
            read, written = contents.reads, list(contents.writes)
            ends = written if len(written) == 2 else [*(read or [()]), *(written or [()])]
            names = [(subscripts(at) if at else "spare") * key for at in ends]
            move = (" ↔ " if len(written) == 2 else " → ").join(name or "____" for name in names)
            rows.append([number, move, *(contents.values[:slots] if key else [None] * slots)])
        return Ruled(["Step", "Slots", *(subscripts((slot,)) for slot in range(slots))], rows)
