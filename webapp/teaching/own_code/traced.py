"""A run of anybody's code as a lesson, so that the player and the teaching modes can take it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from webapp.figures.call_tree import Calls, call_tree
from webapp.figures.figure import Figure
from webapp.figures.table import Table
from webapp.figures.tiles import Tiles
from webapp.lessons.lesson import Lesson
from webapp.lessons.parts import Question, Sentence, Worksheet, say, spell
from webapp.runner.runs import Run
from webapp.teaching.own_code.arrangement import arranged
from webapp.teaching.own_code.drawing import Drawing, Look, indexed_strings
from webapp.teaching.own_code.narration import Narrator, is_swap
from webapp.teaching.own_code.spelling import cell_label, shortened, spelled
from webapp.teaching.own_code.subscripts import subscripts_in
from webapp.teaching.own_code.survey import DRAWN_BY_DEFAULT, MAX_DRAWN, Held, Names, Survey
from webapp.tracing.listing import Listing
from webapp.tracing.replay import Opaque, Step
from webapp.tracing.trace import SEQUENCES

CALLS = "()"  # stands for the tree of calls among the variables to draw
NOTHING = "-"
MAX_VARIABLES = 12


class Traced(Lesson[Any]):
    drawn = ""
    look: Look = "table"
    given: Held | None = None  # an exercise's board or list, which is drawn whatever it is called

    def __init__(self, traced: Run, draw: str = "") -> None:
        """`draw` lists the variables to draw, with commas between them."""
        self.traced, self.replay, self.last = traced, traced.replay, traced.replay.last
        self.listing, self.call = Listing(traced.code.rstrip(), {}), traced.call  # type: ignore[assignment]
        self.survey, self.subscripts = self.replay.derive(Survey), subscripts_in(traced.code)
        calls = self.replay.derive(Calls)
        self.recursive = calls.recursive
        self.offered = self.survey.offered + [CALLS] * (len(calls.nodes) > 1)
        wanted = [name for name in draw.split(",") if name in self.offered][-MAX_DRAWN:]
        usual = [name for name in self.survey.ranked if self.is_usual(name)]
        del usual[1 if self.recursive else DRAWN_BY_DEFAULT :]
        usual += [CALLS] * bool(self.recursive)
        self.chosen = [
            name for name in self.offered if name in (wanted or usual) and draw != NOTHING
        ]
        if CALLS in self.chosen:
            self.key = {"read": "read, or waiting", "written": "written, or running"}  # type: ignore[misc]

    def is_usual(self, name: str) -> bool:
        """Whether to draw it unasked, if there is room."""
        return True

    def toggled(self, name: str) -> str:
        """`draw`, with this name added or taken away."""
        others = [each for each in self.chosen if each != name]
        return ",".join(others if name in self.chosen else [*others, name]) or NOTHING

    def drawings(self, step: Step, **options: Any) -> list[Drawing]:
        names, found = Names(step), {}
        for held in self.given, *(self.survey.held(step, name) for name in self.chosen):
            if held and held.container not in found:
                is_input = held is self.given
                found[held.container] = Drawing(
                    held, names, self.subscripts, self.look, is_input, **options
                )
        return list(found.values())

    def tree(self, step: Step) -> list[Any]:
        is_drawn = CALLS in self.chosen and self.replay.derive(Calls, self.recursive).nodes
        return [call_tree(step, self.recursive)] if is_drawn else []

    def opening_step(self) -> int:
        """An error is shown at once, where it happened."""
        return self.last if self.replay[self.last].mark == "error" else 0

    def figures(self, step: Step) -> list[Figure]:
        figures = [each.figure() for each in self.drawings(step)] + self.tree(step)
        return arranged(figures or self.scalars(step))

    def scalars(self, step: Step) -> list[Figure]:
        """What to draw when there is no container."""
        if strings := indexed_strings(Names(step), self.subscripts):
            return strings
        values = [*Names(step).variables.items()][:MAX_VARIABLES]
        rows = [[cell_label(step, value)] for _, value in values]
        before = Names(step.before).variables
        table = Table(rows=rows, side=[shortened(name, 16) for name, _ in values])
        table.marks = {(n, 0): "written" for n, (k, v) in enumerate(values) if before.get(k) != v}
        table.caption = "variables" if values else "no variables yet"
        return [table]

    def variables(self, step: Step) -> dict[str, Any]:
        found = [(name, value) for name, value in step.variables.items() if name != "_"]
        return {shortened(n): Opaque(spelled(step, v, 24)) for n, v in found[:MAX_VARIABLES]}

    def narrate(self, step: Step) -> Iterable[Sentence]:
        return Narrator(self.traced, Names(step)).sentences()

    def conclude(self) -> Iterable[Sentence]:
        if self.traced.is_cut:
            yield say("cut", last=self.last)

    # Predict

    def is_drawn(self, container: int) -> bool:
        kind = self.survey.kind(container)
        return kind in (*SEQUENCES, "dict") and self.survey.owners.get(container) in self.chosen

    def asks(self, step: Step) -> bool:
        changes, value = step.changes, step.record.value
        if not changes:
            function = self.replay.trace.calls[step.record.call].function
            is_drawn = CALLS in self.chosen and function in (self.recursive or [function])
            return step.mark == "return" and is_drawn and is_answer(value)
        if len(changes) > 2 or len(changes[-1]) != 3 or not self.is_drawn(changes[0][0]):
            return False
        return is_answer(changes[-1][2]) and (len(changes) == 1 or swaps_two(step))

    def ideas(self, step: Step) -> Iterable[Question]:
        return ()

    def swapped(self, step: Step) -> Figure | None:
        """The tiles before a swap, if the student can pick both of them."""
        if not swaps_two(step):
            return None
        held = self.survey.held(step.before, self.survey.owners[step.changes[0][0]])
        if not (held and held.is_made and held.container == step.changes[0][0]):
            return None
        figure = Drawing(held, Names(step.before), self.subscripts, is_marked=False).figure()
        return figure if isinstance(figure, Tiles) else None

    def question(self, step: Step) -> Question:
        if isinstance(tiles := self.swapped(step), Tiles):
            picks = {at: f"Index {at[0]}: {tile.value}" for at, tile in tiles.slots.items()}
            answer = tuple(spell((change[1],)) for change in step.changes)
            return Question(say("which_swap"), answer, picks=picks)
        narrator = Narrator(self.traced, Names(step))
        if step.changes:
            container, key, value = step.changes[-1]
            entry = narrator.entry(container, key)
            prompt = say("which_write", entry=entry)
        else:
            value, prompt = step.record.value, say("which_return", call=narrator.call())
        choices = {"True": "True", "False": "False"} if type(value) is bool else {}
        return Question(prompt, (str(value),), choices=choices)

    def question_figures(self, step: Step, question: Question) -> list[Figure]:
        if tiles := self.swapped(step):
            return [tiles]
        # A write is asked on its own step, which has the right pointers, with its value left out.
        drawings = self.drawings(step, asked=step.changes, is_marked=False)
        trees = self.tree(step if step.changes else step.before)
        for tree in () if step.changes else trees:
            numbers = [node.number for node in tree.calls]
            tree.ask((numbers.index(step.record.call),) if step.record.call in numbers else ())
        return arranged([each.figure() for each in drawings] + trees or self.scalars(step.before))

    def worksheet(self, key: bool) -> Worksheet:
        end = self.replay[self.last]
        changes = () if key else self.replay.trace.changes
        figures = [each.figure() for each in self.drawings(end, asked=changes, is_marked=False)]
        for tree in self.tree(end):
            tree.nodes = (
                tree.nodes
                if key
                else [replace(node, has_value=False, note="") for node in tree.nodes]
            )
            figures.append(tree)
        output = self.traced.output[:2000]
        if key:
            return [figures, *[say("output", text=output)] * bool(output), *self.conclude()]
        sheet: Worksheet = [say("program", code=self.listing.source)]
        if figures:
            sheet += say("task"), figures
        return [*sheet, say("prints")] if output else sheet


def is_answer(value: Any) -> bool:
    """Whether a student can type it or pick it."""
    return isinstance(value, int) and abs(value) < 10**9


def swaps_two(step: Step) -> bool:
    """Whether it swaps two different items of one container."""
    if not is_swap(step):
        return False
    (first, i, _), (second, j, _) = step.changes
    return bool(first == second and i != j)
