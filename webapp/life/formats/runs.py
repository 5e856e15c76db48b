"""The two inner loops of reading and writing: characters to cells, and cells to RLE.

They are plain Python, so they work without the engine. Once it has loaded, the same functions run
compiled. They index their arguments and nothing more, so a memoryview or an array will do.
"""

from importlib import import_module
from typing import Any

from .. import loader
from ..limits import MAX_COORDINATE

Buffer = Any

DEAD, LIVE, DIGIT, NEXT_ROW, SPACE, COMMENT, END, STRAY = range(8)
ALWAYS_WRITTEN = 4  # `decode` needs this many spare rows
FARTHEST = 2 * MAX_COORDINATE + 1  # a pattern may reach from one limit to the other

_B, _O, _DOLLAR, _NEWLINE, _BLANK, _ZERO = b"bo$\n 0"
_BREAK_AFTER = 56  # which keeps lines within the customary 70 unless the gaps are vast
_INTERPRETED_COST = 30  # how many times slower than NumPy, for a Budget


def cost(items: int) -> int:
    """What running over this many characters or cells counts as, in a Budget's items."""
    return items // 10 if loader.is_ready() else items * _INTERPRETED_COST


def call(function: Any, *arguments: Any) -> Any:
    """Call `decode` or `encode`, compiled if the engine is there."""
    if loader.is_ready():
        return getattr(import_module("..engine.text", __package__), function.__name__)(*arguments)
    # A memoryview's items are Python's integers, which are quicker than NumPy's and never overflow.
    return function(*(getattr(argument, "data", argument) for argument in arguments))


def starts_line(text: Buffer, offset: int) -> bool:
    while offset and text[offset - 1] == _BLANK:
        offset -= 1
    return bool(offset == 0 or text[offset - 1] == _NEWLINE)


def decode(text: Buffer, meanings: Buffer, cells: Buffer) -> tuple[int, int, int, int, int]:
    """Gives where it stopped, the population, and the last x, y and unfinished count."""
    x = y = count = population = 0
    in_comment = False
    for offset in range(len(text)):
        character = text[offset]
        if in_comment:
            in_comment = character != _NEWLINE
            continue
        meaning, run = meanings[character], count + (count == 0)
        if meaning <= DIGIT:
            # In a soup the next character is unpredictable, and a wrong guess stalls the processor.
            # So nothing here branches on it: a few cells are always written, but kept only if live.
            is_live, is_digit = meaning & LIVE, meaning // DIGIT
            if population + run * is_live > len(cells) - ALWAYS_WRITTEN:
                return offset, population + run, x, y, 0
            for i in range(ALWAYS_WRITTEN):
                cells[population + i, 0], cells[population + i, 1] = x + i, y
            for i in range(ALWAYS_WRITTEN, run * is_live):
                cells[population + i, 0], cells[population + i, 1] = x + i, y
            population += run * is_live
            x += run * (1 - is_digit)
            count = (10 * count + character - _ZERO) * is_digit
        elif meaning == NEXT_ROW:
            x, y, count = 0, y + run, 0
        elif meaning == COMMENT and starts_line(text, offset):
            in_comment = True
        elif meaning != SPACE:
            return offset, population, x, y, 0
        if max(x, y, count) > FARTHEST:
            return offset, population, x, y, count
    return len(text), population, x, y, count


def put_run(out: Buffer, end: int, run: int, tag: int) -> int:
    if run < 10:  # the usual case has no branches: a count of 1 is written and then overwritten
        out[end] = _ZERO + run
        end += run > 1
    else:
        place = 10
        while place <= run // 10:
            place *= 10
        while place:
            out[end], end, place = _ZERO + run // place % 10, end + 1, place // 10
    out[end] = tag
    return end + (run > 0)


def encode(cells: Buffer, starts: Buffer, left: int, top: int, out: Buffer) -> int:
    """Gives the length written. `starts` is scratch space, for each run's first cell's index."""
    runs, starts[0] = 1, 0
    for i in range(1, len(cells)):
        starts[runs] = i
        runs += (cells[i, 0] != cells[i - 1, 0] + 1) | (cells[i, 1] != cells[i - 1, 1])
    starts[runs] = len(cells)

    end = line_start = 0
    x, y = left, top
    for run in range(runs if len(cells) else 0):
        first, stop = starts[run], starts[run + 1]
        if end - line_start > _BREAK_AFTER:
            out[end] = _NEWLINE
            end = line_start = end + 1
        if cells[first, 1] > y:
            end = put_run(out, end, cells[first, 1] - y, _DOLLAR)
            x, y = left, cells[first, 1]
        end = put_run(out, end, cells[first, 0] - x, _B)
        end = put_run(out, end, stop - first, _O)
        x = cells[first, 0] + stop - first
    return end
