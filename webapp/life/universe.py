"""A pattern in motion. The rest of the program reaches the engine through this class."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from . import loader
from .budget import NO_DEADLINE, Budget
from .errors import LifeError
from .pattern import (
    Bounds,
    Cells,
    Pattern,
    as_cells,
    check_generation,
    check_on_board,
    check_population,
)
from .rules import Rule

if TYPE_CHECKING:
    from .engine.simulation import Simulation

_VIEW_BITS = 62  # compiled arithmetic on a view must stay within 64 bits
_BYTES_PER_ITEM = 128  # copying this much of a tree counts as one of a Budget's items


class Universe:
    """Use each from one thread at a time; different universes run in parallel."""

    def __init__(self, simulation: "Simulation", generation: int) -> None:
        self._simulation, self.generation = simulation, generation

    @classmethod
    def of(cls, pattern: Pattern, budget: Budget = NO_DEADLINE) -> "Universe":
        """This waits for the engine to load."""
        loader.require()
        from .engine.simulation import Simulation

        simulation = Simulation(pattern.rule)
        simulation.paint(pattern.cells, True, budget)
        return cls(simulation, pattern.generation)

    def copy(self, budget: Budget = NO_DEADLINE) -> "Universe":
        budget.check(self._simulation.tree.heap.used_bytes // _BYTES_PER_ITEM)
        return Universe(self._simulation.copy(), self.generation)

    @property
    def rule(self) -> Rule:
        return self._simulation.rule

    @property
    def population(self) -> int:
        return self._simulation.tree.population()

    @property
    def bounds(self) -> Bounds | None:
        return self._simulation.tree.bounds()

    @property
    def nbytes(self) -> int:
        return self._simulation.nbytes

    def pattern(self, budget: Budget = NO_DEADLINE) -> Pattern:
        check_population(population := self.population)
        budget.check(population)
        return Pattern(self._simulation.cells(population), self.rule, self.generation)

    def render(self, left: int, top: int, columns: int, rows: int, shift: int) -> NDArray[np.uint8]:
        """A 1 for each square of 2**shift cells a side that holds anything live."""
        if not 0 <= shift < _VIEW_BITS or max(abs(left), abs(top)) >> _VIEW_BITS:
            raise LifeError("That view lies further out than any pattern can reach.")
        picture = np.zeros((rows, columns), np.uint8)
        self._simulation.tree.draw(left, top, shift, picture)
        return picture

    def edit(self, live: Cells, dead: Cells, budget: Budget = NO_DEADLINE) -> None:
        """Bring some cells to life and then kill others. Over budget, it is left half done."""
        live, dead = as_cells(live), as_cells(dead)
        check_on_board(live, self.rule.edges)
        check_on_board(dead, None)
        self._simulation.paint(live, True, budget)
        self._simulation.paint(dead, False, budget)
        self._simulation.tree.shrink()

    def advance(self, generations: int, budget: Budget = NO_DEADLINE) -> bool:
        """Go forward. False means that the budget ran out first; `generation` says where."""
        self._check_reach(generations)
        gained = self._simulation.advance(generations, budget)
        self.generation += gained
        return gained == generations

    def populations(self, generations: int, budget: Budget = NO_DEADLINE) -> list[int]:
        """The population now and after each generation, going as far as the budget allows."""
        self._check_reach(generations)
        counts = [self.population, *self._simulation.populations(generations, budget)]
        self.generation += len(counts) - 1
        return counts

    def _check_reach(self, generations: int) -> None:
        check_generation(generations)
        check_generation(self.generation + generations)
