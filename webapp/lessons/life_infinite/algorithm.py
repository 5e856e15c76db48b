"""Life on a board with no edges: pad, map, trim."""

from collections.abc import Callable

Board = list[list[int]]
Rule = Callable[[Board], int]
Placed = tuple[Board, tuple[int, int]]
RINGS = 2


def evolve(board: Board, rule: Rule, times: int) -> Placed:
    x = y = 0
    for _ in range(times):
        padded = pad(board)  # step: pad
        mapped = map_interior(rule, padded)
        board, (left, top) = trim(mapped)
        if not board:
            return [], (0, 0)  # step: extinct
        x, y = x - RINGS + left, y - RINGS + top  # step: trim
    return board, (x, y)  # step: done


def pad(board: Board) -> Board:  # step: over
    side = [0] * RINGS
    middle = [side + line + side for line in board]
    blank = [[0] * len(middle[0])] * RINGS
    return blank + middle + blank


def map_interior(rule: Rule, old: Board) -> Board:
    new = [[0] * len(line) for line in old]
    for row in range(1, len(old) - 1):
        for col in range(1, len(old[0]) - 1):
            new[row][col] = rule(window(old, row, col))  # step: map
    return new


def window(board: Board, row: int, col: int) -> Board:  # step: over
    band = board[row - 1 : row + 2]
    return [line[col - 1 : col + 2] for line in band]


def trim(board: Board) -> Placed:  # step: over
    ys = [y for y, line in enumerate(board) if any(line)]
    xs = [x for y in ys for x, cell in enumerate(board[y]) if cell]
    if not ys:
        return [], (0, 0)
    left, right, lines = min(xs), max(xs), board[ys[0] : ys[-1] + 1]
    return [line[left : right + 1] for line in lines], (left, ys[0])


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
