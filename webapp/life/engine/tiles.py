"""Cells packed into 32x32 tiles: the form in which they enter and leave the quadtree."""

from typing import NamedTuple

import numpy as np

from ..pattern import Cells
from .heap import LEAF_LEVEL, LEAF_SIDE
from .native import Records, WordGrid, address, compiled, lowest_bit


class Tiles(NamedTuple):
    """Tile `places[i]` is a leaf's x, y (counted in tiles) and the row of `rows` that holds it."""

    places: Records
    rows: WordGrid


@compiled(nogil=True)
def _pack_strips(cells: Records, strips: Records) -> int:
    """Gather each run of cells that share a row of a tile as: tile x, tile y, row, bits."""
    count = 0
    for i in range(len(cells)):
        x, y = cells[i, 0], cells[i, 1]
        if i == 0 or y != cells[i - 1, 1] or x >> LEAF_LEVEL != strips[count - 1, 0]:
            strips[count, 0], strips[count, 1] = x >> LEAF_LEVEL, y >> LEAF_LEVEL
            strips[count, 2], strips[count, 3] = y % LEAF_SIDE, 0
            count += 1
        strips[count - 1, 3] |= 1 << x % LEAF_SIDE
    return count


def pack(cells: Cells) -> Tiles:
    strips = np.empty((len(cells), 4), np.int64)
    strips = strips[: _pack_strips(cells, strips)]
    x, y, row, bits = strips[np.lexsort(strips.T[:2])].T
    starts_tile = np.append(True, (x[1:] != x[:-1]) | (y[1:] != y[:-1]))
    tile = starts_tile.cumsum() - 1
    rows = np.zeros((tile[-1] + 1, LEAF_SIDE), np.uint32)
    np.bitwise_or.at(rows.ravel(), tile * LEAF_SIDE + row, bits.astype(np.uint32))
    return Tiles(np.column_stack((x[starts_tile], y[starts_tile], tile[starts_tile])), rows)


@compiled(nogil=True)
def _unpack_bands(places: Records, rows: WordGrid, cells: Records) -> None:
    count = start = 0
    for end in range(1, len(places) + 1):
        if end == len(places) or places[end, 1] != places[start, 1]:
            for row in range(LEAF_SIDE):
                for tile in range(start, end):
                    bits = address(rows[places[tile, 2]])[row]
                    while bits:
                        cells[count, 0] = places[tile, 0] * LEAF_SIDE + lowest_bit(bits)
                        cells[count, 1] = places[tile, 1] * LEAF_SIDE + row
                        count += 1
                        bits &= bits - 1
            start = end


def unpack(tiles: Tiles, population: int) -> Cells:
    """The cells in reading order: each band of tiles is read across, a row at a time."""
    cells = np.empty((population, 2), np.int64)
    _unpack_bands(tiles.places[np.lexsort(tiles.places.T[:2])], tiles.rows, cells)
    return cells
