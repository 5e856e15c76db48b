"""Life on an infinite board: pad, map, trim, and carry the origin."""

from collections.abc import Iterable
from itertools import groupby
from random import Random
from typing import Annotated, Any, NamedTuple

from webapp.figures.cells import Cells
from webapp.figures.figure import Figure, Region
from webapp.figures.table import automatic_marks
from webapp.lessons.boards import BoardField, fate_question, random_board, sandbox_link, spell_board
from webapp.lessons.inputs import Field, Typed
from webapp.lessons.lesson import Lesson
from webapp.lessons.life_infinite.algorithm import conway, evolve, rule_from
from webapp.lessons.parts import Link, Mistake, Question, Sentence, Worksheet, say
from webapp.lessons.reading import read_integer
from webapp.life.fate import fate
from webapp.life.rules import CONWAY, Rule, parse_rule
from webapp.tracing.contents import Contents
from webapp.tracing.listing import Call
from webapp.tracing.replay import Place, Step

MAX_GENERATIONS = 12


def read_rule(text: str) -> Rule:
    rule = parse_rule(text)
    if rule.edges:
        raise ValueError("This board has no edges, so leave out the part from the colon on.")
    return rule


def read_generations(text: str) -> int:
    generations = read_integer(text)
    if not 1 <= generations <= MAX_GENERATIONS:
        raise ValueError(f"Use 1 to {MAX_GENERATIONS} generations here; the sandbox goes further.")
    return generations


class OpenBoard(NamedTuple):
    board: BoardField
    rule: Annotated[Rule, Field("Rule", read_rule, "medium", "B3/S23")]
    generations: Annotated[int, Field("Generations", read_generations, "short", "1")]


