"""Boards with edges. HashLife knows nothing of edges, so the kernel runs over every tile."""

from collections.abc import Iterator

import numpy as np

from ..rules import Edges
from .heap import LEAF_SIDE
from .kernel import MAX_GENERATIONS, run
from .native import WordGrid, Words, address, compiled, helper, offset
from .programs import Program
from .tiles import Tiles

Box = tuple[int, int, int, int]  # left, top, right, bottom

_LONGEST_BATCH = 1024


@helper
def _copy_column(grid: WordGrid, source: int, target: int) -> None:
    height = grid.shape[1]
    old = offset(address(grid), source // LEAF_SIDE * height)
    new = offset(address(grid), target // LEAF_SIDE * height)
    for y in range(height):
        new[y] |= (old[y] >> source % LEAF_SIDE & 1) << target % LEAF_SIDE


@helper
def _wrap(grid: WordGrid, box: Box, depth: int) -> None:
    """Ring the board with copies of its opposite edges."""
    left, top, right, bottom = box
    for ring in range(depth):
        _copy_column(grid, left + ring, right + ring)
        _copy_column(grid, right - 1 - ring, left - 1 - ring)
    for column in range(len(grid)):
        for ring in range(depth):
            grid[column, top - 1 - ring] = grid[column, bottom - 1 - ring]
            grid[column, bottom + ring] = grid[column, top + ring]


@helper
def _clip(grid: WordGrid, box: Box) -> None:
    """Keep only what lies on the board."""
    left, top, right, bottom = box
    columns, height = grid.shape
    for column in range(columns):
        start = min(max(left - column * LEAF_SIDE, 0), LEAF_SIDE)
        stop = min(max(right - column * LEAF_SIDE, 0), LEAF_SIDE)
        on_board, words = (1 << stop) - (1 << start), offset(address(grid), column * height)
        if stop - start < LEAF_SIDE:
            for y in range(top, bottom):
                words[y] &= on_board
        for y in range(top):
            words[y] = 0
        for y in range(bottom, height):
            words[y] = 0


@compiled(nogil=True)
def _run(
    grid: WordGrid, spare: WordGrid, program: Words, box: Box, wraps: bool, generations: int
) -> None:
    columns, height = grid.shape
    cells, shifted, half = address(grid), address(spare), LEAF_SIDE // 2
    while generations:
        # Cells beyond a bounded edge must be cleared after every generation.
        steps = min(generations, MAX_GENERATIONS) if wraps else 1
        if wraps:
            _wrap(grid, box, steps)
        # Each tile is the middle of four others, in a copy of the grid moved by half a tile.
        for word in range((columns - 1) * height):
            shifted[word] = cells[word] >> half | cells[word + height] << half
        for column in range(1, columns - 1):
            first = column * height
            for tile in range(first + LEAF_SIDE, first + height - LEAF_SIDE, LEAF_SIDE):
                nw, ne = offset(shifted, tile - height - half), offset(shifted, tile - half)
                sw, se = offset(nw, LEAF_SIDE), offset(ne, LEAF_SIDE)
                run(address(program), nw, ne, sw, se, offset(cells, tile), steps)
        _clip(grid, box)
        generations -= steps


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

    def run(self, program: Program, generations: int, longest: int) -> Iterator[int]:
        """Go forward in batches of at most `longest` generations, yielding the number in each."""
        words = self._tiles.reshape(len(self._tiles), -1)
        spare = np.empty_like(words)
        # A run of the kernel for one generation costs about as much as two of a longer run.
        per_run = MAX_GENERATIONS if self._wraps else MAX_GENERATIONS // 2
        affordable = program.runs_between_pauses * per_run * LEAF_SIDE // words.size
        batch = min(max(affordable, 1), _LONGEST_BATCH, longest)
        # A finite board must repeat. Brent's method spots that, and whole cycles are then skipped.
        saved, since_saved, save_after = b"", 0, batch
        while generations:
            steps = min(batch, generations)
            _run(words, spare, program.words, self._box, self._wraps, steps)
            since_saved += steps
            if words.tobytes() == saved:
                steps += (min(generations, longest) - steps) // since_saved * since_saved
            elif since_saved >= save_after:
                saved, since_saved, save_after = words.tobytes(), 0, 2 * save_after
            generations -= steps
            yield steps
