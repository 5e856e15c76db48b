"""Patterns on their way into an address: mixed at random, moved to a new board, or compacted."""

import numpy as np

from ..budget import Budget
from ..errors import LifeError
from ..formats import rle_body
from ..limits import MAX_FILE_BYTES, MAX_FILE_SIZE
from ..pattern import Pattern, bounds_of, fits
from ..rules import Edges, Rule
from .edits import merged
from .replay import Replay

_SOUP_DENSITY = 0.35
_INFINITE_SOUP = Edges(48, 28, wraps=False)
_LARGEST_SOUP_SIDE = 1000

# Compacting is worth while only if the result fits in a link.
_COMPACT_LENGTH = 3200
_COMPACT_POPULATION = 3000
_COMPACT_EDITS_LENGTH = 30_000


def for_address(pattern: Pattern, budget: Budget) -> dict[str, str]:
    """The `rle` and `rule` of a board that starts here, with no header that is not needed."""
    rle, box = rle_body(pattern.cells, budget), bounds_of(pattern.cells)
    if box.left or box.top or pattern.generation or pattern.rule.edges:
        rle = f"#CXRLE Pos={box.left},{box.top} Gen={pattern.generation}\n{rle}"
    if len(rle) > MAX_FILE_BYTES:
        raise LifeError(f"As RLE this pattern would take more than {MAX_FILE_SIZE}.")
    return {"rle": rle, "rule": str(pattern.rule)}


def compacted(replay: Replay, budget: Budget) -> dict[str, str | list[str]] | None:
    """A finished replay's board with its edits in fewer characters, if it then fits in a link."""
    board, universe = replay.board, replay.universe
    if not board.edit:
        return None
    if not board.gen:
        if universe.population > _COMPACT_POPULATION:
            return None
        whole = for_address(universe.pattern(budget), budget)
        return {**whole, "edit": []} if len(whole["rle"]) <= _COMPACT_LENGTH else None
    if len(board.rle) > _COMPACT_LENGTH or _length(board.edit) > _COMPACT_EDITS_LENGTH:
        return None
    edits = merged(board.edit, budget)
    limit = min(_length(board.edit) - 1, _COMPACT_LENGTH - len(board.rle))
    return {"edit": edits} if _length(edits) <= limit else None


def _length(edits: list[str]) -> int:
    return sum(len(f"&edit={edit}") for edit in edits)


def soup(rule: Rule, seed: int | None, budget: Budget) -> Pattern:
    """Random cells over the whole board, or over the middle of a vast or infinite one."""
    board = rule.edges or _INFINITE_SOUP
    width, height = (min(side, _LARGEST_SOUP_SIDE) for side in (board.width, board.height))
    budget.check(width * height)
    is_alive = np.random.default_rng(seed).random((height, width)) < _SOUP_DENSITY
    return Pattern(np.argwhere(is_alive)[:, ::-1] - (width // 2, height // 2), rule)


def under(rule: Rule, pattern: Pattern) -> Pattern:
    """The same cells under another rule, moved to the middle if they lie over its edges."""
    cells, box, edges = pattern.cells, bounds_of(pattern.cells), rule.edges
    if edges and (box.width > edges.width or box.height > edges.height):
        raise LifeError(
            f"The pattern is {box.width:,} by {box.height:,} cells, "
            f"so it does not fit on a board of {edges.width:,} by {edges.height:,}."
        )
    if edges and not fits(box, edges):
        cells = cells - (box.left + box.width // 2, box.top + box.height // 2)
    return Pattern(cells, rule, pattern.generation)
