"""What the two Life lessons share: a small board, typed or painted."""

from itertools import product
from random import Random
from typing import Annotated

from webapp.lessons.inputs import Field
from webapp.lessons.parts import Link, Question, say
from webapp.lessons.reading import read_board
from webapp.life.formats import rle_body
from webapp.life.pattern import as_cells
from webapp.life.rules import CONWAY, Rule
from webapp.tracing.replay import Place

Board = list[list[int]]
BoardField = Annotated[Board, Field("Board", read_board, "block")]
WINDOW = list(product((-1, 0, 1), repeat=2))
RULE_NAMES = {
    "underpopulation": "Underpopulation",
    "survival": "Survival",
    "overpopulation": "Overpopulation",
    "reproduction": "Reproduction",
    "none": "None of them",
}


def live_places(board: Board, down: int = 0, across: int = 0) -> set[Place]:
    cells = ((r, c) for r, row in enumerate(board) for c, cell in enumerate(row) if cell)
    return {(r + down, c + across) for r, c in cells}


def next_generation(live: set[Place], rule: Rule = CONWAY) -> set[Place]:
    """On the whole plane, straight from the rule's table. The invariants are held to this."""
    near = {(row + down, col + across) for row, col in live for down, across in WINDOW}

    def block(row: int, col: int) -> int:
        return int("".join("01"[(row + r, col + c) in live] for r, c in WINDOW), 2)

    return {place for place in near if rule.table[block(*place)]}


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


def count_question(place: Place, count: int) -> Question:
    return Question(say("how_many_neighbours"), (str(count),), place)


def rule_question(place: Place, is_live: bool, count: int) -> Question:
    """Under Conway's rule."""
    if is_live:
        name = "underpopulation" if count < 2 else "overpopulation" if count > 3 else "survival"
    else:
        name = "reproduction" if count == 3 else "none"
    return Question(say("which_rule"), (name,), place, RULE_NAMES)
