"""A board's next few generations to work out by hand, with its rule in a form fit for that."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from ..budget import Budget
from ..neighbourhoods import CENTRE, Block
from ..rules import Rule
from ..universe import Universe
from .counts import blocks_by_count, neighbourhood
from .stages import Stage, for_worksheet

MAX_WORKSHEET_SIDE = 48
_STEPS = 3
_ALL_EXCEPTIONS = 24  # with more than this, a sheet shows only those that it needs
_WEIGHTS = 1 << np.arange(9)[::-1].reshape(3, 3)


@dataclass(frozen=True)
class SpecialCase:
    """A 3x3 block whose centre does not do what its count of neighbours says."""

    cells: NDArray[np.uint8]
    was_alive: bool
    is_alive: bool


@dataclass(frozen=True)
class Worksheet:
    rule: Rule
    stages: list[Stage]
    is_whole_board: bool
    wraps_across: bool  # whether the grids' own left and right edges meet
    wraps_down: bool
    neighbourhood: str
    birth: list[int]
    survival: list[int]
    special_cases: list[SpecialCase]
    has_unused_cases: bool


def worksheet(universe: Universe, budget: Budget) -> Worksheet:
    rule, edges = universe.rule, universe.rule.edges
    run = for_worksheet(universe, 1 + _STEPS, MAX_WORKSHEET_SIDE, budget)
    height, width = run[0].cells.shape
    spans = (width == edges.width, height == edges.height) if edges else (False, False)
    across, down = (bool(edges and edges.wraps and span) for span in spans)

    counts, exceptions = _by_majority(rule)
    shown = exceptions
    if len(exceptions) > _ALL_EXCEPTIONS:
        shown = exceptions & {b for s in run[:-1] for b in _blocks_in(s.cells, across, down)}
    birth, survival = (sorted(int(c[1]) for c in counts if c[0] == letter) for letter in "BS")
    return Worksheet(
        rule,
        run,
        all(spans),
        across,
        down,
        neighbourhood(rule),
        birth,
        survival,
        [_special_case(rule, block) for block in sorted(shown)],
        shown != exceptions,
    )


def _by_majority(rule: Rule) -> tuple[list[str], set[Block]]:
    """The counts with which a cell mostly lives, and the blocks that go against their count."""
    counts, exceptions = [], set()
    for count, blocks in blocks_by_count(rule).items():
        lives = 2 * sum(rule.table[block] for block in blocks) > len(blocks)
        counts += [count] * lives
        exceptions |= {block for block in blocks if rule.table[block] != lives}
    return counts, exceptions


def _blocks_in(cells: NDArray[np.uint8], wraps_across: bool, wraps_down: bool) -> list[Block]:
    padded = np.pad(cells, [(0, 0), (1, 1)], "wrap" if wraps_across else "constant")
    padded = np.pad(padded, [(1, 1), (0, 0)], "wrap" if wraps_down else "constant")
    blocks = (sliding_window_view(padded, (3, 3)) * _WEIGHTS).sum(axis=(2, 3))
    return [int(block) for block in np.unique(blocks)]


def _special_case(rule: Rule, block: Block) -> SpecialCase:
    cells = (block & _WEIGHTS).astype(bool).astype(np.uint8)
    return SpecialCase(cells, bool(block & CENTRE), bool(rule.table[block]))
