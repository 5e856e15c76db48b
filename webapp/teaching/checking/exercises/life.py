"""One generation of Life, with edges and without."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import product
from random import Random
from typing import Any

from webapp.lessons.reading import read_board
from webapp.runner.runs import Wanted
from webapp.teaching.checking.exercise import Case, Exercise, Fields, Mistake, Outcome, behaves_like

Board = list[list[int]]
Cells = set[tuple[int, int]]
AROUND = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]
SMALL_SHAPES = (1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2), (2, 3), (3, 2)
RULE = (
    "A live cell with two or three live neighbours lives on, a dead cell with exactly three is "
    "born, and every other cell is dead."
)


def next_cells(board: Board) -> Cells:
    live = {(r, c) for r, row in enumerate(board) for c, cell in enumerate(row) if cell}
    counts = Counter((r + down, c + across) for r, c in live for down, across in AROUND)
    return {cell for cell, n in counts.items() if n == 3 or (n == 2 and cell in live)}


def drawn(cells: Cells, rows: range, cols: range) -> Board:
    return [[int((r, c) in cells) for c in cols] for r in rows]


def within_edges(board: Board) -> Board:
    return drawn(next_cells(board), range(len(board)), range(len(board[0])))


def trimmed(cells: Cells) -> Board:
    if not cells:
        return []
    rows, cols = (range(min(each), max(each) + 1) for each in zip(*cells, strict=True))
    return drawn(cells, rows, cols)


def overwritten(board: Board) -> Board:
    """What comes of writing each new state straight into the board."""
    board = [row.copy() for row in board]
    for r, c in product(range(len(board)), range(len(board[0]))):
        board[r][c] = int((r, c) in next_cells(board))
    return board


def random_board(random: Random, height: int, width: int, density: float) -> Board:
    return [[int(random.random() < density) for _ in range(width)] for _ in range(height)]


def any_live(case: Case) -> bool:
    return any(map(any, case[0]))


class Life(Exercise):
    can_wrap = True
    measure = "the side of the board"
    sizes = 3, 6, 12, 24

    def arguments(self, fields: Mapping[str, str]) -> Case:
        return (read_board(fields.get("board", "")),)

    def fields(self, case: Case) -> Fields:
        return {"board": "/".join("".join(map(str, row)) for row in case[0])}

    def small_cases(self) -> Iterator[Case]:
        for height, width in SMALL_SHAPES:
            for cells in sorted(product((1, 0), repeat=height * width), key=sum):
                yield ([list(cells[r * width : (r + 1) * width]) for r in range(height)],)

    def large_cases(self, random: Random) -> Iterator[Case]:
        # A dead and a live centre, each with every number of neighbours.
        for count, centre in product(range(9), (0, 1)):
            cells = set(random.sample(AROUND, count)) | ({(0, 0)} if centre else set())
            yield (drawn(cells, range(-1, 2), range(-1, 2)),)
        for shape in (1, 6), (6, 1), (3, 4), (4, 3), (4, 4), (3, 7), (7, 3), (6, 6):
            yield from ((random_board(random, *shape, density),) for density in (0.35, 0.6))
        yield (random_board(random, 11, 14, 0.4),)

    def smaller(self, case: Case) -> Iterator[Case]:
        (board,) = case
        if len(board) > 1:
            yield from ((board[1:],), (board[:-1],))
        if len(board[0]) > 1:
            yield from (([row[1:] for row in board],), ([row[:-1] for row in board],))
        for r, c in product(range(len(board)), range(len(board[0]))):
            if board[r][c]:
                yield ([*board[:r], [*board[r][:c], 0, *board[r][c + 1 :]], *board[r + 1 :]],)

    def scaled(self, n: int) -> Case:
        return (random_board(Random(n), n, n, 0.4),)

    def size_of(self, case: Case) -> str:
        return f"{len(case[0])}×{len(case[0][0])}"


class LifeInPlace(Life):
    path = "/life/in-place"
    problem = (
        f"Move the board on by one generation. {RULE} Cells beyond the edge are dead. Change the "
        "board itself; what the function returns is ignored."
    )
    fair = "The board is a list of equal rows, with at least one cell. 1 is live and 0 is dead."
    starter = "def step(board):\n    # Change board itself.\n    pass\n"
    wanted = Wanted(("step", "gameOfLife"), ("board",))
    in_place = True
    memory_sizes = 4, 20

    def expected(self, case: Case) -> Any:
        return within_edges(*case)

    def mistake_in(self, outcomes: list[Outcome]) -> Mistake | None:
        if behaves_like(outcomes, overwritten):
            return Mistake(
                "overwritten",
                "It writes each new state straight into the board, so later cells count "
                "neighbours that are already a generation ahead.",
            )
        return None


class InfiniteLife(Life):
    path = "/life/infinite"
    problem = (
        f"Return the next generation on a board with no edges. {RULE} Trim the answer to the "
        "smallest rectangle that holds its live cells, or return [] if there are none."
    )
    fair = (
        "The board is a list of equal rows, with at least one live cell. 1 is live and 0 is dead."
    )
    starter = (
        "def next_generation(board):\n    # Cells can be born outside board.\n    return board\n"
    )
    wanted = Wanted(("next_generation",), ("board",))

    def expected(self, case: Case) -> Any:
        return trimmed(next_cells(*case))

    def accepts(self, case: Case, got: Any, expected: Any) -> bool:
        return got == expected or (got == [[]] and not expected)

    def small_cases(self) -> Iterator[Case]:
        return filter(any_live, super().small_cases())

    def large_cases(self, random: Random) -> Iterator[Case]:
        return filter(any_live, super().large_cases(random))

    def smaller(self, case: Case) -> Iterator[Case]:
        return filter(any_live, super().smaller(case))

    def mistake_in(self, outcomes: list[Outcome]) -> Mistake | None:
        def unpadded(board: Board) -> Board:
            height, width = len(board), len(board[0])
            return trimmed({(r, c) for r, c in next_cells(board) if height > r >= 0 <= c < width})

        if behaves_like(outcomes, unpadded):
            return Mistake("unpadded", "Nothing is ever born outside the board that it was given.")
        return None
