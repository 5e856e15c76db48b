"""From characters to cells in one pass. Each format brings its own alphabet."""

import numpy as np
from numpy.typing import NDArray

from ..budget import Budget
from ..errors import quoted
from ..limits import MAX_CELLS
from ..pattern import Cells, check_coordinate, check_population
from . import runs
from .source import error_at

Alphabet = NDArray[np.uint8]


def alphabet(meanings: dict[str, int]) -> Alphabet:
    table = np.full(256, runs.STRAY, np.uint8)
    for characters, meaning in meanings.items():
        table[list(characters.encode())] = meaning
    return table


def scan(text: str, start: int, meanings: Alphabet, expected: str, budget: Budget) -> Cells:
    """The cells that the text draws from `start` on, in reading order."""
    # One byte for each character, so that offsets agree; no alphabet has the "?" put in.
    characters = np.frombuffer(text.encode("ascii", "replace"), np.uint8)[start:]
    for room in (min(4 * len(characters), MAX_CELLS), MAX_CELLS):  # long runs need a second try
        budget.check(runs.cost(len(characters) + room // 8))
        cells = np.empty((room + runs.ALWAYS_WRITTEN, 2), np.int64)
        stop, population, x, y, unfinished = runs.call(runs.decode, characters, meanings, cells)
        if population <= room:
            break
    check_population(population)
    if (reach := max(x, y, unfinished)) > runs.FARTHEST:
        check_coordinate(reach)
    if unfinished:
        raise error_at(text, len(text.rstrip()), "The pattern breaks off in the middle of a run.")
    if stop < len(characters) and meanings[characters[stop]] != runs.END:
        stop += start
        raise error_at(text, stop, f"Expected {expected}, not {quoted(text[stop])}.")
    return cells[:population]
