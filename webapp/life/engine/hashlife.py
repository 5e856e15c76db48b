"""Gosper's HashLife: a square decides the future of its middle, so that is computed only once."""

from .heap import (
    EMPTY,
    FUEL,
    FUTURE,
    LEAF_LEVEL,
    LEAF_SIDE,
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
from .native import CACHE_LINE_WORDS, Address, Words, address, compiled, helper, offset, prefetch

SMALLEST_ROOT = LEAF_LEVEL + 1


class PauseError(Exception):
    """Time to consult the budget. The same call, made again, resumes from the memoised nodes."""


@helper
def _run_kernel(heap: Address, program: Address, node: int, generations: int) -> int:
    """The middle of a node of four leaves, some generations on."""
    nw, ne, sw, se = quarters(heap, node)
    draft = heap[TOP]
    for line in range(4):  # the memory that the next squares will take
        prefetch(heap, draft + 2 * LEAF_SIDE + line * CACHE_LINE_WORDS)
    north = offset(heap, nw), offset(heap, ne)
    run(program, *north, offset(heap, sw), offset(heap, se), offset(heap, draft), generations)
    return drafted_leaf(heap)


@compiled()
def _middle(heap: Address, nw: int, ne: int, sw: int, se: int, level: int) -> int:
    """The middle of four squares of this level, as it is now."""
    if level > LEAF_LEVEL:
        return join(heap, heap[nw + SE], heap[ne + SW], heap[sw + NE], heap[se + NW])
    if not nw | ne | sw | se:
        return EMPTY
    draft, half = heap[TOP], LEAF_SIDE // 2
    for row in range(half):
        heap[draft + row] = heap[nw + half + row] >> half | heap[ne + half + row] << half
    for row in range(half):
        heap[draft + half + row] = heap[sw + row] >> half | heap[se + row] << half
    return drafted_leaf(heap)


@helper
def _memoised(heap: Address, node: int, level: int, exponent: int) -> int:
    if exponent >= level - 2:
        return heap[node + FUTURE]
    is_known = node == EMPTY or heap[node + NEAR_EXPONENT] == exponent
    return heap[node + NEAR_FUTURE] if is_known else UNKNOWN


@compiled()
def _evolve(heap: Address, program: Address, node: int, level: int, exponent: int) -> int:
    """Work out and memoise the middle of a node, 2**exponent generations on.

    A change spreads one cell a generation, so a node decides its middle for a quarter of its side
    in generations, and no more. A larger exponent is taken to mean exactly that far.
    """

    def later(square: int) -> int:
        future = _memoised(heap, square, level - 1, exponent)
        return _evolve(heap, program, square, level - 1, exponent) if future == UNKNOWN else future

    if not heap[FUEL]:
        raise PauseError
    heap[FUEL] -= 1
    full_speed = exponent >= level - 2

    if level == LEAF_LEVEL + 1:
        future = _run_kernel(heap, program, node, 1 << min(exponent, level - 2))
    else:
        # a b c d     Nine overlapping squares go the first half of the way (or stand still),
        # e f g h     and their nine middles make four squares that go the rest.
        # i j k l
        # m n o p
        nw, ne, sw, se = quarters(heap, node)
        a, b, e, f = quarters(heap, nw)
        c, d, g, h = quarters(heap, ne)
        i, j, m, n = quarters(heap, sw)
        k, l, o, p = quarters(heap, se)  # noqa: E741
        if full_speed:
            north, south = join(heap, b, c, f, g), join(heap, j, k, n, o)
            west, east = join(heap, e, f, i, j), join(heap, g, h, k, l)
            centre = join(heap, f, g, j, k)
            nw, north, ne = later(nw), later(north), later(ne)
            west, centre, east = later(west), later(centre), later(east)
            sw, south, se = later(sw), later(south), later(se)
        else:
            small = level - 2
            nw, north = _middle(heap, a, b, e, f, small), _middle(heap, b, c, f, g, small)
            ne, west = _middle(heap, c, d, g, h, small), _middle(heap, e, f, i, j, small)
            centre, east = _middle(heap, f, g, j, k, small), _middle(heap, g, h, k, l, small)
            sw, south = _middle(heap, i, j, m, n, small), _middle(heap, j, k, n, o, small)
            se = _middle(heap, k, l, o, p, small)
        nw, ne = join(heap, nw, north, west, centre), join(heap, north, ne, centre, east)
        sw, se = join(heap, west, centre, sw, south), join(heap, centre, east, south, se)
        future = join(heap, later(nw), later(ne), later(sw), later(se))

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
def leap(
    words: Words, program: Words, root: int, level: int, exponent: int, fuel: int
) -> tuple[int, int]:
    """The whole plane 2**exponent generations on, as a new root and its level.

    It pauses after working out `fuel` nodes.
    """
    heap = address(words)
    heap[FUEL] = fuel
    # Pad until even a pattern that grows at the speed of light stays within the middle.
    roomy_level = max(level + 2, exponent + 3)
    for _ in range(level, roomy_level):
        root = padded(words, root)
    future = _memoised(heap, root, roomy_level, exponent)
    if future == UNKNOWN:
        future = _evolve(heap, address(program), root, roomy_level, exponent)

    root, level = future, roomy_level - 1
    while level > SMALLEST_ROOT:
        nw, ne, sw, se = quarters(heap, root)
        middle = _middle(heap, nw, ne, sw, se, level - 1)
        if padded(words, middle) != root:
            break
        root, level = middle, level - 1
    return root, level
