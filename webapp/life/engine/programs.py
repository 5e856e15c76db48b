"""Which kernel runs a rule. It is interpreted at first, and compiled once it has proved busy."""

from functools import lru_cache
from threading import Lock, Thread

import numpy as np

from ..rules import CONWAY
from . import kernel
from .circuit import INPUT_COUNT, circuit_for
from .native import CACHE_LINE_WORDS, Words, aligned_words
from .vectors import MachineCode

_COMPILE_AFTER_SECONDS = 0.005  # of interpreting; a rule that is only glanced at costs nothing
_OPERATIONS_BETWEEN_PAUSES, _COUNTING_OPERATIONS, _INTERPRETER_SLOWDOWN = 600_000, 18, 5
_SEARCH_EFFORT = 6000  # gates, which take a few hundredths of a second

_compiling = Lock()  # one rule at a time, with no queue
_INTERPRETER = MachineCode(kernel.interpreting())


class _RuleCode:
    """What every universe under one rule shares."""

    def __init__(self, table: bytes) -> None:
        self.table, self.circuit = table, circuit_for(table, effort=0)
        self.compiled: MachineCode | None = None
        self.seconds_interpreted = 0.0

    def compile(self) -> "_RuleCode":
        if not self.compiled:
            circuit = circuit_for(self.table, _SEARCH_EFFORT)
            self.compiled = MachineCode(kernel.specialised(circuit))
        return self


_CONWAY = _RuleCode(CONWAY.table).compile()


@lru_cache(maxsize=16)  # a compiled rule takes between 1 and 2 MB
def _code_for(table: bytes) -> _RuleCode:
    return _CONWAY if table == CONWAY.table else _RuleCode(table)


def compile_now(table: bytes) -> None:
    """Have a rule compiled before going on, for a benchmark or a test."""
    _code_for(table).compile()


def _compile_in_turn(code: _RuleCode) -> None:
    try:
        code.compile()
    finally:
        _compiling.release()


class Program:
    """A rule as the kernel takes it. Its registers are its own, so threads never share them."""

    def __init__(self, table: bytes) -> None:
        self._code = _code_for(table)
        self._kernel = self._code.compiled or _INTERPRETER  # kept, so that its address stays good
        self.words = self._words()

    @property
    def runs_between_pauses(self) -> int:
        """How many full runs of the kernel take about a hundredth of a second."""
        operations = _COUNTING_OPERATIONS + len(self._code.circuit.gates)
        slowdown = _INTERPRETER_SLOWDOWN if self._kernel is _INTERPRETER else 1
        return _OPERATIONS_BETWEEN_PAUSES // (operations * slowdown)

    def ran_for(self, seconds: float) -> None:
        """Count time spent in the kernel, and change to a compiled one when there is one."""
        code = self._code
        if self._kernel is not _INTERPRETER:
            return
        code.seconds_interpreted += seconds
        if code.compiled:
            self._kernel = code.compiled
            self.words = self._words()
        elif code.seconds_interpreted > _COMPILE_AFTER_SECONDS and _compiling.acquire(False):
            Thread(target=_compile_in_turn, args=[code], name="life-compiler").start()

    def _words(self) -> Words:
        address = np.array([self._kernel.address], np.uint64).view(np.uint32)
        if self._kernel is not _INTERPRETER:
            return address
        gates, output = self._code.circuit
        end = kernel.GATES + 3 * len(gates)
        registers = end + -end % CACHE_LINE_WORDS
        words = aligned_words(registers + (INPUT_COUNT + len(gates)) * kernel.REGISTER_WORDS)
        words[kernel.GATES : end] = np.ravel(gates)
        words[: kernel.GATES] = *address, len(gates), output, registers
        return words
