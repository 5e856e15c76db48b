"""One compiled pass from characters to cells. Each format brings its own alphabet."""

import numpy as np

from ..engine.native import FixedBytes, Records, compiled, helper
from ..errors import quoted
from ..limits import MAX_CELLS, MAX_COORDINATE
from ..pattern import Cells, check_coordinate, check_population
from .source import error_at

STRAY, DEAD, LIVE, NEXT_ROW, DIGIT, SPACE, COMMENT, END = range(8)
_BLANK, _NEWLINE, _ZERO = b" \n0"
_FARTHEST = 2 * MAX_COORDINATE  # a pattern may reach from one limit to the other


def alphabet(meanings: dict[str, int]) -> FixedBytes:
    table = np.full(256, STRAY, np.uint8)
    for characters, meaning in meanings.items():
        table[list(characters.encode())] = meaning
    return table


@helper
def _starts_line(text: FixedBytes, offset: int) -> bool:
    while offset and text[offset - 1] == _BLANK:
        offset -= 1
    return bool(offset == 0 or text[offset - 1] == _NEWLINE)


@compiled(nogil=True)
def _scan(text: FixedBytes, meanings: FixedBytes, cells: Records) -> tuple[int, int, int, int]:
    """Gives where it stopped, the population, the count still pending, and how far it reached."""
    x = y = count = population = 0
    in_comment = False
    for offset in range(len(text)):
        character = text[offset]
        if in_comment:
            in_comment = character != _NEWLINE
            continue
        meaning, run = meanings[character], max(count, 1)
        if meaning == DIGIT:
            count = 10 * count + (character - _ZERO)
        elif meaning == DEAD:
            x, count = x + run, 0
        elif meaning == LIVE:
            if population + run > len(cells):
                return offset, population + run, 0, 0
            for _ in range(run):
                cells[population, 0], cells[population, 1] = x, y
                population, x, count = population + 1, x + 1, 0
        elif meaning == NEXT_ROW:
            x, y, count = 0, y + run, 0
        elif meaning == COMMENT and _starts_line(text, offset):
            in_comment = True
        elif meaning != SPACE:
            return offset, population, 0, 0
        if max(x, y, count) > _FARTHEST:
            return offset, population, count, max(x, y, count)
    return len(text), population, count, 0


def scan(text: str, start: int, meanings: FixedBytes, expected: str) -> Cells:
    """The cells that the text draws from `start` on, in reading order."""
    # One byte for each character, so that offsets agree; no alphabet has the "?" put in.
    characters = np.frombuffer(text.encode("ascii", "replace"), np.uint8)[start:]
    cells = np.empty((MAX_CELLS, 2), np.int64)
    stop, population, pending, reach = _scan(characters, meanings, cells)
    check_population(population)
    check_coordinate(reach)
    if pending:
        raise error_at(text, len(text.rstrip()), "The pattern breaks off in the middle of a run.")
    if stop < len(characters) and meanings[characters[stop]] != END:
        raise error_at(
            text, start + stop, f"Expected {expected}, not {quoted(text[start + stop])}."
        )
    cells.resize((population, 2), refcheck=False)
    return cells
