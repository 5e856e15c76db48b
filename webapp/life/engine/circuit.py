"""A rule as a circuit of two-input gates, which the kernel runs on whole rows of cells at once.

A signal is known by its truth table: a 512-bit number whose bit b is its value for the block b.
"""

from collections.abc import Callable, Sequence
from itertools import product
from random import Random
from typing import Any, NamedTuple

from ..neighbourhoods import BLOCKS, CENTRE, NE, NW, SE, SW, E, N, S, W

Bits = Any  # a truth table, or in the kernel a vector of rows: anything with &, | and ^
Adder = Callable[[Bits, Bits, Bits], tuple[Bits, Bits]]

AND, OR, XOR, AND_NOT = range(4)
OPERATIONS: list[Callable[[Bits, Bits], Bits]] = [
    lambda a, b: a & b,
    lambda a, b: a | b,
    lambda a, b: a ^ b,
    lambda a, b: a & ~b,
]


class Gate(NamedTuple):
    """`a` and `b` number the inputs first, and then the gates before this one."""

    operation: int
    a: int
    b: int


class Circuit(NamedTuple):
    gates: tuple[Gate, ...]
    output: int


class Row(NamedTuple):
    """A cell with its neighbours to either side, and the two bits of the sum of all three."""

    west: Bits
    centre: Bits
    east: Bits
    ones: Bits
    twos: Bits


def full_adder(a: Bits, b: Bits, c: Bits) -> tuple[Bits, Bits]:
    """The low and the high bit of a + b + c."""
    return a ^ b ^ c, (a & b) | (c & (a ^ b))


def inputs(above: Row, row: Row, below: Row, never: Bits, add: Adder) -> list[Bits]:
    """What a circuit may read: two constants, the cell and its count, then the details.

    The four signals in `counted` weigh 1, 2, 4 and 4, and add up to the live neighbours.
    """
    ones, carry = add(above.ones, below.ones, row.west ^ row.east)
    pairs, fours = add(above.twos, below.twos, row.west & row.east)
    counted = [ones, pairs ^ carry, fours, pairs & carry]
    clockwise = [above.centre, above.east, row.east, below.east]
    clockwise += [below.centre, below.west, row.west, above.west]
    return [never, ~never, row.centre, *counted, *clockwise, carry, pairs]


_COUNT, _DETAILS = range(2, 7), range(7, 17)  # places among the inputs
_GATES_PER_TRY = 20  # the effort that even the smallest circuit takes
_EVERY_BLOCK = 2 ** len(BLOCKS) - 1


def _row_of(*places: int) -> Row:
    west, centre, east = (sum(1 << block for block in BLOCKS if block & p) for p in places)
    return Row(west, centre, east, *full_adder(west, centre, east))


_INPUTS = inputs(_row_of(NW, N, NE), _row_of(W, CENTRE, E), _row_of(SW, S, SE), 0, full_adder)
INPUT_COUNT = len(_INPUTS)


def circuit_for(table: bytes, effort: int) -> Circuit:
    """The smallest circuit for a rule's table that turns up while building `effort` gates.

    The size depends on the order of the inputs, so this keeps moving one input in the best order
    so far. The search is seeded, so a rule always gets the same circuit.
    """
    live = sum(verdict << block for block, verdict in enumerate(table))

    def build(order: list[int]) -> Circuit:
        builder = _Builder()
        output = builder.signal(live, _EVERY_BLOCK & ~live, order)
        return Circuit(tuple(builder.gates), output)

    random, best_order = Random(0), [*reversed(_COUNT), *_DETAILS]
    best = build(best_order)
    while (effort := effort - len(best.gates) - _GATES_PER_TRY) > 0:
        order = list(best_order)
        for _ in range(2):
            order.insert(random.randrange(len(order)), order.pop(random.randrange(len(order))))
        if len((circuit := build(order)).gates) <= len(best.gates):
            best, best_order = circuit, order
    return best


class _Builder:
    def __init__(self) -> None:
        self.tables = list(_INPUTS)
        self.gates: list[Gate] = []

    def signal(self, on: int, off: int, order: Sequence[int]) -> int:
        """A signal that is 1 for the blocks in `on` and 0 for those in `off`. Others do not matter.

        If no gate or one gate will do, that is all. Otherwise it solves the half where the next
        input is 0, and corrects that answer in the half where the input is 1.
        """
        if (found := self._near_at_hand(on, off)) is not None:
            return found
        split, rest = order[0], order[1:]
        half = self.tables[split]
        if not (on | off) & half or not (on | off) & ~half:
            return self.signal(on, off, rest)
        if not on & half:
            return self._gate(AND_NOT, self.signal(on, off & ~half, rest), split)
        if not off & half:
            return self._gate(OR, self.signal(on & ~half, off, rest), split)
        if not on & ~half:
            return self._gate(AND, self.signal(on, off & half, rest), split)
        guess = self.signal(on & ~half, off & ~half, rest)
        missing, extra = on & ~self.tables[guess], off & self.tables[guess]
        if not extra:
            return self._gate(OR, guess, self.signal(missing, off, order))
        if not missing:
            return self._gate(AND_NOT, guess, self.signal(extra, on, order))
        wrong = missing | extra
        return self._gate(XOR, guess, self.signal(wrong, (on | off) & ~wrong, order))

    def _near_at_hand(self, on: int, off: int) -> int | None:
        care = on | off
        numbered = reversed(list(enumerate(self.tables)))
        known: dict[int, int] = {table & care: signal for signal, table in numbered}
        if on in known:
            return known[on]
        covers = [table for table in known if table & on == on]
        avoids = [table for table in known if not table & on]
        within = [table for table in known if not table & off]
        for operation, pairs in (
            (AND, product(covers, covers)),
            (AND_NOT, product(covers, avoids)),
            (OR, product(within, within)),
            (XOR, ((table, table ^ on) for table in known if table ^ on in known)),
        ):
            for a, b in pairs:
                if OPERATIONS[operation](a, b) == on:
                    return self._gate(operation, known[a], known[b])
        return None

    def _gate(self, operation: int, a: int, b: int) -> int:
        self.gates.append(Gate(operation, a, b))
        self.tables.append(OPERATIONS[operation](self.tables[a], self.tables[b]))
        return len(self.tables) - 1
