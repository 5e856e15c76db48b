"""The test for three in a line."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Any

from webapp.lessons.reading import read_integer, read_items
from webapp.runner.runs import Wanted
from webapp.teaching.checking.exercise import Case, Exercise, Fields, Mistake, Outcome

# Three squares are in a line exactly when their numbers in this magic square add up to 15.
MAGIC = 2, 7, 6, 9, 5, 1, 4, 3, 8


def has_line(bits: int) -> bool:
    held = [number for square, number in enumerate(MAGIC) if bits >> square & 1]
    return any(sum(three) == 15 for three in combinations(held, 3))


class WinTest(Exercise):
    path = "/tictactoe"
    problem = (
        "One player's squares are the bits of a number: square i is bit i, with 0, 1 and 2 along "
        "the top row. Return whether they hold a whole row, column or diagonal."
    )
    fair = "bits is any number from 0 to 511."
    starter = "def has_won(bits):\n    # The top row is 0b000_000_111.\n    return False\n"
    wanted = Wanted(("has_won",), ("bits",))

    def arguments(self, fields: Mapping[str, str]) -> Case:
        """`bits`, since no game reaches most values; or else the squares of whoever moved last."""
        if fields.get("bits", "").strip():
            if not 0 <= (bits := read_integer(fields["bits"])) < 512:
                raise ValueError("Nine bits make a number from 0 to 511.")
            return (bits,)
        squares = {read_integer(move) for move in read_items(fields.get("moves", ""))[::-2]}
        return (sum(1 << square for square in range(9) if square in squares),)

    def fields(self, case: Case) -> Fields:
        return {"bits": str(case[0])}

    def spell(self, case: Case) -> str:
        return "bits = 0b" + "_".join(f"{case[0] >> shift & 7:03b}" for shift in (6, 3, 0))

    def expected(self, case: Case) -> Any:
        return has_line(*case)

    def accepts(self, case: Case, got: Any, expected: Any) -> bool:
        """What `if has_won(bits)` would make of it."""
        return isinstance(got, int | None) and bool(got) == expected

    def small_cases(self) -> Iterator[Case]:
        return ((bits,) for bits in sorted(range(512), key=int.bit_count))

    def mistake_in(self, outcomes: list[Outcome]) -> Mistake | None:
        if all(
            o.is_right == (o.case[0].bit_count() <= 3 or not has_line(*o.case)) for o in outcomes
        ):
            return Mistake(
                "exact",
                "It finds a line only when the player holds nothing else. Drop the other squares "
                "first, with bits & mask.",
            )
        return None
