"""One compiled pass from characters to cells. Each format brings its own alphabet."""

import numpy as np

from ..engine.native import FixedBytes, Records, compiled, helper
from ..errors import quoted
from ..limits import MAX_CELLS, MAX_COORDINATE
from ..pattern import Cells, check_coordinate, check_population
from .source import error_at

DEAD, LIVE, DIGIT, NEXT_ROW, SPACE, COMMENT, END, STRAY = range(8)
_ALWAYS_WRITTEN = 4
_BLANK, _NEWLINE, _ZERO = b" \n0"
_FARTHEST = 2 * MAX_COORDINATE + 1  # a pattern may reach from one limit to the other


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
        meaning, run = meanings[character], count + (count == 0)
        if meaning <= DIGIT:
            # In a soup the next character is a toss-up, and a wrong guess stalls the processor. So
            # nothing here branches on it: a few cells are always written, but kept only if live.
            is_live, is_digit = meaning & LIVE, meaning // DIGIT
            if population + run * is_live > len(cells) - _ALWAYS_WRITTEN:
                return offset, population + run, 0, 0
            for i in range(_ALWAYS_WRITTEN):
                cells[population + i, 0], cells[population + i, 1] = x + i, y
            for i in range(_ALWAYS_WRITTEN, run * is_live):
                cells[population + i, 0], cells[population + i, 1] = x + i, y
            population += run * is_live
            x += run * (1 - is_digit)
            count = (10 * count + character - _ZERO) * is_digit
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
    for room in (min(len(characters), MAX_CELLS), MAX_CELLS):  # only long runs need a second try
        cells = np.empty((room + _ALWAYS_WRITTEN, 2), np.int64)
        stop, population, pending, reach = _scan(characters, meanings, cells)
        if population <= room:
            break
    check_population(population)
    check_coordinate(reach)
    if pending:
        raise error_at(text, len(text.rstrip()), "The pattern breaks off in the middle of a run.")
    if stop < len(characters) and meanings[characters[stop]] != END:
        stop += start
        raise error_at(text, stop, f"Expected {expected}, not {quoted(text[stop])}.")
    return cells[:population]
