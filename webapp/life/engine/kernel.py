"""One generation of any rule, on 4,096 cells at once.

Adders count every cell's neighbours in parallel, one square for each bit of the count. The rule is
then a short program of steps `result = a if condition else b`, each done on whole squares.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ..neighbourhoods import BLOCKS
from ..rules import CONWAY, Rule
from .native import Address, Words, helper
from .square import SQUARE_WORDS, Square, from_north, from_south, load, store

# A program is an array: this header, three words for each step, then its registers, a square each.
KIND, STEP_COUNT, REGISTERS, ANSWER, STEPS = range(5)
IS_CONWAY, READS_COUNTS, READS_BLOCK = range(3)
# The registers hold these two constants, up to nine inputs, and then each step's result.
NEVER, ALWAYS, INPUTS = range(3)
RESULTS = INPUTS + 9

Step = tuple[int, int, int]


def program_for(rule: Rule) -> Words:
    """The rule as a program, with registers of its own so that threads never share them."""
    kind, answer, steps = _plan(rule)
    registers = STEPS + 3 * len(steps)
    program = np.zeros(registers + (RESULTS + len(steps)) * SQUARE_WORDS + 16, np.uint32)
    registers += -(program.ctypes.data // 4 + registers) % 16  # start on a cache line
    program[:STEPS] = kind, len(steps), registers, answer
    program[STEPS : STEPS + 3 * len(steps)] = np.ravel(steps)
    program[registers + ALWAYS * SQUARE_WORDS :][:SQUARE_WORDS] = 0xFFFFFFFF
    return program


@lru_cache(maxsize=256)
def _plan(rule: Rule) -> tuple[int, int, tuple[Step, ...]]:
    if rule.table == CONWAY.table:
        return IS_CONWAY, NEVER, ()
    if rule.birth_survival is None:
        return READS_BLOCK, *_decision_diagram([rule.table[block] for block in BLOCKS])
    # The count is 8 only when its other bits are 0, so 9 to 15 may copy 1 to 7, which saves steps.
    counts = [*range(9), *range(1, 8)]
    verdicts = [int(count in half) for count in counts for half in rule.birth_survival]
    return READS_COUNTS, *_decision_diagram(verdicts)


def _decision_diagram(verdicts: Sequence[int]) -> tuple[int, tuple[Step, ...]]:
    """Halve a truth table one input at a time, sharing equal steps, down to one register."""
    steps: dict[Step, int] = {}
    condition = INPUTS
    while len(verdicts) > 1:
        verdicts = [
            no if no == yes else steps.setdefault((condition, yes, no), RESULTS + len(steps))
            for no, yes in zip(verdicts[::2], verdicts[1::2], strict=True)
        ]
        condition += 1
    return verdicts[0], tuple(steps)


@helper
def _add(a: Square, b: Square, c: Square) -> tuple[Square, Square]:
    """A full adder: the low and the high bit of a + b + c."""
    return a ^ b ^ c, (a & b) | (c & (a | b))


@helper
def _get(program: Address, register: int) -> Square:
    return load(program, program[REGISTERS] + register * SQUARE_WORDS)


@helper
def _set(program: Address, register: int, value: Square) -> None:
    store(program, program[REGISTERS] + register * SQUARE_WORDS, value)


@helper
def _next_generation(program: Address, kind: int, cells: Square) -> Square:
    west, east = cells << 1, cells >> 1
    row_ones, row_twos = _add(west, cells, east)
    ones, carry = _add(from_north(row_ones), west ^ east, from_south(row_ones))
    pairs, fours = _add(from_north(row_twos), west & east, from_south(row_twos))
    twos = pairs ^ carry
    if kind == IS_CONWAY:
        return twos & ~fours & (ones | cells)

    if kind == READS_COUNTS:
        more_fours = pairs & carry
        for place, bit in enumerate((cells, ones, twos, fours ^ more_fours, fours & more_fours)):
            _set(program, INPUTS + place, bit)
    else:
        for place, column in enumerate((east, cells, west)):
            _set(program, INPUTS + place, from_south(column))
            _set(program, INPUTS + place + 3, column)
            _set(program, INPUTS + place + 6, from_north(column))
    for step in range(program[STEP_COUNT]):
        at = STEPS + 3 * step
        condition = _get(program, program[at])
        yes, no = _get(program, program[at + 1]), _get(program, program[at + 2])
        _set(program, RESULTS + step, (condition & yes) | (~condition & no))
    return _get(program, program[ANSWER])


@helper
def run(program: Address, cells: Square, generations: int) -> Square:
    """Each generation leaves one more outer ring meaningless, for want of neighbours."""
    if program[KIND] == IS_CONWAY:  # with the kind fixed, the compiler keeps all in registers
        for _ in range(generations):
            cells = _next_generation(program, IS_CONWAY, cells)
    else:
        for _ in range(generations):
            cells = _next_generation(program, program[KIND], cells)
    return cells
