"""Boards with edges. HashLife knows nothing of edges, so these step a generation at a time."""

from collections.abc import Iterator

import numpy as np

from ..rules import Edges
from .heap import LEAF_SIDE
from .kernel import run
from .native import WordGrid, Words, address, compiled, helper
from .square import load_west_half, store_middle
from .tiles import Tiles

_WORDS_BETWEEN_PAUSES = 2**20
_LONGEST_BATCH = 1024


@helper
def _copy_column(grid: WordGrid, source: int, target: int) -> None:
    for y in range(grid.shape[1]):
        cell = grid[source // LEAF_SIDE, y] >> source % LEAF_SIDE & 1
        grid[target // LEAF_SIDE, y] |= cell << target % LEAF_SIDE


@compiled(nogil=True)
def _run(
    grid: WordGrid,
    spare: WordGrid,
    program: Words,
    box: tuple[int, int, int, int],
    wraps: bool,
    generations: int,
) -> None:
    left, top, right, bottom = box
    columns, height = grid.shape
    before, after, rule = address(grid), address(spare), address(program)
    for _ in range(generations):
        if wraps:  # ring the board with copies of its opposite edges
            _copy_column(grid, left, right)
            _copy_column(grid, right - 1, left - 1)
            for column in range(columns):
                grid[column, top - 1] = grid[column, bottom - 1]
                grid[column, bottom] = grid[column, top]
        for column in range(1, columns - 1):
            for tile in range(column * height + LEAF_SIDE, (column + 1) * height - LEAF_SIDE, 32):
                upper, lower = tile - 16, tile + 16
                west = load_west_half(before, upper - height, lower - height)
                east = load_west_half(before, upper + height, lower + height)
                cells = west >> 16 | load_west_half(before, upper, lower) << 16 | east << 48
                store_middle(after, tile, run(rule, cells, 1))
        for column in range(columns):  # keep only what lies on the board
            start = min(max(left - column * LEAF_SIDE, 0), LEAF_SIDE)
            stop = min(max(right - column * LEAF_SIDE, 0), LEAF_SIDE)
            on_board = (1 << stop) - (1 << start)
            for word in range(column * height + top, column * height + bottom):
                before[word] = after[word] & on_board
            grid[column, top - 1] = grid[column, bottom] = 0


class Grid:
    """The board as columns of tiles, with a spare tile all round. `words[i, y]` is 32 cells."""

    def __init__(self, edges: Edges, tiles: Tiles) -> None:
        self._wraps = edges.wraps
        (x, left), (y, top) = divmod(edges.left, LEAF_SIDE), divmod(edges.top, LEAF_SIDE)
        self._corner = np.array([x - 1, y - 1])
        left, top = left + LEAF_SIDE, top + LEAF_SIDE
        right, bottom = left + edges.width, top + edges.height
        self._box = left, top, right, bottom
        shape = (right - 1) // LEAF_SIDE + 2, (bottom - 1) // LEAF_SIDE + 2, LEAF_SIDE
        self._tiles = np.zeros(shape, np.uint32)
        self._tiles[*(tiles.places[:, :2] - self._corner).T] = tiles.rows

    def tiles(self) -> Tiles:
        _, down, _ = self._tiles.shape
        index = np.flatnonzero(self._tiles.any(axis=2))
        places = np.column_stack((*divmod(index, down), index))
        places[:, :2] += self._corner
        return Tiles(places, self._tiles.reshape(-1, LEAF_SIDE))

    def population(self) -> int:
        return int(np.bitwise_count(self._tiles).sum())

    def run(self, program: Words, generations: int, longest: int) -> Iterator[int]:
        """Go forward in batches of at most `longest` generations, yielding the number in each."""
        words = self._tiles.reshape(len(self._tiles), -1)
        spare = np.empty_like(words)
        batch = min(_WORDS_BETWEEN_PAUSES // words.size + 1, _LONGEST_BATCH, longest)
        # A finite board must repeat. Brent's method spots that, and whole cycles are then skipped.
        landmark, since_landmark, patience = b"", 0, batch
        while generations:
            steps = min(batch, generations)
            _run(words, spare, program, self._box, self._wraps, steps)
            since_landmark += steps
            if words.tobytes() == landmark:
                steps += (min(generations, longest) - steps) // since_landmark * since_landmark
            elif since_landmark >= patience:
                landmark, since_landmark, patience = words.tobytes(), 0, 2 * patience
            generations -= steps
            yield steps
