"""What Life on an infinite board is, however the board is stored."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random
from typing import Annotated, Any, NamedTuple

from webapp.figures.cells import Cells
from webapp.figures.figure import Figure, Region
from webapp.lessons.boards import (
    BoardField,
    count_question,
    fate_question,
    live_places,
    next_generation,
    random_board,
    rule_question,
    sandbox_link,
    spell_board,
)
from webapp.lessons.inputs import Field, Typed
from webapp.lessons.lesson import Lesson
from webapp.lessons.life_infinite.algorithm import (
    conway,
    rule_from,
)
from webapp.lessons.parts import (
    Link,
    Mistake,
    Question,
    Sentence,
    Worksheet,
    multiple_choice,
    say,
)
from webapp.lessons.reading import read_integer
from webapp.lessons.sweep import Sweep
from webapp.life.fate import fate
from webapp.life.rules import CONWAY, Rule, parse_rule
from webapp.life.statement import state_rule
from webapp.tracing.lazy import lazy
from webapp.tracing.listing import Call
from webapp.tracing.replay import Place, Step

MAX_GENERATIONS = 12
MAPPING = "map", "add", "skip"  # the steps that apply the rule to one cell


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


class OpenLife(Lesson[OpenBoard]):
    """Each method is a way to store the board. Only it knows how to read one."""

    path = "/life/infinite"
    title = "Life on an infinite board"
    tab, order = "Infinite board", 11
    leetcode = 289
    model = OpenBoard
    drawn = "new"
    pairs_from: Place = ()  # see Cells
    key = {"live": "live", "read": "the window", "written": "written", "result": "kept"}
    key |= {"finished": "mapped"}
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
            opening={"board": "11/10", "method": "grid"},
            exposed_by={"board": "111", "method": "grid"},
        ),
        Mistake(
            "It visits only the cells in the set",
            "A cell that is about to be born is not in the set, so neighbours need a visit too.",
            (("in within_reach(old):", "in sorted(old):"),),
            opening={"board": "11/11", "method": "set"},
            exposed_by={"board": "111", "method": "set"},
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

    def live(self, stored: Any) -> set[Place]:
        raise NotImplementedError

    def padded_shape(self, pad: Step) -> Place:
        raise NotImplementedError

    def lives(self, step: Step) -> bool:
        """What the rule has just said."""
        raise NotImplementedError

    def window(self, step: Step) -> list[int]:
        raise NotImplementedError

    def mapping(self, step: Step, old: Cells) -> Cells:
        """The new board, as far as the map has got."""
        raise NotImplementedError

    def outlines(self, pad: Step, figure: Cells) -> list[Region]:
        """What is stored, and the cells within its reach."""
        raise NotImplementedError

    def padded(self, step: Step) -> Cells:
        *earlier, pad = self.pads(step)
        if (key := (OpenLife.padded, pad.number)) not in self.replay.derived:
            caption = f"Generation {len(earlier)}, origin {pad['x']}, {pad['y']}"
            height, width = self.padded_shape(pad)
            figure = Cells(height=height, width=width, live=self.live(pad.value), caption=caption)
            figure.regions, figure.pairs_from = self.outlines(pad, figure), self.pairs_from
            self.replay.derived[key] = figure
        shared: Cells = self.replay.derived[key]
        return replace(shared, regions=[*shared.regions], marks={})

    def mapped(self, step: Step, old: Cells) -> Cells:
        figure = self.mapping(step, old)
        pads = self.pads(step)
        figure.caption = f"Generation {len(pads)}"
        sweep = self.replay.derive(Sweep, pads[-1].number + 1, MAPPING)
        figure.regions = sweep.done(step, kind="finished", name="mapped")
        if step.mark in ("trim", "done"):
            rows, cols = zip(*self.live(step["board"]), strict=True)
            top, left = step["top"], step["left"]
            last = top + max(rows), left + max(cols)
            figure.regions.append(Region((top, left), last, "result", name="kept"))
            figure.pairs_from = self.pairs_from and (top, left)
            figure.caption += f", origin {step['x']}, {step['y']}"
        return figure

    def figures(self, step: Step) -> list[Figure]:
        if step.mark == "input":
            return [Cells.of(self.inputs.board, numbered=True, paintable=True)]
        old = self.padded(step)
        if step.mark in MAPPING:
            old.regions.append(window_at(step))
        return [old, self.mapped(step, old)]

    def question_figures(self, step: Step, question: Question) -> list[Figure]:
        if not question.place:
            return super().question_figures(step, question)
        old = self.padded(step)
        new = self.mapped(step.before, old)
        for figure in old, new:
            figure.ask(question.place)
        old.regions.append(window_at(step))
        return [old, new]

    @lazy
    def planes(self) -> list[set[Place]]:
        """Each generation's live cells on the whole plane, from the rule itself."""
        planes = [live_places(self.inputs.board)]
        for _ in range(self.inputs.generations):
            planes.append(next_generation(planes[-1], self.inputs.rule))
        return planes

    def holds(self, step: Step) -> bool:
        def placed(cells: Iterable[Place], rings: int = 0) -> set[Place]:
            return {(row + step["y"] - rings, col + step["x"] - rings) for row, col in cells}

        if step.mark == "input":
            return True
        number = len(self.pads(step))
        old, new = self.planes[number - 1 : number + 1]
        if step.mark == "pad":
            return placed(self.live(step.value), step["RINGS"]) == old
        if step.mark not in MAPPING:
            return placed(self.live(step["board"])) == new
        (reached,) = placed([(step["row"], step["col"])], step["RINGS"])
        return placed(self.live(step["new"]), step["RINGS"]) == {at for at in new if at <= reached}

    def count(self, window: list[int]) -> int:
        return (int("".join(map(str, window)), 2) & self.inputs.rule.counted).bit_count()

    def narrate(self, step: Step) -> Iterable[Sentence]:
        if step.mark in MAPPING and any(cells := self.window(step)):
            outcome = fate(bool(cells[4]), self.count(cells), self.lives(step), self.inputs.rule)
            yield say(step.mark, fate=outcome, **step.variables)
        elif step.mark == "input":
            yield from [say("input", cells=len(live_places(self.inputs.board))), say("paint")]
        elif step.mark == "pad":
            height, width = self.padded_shape(step)
            yield say("pad", height=height, width=width)
        elif step.mark == "trim":
            (rows, cols), was = zip(*self.live(step["board"]), strict=True), self.pads(step)[-1]
            size = {"height": max(rows) + 1, "width": max(cols) + 1}
            yield say("trim", was_x=was["x"], was_y=was["y"], **size, **step.variables)
        else:
            name = "empty" if step.mark == "map" else step.mark
            yield say(name, generations=self.inputs.generations)

    def asks(self, step: Step) -> bool:
        # A window with nothing in it is not worth asking about.
        return step.mark in MAPPING and any(self.window(step))

    def question(self, step: Step) -> Question:
        return fate_question((step["row"], step["col"]), self.lives(step))

    def ideas(self, step: Step) -> Iterable[Question]:
        if self.asks(step) and self.inputs.rule == CONWAY:
            place, cells = (step["row"], step["col"]), self.window(step)
            yield count_question(place, self.count(cells))
            yield rule_question(place, bool(cells[4]), self.count(cells))
        if step.number == 1:
            right, wrong = "One cell", ["Two cells", "Any distance"]
            yield multiple_choice(say("how_far"), right, wrong, say("one_cell"))
        if step.mark == "trim":
            right, wrong = "Where the pattern is", ["How many cells live", "Which rule is used"]
            yield multiple_choice(say("why_origin"), right, wrong, say("origin_is_where"))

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
        ends = list(self.replay.steps("trim", "extinct"))
        starts = [self.padded(step) for step in ends]
        grids = list(map(self.mapped, ends, starts))
        for number, grid in enumerate([] if key else grids, 1):
            grid.live, grid.regions, grid.faded = (), [], ()
            grid.caption = f"Generation {number}, origin ____, ____"
        figures: list[Figure] = [starts[0], *grids]
        if key:
            return [figures]
        boards = (
            [[int((r, c) in each.live) for c in range(each.width)] for r in range(each.height)]
            for each in starts
        )
        return [say("task"), state_rule(self.inputs.rule, boards), figures]


def window_at(step: Step) -> Region:
    row, col = step["row"], step["col"]
    return Region((row - 1, col - 1), (row + 1, col + 1), "read")