class LifeInfinite(Lesson[OpenBoard]):
    path = "/life/infinite"
    title = "Life on an infinite board"
    tab, order = "Infinite board", 11
    algorithm = evolve
    model = OpenBoard
    drawn = "new"
    key = {"live": "live", "read": "the window", "written": "written", "result": "kept"}
    counts = {"writes": "writes"}
    examples = {
        "Blinker": {"board": "111", "rule": "B3/S23", "generations": "1"},
        "A glider moves": {"board": "010/001/111", "rule": "B3/S23", "generations": "4"},
        "Another rule": {"board": "11", "rule": "B2/S", "generations": "3"},
        "Blank, to paint": {
            "board": "/".join(["000000"] * 5),
            "rule": "B3/S23",
            "generations": "1",
        },
    }
    mistakes = (
        Mistake(
            "It pads with one ring",
            "The window cannot be centred on the outermost ring, so nothing is ever born outside.",
            (("RINGS = 2", "RINGS = 1"),),
            opening={"board": "11/10"},
            exposed_by={"board": "111"},
        ),
    )

    @classmethod
    def random_input(cls, random: Random) -> Typed:
        return {"board": random_board(random, 3), "generations": "1"}

    def arguments(self) -> tuple[Any, ...]:
        board, rule, generations = self.inputs
        table = "".join(map(str, rule.table))
        return board, conway if rule == CONWAY else Call(rule_from, (table,)), generations

    def related(self) -> dict[str, Link]:
        return sandbox_link(self.inputs.board, str(self.inputs.rule))

    def pads(self, step: Step) -> list[Step]:
        """The step that began each generation so far."""
        return list(self.replay.steps("pad", upto=step.number))

    def padded(self, step: Step) -> Cells:
        *earlier, pad = self.pads(step)
        caption = f"Generation {len(earlier)}, origin {pad['x']}, {pad['y']}"
        figure, rings = Cells.of(pad.value, caption=caption), pad["RINGS"]
        last = figure.height - 1 - rings, figure.width - 1 - rings
        figure.regions = [Region((rings, rings), last, "outline")]
        return figure

    def mapped(self, step: Step) -> Cells:
        old, caption = self.padded(step), f"Generation {len(self.pads(step))}"
        if step.mark == "pad":
            rows: list[list[Any]] = [[None] * old.width] * old.height
            return Cells.of(rows, caption=caption, faded=unwritten(rows))
        contents = self.contents(step)
        rows, marks = contents.filled, automatic_marks(contents)
        figure = Cells.of(rows, caption=caption, faded=unwritten(rows), marks=marks)
        if step.mark in ("trim", "done"):
            board, top, left = step["board"], step["top"], step["left"]
            figure.regions = [
                Region((top, left), (top + len(board) - 1, left + len(board[0]) - 1), "result")
            ]
            figure.caption += f", origin {step['x']}, {step['y']}"
        return figure

    def figures(self, step: Step) -> list[Figure]:
        if step.mark == "input":
            return [Cells.of(step["board"], numbered=True, paintable=True)]
        old = self.padded(step)
        if step.mark == "map":
            old.regions.append(window_at(step))
        return [old, self.mapped(step)]

    def question_figures(self, step: Step, question: Question) -> list[Figure]:
        old, new = self.padded(step), self.mapped(step.before)
        for figure in old, new:
            figure.ask(question.place)
        old.regions.append(window_at(step))
        return [old, new]

    def window(self, step: Step) -> list[int]:
        old, row, col = Contents.named(step, "old"), step["row"], step["col"]
        return [
            cell for line in range(row - 1, row + 2) for cell in old.row(line)[col - 1 : col + 2]
        ]

    def narrate(self, step: Step) -> Iterable[Sentence]:
        if step.mark == "map" and any(cells := self.window(step)):
            rule = self.inputs.rule
            count = (int("".join(map(str, cells)), 2) & rule.counted).bit_count()
            yield say("map", fate=fate(bool(cells[4]), count, step.value, rule))
        elif step.mark == "input":
            yield from [say("input"), say("paint")]
        elif step.mark == "pad":
            yield say("pad", height=len(step.value), width=len(step.value[0]))
        elif step.mark == "trim":
            board, was = step["board"], self.pads(step)[-1]
            size = {"height": len(board), "width": len(board[0])}
            yield say("trim", was_x=was["x"], was_y=was["y"], **size, **step.variables)
        else:
            yield say(
                "empty" if step.mark == "map" else step.mark, generations=self.inputs.generations
            )

    def asks(self, step: Step) -> bool:
        # A window with nothing in it is not worth asking about.
        return step.mark == "map" and any(self.window(step))

    def question(self, step: Step) -> Question:
        return fate_question((step["row"], step["col"]), step.value)

    def result(self) -> dict[str, Any]:
        board, origin = self.returned
        return {"board": board, "origin": list(origin)}

    def conclude(self) -> Iterable[Sentence]:
        board, (x, y) = self.returned
        yield say("result" if board else "no_cells", board=spell_board(board), x=x, y=y)

    def outcome(self) -> Figure | None:
        board, (x, y) = self.returned
        return Cells.of(board, caption=f"origin {x}, {y}") if board else None

    def worksheet(self, key: bool) -> Worksheet:
        grids = [self.mapped(step) for step in self.replay.steps("trim", "extinct")]
        for number, grid in enumerate([] if key else grids, 1):
            grid.live, grid.regions, grid.caption = (
                (),
                [],
                f"Generation {number}, origin ____, ____",
            )
        figures: list[Figure] = [self.padded(self.replay[1]), *grids]
        rule = self.inputs.rule
        naming = say("counting_rule" if rule.birth_survival else "other_rule", rule=rule)
        return [figures] if key else [naming, say("task"), figures]


def window_at(step: Step) -> Region:
    row, col = step["row"], step["col"]
    return Region((row - 1, col - 1), (row + 1, col + 1), "read")


def unwritten(rows: list[list[Any]]) -> list[tuple[Place, Place]]:
    """The first and last cell of each stretch that the map has yet to reach."""
    stretches = []
    for row, cells in enumerate(rows):
        col = 0
        for is_blank, group in groupby(cell is None for cell in cells):
            length = len(list(group))
            stretches += [((row, col), (row, col + length - 1))] * is_blank
            col += length
    return list(stretches)
