"""Explaining a cell, marking a prediction, and cutting a board down for a lesson or a worksheet."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from ..errors import LifeError
from ..neighbourhoods import BLOCKS, CENTRE, CLOCKWISE
from ..pattern import Bounds
from ..rules import Rule
from ..universe import Universe
from .board import Cell
from .frames import overlap

MAX_PREDICTED = 2000
MAX_WORKSHEET_SIDE = 48
_WORKSHEET_STEPS = 3
_CELLS_NAMED = 4


def fate(universe: Universe, cell: Cell) -> str:
    """Such as "is alive with 1 neighbour, too few: it dies"."""
    rule, block = universe.rule, _block_around(universe, cell)
    count = (block & _counted(rule.table)).bit_count()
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


@lru_cache(maxsize=64)
def _counted(table: bytes) -> int:
    """The neighbours that matter: a rule may ignore the corners, or two of them."""
    heeded = [bit for bit in CLOCKWISE if any(table[b] != table[b ^ bit] for b in BLOCKS)]
    return sum(heeded or CLOCKWISE)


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
    remarks = [
        missed and f"You missed {_several(len(missed), 'cell')}, ringed: {_listed(missed)}.",
        extra and f"{_several(len(extra), 'cell')} should be dead, crossed: {_listed(extra)}.",
    ]
    if not missed and not extra:
        return [], [], f"Exactly right: {_several(len(truth), 'live cell')}. Step for the next."
    return missed, extra, " ".join([*(r for r in remarks if r), "Point at a cell to see why."])


def _listed(cells: list[Cell]) -> str:
    named = ", ".join(map(str, cells[:_CELLS_NAMED])).replace("-", "−")
    return named + (" and more" if len(cells) > _CELLS_NAMED else "")


def window(universes: list[Universe], margin: int, limit: int, purpose: str) -> Bounds:
    """A small board whole, or else the live cells with as much of a margin as the limit allows."""
    edges = universes[0].rule.edges
    board = edges and Bounds(edges.left, edges.top, edges.width, edges.height)
    if board and max(board.width, board.height) <= limit:
        return board
    boxes = [box for universe in universes if (box := universe.bounds)] or [Bounds(-2, -2, 4, 4)]
    left, top = min(box.left for box in boxes), min(box.top for box in boxes)
    width = max(box.left + box.width for box in boxes) - left
    height = max(box.top + box.height for box in boxes) - top
    if max(width, height) > limit:
        raise LifeError(
            f"{purpose} takes at most {limit} by {limit} cells, "
            f"and this pattern needs {width:,} by {height:,}."
        )
    x, y = (min(margin, (limit - side) // 2) for side in (width, height))
    padded = Bounds(left - x, top - y, width + 2 * x, height + 2 * y)
    return overlap(padded, board or padded)


def rows_of(universe: Universe, box: Bounds) -> list[list[int]]:
    rows: list[list[int]] = universe.render(*box, 0).tolist()
    return rows


@dataclass(frozen=True)
class Figure:
    generation: int
    population: int
    rows: list[list[int]]


def worksheet(universe: Universe) -> list[Figure]:
    """This generation and the next few, all seen through the same window."""
    window([universe], 0, MAX_WORKSHEET_SIDE, "A worksheet")
    stages = [universe]
    for _ in range(_WORKSHEET_STEPS):
        stages.append(stages[-1].copy())
        stages[-1].advance(1)
    box = window(stages, 2, MAX_WORKSHEET_SIDE, "A worksheet")
    return [Figure(stage.generation, stage.population, rows_of(stage, box)) for stage in stages]
