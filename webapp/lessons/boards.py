"""What the two Life lessons share: a small board, typed or painted."""

from random import Random
from typing import Annotated, Any

from pydantic import BeforeValidator

from webapp.lessons.lesson import Frame, Link, Question
from webapp.lessons.reading import read_board

Board = list[list[int]]
BoardField = Annotated[Board, BeforeValidator(read_board)]


def spell_board(board: Board) -> str:
    return "/".join("".join(map(str, row)) for row in board)


def sandbox_link(board: Board, rule: str) -> dict[str, Link]:
    cells = "$".join("".join("bo"[cell] for cell in row).rstrip("b") for row in board)
    rle = f"x = {len(board[0])}, y = {len(board)}\n{cells}!"
    return {"Sandbox": ("/life", {"rle": rle, "rule": rule})}


def random_board(random: Random, side: int) -> str:
    return spell_board([random.choices([0, 1], [3, 2], k=side) for _ in range(side)])


def fate_question(frame: Frame[Any], lives: int) -> Question:
    (place,) = frame.writes
    return Question("fate", "choice", ("Live" if lives else "Dead",), place, ("Live", "Dead"))
