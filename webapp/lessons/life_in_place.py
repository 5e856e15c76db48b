"""Life in place: each cell holds its present and its future in two bits."""

from random import Random
from typing import Any

from pydantic import BaseModel

from webapp.algorithms.life_in_place import step_in_place
from webapp.lessons.boards import BoardField, fate_question, random_board, sandbox_link, spell_board
from webapp.lessons.lesson import Frame, Lesson, Link, Mistake, Picture, Question, Run, Typed
from webapp.tracing.listing import Call
from webapp.tracing.recorder import Place

BITS = ("00", "01", "10", "11")
SHIFT_PASS = """\
    for row in rows:
        for col in cols:
            board[row][col] >>= 1  # step: shift
"""
BLOCK = {"board": "0000/0110/0110/0000"}


class SmallBoard(BaseModel):
    board: BoardField


class LifeInPlace(Lesson[SmallBoard]):
    path = "/life/in-place"
    title = "Life in place, with two bits"
    tab = "In place"
    template = "life_in_place"
    model = SmallBoard
    watched = "board"
    variables = ("row", "col", "count", "lives")
    counts = ("reads", "writes")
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

    def call(self, inputs: SmallBoard) -> Call:
        return Call(step_in_place, (inputs.board,))

    def result(self, run: Run[SmallBoard]) -> dict[str, Any]:
        return {"board": run.trace.returned}

    def summary(self, run: Run[SmallBoard]) -> str:
        return spell_board(run.trace.returned).replace("/", " / ")

    def question(self, frame: Frame[SmallBoard]) -> Question | None:
        if frame.step.mark != "decide":
            return None
        return fate_question(frame, frame.step.variables["lives"])

    def random_input(self, random: Random) -> Typed:
        return {"board": random_board(random, 4)}

    def picture(self, frame: Frame[SmallBoard], question: Question | None) -> Picture:
        board = frame.run.inputs.board
        height, width = len(board), len(board[0])
        rows = [[BITS[cell] for cell in row] for row in board]
        for (row, col), value in frame.writes_so_far:
            rows[row][col] = BITS[value]
        # A mistaken version may read at -1.
        marks: dict[Place, str] = {(row % height, col % width): "read" for row, col in frame.reads}
        return {"rows": rows, "marks": marks | dict.fromkeys(frame.writes, "written")}

    def related(self, inputs: SmallBoard) -> dict[str, Link]:
        return sandbox_link(inputs.board, f"B3/S23:P{len(inputs.board[0])},{len(inputs.board)}")
