"""Compiled walks over the quadtree. A square's x, y is its top-left corner."""

from .heap import (
    EMPTY,
    LEAF_LEVEL,
    LEAF_SIDE,
    NE,
    NW,
    POPULATION,
    SE,
    SW,
    TOP,
    UNKNOWN,
    drafted_leaf,
    join,
)
from .native import Picture, Records, WordGrid, Words, address, compiled, count_bits, lowest_bit

TOO_MANY = UNKNOWN - 1


@compiled()
def count(words: Words, square: int, level: int) -> int:
    """The square's population, or TOO_MANY if one word cannot hold it."""
    heap = address(words)
    total = 0
    if level == LEAF_LEVEL:
        for row in range(LEAF_SIDE):
            total += count_bits(heap[square + row])
        return total
    if heap[square + POPULATION] == UNKNOWN:
        for quarter in range(4):
            total += count(words, heap[square + quarter], level - 1)
        heap[square + POPULATION] = min(total, TOO_MANY)
    return heap[square + POPULATION]


@compiled()
def draw(words: Words, square: int, level: int, x: int, y: int, shift: int, out: Picture) -> None:
    """Set each pixel, 2**shift cells wide, that holds a live cell. Pixel 0, 0 starts at 0, 0."""
    heap = address(words)
    height, width = out.shape
    side = 1 << level
    if square == EMPTY or min(x, y) + side <= 0 or x >> shift >= width or y >> shift >= height:
        return
    if level <= shift and x >> shift == x + side - 1 >> shift:
        out[y >> shift, x >> shift] = 1
    elif level == LEAF_LEVEL:
        for row in range(LEAF_SIDE):
            bits = heap[square + row] if 0 <= y + row >> shift < height else 0
            while bits:
                column = x + lowest_bit(bits) >> shift
                if 0 <= column < width:
                    out[y + row >> shift, column] = 1
                bits &= bits - 1
    else:
        half = side // 2
        for quarter in range(4):
            left, top = x + quarter % 2 * half, y + quarter // 2 * half
            draw(words, heap[square + quarter], level - 1, left, top, shift, out)


@compiled()
def list_leaves(words: Words, square: int, level: int, x: int, y: int, out: Records, n: int) -> int:
    """Add each leaf's x, y (counted in leaves) and index to the n rows of `out`; give the new n."""
    heap = address(words)
    if square == EMPTY:
        return n
    if level == LEAF_LEVEL:
        out[n, 0], out[n, 1], out[n, 2] = x, y, square
        return n + 1
    half = 1 << level - 1 - LEAF_LEVEL
    for quarter in range(4):
        left, top = x + quarter % 2 * half, y + quarter // 2 * half
        n = list_leaves(words, heap[square + quarter], level - 1, left, top, out, n)
    return n


@compiled()
def _split(places: Records, axis: int, bit: int) -> int:
    """Move to the front the places whose coordinate lacks this bit, and say how many they are."""
    front = 0
    for i in range(len(places)):
        if not places[i, axis] & bit:
            for field in range(3):
                places[i, field], places[front, field] = places[front, field], places[i, field]
            front += 1
    return front


@compiled()
def paint(
    words: Words, square: int, level: int, places: Records, rows: WordGrid, live: bool
) -> int:
    """The square with these tiles' cells made live or dead. Places count from the root's corner."""
    heap = address(words)
    if len(places) == 0:
        return square
    if level == LEAF_LEVEL:
        for row in range(LEAF_SIDE):
            old, brush = heap[square + row], rows[places[0, 2], row]
            heap[heap[TOP] + row] = old | brush if live else old & ~brush
        return drafted_leaf(heap)
    half = 1 << level - 1 - LEAF_LEVEL
    south = _split(places, 1, half)
    north_east = _split(places[:south], 0, half)
    south_east = south + _split(places[south:], 0, half)
    nw = paint(words, heap[square + NW], level - 1, places[:north_east], rows, live)
    ne = paint(words, heap[square + NE], level - 1, places[north_east:south], rows, live)
    sw = paint(words, heap[square + SW], level - 1, places[south:south_east], rows, live)
    se = paint(words, heap[square + SE], level - 1, places[south_east:], rows, live)
    return join(heap, nw, ne, sw, se)


@compiled()
def leaf_margin(words: Words, leaf: int, in_rows: bool, from_far_side: bool) -> int:
    """How many empty rows or columns a leaf has along one side."""
    heap = address(words)
    lines = 0
    for row in range(LEAF_SIDE):
        lines |= (heap[leaf + row] != 0) << row if in_rows else heap[leaf + row]
    margin = 0
    while not lines >> (LEAF_SIDE - 1 - margin if from_far_side else margin) & 1:
        margin += 1
    return margin
