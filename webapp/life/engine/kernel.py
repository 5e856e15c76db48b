"""The kernel: from four 32x32 tiles to the tile in their middle, up to 16 generations later.

This file writes the kernel as LLVM code. The rows of the 64x64 square are interleaved: with n
vectors, row r is lane r // n of vector r % n. The rows above and below are then the same lane of
the vectors before and after, and only the first and the last vector need their lanes moved.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]

from . import circuit
from .circuit import Circuit, Row
from .heap import LEAF_SIDE
from .native import INTEGER, WORD, Address, instruction
from .vectors import LANES, VECTOR, Vector, full_adder, pick

SIDE = 2 * LEAF_SIDE
MAX_GENERATIONS = SIDE // 4

# A program is an array of words: the kernel's address and the circuit's size, then three words for
# each gate, then a register for each signal. Only the interpreting kernel reads past the address.
ENTRY, GATE_COUNT, OUTPUT, REGISTERS, GATES = 0, 2, 3, 4, 5
REGISTER_WORDS = 2 * SIDE

_POINTER = WORD.as_pointer()
_TILE = ir.VectorType(WORD, LEAF_SIDE)
# The program, the tiles nw, ne, sw and se, the tile to write, and the generations (at least one).
_SIGNATURE = ir.FunctionType(ir.VoidType(), [*[_POINTER] * 6, INTEGER])

# From the inputs of each vector, which are written as they are asked for, to its next generation.
Logic = Callable[[Any, Iterator[list[Vector]]], list[Vector]]


@instruction(None, *[Address] * 6, int)
def run(builder: Any, program: Any, *arguments: Any) -> None:
    """Call a program's kernel from compiled code."""
    entry = builder.load(builder.bitcast(program, INTEGER.as_pointer()), align=4)
    builder.call(builder.inttoptr(entry, _SIGNATURE.as_pointer()), [program, *arguments])


def specialised(rule: Circuit) -> Any:
    """A kernel with the gates written into it."""

    def logic(builder: Any, inputs: Iterator[list[Vector]]) -> list[Vector]:
        outputs = []
        for signals in inputs:
            for operation, a, b in rule.gates:
                signals.append(circuit.OPERATIONS[operation](signals[a], signals[b]))
            outputs.append(signals[rule.output])
        return outputs

    return _kernel(logic, stages=4)


