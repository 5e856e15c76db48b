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
from .native import Address, Words, address, aligned_words, compiled, helper

Result = TypeVar("Result")

EMPTY = 0
LEAF_LEVEL, LEAF_SIDE = 5, 32
NW, NE, SW, SE, FUTURE, NEAR_FUTURE, NEAR_EXPONENT, POPULATION, NODE_WORDS = range(9)
UNKNOWN = 0xFFFFFFFF

# After the empty square comes a header, then the squares, and last a hash table of them.
TOP, TABLE, END, SLOT_SHIFT, FREE_SLOTS, FUEL = range(32, 38)
_FIRST_SQUARE = 48
_SMALLEST, _GROWTH = 2**13, 4

# Unsigned, because compiled code may assume that signed arithmetic never overflows.
_A, _B, _C, _D = np.random.default_rng(0).integers(2**64, size=4, dtype=np.uint64) | np.uint64(1)
# Small enough that a leaf's weighted sum cannot wrap, so it is 0 only if the leaf is empty.
_ROW_WEIGHTS = np.random.default_rng(0).integers(2**26, 2**27, size=LEAF_SIDE, dtype=np.uint32)


class HeapFullError(Exception):
    """There is no room for one more square. All that was stored is intact."""


@helper
def _digest(total: np.uint64, is_leaf: bool) -> int:
    """The lowest bit tells a leaf from a node whose quarters happen to spell its first rows."""
    return int(np.int64(total >> np.uint64(33))) << 1 | is_leaf


@helper
def _first_entry(heap: Address, digest: int) -> int:
    """Where in the table to start looking. An entry is a square's index and then its digest."""
    return heap[TABLE] + 2 * (digest >> heap[SLOT_SHIFT])


@helper
def _next_entry(heap: Address, entry: int) -> int:
    return entry + 2 if entry + 2 < heap[END] else heap[TABLE]


@helper
def _allocate(heap: Address, entry: int, digest: int, size: int) -> int:
    """Take the words at the top of the heap for a new square, and list it in a free entry."""
    square = heap[TOP]
    if square + size + LEAF_SIDE > heap[TABLE] or not heap[FREE_SLOTS]:
        raise HeapFullError
    heap[entry], heap[entry + 1] = square, digest
    heap[FREE_SLOTS] -= 1
    heap[TOP] = square + size
    return square


@compiled()
def drafted_leaf(heap: Address) -> int:
    """The leaf whose rows have just been written at `heap[TOP]`: an equal one, if there is one."""
    draft, total = heap[TOP], np.uint64(0)
    for row in range(LEAF_SIDE):
        total += np.uint64(heap[draft + row]) * np.uint64(_ROW_WEIGHTS[row])
    if not total:
        return EMPTY
    digest = _digest((total ^ total >> np.uint64(29)) * _A, True)
    entry = _first_entry(heap, digest)
    while heap[entry]:
        if heap[entry + 1] == digest:
            stored, difference = heap[entry], 0
            for row in range(LEAF_SIDE):
                difference |= heap[stored + row] ^ heap[draft + row]
            if not difference:
                return stored
        entry = _next_entry(heap, entry)
    return _allocate(heap, entry, digest, LEAF_SIDE)


@helper
def join(heap: Address, nw: int, ne: int, sw: int, se: int) -> int:
    """The node with these four quarters."""
    if not nw | ne | sw | se:
        return EMPTY
    total = np.uint64(nw) * _A + np.uint64(ne) * _B + np.uint64(sw) * _C + np.uint64(se) * _D
    digest = _digest(total, False)
    entry = _first_entry(heap, digest)
    while heap[entry]:
        if heap[entry + 1] == digest:
            stored = heap[entry]
            a, b, c, d = quarters(heap, stored)
            if not a ^ nw | b ^ ne | c ^ sw | d ^ se:
                return stored
        entry = _next_entry(heap, entry)
    node = _allocate(heap, entry, digest, NODE_WORDS)
    heap[node + NW], heap[node + NE], heap[node + SW], heap[node + SE] = nw, ne, sw, se
    for field in range(FUTURE, NODE_WORDS):
        heap[node + field] = UNKNOWN
    return node


@helper
def quarters(heap: Address, node: int) -> tuple[int, int, int, int]:
    return heap[node + NW], heap[node + NE], heap[node + SW], heap[node + SE]


@compiled(nogil=True)
def _move_table(old_words: Words, new_words: Words) -> None:
    old, new = address(old_words), address(new_words)
    for entry in range(old[TABLE], old[END], 2):
        if old[entry]:
            free = _first_entry(new, old[entry + 1])
            while new[free]:
                free = _next_entry(new, free)
            new[free], new[free + 1] = old[entry], old[entry + 1]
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


def _capacity_for(nbytes: int) -> int:
    capacity = _SMALLEST
    while 4 * capacity < nbytes:
        capacity *= _GROWTH
    return capacity


def _array(capacity: int) -> Words:
    """Room for this many words of squares, and a quarter as much again for their table."""
    return aligned_words(capacity + capacity // 4)


def _cleared(words: Words) -> Words:
    table = len(words) // 5 * 4
    slots = (len(words) - table) // 2
    words[:_FIRST_SQUARE] = words[table:].view(np.uint8)[:] = 0  # as bytes, it is one memset
    words[TOP : FREE_SLOTS + 1] = (
        _FIRST_SQUARE,
        table,
        len(words),
        33 - slots.bit_length(),
        slots // 2,
    )
    return words


class Heap:
    """Owns the array, and swaps it for a larger one when it fills."""

    def __init__(self, expected_bytes: int = 0) -> None:
        self.words = _cleared(_array(_capacity_for(expected_bytes)))

    @property
    def used_bytes(self) -> int:
        return 4 * self.words.item(TOP)

    def reserve(self, nbytes: int) -> None:
        """Grow to this size in one move, which is quicker than getting there in several."""
        if 4 * self.words.item(TABLE) < nbytes:
            self.move_into(_array(_capacity_for(nbytes)))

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

    def copy_from(self, other: "Heap", square: int, level: int) -> int:
        """Copy a square out of another heap, leaving the garbage around it behind."""
        copies = np.zeros(other.words.item(TOP) // NODE_WORDS, np.uint32)
        return self.with_room(lambda words: _copy(other.words, words, copies, square, level))

    def move_into(self, words: Words) -> None:
        """Every square keeps its index."""
        old, top = self.words, self.words.item(TOP)
        self.words = _cleared(words)
        words[_FIRST_SQUARE:top], words[TOP] = old[_FIRST_SQUARE:top], top
        _move_table(old, words)
