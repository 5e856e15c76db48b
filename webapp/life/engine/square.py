"""A 64x64 square of cells as one value, which the processor keeps in its vector registers.

Each row is a 64-bit number whose lowest bit is its westmost cell. `&`, `|`, `^`, `~`, `<<` and `>>`
act on all the rows at once. LLVM fits the square to whatever vectors the processor has.
"""

import operator
from typing import Annotated, Any

from llvmlite import ir  # type: ignore[import-untyped]

from .native import INTEGER, WORD, Address, MachineType, instruction

SQUARE_WORDS = 128

_ROWS = ir.VectorType(INTEGER, 64)
_HALF_ROWS = ir.VectorType(WORD, 32)

Square = Annotated[Any, MachineType("Square", _ROWS)]


def _pick(builder: Any, first: Any, second: Any, places: list[int]) -> Any:
    """The rows at these places, counting through the first vector and on into the second."""
    return builder.shuffle_vector(first, second, ir.VectorType(WORD, len(places))(places))


def _in_every_row(builder: Any, number: Any) -> Any:
    rows = builder.insert_element(_ROWS(None), number, WORD(0))
    return _pick(builder, rows, rows, [0] * 64)


def _place(builder: Any, words: Any, index: Any, kind: Any) -> Any:
    return builder.bitcast(builder.gep(words, [index]), kind.as_pointer())


for _symbol, _right, _write in (
    (operator.and_, Square, ir.IRBuilder.and_),
    (operator.or_, Square, ir.IRBuilder.or_),
    (operator.xor, Square, ir.IRBuilder.xor),
    (operator.lshift, int, lambda builder, a, n: builder.shl(a, _in_every_row(builder, n))),
    (operator.rshift, int, lambda builder, a, n: builder.lshr(a, _in_every_row(builder, n))),
):
    instruction(Square, Square, _right, symbol=_symbol)(_write)
instruction(Square, Square, symbol=operator.invert)(lambda builder, a: builder.not_(a))


@instruction(Square, Square)
def from_north(builder: Any, square: Any) -> Any:
    """Each row takes the value of the one above. The top row is left meaningless."""
    return _pick(builder, square, square, [63, *range(63)])


@instruction(Square, Square)
def from_south(builder: Any, square: Any) -> Any:
    return _pick(builder, square, square, [*range(1, 64), 0])


@instruction(Square, Address, int, int)
def load_west_half(builder: Any, words: Any, upper: Any, lower: Any) -> Any:
    """Two 32x32 tiles, one above the other, with nothing to their east."""
    tiles = [builder.load(_place(builder, words, at, _HALF_ROWS), align=4) for at in (upper, lower)]
    return builder.zext(_pick(builder, tiles[0], tiles[1], [*range(64)]), _ROWS)


@instruction(None, Address, int, Square)
def store_middle(builder: Any, words: Any, index: Any, square: Any) -> None:
    """Write out the 32x32 tile at the centre of the square."""
    moved = builder.lshr(square, _ROWS([16] * 64))
    tile = builder.trunc(_pick(builder, moved, moved, [*range(16, 48)]), _HALF_ROWS)
    builder.store(tile, _place(builder, words, index, _HALF_ROWS), align=4)


@instruction(Square, Address, int)
def load(builder: Any, words: Any, index: Any) -> Any:
    return builder.load(_place(builder, words, index, _ROWS), align=4)


@instruction(None, Address, int, Square)
def store(builder: Any, words: Any, index: Any, square: Any) -> None:
    builder.store(square, _place(builder, words, index, _ROWS), align=4)