def interpreting() -> Any:
    """A kernel for any rule, which reads the gates from its program."""

    def logic(builder: Any, inputs: Iterator[list[Vector]]) -> list[Vector]:
        def word(index: Any) -> Any:
            return builder.load(builder.gep(builder.function.args[0], [index]))

        def register(signal: Any) -> list[Any]:
            start = builder.add(registers, builder.mul(signal, WORD(REGISTER_WORDS)))
            first = builder.gep(builder.function.args[0], [start])
            first = builder.bitcast(first, VECTOR.as_pointer())
            return [builder.gep(first, [WORD(i)]) for i in range(SIDE // LANES)]

        def read(place: Any) -> Vector:
            return Vector(builder, builder.load(place))

        registers = word(WORD(REGISTERS))
        places = [register(WORD(signal)) for signal in range(circuit.INPUT_COUNT)]
        for i, signals in enumerate(inputs):
            for signal, place in zip(signals, places, strict=True):
                builder.store(signal.value, place[i])
        with _loop(builder, word(WORD(GATE_COUNT)), []) as (gate, _):
            at = builder.add(builder.mul(gate, WORD(3)), WORD(GATES))
            operation, a, b = (word(builder.add(at, WORD(field))) for field in range(3))
            result = register(builder.add(gate, WORD(circuit.INPUT_COUNT)))
            operands = list(zip(result, register(a), register(b), strict=True))
            for number, operate in enumerate(circuit.OPERATIONS):
                with builder.if_then(builder.icmp_unsigned("==", operation, WORD(number))):
                    for place, left, right in operands:
                        builder.store(operate(read(left), read(right)).value, place)
        return [read(place) for place in register(word(WORD(OUTPUT)))]

    return _kernel(logic, stages=1)


def _kernel(logic: Logic, stages: int) -> Any:
    function = ir.Function(ir.Module(), _SIGNATURE, "kernel")
    builder = ir.IRBuilder(function.append_basic_block())
    *tiles, out = (builder.bitcast(tile, _TILE.as_pointer()) for tile in function.args[1:6])
    nw, ne, sw, se = (builder.load(tile, align=4) for tile in tiles)

    west, east = (pick(builder, half, range(SIDE)) for half in ([nw, sw], [ne, se]))
    rows = pick(builder, [west, east], [row + half for row in range(SIDE) for half in (0, SIDE)])
    vectors = [builder.bitcast(rows, ir.VectorType(INTEGER, SIDE))]
    order = list(range(SIDE))  # which row each lane of the vectors holds
    left = function.args[6]

    # Each generation spoils one more outer ring, so later stages leave out the outer rows.
    stage_length = MAX_GENERATIONS // stages
    for margin in range(0, MAX_GENERATIONS, stage_length):
        count = (SIDE - 2 * margin) // LANES
        layout = [range(margin + i, SIDE - margin, count) for i in range(count)]
        vectors = [pick(builder, vectors, [order.index(row) for row in lanes]) for lanes in layout]
        order = [row for lanes in layout for row in lanes]
        is_last = builder.icmp_signed("<", left, INTEGER(stage_length))
        generations = builder.select(is_last, left, INTEGER(stage_length))
        left = builder.sub(left, generations)
        before = vectors
        with _loop(builder, generations, before) as (_, vectors):
            cells = [Vector(builder, vector) for vector in vectors]
            vectors[:] = [vector.value for vector in logic(builder, _inputs(cells))]
        if margin + stage_length < MAX_GENERATIONS:
            # If a stage changed nothing that still matters, neither would any more of them.
            is_same = _agree(builder, before, vectors, layout, margin + stage_length)
            left = builder.select(is_same, builder.urem(left, INTEGER(stage_length)), left)

    middle = range(SIDE // 4, SIDE - SIDE // 4)
    shifted = [(Vector(builder, vector) >> middle.start).value for vector in vectors]
    tile = builder.trunc(pick(builder, shifted, [order.index(row) for row in middle]), _TILE)
    builder.store(tile, out, align=4)
    builder.ret_void()
    return function


def _agree(builder: Any, old: list[Any], new: list[Any], layout: list[range], margin: int) -> Any:
    """Whether two squares have the same cells, apart from a margin all round."""
    inside = range(margin, SIDE - margin)
    columns = sum(1 << column for column in inside)
    changes = VECTOR(None)
    for a, b, rows in zip(old, new, layout, strict=True):
        mask = VECTOR([columns * (row in inside) for row in rows])
        changes = builder.or_(changes, builder.and_(builder.xor(a, b), mask))
    lanes = builder.bitcast(builder.icmp_unsigned("!=", changes, VECTOR(None)), ir.IntType(LANES))
    return builder.icmp_unsigned("==", lanes, lanes.type(0))


def _inputs(cells: list[Vector]) -> Iterator[list[Vector]]:
    """The circuit's inputs for one vector after another, so that few values are live at once."""

    def row_of(vector: Vector) -> Row:
        west, east = vector << 1, vector >> 1
        return Row(west, vector, east, *full_adder(west, east, vector))

    first, last = row_of(cells[0]), row_of(cells[-1])
    above, row = Row(*(part.rotated(-1) for part in last)), first
    never = Vector(cells[0].builder, VECTOR(None))
    for i in range(1, len(cells) + 1):
        if i < len(cells):
            below = row_of(cells[i]) if i < len(cells) - 1 else last
        else:
            below = Row(*(part.rotated(1) for part in first))
        yield circuit.inputs(above, row, below, never, full_adder)
        above, row = row, below


@contextmanager
def _loop(builder: Any, times: Any, initial: list[Any]) -> Iterator[tuple[Any, list[Any]]]:
    """Repeat the code written inside, which is given a counter and a list of values to update."""
    before, body, after = builder.block, builder.append_basic_block(), builder.append_basic_block()
    zero = times.type(0)
    builder.cbranch(builder.icmp_signed(">", times, zero), body, after)
    builder.position_at_end(body)
    counter, *variables = (builder.phi(value.type) for value in (zero, *initial))
    values = list(variables)
    yield counter, values
    following, end = builder.add(counter, times.type(1)), builder.block
    builder.cbranch(builder.icmp_signed("<", following, times), body, after)
    builder.position_at_end(after)
    results = [builder.phi(value.type) for value in values]
    for phi, first, later in zip(
        [counter, *variables, *results],
        [zero, *initial, *initial],
        [following, *values, *values],
        strict=True,
    ):
        phi.add_incoming(first, before)
        phi.add_incoming(later, end)
    values[:] = results
