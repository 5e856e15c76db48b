"""Inputs and answers for the lessons that have bugs to mend, but nothing to write afresh."""

from collections.abc import Iterator, Mapping
from itertools import combinations, zip_longest
from random import Random
from typing import Any

from webapp.lessons.diff.algorithm import diff
from webapp.lessons.diff.reading import pieces_of, read_pasted
from webapp.lessons.game_search.lesson import read_late_moves
from webapp.lessons.tictactoe.game import Position
from webapp.teaching.checking.exercise import Case, Exercise, Fields, as_lists
from webapp.teaching.checking.exercises.lcs import Subsequence, subsequence_length
from webapp.teaching.checking.exercises.tictactoe import has_line

STRINGS = Subsequence()


def as_pieces(case: Case) -> Case:
    return tuple(map(tuple, case))


class Diff(Exercise):
    path = "/lcs/diff"
    fair = "Each text has 1 to 40 pieces."
    wanted = None
    judges_listings = True

    def arguments(self, fields: Mapping[str, str]) -> Case:
        unit = fields.get("unit") or "line"
        return tuple(pieces_of(read_pasted(fields.get(name, "")), unit) for name in "ab")

    def fields(self, case: Case) -> Fields:
        return {"a": "\n".join(case[0]), "b": "\n".join(case[1]), "unit": "line"}

    def spell(self, case: Case) -> str:
        return "a = {!r}, b = {!r}".format(*case)

    def size_of(self, case: Case) -> str:
        return f"{len(case[0])} and {len(case[1])} pieces"

    def expected(self, case: Case) -> Any:
        """One of the right answers, to show. `accepts` does not rely on it."""
        return as_lists(diff(*case))

    def accepts(self, case: Case, got: Any, expected: Any) -> bool:
        """Any shortest way to turn a into b."""
        if not isinstance(got, list) or any(type(e) is not list or len(e) != 2 for e in got):
            return False
        old, new = (tuple(piece for sign, piece in got if sign in (" ", own)) for own in "-+")
        return (old, new) == case and len(got) == len(old) + len(new) - subsequence_length(*case)

    def small_cases(self) -> Iterator[Case]:
        return map(as_pieces, STRINGS.small_cases())

    def large_cases(self, random: Random) -> Iterator[Case]:
        return (as_pieces(case) for case in STRINGS.large_cases(random) if len(case[0]) <= 40)

    def smaller(self, case: Case) -> Iterator[Case]:
        return STRINGS.smaller(case)


def squares_of(bits: int) -> list[int]:
    return [square for square in range(9) if bits >> square & 1]


def positions(moves: int) -> Iterator[Case]:
    """X's bits and O's, in each game that has not been won."""
    for taken in combinations([1 << square for square in range(9)], moves):
        for x in map(sum, combinations(taken, (moves + 1) // 2)):
            if not (has_line(x) or has_line(sum(taken) - x)):
                yield x, sum(taken) - x


class GameSearch(Exercise):
    path = "/tictactoe/search"
    fair = "Nobody has won yet, and one to five squares are free."
    wanted = None
    judges_listings = True

    def arguments(self, fields: Mapping[str, str]) -> Case:
        return tuple(Position.after(read_late_moves(fields.get("moves", ""))))

    def fields(self, case: Case) -> Fields:
        turns = zip_longest(*map(squares_of, case))
        return {"moves": ",".join(str(move) for turn in turns for move in turn if move is not None)}

    def spell(self, case: Case) -> str:
        return f"moves = {self.fields(case)['moves']}"

    def size_of(self, case: Case) -> str:
        return f"{9 - sum(case).bit_count()} free squares"

    def expected(self, case: Case) -> Any:
        return Position(*case).value

    def small_cases(self) -> Iterator[Case]:
        return positions(8)

    def large_cases(self, random: Random) -> Iterator[Case]:
        for moves, count in (7, 60), (6, 60), (5, 20), (4, 5):
            yield from random.sample(list(positions(moves)), count)
