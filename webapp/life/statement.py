"""A rule in a form to apply by hand: counts of neighbours, and the exceptions to them."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from .counts import blocks_by_count, neighbourhood
from .neighbourhoods import CENTRE, Block
from .rules import Rule

_ALL_EXCEPTIONS = 24  # with more than this, a sheet shows only those that it needs
_WEIGHTS = 1 << np.arange(9)[::-1].reshape(3, 3)


@dataclass(frozen=True)
class SpecialCase:
    """A 3x3 block whose centre does not do what its count of neighbours says."""

    cells: list[list[int]]
    was_alive: bool
    is_alive: bool


@dataclass(frozen=True)
class Statement:
    neighbourhood: str
    birth: list[int]
    survival: list[int]
    special_cases: list[SpecialCase]
    has_unused_cases: bool


def state_rule(
    rule: Rule, boards: Iterable[ArrayLike], wraps_across: bool = False, wraps_down: bool = False
) -> Statement:
    """`boards` are those that it will be applied to."""
    counts, exceptions = _by_majority(rule)
    shown = exceptions
    if len(exceptions) > _ALL_EXCEPTIONS:
        met = {block for cells in boards for block in _blocks_in(cells, wraps_across, wraps_down)}
        shown = exceptions & met
    birth, survival = (sorted(int(c[1]) for c in counts if c[0] == letter) for letter in "BS")
    cases = [_special_case(rule, block) for block in sorted(shown)]
    return Statement(neighbourhood(rule), birth, survival, cases, shown != exceptions)


def _by_majority(rule: Rule) -> tuple[list[str], set[Block]]:
    """The counts with which a cell mostly lives, and the blocks that go against their count."""
    counts, exceptions = [], set()
    for count, blocks in blocks_by_count(rule).items():
        lives = 2 * sum(rule.table[block] for block in blocks) > len(blocks)
        counts += [count] * lives
        exceptions |= {block for block in blocks if rule.table[block] != lives}
    return counts, exceptions


def _blocks_in(cells: ArrayLike, wraps_across: bool, wraps_down: bool) -> list[Block]:
    padded = np.pad(cells, [(0, 0), (1, 1)], "wrap" if wraps_across else "constant")
    padded = np.pad(padded, [(1, 1), (0, 0)], "wrap" if wraps_down else "constant")
    blocks = (sliding_window_view(padded, (3, 3)) * _WEIGHTS).sum(axis=(2, 3))
    return [int(block) for block in np.unique(blocks)]


def _special_case(rule: Rule, block: Block) -> SpecialCase:
    cells = (block & _WEIGHTS).astype(bool).astype(np.uint8)
    return SpecialCase(cells.tolist(), bool(block & CENTRE), bool(rule.table[block]))
