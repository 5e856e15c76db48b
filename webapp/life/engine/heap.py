"""Where the quadtree lives: one array of 32-bit words, in which equal squares are stored once.

A square of side 2**level is named by its index in the array. At level 5 it is a leaf, 32 words that
are its rows. Above that it is a node, 8 words that name its quarters and remember what has been
worked out about it. Index 0 is all zeros, so it serves as the empty square of every level.
"""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from ..budget import OverBudgetError
from ..limits import MAX_HEAP_BYTES
from .native import Address, Words, address, compiled, helper

Result = TypeVar("Result")

EMPTY = 0
LEAF_LEVEL, LEAF_SIDE = 5, 32
NW, NE, SW, SE, FUTURE, NEAR_FUTURE, NEAR_EXPONENT, POPULATION, NODE_WORDS = range(9)
UNKNOWN = 0xFFFFFFFF

# After the empty square comes a header, then the squares, and last a hash table of them.
TOP, TABLE, SLOT_MASK, FREE_SLOTS, FUEL = range(32, 37)
_FIRST_SQUARE = 48
_SMALLEST, _GROWTH = 2**13, 4

# Unsigned, because compiled code may assume that signed arithmetic never overflows.
_MULTIPLIERS = np.random.default_rng(0).integers(2**64, size=LEAF_SIDE, dtype=np.uint64) | 1


class HeapFullError(Exception):
    """There is no room for one more square. All that was stored is intact."""


@helper
def _intern(heap: Address, key_words: int, size: int) -> int:
    """Name the square just drafted at the top of the heap: its older twin if it has one."""
    draft, table, mask = heap[TOP], heap[TABLE], heap[SLOT_MASK]
    total = np.uint64(0)
    for i in range(key_words):
        total += np.uint64(heap[draft + i]) * _MULTIPLIERS[i]
    total = (total ^ total >> np.uint64(32)) * _MULTIPLIERS[0]
    # The top bit tells a leaf from a node whose quarters happen to spell the leaf's first rows.
    digest = int(np.int64(total >> np.uint64(33))) | (size == LEAF_SIDE) << 31

    slot = digest & mask
    while heap[table + 2 * slot]:
        if heap[table + 2 * slot + 1] == digest:
            twin, difference = heap[table + 2 * slot], 0
            for i in range(key_words):
                difference |= heap[twin + i] ^ heap[draft + i]
            if not difference:
                return twin
        slot = (slot + 1) & mask

    if draft + size + LEAF_SIDE > table or not heap[FREE_SLOTS]:
        raise HeapFullError
    heap[table + 2 * slot], heap[table + 2 * slot + 1] = draft, digest
    heap[FREE_SLOTS] -= 1
    heap[TOP] = draft + size
    for i in range(key_words, size):
        heap[draft + i] = UNKNOWN
    return draft


@compiled()
def drafted_leaf(heap: Address) -> int:
    """The leaf whose rows have just been written at `heap[TOP]`."""
    draft, anything = heap[TOP], False
    for row in range(LEAF_SIDE):
        anything |= heap[draft + row] != 0
    return _intern(heap, LEAF_SIDE, LEAF_SIDE) if anything else EMPTY


@compiled()
def join(heap: Address, nw: int, ne: int, sw: int, se: int) -> int:
    """The node with these four quarters."""
    if not nw | ne | sw | se:
        return EMPTY
    draft = heap[TOP]
    heap[draft + NW], heap[draft + NE], heap[draft + SW], heap[draft + SE] = nw, ne, sw, se
    return _intern(heap, 4, NODE_WORDS)


@helper
def quarters(heap: Address, node: int) -> tuple[int, int, int, int]:
    return heap[node + NW], heap[node + NE], heap[node + SW], heap[node + SE]


@compiled(nogil=True)
def _move_table(old_words: Words, new_words: Words) -> None:
    old, new = address(old_words), address(new_words)
    table, mask = new[TABLE], new[SLOT_MASK]
    for entry in range(old[TABLE], len(old_words), 2):
        if old[entry]:
            slot = old[entry + 1] & mask
            while new[table + 2 * slot]:
                slot = (slot + 1) & mask
            new[table + 2 * slot], new[table + 2 * slot + 1] = old[entry], old[entry + 1]
            new[FREE_SLOTS] -= 1


@compiled()
def _copy(old_words: Words, new_words: Words, copies: Words, square: int, level: int) -> int:
    old, new = address(old_words), address(new_words)
    if square and not copies[square // NODE_WORDS]:
        if level == LEAF_LEVEL:
            draft = new[TOP]
            for row in range(LEAF_SIDE):
                new[draft + row] = old[square + row]
            copies[square // NODE_WORDS] = drafted_leaf(new)
        else:
            copies[square // NODE_WORDS] = join(
                new,
                _copy(old_words, new_words, copies, old[square + NW], level - 1),
                _copy(old_words, new_words, copies, old[square + NE], level - 1),
                _copy(old_words, new_words, copies, old[square + SW], level - 1),
                _copy(old_words, new_words, copies, old[square + SE], level - 1),
            )
    return address(copies)[square // NODE_WORDS]


def _array(capacity: int) -> Words:
    """Room for this many words of squares, and a quarter as much again for their table."""
    return np.empty(capacity + capacity // 4, np.uint32)


def _wiped(words: Words) -> Words:
    table = len(words) // 5 * 4
    slots = (len(words) - table) // 2  # each holds a square's index and its digest
    words[:_FIRST_SQUARE] = words[table:] = 0
    words[TOP : FREE_SLOTS + 1] = _FIRST_SQUARE, table, slots - 1, slots // 2
    return words


class Heap:
    """Owns the array, and swaps it for a larger one when it fills."""

    def __init__(self, expected_bytes: int = 0) -> None:
        capacity = _SMALLEST
        while 4 * capacity < expected_bytes:
            capacity *= _GROWTH
        self.words = _wiped(_array(capacity))

    @property
    def used_bytes(self) -> int:
        return 4 * self.words.item(TOP)

    def with_room(self, work: Callable[[Words], Result], memory: int = MAX_HEAP_BYTES) -> Result:
        """Do work that stores squares. Starting it again is cheap, since they are still there."""
        while True:
            try:
                return work(self.words)
            except HeapFullError:
                capacity = self.words.item(TABLE)
                if 4 * _GROWTH * capacity > memory:
                    raise OverBudgetError("memory") from None
                self.move_into(_array(_GROWTH * capacity))

    def adopt(self, other: "Heap", square: int, level: int) -> int:
        """Copy a square out of another heap, leaving the garbage around it behind."""
        copies = np.zeros(other.words.item(TOP) // NODE_WORDS, np.uint32)
        return self.with_room(lambda words: _copy(other.words, words, copies, square, level))

    def move_into(self, words: Words) -> None:
        """Every square keeps its index."""
        old, top = self.words, self.words.item(TOP)
        self.words = _wiped(words)
        words[_FIRST_SQUARE:top], words[TOP] = old[_FIRST_SQUARE:top], top
        _move_table(old, words)
