"""The cells of a board, as a quadtree centred on the origin."""

import numpy as np

from ..pattern import Bounds
from . import hashlife, walks
from .heap import EMPTY, LEAF_LEVEL, LEAF_SIDE, NE, NW, SE, SW, Heap
from .native import Picture
from .programs import Program
from .tiles import Tiles

_SMALL_BYTES, _TOO_LARGE_BYTES = 2**20, 2**26  # for a heap to keep between calls


class Tree:
    def __init__(self) -> None:
        self.heap = Heap()
        self.root, self.level = EMPTY, hashlife.SMALLEST_ROOT
        self.live_bytes = 0  # as of the last time that garbage was dropped

    @property
    def _half(self) -> int:
        return 1 << self.level - 1

    def copy(self) -> "Tree":
        tree = Tree()
        tree._copy_from(self)
        return tree

    def shrink(self) -> None:
        """Give back memory that is mostly garbage. This is rare, so its cost per step is small."""
        if self.heap.words.nbytes > min(32 * self.live_bytes + _SMALL_BYTES, _TOO_LARGE_BYTES):
            self._copy_from(self)

    def collect_garbage(self) -> None:
        """Drop the garbage but keep the memory, because memory fresh from the system is slow."""
        words = self.heap.words
        self._copy_from(self)
        self.heap.move_into(words)

    def _copy_from(self, source: "Tree") -> None:
        heap = Heap(source.live_bytes)
        self.root, self.level = heap.copy_from(source.heap, source.root, source.level), source.level
        self.heap, self.live_bytes = heap, heap.used_bytes

    def leap(self, program: Program, exponent: int, memory: int) -> None:
        fuel = program.runs_between_pauses
        self.root, self.level = self.heap.with_room(
            lambda words: hashlife.leap(
                words, program.words, self.root, self.level, exponent, fuel
            ),
            memory,
        )

    def paint(self, tiles: Tiles, live: bool, memory: int) -> None:
        if not len(tiles.places):
            return
        reach = max(-tiles.places[:, :2].min(), tiles.places[:, :2].max() + 1) * LEAF_SIDE
        while self._half < reach:
            self.root = self.heap.with_room(lambda words: hashlife.padded(words, self.root))
            self.level += 1
        corner = self._half // LEAF_SIDE
        places = tiles.places + np.array([corner, corner, 0])
        self.root = self.heap.with_room(
            lambda words: walks.paint(words, self.root, self.level, places, tiles.rows, live),
            memory,
        )

    def tiles(self) -> Tiles:
        """Every leaf that has a live cell. The caller makes sure that there are not too many."""
        words, corner = self.heap.words, -self._half // LEAF_SIDE
        places = np.empty((min(self.population(), (2 * corner) ** 2), 3), np.int64)
        places = places[
            : walks.list_leaves(words, self.root, self.level, corner, corner, places, 0)
        ]
        rows = words[places[:, 2:] + np.arange(LEAF_SIDE)]
        places[:, 2] = np.arange(len(places))
        return Tiles(places, rows)

    def draw(self, left: int, top: int, shift: int, out: Picture) -> None:
        x, y = -self._half - left, -self._half - top
        walks.draw(self.heap.words, self.root, self.level, x, y, shift, out)

    def population(self) -> int:
        return self._count(self.root, self.level, {})

    def _count(self, node: int, level: int, known: dict[int, int]) -> int:
        """Python's unbounded integers take over where the compiled count gives up."""
        if node not in known:
            total = walks.count(self.heap.words, node, level)
            if total == walks.TOO_MANY:
                quarters = self.heap.words[node : node + 4].tolist()
                total = sum(self._count(quarter, level - 1, known) for quarter in quarters)
            known[node] = total
        return known[node]

    def bounds(self) -> Bounds | None:
        if self.root == EMPTY:
            return None
        left = self._margin((NW, SW), (NE, SE))
        right = self._margin((NE, SE), (NW, SW))
        top = self._margin((NW, NE), (SW, SE))
        bottom = self._margin((SW, SE), (NW, NE))
        side = 2 * self._half
        return Bounds(left - self._half, top - self._half, side - left - right, side - top - bottom)

    def _margin(self, outer: tuple[int, int], inner: tuple[int, int]) -> int:
        """How many empty lines lie along the side of the root where the `outer` quarters are.

        Follows the outermost strip of live squares down the levels. The strip is a set, so a
        line of a trillion equal squares costs no more than one.
        """
        words = self.heap.words.data
        strip, margin = {self.root}, 0
        for level in reversed(range(LEAF_LEVEL, self.level)):
            closer = {words[node + quarter] for node in strip for quarter in outer} - {EMPTY}
            if not closer:
                closer = {words[node + quarter] for node in strip for quarter in inner} - {EMPTY}
                margin += 1 << level
            strip = closer
        return margin + min(
            walks.leaf_margin(self.heap.words, leaf, outer[1] - outer[0] == 1, outer[0] != NW)
            for leaf in strip
        )
