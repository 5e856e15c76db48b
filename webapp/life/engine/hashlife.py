"""Gosper's HashLife: a square decides the future of its own middle, so work that out only once."""

from .heap import (
    EMPTY,
    FUEL,
    FUTURE,
    LEAF_LEVEL,
    NE,
    NEAR_EXPONENT,
    NEAR_FUTURE,
    NW,
    SE,
    SW,
    TOP,
    UNKNOWN,
    drafted_leaf,
    join,
    quarters,
)
from .kernel import run
from .native import Address, Words, address, compiled, helper, offset

SMALLEST_ROOT = LEAF_LEVEL + 1
_NO_TIME = -1  # the exponent that stands for no generations at all
_SQUARES_BETWEEN_PAUSES = 30_000


class PauseError(Exception):
    """Time to look at the clock. The same call, made again, picks up from what is remembered."""


@compiled()
def _run_leaves(heap: Address, program: Address, nw: int, ne: int, sw: int, se: int, n: int) -> int:
    """The middle of four leaves, n generations on; n is at most 16."""
    draft = heap[TOP]
    if n:
        north = offset(heap, nw), offset(heap, ne)
        run(program, *north, offset(heap, sw), offset(heap, se), offset(heap, draft), n)
    else:
        for row in range(16):
            heap[draft + row] = heap[nw + 16 + row] >> 16 | heap[ne + 16 + row] << 16
        for row in range(16):
            heap[draft + 16 + row] = heap[sw + row] >> 16 | heap[se + row] << 16
    return drafted_leaf(heap)


@helper
def _middle(heap: Address, nw: int, ne: int, sw: int, se: int) -> int:
    return join(heap, heap[nw + SE], heap[ne + SW], heap[sw + NE], heap[se + NW])


@compiled()
def _evolve(
    heap: Address, program: Address, nw: int, ne: int, sw: int, se: int, level: int, exponent: int
) -> int:
    """The middle of the square with these quarters, 2**exponent generations on.

    News travels one cell a generation, so a square can see ahead a quarter of its side and no more.
    A larger exponent than that is taken to mean "as far as it can see".
    """
    if not nw | ne | sw | se:
        return EMPTY
    of_leaves = level == LEAF_LEVEL + 1
    if exponent == _NO_TIME:
        if of_leaves:
            return _run_leaves(heap, program, nw, ne, sw, se, 0)
        return _middle(heap, nw, ne, sw, se)

    node = join(heap, nw, ne, sw, se)
    full_speed = exponent >= level - 2
    if full_speed and heap[node + FUTURE] != UNKNOWN:
        return heap[node + FUTURE]
    if not full_speed and heap[node + NEAR_EXPONENT] == exponent:
        return heap[node + NEAR_FUTURE]
    if not heap[FUEL]:
        raise PauseError
    heap[FUEL] -= 1

    if of_leaves:
        future = _run_leaves(heap, program, nw, ne, sw, se, 1 << min(exponent, level - 2))
    else:
        # a b c d     Nine overlapping squares go the first half of the way (or stand still),
        # e f g h     and their nine middles make four squares that go the rest.
        # i j k l
        # m n o p
        a, b, e, f = quarters(heap, nw)
        c, d, g, h = quarters(heap, ne)
        i, j, m, n = quarters(heap, sw)
        k, l, o, p = quarters(heap, se)  # noqa: E741
        below, first = level - 1, exponent if full_speed else _NO_TIME
        north_west = _evolve(heap, program, a, b, e, f, below, first)
        north = _evolve(heap, program, b, c, f, g, below, first)
        north_east = _evolve(heap, program, c, d, g, h, below, first)
        west = _evolve(heap, program, e, f, i, j, below, first)
        centre = _evolve(heap, program, f, g, j, k, below, first)
        east = _evolve(heap, program, g, h, k, l, below, first)
        south_west = _evolve(heap, program, i, j, m, n, below, first)
        south = _evolve(heap, program, j, k, n, o, below, first)
        south_east = _evolve(heap, program, k, l, o, p, below, first)
        future = join(
            heap,
            _evolve(heap, program, north_west, north, west, centre, below, exponent),
            _evolve(heap, program, north, north_east, centre, east, below, exponent),
            _evolve(heap, program, west, centre, south_west, south, below, exponent),
            _evolve(heap, program, centre, east, south, south_east, below, exponent),
        )

    if full_speed:
        heap[node + FUTURE] = future
    else:
        heap[node + NEAR_FUTURE], heap[node + NEAR_EXPONENT] = future, exponent
    return future


@compiled()
def padded(words: Words, root: int) -> int:
    """The same cells in the middle of a square twice as wide."""
    heap = address(words)
    nw, ne, sw, se = quarters(heap, root)
    return join(
        heap,
        join(heap, EMPTY, EMPTY, EMPTY, nw),
        join(heap, EMPTY, EMPTY, ne, EMPTY),
        join(heap, EMPTY, sw, EMPTY, EMPTY),
        join(heap, se, EMPTY, EMPTY, EMPTY),
    )


@compiled(nogil=True)
def leap(words: Words, program: Words, root: int, level: int, exponent: int) -> tuple[int, int]:
    """The whole plane 2**exponent generations on, as a new root and its level."""
    heap = address(words)
    heap[FUEL] = _SQUARES_BETWEEN_PAUSES
    # Pad until even a pattern that grows at the speed of light stays within the middle.
    roomy_level = max(level + 2, exponent + 3)
    for _ in range(level, roomy_level):
        root = padded(words, root)
    nw, ne, sw, se = quarters(heap, root)
    root = _evolve(heap, address(program), nw, ne, sw, se, roomy_level, exponent)

    level = roomy_level - 1
    while level > SMALLEST_ROOT:
        nw, ne, sw, se = quarters(heap, root)
        middle = _middle(heap, nw, ne, sw, se)
        if padded(words, middle) != root:
            break
        root, level = middle, level - 1
    return root, level
