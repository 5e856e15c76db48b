"""What the two Life lessons share: a small board, typed or painted."""

from random import Random
from typing import Annotated

from webapp.lessons.inputs import Field
from webapp.lessons.parts import Link, Question, say
from webapp.lessons.reading import read_board
from webapp.life.formats import rle_body
from webapp.life.pattern import as_cells
from webapp.tracing.replay import Place

Board = list[list[int]]
BoardField = Annotated[Board, Field("Board", read_board, "block")]


def spell_board(board: Board) -> str:
    return "/".join("".join(map(str, row)) for row in board)


def sandbox_link(board: Board, rule: str, left: int = 0, top: int = 0) -> dict[str, Link]:
    live = [(x, y) for y, row in enumerate(board) for x, cell in enumerate(row) if cell]
    x, y = (min((cell[axis] for cell in live), default=0) for axis in (0, 1))
    rle = f"#CXRLE Pos={left + x},{top + y} Gen=0\n{rle_body(as_cells(live))}" if live else ""
    return {"Sandbox": Link("/life", {"rle": rle, "rule": rule})}


def random_board(random: Random, side: int) -> str:
    return spell_board([random.choices([0, 1], [3, 2], k=side) for _ in range(side)])


def fate_question(place: Place, lives: int) -> Question:
    prompt = say("which_fate", row=place[0], col=place[1])
    return Question(prompt, (str(int(lives)),), place, {"1": "Live", "0": "Dead"})
