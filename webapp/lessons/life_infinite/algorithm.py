"""Life on a board with no edges: pad, map and trim, on a grid or on a set of live cells."""

from collections.abc import Callable
from itertools import product
from typing import TypeVar

Board = list[list[int]]
Rule = Callable[[Board], int]
Live = set[tuple[int, int]]
S = TypeVar("S", Board, Live)  # how a board is stored
Placed = tuple[S, tuple[int, int]]
Pad = Callable[[S], S]
Map = Callable[[Rule, S], S]
Trim = Callable[[S], Placed[S]]
RINGS = 2


def evolve(board: S, rule: Rule, times: int, pad: Pad[S], map: Map[S], trim: Trim[S]) -> Placed[S]:
    x = y = 0
    for _ in range(times):
        padded = pad(board)  # step: pad
        mapped = map(rule, padded)
        board, (left, top) = trim(mapped)
        if not board:
            return board, (0, 0)  # step: extinct
        x, y = x - RINGS + left, y - RINGS + top  # step: trim
    return board, (x, y)  # step: done


def pad_grid(board: Board) -> Board:  # step: over
    side = [0] * RINGS
    middle = [side + line + side for line in board]
    blank = [[0] * len(middle[0])] * RINGS
    return blank + middle + blank


def map_grid(rule: Rule, old: Board) -> Board:
    new = [[0] * len(line) for line in old]
    for row in range(1, len(old) - 1):
        for col in range(1, len(old[0]) - 1):
            new[row][col] = rule(window(old, row, col))  # step: map
    return new


def window(board: Board, row: int, col: int) -> Board:  # step: over
    band = board[row - 1 : row + 2]
    return [line[col - 1 : col + 2] for line in band]


def trim_grid(board: Board) -> Placed[Board]:  # step: over
    ys = [y for y, line in enumerate(board) if any(line)]
    xs = [x for y in ys for x, cell in enumerate(board[y]) if cell]
    if not ys:
        return [], (0, 0)
    left, right, lines = min(xs), max(xs), board[ys[0] : ys[-1] + 1]
    return [line[left : right + 1] for line in lines], (left, ys[0])


def evolve_as_set(rows: Board, rule: Rule, times: int) -> Placed[Board]:
    live, origin = evolve(to_set(rows), rule, times, pad_set, map_set, trim_set)
    return to_rows(live), origin


def pad_set(live: Live) -> Live:  # step: over
    return {(row + RINGS, col + RINGS) for row, col in live}


def map_set(rule: Rule, old: Live) -> Live:
    new = set()
    for row, col in within_reach(old):
        if rule(window_in(old, row, col)):
            new.add((row, col))  # step: add
        else:
            pass  # a dead cell is not stored  # step: skip
    return new


def within_reach(live: Live) -> list[tuple[int, int]]:  # step: over
    near = set(live)
    for down, across in product((-1, 0, 1), repeat=2):
        near |= {(r + down, c + across) for r, c in live}
    return sorted(near)


def window_in(live: Live, row: int, col: int) -> Board:  # step: over
    rows, cols = range(row - 1, row + 2), range(col - 1, col + 2)
    return [[int((r, c) in live) for c in cols] for r in rows]


def trim_set(live: Live) -> Placed[Live]:  # step: over
    top = min((row for row, _ in live), default=0)
    left = min((col for _, col in live), default=0)
    return {(row - top, col - left) for row, col in live}, (left, top)


def to_set(rows: Board) -> Live:  # step: over
    places = product(range(len(rows)), range(len(rows[0])))
    return {(row, col) for row, col in places if rows[row][col]}


def to_rows(live: Live) -> Board:  # step: over
    height = max((row + 1 for row, _ in live), default=0)
    width = max((col + 1 for _, col in live), default=0)
    return [[int((r, c) in live) for c in range(width)] for r in range(height)]


def conway(block: Board) -> int:  # step: over
    above, (west, centre, east), below = block
    count = sum(above) + west + east + sum(below)
    return int(count == 3 or (count == 2 and centre == 1))


def rule_from(table: str) -> Rule:  # step: over
    def look_up(block: Board) -> int:
        index = 0  # the nine cells, read as one binary number
        for west, middle, east in block:
            index = index << 3 | west << 2 | middle << 1 | east
        return int(table[index])

    return look_up
