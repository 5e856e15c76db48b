"""A pattern in motion. This is the only door to the engine."""

import threading
import time
from collections.abc import Generator
from contextlib import closing

import numpy as np
from numpy.typing import NDArray

from .engine import tiles
from .engine.finite import Grid
from .engine.hashlife import PauseError
from .engine.heap import OutOfMemoryError
from .engine.kernel import program_for
from .engine.tree import Tree
from .errors import LifeError
from .limits import JUMP_SECONDS, MAX_HEAP_BYTES
from .pattern import (
    Bounds,
    Cells,
    Pattern,
    as_cells,
    check_generation,
    check_on_board,
    check_population,
)
from .rules import Edges, Rule

_VIEW_BITS = 62  # compiled arithmetic on a view must stay within 64 bits
_FIRST_LEAP = 64
_FIRST_ALLOWANCE_BYTES = 2**21


class Universe:
    """Use each from one thread at a time; different universes run in parallel."""

    def __init__(self, tree: Tree, rule: Rule, generation: int) -> None:
        self.rule, self.generation = rule, generation
        self._tree, self._program = tree, program_for(rule)

    @classmethod
    def of(cls, pattern: Pattern) -> "Universe":
        universe = cls(Tree(), pattern.rule, pattern.generation)
        universe._paint(pattern.cells, live=True)
        return universe

    def copy(self) -> "Universe":
        return Universe(self._tree.copy(), self.rule, self.generation)

    @property
    def population(self) -> int:
        return self._tree.population()

    @property
    def bounds(self) -> Bounds | None:
        return self._tree.bounds()

    @property
    def nbytes(self) -> int:
        return self._tree.heap.words.nbytes + self._program.nbytes

    def pattern(self) -> Pattern:
        check_population(population := self.population)
        return Pattern(tiles.unpack(self._tree.tiles(), population), self.rule, self.generation)

    def render(self, left: int, top: int, columns: int, rows: int, shift: int) -> NDArray[np.uint8]:
        """A 1 for each square of 2**shift cells a side that holds anything live."""
        if not 0 <= shift < _VIEW_BITS or max(abs(left), abs(top)) >> _VIEW_BITS:
            raise LifeError("That view lies further out than any pattern can reach.")
        picture = np.zeros((rows, columns), np.uint8)
        self._tree.draw(left, top, shift, picture)
        return picture

    def edit(self, live: Cells, dead: Cells) -> None:
        """Bring some cells to life and then kill others."""
        live, dead = as_cells(live), as_cells(dead)
        check_on_board(live, self.rule.edges)
        check_on_board(dead, None)
        self._paint(live, live=True)
        self._paint(dead, live=False)
        self._tree.shrink()

    def advance(
        self, generations: int, cancel: threading.Event | None = None, seconds: float = JUMP_SECONDS
    ) -> bool:
        """Go forward. False means that time or memory ran out first, or that it was cancelled."""
        check_generation(generations)
        check_generation(target := self.generation + generations)
        deadline = time.monotonic() + seconds
        edges = self.rule.edges
        stages = self._steps(generations, edges) if edges else self._leaps(generations)
        with closing(stages):
            for gained in stages:
                self.generation += gained
                if time.monotonic() > deadline or (cancel and cancel.is_set()):
                    break
        self._tree.shrink()
        return self.generation == target

    def _paint(self, cells: Cells, live: bool) -> None:
        if len(cells):
            self._tree.paint(tiles.pack(cells), live)

    def _leaps(self, generations: int) -> Generator[int, None, None]:
        """Leap by ever larger powers of two, so that an unfinished jump has something to show."""
        tree, longest, allowance = self._tree, _FIRST_LEAP, _FIRST_ALLOWANCE_BYTES
        while generations:
            leap = min(generations & -generations, longest)
            try:
                tree.leap(self._program, leap.bit_length() - 1)
            except PauseError:
                yield 0
                continue
            except OutOfMemoryError:
                tree.forget()
                if leap == 1 or tree.live_bytes > MAX_HEAP_BYTES // 4:
                    return
                longest = max(leap // 4, 1)
                continue
            generations -= leap
            yield leap
            # Chaos never repeats, so remembering it only pushes the work out of the processor's
            # cache. But a long jump may yet find order, so each time it may remember more.
            if tree.heap.used_bytes > 4 * tree.live_bytes + allowance:
                tree.forget()
                allowance += allowance // 8
            else:
                longest = max(longest, 2 * leap)

    def _steps(self, generations: int, edges: Edges) -> Generator[int, None, None]:
        grid = Grid(edges, self._tree.tiles())
        try:
            yield from grid.run(self._program, generations)
        finally:
            self._tree = Tree()
            self._tree.paint(grid.tiles(), live=True)


def warm_up() -> None:
    """Importing the engine and the readers compiles them; one use loads what NumPy leaves lazy."""
    from .formats import read_pattern, write_rle

    universe = Universe.of(read_pattern("3o!"))
    universe.advance(1)
    write_rle(universe.pattern())
