"""Writing LLVM code on vectors of 64-bit rows, and turning it into machine code."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from llvmlite import binding, ir  # type: ignore[import-untyped]

from . import cache, circuit
from .native import INTEGER, WORD

_NAME, _FEATURES = cache.processor()
_HAS_AVX512, _HAS_AVX2 = (feature in _FEATURES.split(",") for feature in ("+avx512f", "+avx2"))

LANES = 8 if _HAS_AVX512 else 4 if _HAS_AVX2 else 2  # rows in one of the processor's registers
VECTOR = ir.VectorType(INTEGER, LANES)


@dataclass(frozen=True)
class Vector:
    """Some rows of cells, with the westmost cell lowest. Each operator writes an instruction."""

    builder: Any
    value: Any

    def __and__(self, other: "Vector") -> "Vector":
        return Vector(self.builder, self.builder.and_(self.value, other.value))

    def __or__(self, other: "Vector") -> "Vector":
        return Vector(self.builder, self.builder.or_(self.value, other.value))

    def __xor__(self, other: "Vector") -> "Vector":
        return Vector(self.builder, self.builder.xor(self.value, other.value))

    def __invert__(self) -> "Vector":
        return Vector(self.builder, self.builder.not_(self.value))

    def __lshift__(self, places: int) -> "Vector":
        return Vector(self.builder, self.builder.shl(self.value, VECTOR([places] * LANES)))

    def __rshift__(self, places: int) -> "Vector":
        return Vector(self.builder, self.builder.lshr(self.value, VECTOR([places] * LANES)))

    def rotated(self, lanes: int) -> "Vector":
        """Lane i takes the row of lane i + `lanes`."""
        places = [(lane + lanes) % LANES for lane in range(LANES)]
        return Vector(self.builder, pick(self.builder, [self.value], places))


def pick(builder: Any, vectors: Sequence[Any], places: Sequence[int]) -> Any:
    """One vector of the elements at these places, counting through all the given vectors."""

    def shuffle(first: Any, second: Any, mask: Sequence[int]) -> Any:
        return builder.shuffle_vector(first, second, ir.VectorType(WORD, len(mask))(list(mask)))

    while len(vectors) > 2:
        pairs = zip(vectors[::2], [*vectors[1::2], vectors[-1]], strict=False)
        vectors = [shuffle(a, b, range(2 * a.type.count)) for a, b in pairs]
    return shuffle(vectors[0], vectors[-1], places)


def full_adder(a: Vector, b: Vector, c: Vector) -> tuple[Vector, Vector]:
    """AVX-512 does any function of three inputs at once, but LLVM does not find these two."""
    if not _HAS_AVX512:
        return circuit.full_adder(a, b, c)
    builder, kind = a.builder, ir.FunctionType(VECTOR, [VECTOR, VECTOR, VECTOR, WORD])
    ternary = builder.module.declare_intrinsic("llvm.x86.avx512.pternlog.q.512", fnty=kind)
    low, high = (
        Vector(builder, builder.call(ternary, [a.value, b.value, c.value, WORD(truth_table)]))
        for truth_table in circuit.full_adder(0b11110000, 0b11001100, 0b10101010)
    )
    return low, high


class MachineCode:
    """A compiled function. Its `address` is good for as long as this object is kept."""

    def __init__(self, function: Any) -> None:
        target = binding.Target.from_triple(binding.get_process_triple())
        machine = target.create_target_machine(_NAME, _FEATURES, opt=2, jit=True)
        module = binding.parse_assembly(str(function.module))
        self._engine = binding.create_mcjit_compiler(module, machine)
        self._engine.finalize_object()
        self.address: int = self._engine.get_function_address(function.name)
