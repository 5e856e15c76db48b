"""Explaining a cell's fate, and marking a prediction."""

from itertools import product

from ..errors import LifeError
from ..neighbourhoods import CENTRE
from ..rules import Rule
from ..universe import Universe
from .board import Cell

MAX_PREDICTED = 2000
_CELLS_NAMED = 3


def fate(universe: Universe, cell: Cell) -> str:
    """Such as "is alive with 1 neighbour, too few: it dies"."""
    rule, block = universe.rule, _block_around(universe, cell)
    count = (block & rule.counted).bit_count()
    outcome = [["stays dead", "is born"], ["dies", "survives"]][bool(block & CENTRE)]
    reason = _why_it_dies(rule, count) if block & CENTRE and not rule.table[block] else ""
    return (
        f"is {'alive' if block & CENTRE else 'dead'} with {_several(count, 'neighbour')}{reason}: "
        f"it {outcome[rule.table[block]]}"
    )


def _block_around(universe: Universe, cell: Cell) -> int:
    edges, block = universe.rule.edges, 0
    for down, across in product((-1, 0, 1), repeat=2):
        x, y = cell[0] + across, cell[1] + down
        if edges and edges.wraps:
            x = edges.left + (x - edges.left) % edges.width
            y = edges.top + (y - edges.top) % edges.height
        block = block << 1 | universe.render(x, y, 1, 1, 0).item()
    return block


def _why_it_dies(rule: Rule, count: int) -> str:
    _, survival = rule.birth_survival or ((), ())
    if survival and count < min(survival):
        return ", too few"
    return ", too many" if survival and count > max(survival) else ""


def _several(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def mark(universe: Universe, guess: set[Cell]) -> tuple[list[Cell], list[Cell], str]:
    """The cells that a guess at the next generation lacks, those it has wrongly, and a verdict."""
    if max(universe.population, len(guess)) > MAX_PREDICTED:
        raise LifeError(f"Predict is for boards of at most {MAX_PREDICTED:,} live cells.")
    universe.advance(1)
    truth = {(x, y) for x, y in universe.pattern().cells.tolist()}
    missed, extra = sorted(truth - guess), sorted(guess - truth)
    if not missed and not extra:
        return [], [], f"Exactly right: {_several(len(truth), 'live cell')}. Step for the next."
    verdict = f"You missed {_listed(missed)}, ringed. " if missed else ""
    verdict += f"The crossed {_listed(extra)} should be dead. " if extra else ""
    return missed, extra, f"{verdict}Point at a cell to see why."


def _listed(cells: list[Cell]) -> str:
    named = ", ".join(map(str, cells[:_CELLS_NAMED])).replace("-", "−")
    others = len(cells) - _CELLS_NAMED
    return f"{named} and {others:,} more" if others > 0 else named
