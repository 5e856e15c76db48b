"""Tic-tac-toe as a game to play well: positions, outlooks, the computer's move, the review."""

import re
from random import Random
from typing import Literal, NamedTuple

from webapp.lessons.reading import read_items
from webapp.lessons.tictactoe.algorithm import has_won, play
from webapp.lessons.tictactoe.minimax import free, score

Strength = Literal["easy", "medium", "perfect"]
FEWEST_MOVES_TO_SEARCH = 4  # on the search lesson's figure, which then has at most 326 boards


def read_moves(text: str) -> list[int]:
    squares = read_items(text)
    for square in squares:
        if not re.fullmatch("[0-8]", square):
            raise ValueError(
                f"“{square}” is not a square. Give numbers from 0 to 8, such as 4,0,8."
            )
    return [int(square) for square in squares]


def spell_moves(moves: list[int]) -> str:
    return ",".join(map(str, moves))


def legal_start(moves: list[int]) -> list[int]:
    """The moves before the first that is refused."""
    x, o, _ = play(moves)
    return moves[: (x | o).bit_count()]


def refusal_of(moves: list[int]) -> str:
    """Why the first illegal move is refused, or nothing if there is none."""
    legal = legal_start(moves)
    if not (refused := moves[len(legal) :]):
        return ""
    reason = "the game is over"
    if "move" in play(legal)[2]:
        reason = f"square {refused[0]} is taken by {'XO'[legal.index(refused[0]) % 2]}"
    return f"Move {len(legal) + 1} is refused: {reason}."


def taken_back(moves: list[int], computer: str) -> list[int]:
    """Without the last move that a person made, or the computer's reply to it."""
    is_reply = "xo"[(len(moves) - 1) % 2] == computer
    return moves[: max(len(moves) - 1 - is_reply, 0)]


class Outlook(NamedTuple):
    """How a move ends for its player under perfect play, counting both players' moves."""

    value: int  # 1 win, 0 draw, -1 loss
    moves: int


class Position(NamedTuple):
    x: int = 0
    o: int = 0

    @classmethod
    def after(cls, moves: list[int]) -> "Position":
        return cls(*(sum(1 << square for square in own) for own in (moves[::2], moves[1::2])))

    @property
    def player(self) -> str:
        return "x" if self.x.bit_count() == self.o.bit_count() else "o"

    @property
    def sides(self) -> tuple[int, int]:
        """The bits of the player to move, and then the other's."""
        return (self.x, self.o) if self.player == "x" else (self.o, self.x)

    @property
    def value(self) -> int:
        """Under perfect play: 1 if X wins, -1 if O wins, and 0 for a draw."""
        return sign(score(*self.sides)) * (1 if self.player == "x" else -1)

    def scores(self) -> dict[int, int]:
        """Each legal square's worth to the player to move."""
        mine, theirs = self.sides
        bits = [] if has_won(theirs) else free(mine | theirs)
        return {bit.bit_length() - 1: -score(theirs, mine | bit) for bit in bits}

    def outlooks(self) -> dict[int, Outlook]:
        scores = self.scores()
        return {
            square: Outlook(sign(worth), len(scores) - max(abs(worth) - 1, 0))
            for square, worth in scores.items()
        }

    def best(self) -> list[int]:
        """The squares that keep the best outcome, however long it takes."""
        values = {square: outlook.value for square, outlook in self.outlooks().items()}
        return [square for square, value in values.items() if value == max(values.values())]


def sign(number: int) -> int:
    return (number > 0) - (number < 0)


def candidates(position: Position, strength: Strength) -> list[int]:
    """Easy sees nothing. Medium sees its own next move and the reply. Perfect sees to the end."""
    horizon = {"easy": 0, "medium": 2, "perfect": 9}[strength]
    outlooks = position.outlooks()
    seen = {
        square: worth if outlooks[square].moves <= horizon else 0
        for square, worth in position.scores().items()
    }
    return [square for square, worth in seen.items() if worth == max(seen.values())]


def computer_move(moves: list[int], strength: Strength, game: int) -> int:
    """It chooses among equals by a seed, so that an address always gets the same reply."""
    return Random(f"{game} {moves}").choice(candidates(Position.after(moves), strength))


class Slip(NamedTuple):
    """A move that made its player's outcome worse."""

    number: int
    player: str
    square: int
    was: int
    became: int
    better: list[int]


def slips(moves: list[int]) -> list[Slip]:
    found = []
    for played, square in enumerate(moves):
        position = Position.after(moves[:played])
        best, outlooks = position.best(), position.outlooks()
        if square not in best:
            was, became = outlooks[best[0]].value, outlooks[square].value
            found.append(Slip(played + 1, position.player, square, was, became, best))
    return found
