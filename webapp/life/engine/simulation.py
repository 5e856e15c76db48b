"""Running a rule on a quadtree, within a budget."""

import time
from collections.abc import Iterator

import numpy as np

from ..budget import NO_DEADLINE, Budget, OverBudgetError
from ..pattern import Cells, as_cells
from ..rules import CONWAY, Edges, Rule
from . import tiles
from .finite import Grid
from .hashlife import PauseError
from .programs import Program
from .tree import Tree

_FIRST_LEAP = 64
_JUMP_BYTES, _FIRST_ALLOWANCE_BYTES = 2**19, 2**21
_CELLS_AT_ONCE = 2**17
_TILES_AT_ONCE = 2**11


class Simulation:
    def __init__(self, rule: Rule, tree: Tree | None = None) -> None:
        self.rule, self.tree, self._program = rule, tree or Tree(), Program(rule.table)
        self._grid: Grid | None = None  # holds the cells while a board with edges is stepped

    @property
    def nbytes(self) -> int:
        return self.tree.heap.words.nbytes + self._program.words.nbytes

    def copy(self) -> "Simulation":
        return Simulation(self.rule, self.tree.copy())

    def cells(self, population: int) -> Cells:
        return tiles.unpack(self.tree.tiles(), population)

    def paint(self, cells: Cells, live: bool, budget: Budget) -> None:
        for start in range(0, len(cells), _CELLS_AT_ONCE):
            budget.check()
            places, rows = tiles.pack(cells[start : start + _CELLS_AT_ONCE])
            for first in range(0, len(places), _TILES_AT_ONCE):
                budget.check()
                some = tiles.Tiles(places[first : first + _TILES_AT_ONCE], rows)
                try:
                    self.tree.paint(some, live, budget.memory)
                except OverBudgetError:  # it may yet fit without what earlier painting left behind
                    self.tree.collect_garbage()
                    if self.tree.live_bytes > budget.memory * 7 // 8:
                        raise
                    self.tree.paint(some, live, budget.memory)

    def advance(self, generations: int, budget: Budget) -> int:
        """Go forward as far as the budget allows, and say how far that was."""
        return sum(self._run(generations, generations, budget))

    def populations(self, generations: int, budget: Budget) -> list[int]:
        """Go forward one generation at a time, counting the cells after each."""
        stages = self._run(generations, 1, budget)
        return [(self._grid or self.tree).population() for gained in stages if gained]

    def _run(self, generations: int, longest: int, budget: Budget) -> Iterator[int]:
        """Run in stages of at most `longest` generations, yielding how many each one gained."""
        edges = self.rule.edges
        if edges is None or self._stays_inside(edges, generations):
            stages = self._leaps(generations, longest, budget.memory)
        else:
            self._grid = Grid(edges, self.tree.tiles())
            stages = self._grid.run(self._program, generations, longest)
        began = time.perf_counter()
        for gained in stages:
            self._program.ran_for(time.perf_counter() - began)
            yield gained
            if budget.is_spent:
                break
            began = time.perf_counter()
        if self._grid:
            self.tree = Tree()
            self.tree.paint(self._grid.tiles(), True, NO_DEADLINE.memory)
            self._grid = None
        self.tree.shrink()

    def _stays_inside(self, edges: Edges, generations: int) -> bool:
        """Whether the edges are too far away to matter, so that HashLife can do the work."""
        if self.rule.table[0] or not (box := self.tree.bounds()):
            return not self.rule.table[0]
        left, top = box.left - edges.left, box.top - edges.top
        right, bottom = edges.width - box.width - left, edges.height - box.height - top
        return generations <= min(left, top, right, bottom)

    def _leaps(self, generations: int, longest: int, memory: int) -> Iterator[int]:
        """Leap by ever larger powers of two, so that an unfinished jump has something to show."""
        tree, limit, allowance = self.tree, _FIRST_LEAP, _FIRST_ALLOWANCE_BYTES
        if generations > _FIRST_LEAP:
            tree.heap.reserve(min(_JUMP_BYTES, memory))
        while generations:
            exponent = min(generations & -generations, limit, longest).bit_length() - 1
            leap, used_before = 1 << exponent, tree.heap.used_bytes
            try:
                tree.leap(self._program, exponent, memory)
            except PauseError:
                yield 0
                continue
            except OverBudgetError:
                tree.collect_garbage()
                if leap == 1 or tree.live_bytes > memory // 4:
                    return
                limit = max(leap // 4, 1)
                continue
            generations -= leap
            yield leap
            # Memoised squares of a soup seldom recur, and they slow the rest by filling the
            # processor's cache. A long run may settle later, so the allowance grows each time.
            after_another = 2 * tree.heap.used_bytes - used_before
            if after_another > 4 * tree.live_bytes + allowance:
                tree.collect_garbage()
                allowance += allowance // 8
            else:
                limit = max(limit, 2 * leap)


def self_test() -> None:
    """Turn a blinker. One use also loads what numba and NumPy leave until it is needed."""
    simulation = Simulation(CONWAY)
    simulation.paint(as_cells([(-1, 0), (0, 0), (1, 0)]), True, NO_DEADLINE)
    simulation.advance(1, NO_DEADLINE)
    if not np.array_equal(simulation.cells(3), [(0, -1), (0, 0), (0, 1)]):
        raise RuntimeError("The engine was compiled wrongly for this processor.")
