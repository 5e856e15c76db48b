"""Rotating a list, and turning a matrix."""

import re
from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from webapp.lessons.reading import read_integer, read_items, read_matrix
from webapp.runner.runs import Wanted
from webapp.teaching.checking.exercise import Case, Exercise, Fields, Mistake, Outcome, behaves_like

Rows = list[list[Any]]


def number_or_text(item: str) -> int | str:
    return int(item) if re.fullmatch("0|-?[1-9][0-9]*", item) else item


def rotated(items: list[Any], k: int) -> list[Any]:
    return [items[(slot - k) % len(items)] for slot in range(len(items))]


def turned(rows: Rows) -> Rows:
    return [[row[col] for row in reversed(rows)] for col in range(len(rows))]


def counting(n: int) -> list[int]:
    return list(range(1, n + 1))


def square(n: int) -> Rows:
    return [[row * n + col for col in counting(n)] for row in range(n)]


class Vector(Exercise):
    path = "/rotate/vector"
    problem = (
        "Move every item k places to the right. Those that fall off the end come back at the "
        "start. Change the list itself; what the function returns is ignored."
    )
    fair = "The list holds numbers and is never empty. k is 0 or more, and may exceed its length."
    starter = "def rotate(items, k):\n    # Change items itself.\n    pass\n"
    wanted = Wanted(("rotate",), ("items", "k"))
    in_place = True
    measure = "the length of the list"
    sizes = 64, 128, 256, 512, 1024
    memory_sizes = 16, 240

    def arguments(self, fields: Mapping[str, str]) -> Case:
        items = read_items(fields.get("items", ""))
        return [*map(number_or_text, items)], read_integer(fields.get("k", ""))

    def fields(self, case: Case) -> Fields:
        return {"items": ",".join(map(str, case[0])), "k": str(case[1])}

    def expected(self, case: Case) -> Any:
        return rotated(*case)

    def is_fair(self, case: Case) -> bool:
        return bool(case[0] and case[1] >= 0)

    def small_cases(self) -> Iterator[Case]:
        for n in range(1, 9):
            yield from ((counting(n), k) for k in range(2 * n + 2))

    def large_cases(self, random: Random) -> Iterator[Case]:
        for n in [*range(2, 25), 30, 36, 60, 101, 200]:
            yield [random.randint(-3, 3) for _ in range(n)], random.randrange(3 * n)
            yield counting(n), random.randrange(n)

    def smaller(self, case: Case) -> Iterator[Case]:
        items, k = case
        for n in range(1, len(items)):
            yield from ((items[:n], k), (items[:n], k % n), (items[-n:], k % n))
        yield from ((items, less) for less in range(k))
        yield from ((items[:i] + items[i + 1 :], k) for i in range(1, len(items)))

    def scaled(self, n: int) -> Case:
        return counting(n), n // 2 - 1

    def size_of(self, case: Case) -> str:
        return f"{len(case[0])} items"

    def mistake_in(self, outcomes: list[Outcome]) -> Mistake | None:
        within = [each for each in outcomes if each.case[1] < len(each.case[0])]
        if all(each.is_right for each in within):
            return Mistake(
                "large-k",
                "It is right while k is less than the length. Going all the way round changes "
                "nothing, so only k % len(items) matters.",
            )
        if behaves_like(within, lambda items, k: rotated(items, -k)):
            return Mistake("leftwards", "It rotates to the left, not to the right.")
        return None


class Matrix(Exercise):
    path = "/rotate/matrix"
    problem = (
        "Give a square matrix a quarter turn clockwise. Change the matrix itself; what the "
        "function returns is ignored."
    )
    fair = "The matrix is a list of n rows of n numbers, and n is at least 1."
    starter = "def rotate(rows):\n    # Change rows itself.\n    pass\n"
    wanted = Wanted(("rotate",), ("rows",))
    in_place = True
    measure = "the side of the matrix"
    sizes = 6, 12, 24, 48
    memory_sizes = 4, 32

    def arguments(self, fields: Mapping[str, str]) -> Case:
        return ([[*map(number_or_text, row)] for row in read_matrix(fields.get("rows", ""))],)

    def fields(self, case: Case) -> Fields:
        return {"rows": "; ".join(" ".join(map(str, row)) for row in case[0])}

    def expected(self, case: Case) -> Any:
        return turned(*case)

    def small_cases(self) -> Iterator[Case]:
        return ((square(n),) for n in range(1, 9))

    def large_cases(self, random: Random) -> Iterator[Case]:
        for n in [*sorted([*range(2, 10)] * 3), 12, 15, 20]:
            yield ([[random.randint(-3, 3) for _ in range(n)] for _ in range(n)],)

    def smaller(self, case: Case) -> Iterator[Case]:
        return (([row[:n] for row in case[0][:n]],) for n in range(1, len(case[0])))

    def scaled(self, n: int) -> Case:
        return (square(n),)

    def size_of(self, case: Case) -> str:
        return "{0}×{0}".format(len(case[0]))

    def mistake_in(self, outcomes: list[Outcome]) -> Mistake | None:
        if behaves_like(outcomes, lambda rows: turned(turned(turned(rows)))):
            return Mistake("anticlockwise", "It turns anticlockwise, not clockwise.")
        if behaves_like(outcomes, lambda rows: turned(rows[::-1])):
            return Mistake(
                "transposed",
                "It only transposes. A turn is two flips, so each row must be reversed as well.",
            )
        return None
