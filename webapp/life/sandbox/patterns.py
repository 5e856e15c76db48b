"""Patterns on their way into an address: read, mixed at random, or moved to a new board."""

import numpy as np

from ..errors import LifeError
from ..formats import is_packed, read_pattern, write_rle
from ..limits import MAX_CELLS, MAX_FILE_BYTES
from ..pattern import Pattern, bounds_of, fits
from ..rules import Edges, Rule
from ..universe import Universe
from .effort import Effort

HEAVY_TEXT = 100_000
HEAVY_POPULATION = 50_000

_SOUP_DENSITY = 0.35
_INFINITE_SOUP = Edges(48, 28, wraps=False)
_LARGEST_SOUP_SIDE = 1000


def read(data: bytes | str, rule: Rule | None, effort: Effort) -> Pattern:
    effort.heavy_if(len(data) > HEAVY_TEXT or is_packed(data))
    pattern = read_pattern(data, rule)
    effort.heavy_if(len(pattern.cells) > HEAVY_POPULATION)
    return pattern


def for_address(pattern: Pattern) -> dict[str, str]:
    """The `rle` and `rule` of a board that starts here, with no header that is not needed."""
    extras, _, body = write_rle(pattern).split("\n", 2)
    body = body.replace("\n", "")
    is_plain = extras.endswith("=0,0 Gen=0") and not pattern.rule.edges
    rle = body if is_plain else f"{extras}\n{body}"
    if len(rle) > MAX_FILE_BYTES:
        raise LifeError(f"As RLE this pattern would take more than {MAX_FILE_BYTES // 2**20} MiB.")
    return {"rle": rle, "rule": str(pattern.rule)}


def soup(rule: Rule, seed: int, effort: Effort) -> Pattern:
    """Random cells over the whole board, or over the middle of a vast or infinite one."""
    board = rule.edges or _INFINITE_SOUP
    width, height = (min(side, _LARGEST_SOUP_SIDE) for side in (board.width, board.height))
    effort.heavy_if(width * height * _SOUP_DENSITY > HEAVY_POPULATION)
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


def pattern_of(universe: Universe, effort: Effort) -> Pattern:
    effort.heavy_if(HEAVY_POPULATION < universe.population <= MAX_CELLS)
    return universe.pattern()
