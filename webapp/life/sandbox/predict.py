"""Explaining a cell's fate, and marking a prediction."""

from dataclasses import dataclass
from itertools import product

from ..budget import Budget, OverBudgetError
from ..errors import LifeError
from ..fate import fate
from ..neighbourhoods import CENTRE
from ..universe import Universe
from .edits import Cell, as_set

MAX_PREDICTED = 2000


def explain(universe: Universe, cell: Cell) -> str:
    rule, block = universe.rule, _block_around(universe, cell)
    neighbours = (block & rule.counted).bit_count()
    return fate(bool(block & CENTRE), neighbours, bool(rule.table[block]), rule)


def _block_around(universe: Universe, cell: Cell) -> int:
    edges, block = universe.rule.edges, 0
    for down, across in product((-1, 0, 1), repeat=2):
        x, y = cell[0] + across, cell[1] + down
        if edges and edges.wraps:
            x = edges.left + (x - edges.left) % edges.width
            y = edges.top + (y - edges.top) % edges.height
        block = block << 1 | universe.render(x, y, 1, 1, 0).item()
    return block


@dataclass(frozen=True)
class Marking:
    """The next generation's population, the cells that a guess lacks, and those it has wrongly."""

    population: int
    missed: list[Cell]
    extra: list[Cell]


def mark(universe: Universe, guess: set[Cell], budget: Budget) -> Marking:
    if max(universe.population, len(guess)) > MAX_PREDICTED:
        raise LifeError(f"Predict is for boards of at most {MAX_PREDICTED:,} live cells.")
    if not universe.advance(1, budget):
        raise OverBudgetError("time")
    if universe.population > 9 * MAX_PREDICTED:  # only under B0
        raise LifeError("The next generation has too many live cells to predict by hand.")
    truth = as_set(universe.pattern(budget).cells)
    return Marking(len(truth), sorted(truth - guess), sorted(guess - truth))


def name_of(cell: Cell) -> str:
    return str(cell).replace("-", "−")
