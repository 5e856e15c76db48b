"""Life in place: each cell holds its present and its future in two bits."""

from collections.abc import Iterable
from random import Random
from typing import Any, NamedTuple

from webapp.figures.cells import Cells
from webapp.figures.figure import Figure
from webapp.figures.table import automatic_marks
from webapp.lessons.boards import BoardField, fate_question, random_board, sandbox_link, spell_board
from webapp.lessons.inputs import Typed
from webapp.lessons.lesson import Lesson
from webapp.lessons.life_in_place.algorithm import step_in_place
from webapp.lessons.parts import Link, Mistake, Question, Sentence, Worksheet, say
from webapp.life.fate import fate
from webapp.life.rules import Edges
from webapp.tracing.replay import Step

BITS = ("00", "01", "10", "11")
SHIFT_PASS = """\
    for row in rows:
        for col in cols:
            board[row][col] >>= 1  # step: shift
"""
BLOCK = {"board": "0000/0110/0110/0000"}


class SmallBoard(NamedTuple):
    board: BoardField


class LifeInPlace(Lesson[SmallBoard]):
    path = "/life/in-place"
    title = "Life in place, with two bits"
    topic, tab, order = "Life", "In place", 10
    also = {"The sandbox": "/life"}
    algorithm = step_in_place
    model = SmallBoard
    drawn = "board"
    key = {"live": "live now (right bit 1)", "read": "read", "written": "written"}
    examples = {
        "Glider": {"board": "010/001/111/000"},
        "Blinker": {"board": "000/111/000"},
        "Crowded": {"board": "0110/1111/0110"},
        "Blank, to paint": {"board": "/".join(["00000000"] * 6)},
    }
    mistakes = (
        Mistake(
            "It writes new states straight into the board",
            "Later cells then count neighbours that are already a generation ahead.",
            (("lives << 1 | now", "int(lives)"), (SHIFT_PASS, "")),
            opening=BLOCK,
            exposed_by={"board": "111"},
        ),
        Mistake(
            "It counts neighbours without & 1",
            "A neighbour whose next-state bit is set is then counted as two or three.",
            (("board[r][c] & 1", "board[r][c]"),),
            opening={"board": "100/000/001"},
            exposed_by={"board": "111"},
        ),
        Mistake(
            "A cell counts itself",
            "The 3×3 block has nine cells, and only the outer eight are neighbours.",
            (("inside and (r, c) != (row, col)", "inside"),),
            opening={"board": "11/10"},
            exposed_by={"board": "11"},
        ),
        Mistake(
            "Index -1 wraps to the far edge",
            "In Python board[-1] is the last row, not an error, so both bounds need a check.",
            (("0 <= r < height and 0 <= c <", "r < height and c <"),),
            opening=BLOCK,
            exposed_by={"board": "1"},
        ),
    )

    @classmethod
    def random_input(cls, random: Random) -> Typed:
        return {"board": random_board(random, 4)}

    def related(self) -> dict[str, Link]:
        board = self.inputs.board
        edges = Edges(len(board[0]), len(board), wraps=False)
        return sandbox_link(board, f"B3/S23{edges}", edges.left, edges.top)

    def board(self, step: Step, **layers: Any) -> Cells:
        values = self.contents(step).values
        labels = [[BITS[cell] for cell in row] for row in values]
        return Cells.of(values, labels=labels, numbered=True, **layers)

    def figures(self, step: Step) -> list[Figure]:
        marks = automatic_marks(self.contents(step))
        return [self.board(step, marks=marks, paintable=step.mark == "input")]

    def narrate(self, step: Step) -> Iterable[Sentence]:
        if not step.changes:
            yield from [say("input"), say("paint")] if step.mark == "input" else [say("done")]
            return
        ((row, col), value), *_ = self.contents(step).writes.items()
        facts = {"row": row, "col": col, "bits": BITS[value]}
        if step.mark == "decide":
            outcome = fate(step["now"], step["count"], step["lives"])
            yield say("set" if step["lives"] else "clear", fate=outcome, **facts)
        else:
            yield say("shift", **facts)

    def asks(self, step: Step) -> bool:
        return step.mark == "decide"

    def question(self, step: Step) -> Question:
        return fate_question((step["row"], step["col"]), step["lives"])

    def result(self) -> dict[str, Any]:
        return {"board": self.returned}

    def conclude(self) -> Iterable[Sentence]:
        yield say("result", board=spell_board(self.returned))

    def outcome(self) -> Figure:
        return Cells.of(self.returned)

    def worksheet(self, key: bool) -> Worksheet:
        stages = {"Start": 0, "After pass one": self.last // 2, "After pass two": self.last}
        boards = [self.board(self.replay[step], caption=name) for name, step in stages.items()]
        for board in [] if key else boards[1:]:
            board.live, board.labels = (), ()
        return [list(boards)] if key else [say("task"), list(boards)]
