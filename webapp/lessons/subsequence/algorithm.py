"""Longest common subsequence: by table, by recursion, memoised, and in two rows."""

from collections.abc import Iterator
from functools import cache
from typing import Any

Text = str | tuple[str, ...]
Table = list[list[int]]
Memo = list[list[Any]]  # None until a cell is known


def common_subsequence(a: Text, b: Text) -> tuple[int, str]:
    table = fill(a, b)
    return table[-1][-1], trace_back(table, a, b)  # step: answer


def fill(a: Text, b: Text) -> Table:
    table = [[0] * (len(a) + 1) for _ in range(len(b) + 1)]
    for col, x in enumerate(a, 1):
        for row, y in enumerate(b, 1):
            if x == y:
                table[row][col] = table[row - 1][col - 1] + 1  # step: match
            else:
                up, left = table[row - 1][col], table[row][col - 1]
                table[row][col] = max(up, left)  # step: mismatch
    return table


def trace_back(table: Table, a: Text, b: Text) -> str:
    row, col, found = len(b), len(a), ""
    while row > 0 and col > 0:
        if a[col - 1] == b[row - 1]:
            found = a[col - 1] + found
            row, col = row - 1, col - 1  # step: take
        elif table[row - 1][col] >= table[row][col - 1]:
            row -= 1  # step: up
        else:
            col -= 1  # step: left
    return found


def recursive(a: Text, b: Text) -> int:
    if not a or not b:
        return 0  # step: empty
    if a[-1] == b[-1]:  # step: compare
        return recursive(a[:-1], b[:-1]) + 1  # step: extend
    return max(recursive(a, b[:-1]), recursive(a[:-1], b))  # step: choose


def memoised(a: Text, b: Text, table: Memo | None = None) -> Any:
    row, col = len(b), len(a)
    table = table or [[None] * (col + 1) for _ in range(row + 1)]
    if table[row][col] is not None:
        return table[row][col]  # step: recall
    if not a or not b:
        best = 0
    elif a[-1] == b[-1]:  # step: compare
        best = memoised(a[:-1], b[:-1], table) + 1
    else:
        up = memoised(a, b[:-1], table)
        left = memoised(a[:-1], b, table)
        best = max(up, left)
    table[row][col] = best  # step: store
    return best


def two_rows(a: Text, b: Text) -> int:
    here = [0] * (len(a) + 1)
    for y in b:
        above, here = here, [0] * (len(a) + 1)  # step: forget
        for col, x in enumerate(a, 1):
            if x == y:
                here[col] = above[col - 1] + 1  # step: match
            else:
                up, left = above[col], here[col - 1]
                here[col] = max(up, left)  # step: mismatch
    return here[-1]  # step: answer


def every_longest(a: Text, b: Text) -> Iterator[str]:
    """Each tie once, in order. There can be 2^50, so it is lazy and never meets a dead end."""
    # Filled on the reversed strings, table[m][n] is about the last m of b and the last n of a.
    table = fill(a[::-1], b[::-1])

    @cache
    def openings(m: int, n: int) -> list[tuple[str, int, int]]:
        """The characters that a longest one can start with, and what each leaves of b and a."""
        length = table[m][n]
        # Later entries win, so each character keeps its first place.
        left_of_a = {a[-i]: i - 1 for i in range(1, n + 1) if table[m][i] == length}
        left_of_b = {b[-j]: j - 1 for j in range(1, m + 1) if table[j][n] == length}
        shared = sorted(left_of_a.keys() & left_of_b.keys())
        options = [(char, left_of_b[char], left_of_a[char]) for char in shared]
        return [(char, j, i) for char, j, i in options if table[j][i] == length - 1]

    unfinished = [("", len(b), len(a))]
    while unfinished:
        start, m, n = unfinished.pop()
        if table[m][n] == 0:
            yield start
        else:
            unfinished += [(start + char, j, i) for char, j, i in reversed(openings(m, n))]
