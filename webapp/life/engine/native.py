"""Turning annotated Python functions into machine code."""

import operator
from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Annotated, Any, Protocol, TypeVar, cast, get_args, get_origin

import numba
import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending
from numpy.typing import NDArray

from . import cache

Function = TypeVar("Function", bound=Callable[..., Any])

# numba is only partly typed, so mypy is told to take these on trust.
jit: Any = numba.njit
types: Any = numba.types
extend: Any = extending


class MachineType(types.Type):  # type: ignore[misc]
    """A type for compiled code, with no operations until `instruction` gives it some."""

    def __init__(self, name: str, layout: Any) -> None:
        super().__init__(name)
        self.layout = layout


extend.register_model(MachineType)(
    lambda kit, kind: extend.models.PrimitiveModel(kit, kind, kind.layout)
)
CACHE_LINE_WORDS = 16
WORD, INTEGER = ir.IntType(32), ir.IntType(64)


class Pointer(Protocol):
    """The address of an array's words. It takes one register to pass; an array takes seven."""

    def __getitem__(self, index: int) -> int: ...
    def __setitem__(self, index: int, value: int) -> None: ...


Address = Annotated[Pointer, MachineType("Address", WORD.as_pointer())]
Bytes = Annotated[NDArray[np.uint8], types.uint8[::1]]
FixedBytes = Annotated[NDArray[np.uint8], types.Array(types.uint8, 1, "C", readonly=True)]
Picture = Annotated[NDArray[np.uint8], types.uint8[:, ::1]]
Words = Annotated[NDArray[np.uint32], types.uint32[::1]]
WordGrid = Annotated[NDArray[np.uint32], types.uint32[:, ::1]]
Numbers = Annotated[NDArray[np.int64], types.int64[::1]]
Records = Annotated[NDArray[np.int64], types.int64[:, ::1]]

# Compiled code allocates nothing, so it needs no reference counts. With them, every array in use
# when an exception is raised would leak. numba has no public switch for this, only `_nrt`.
_OPTIONS = {"cache": cache.prepare(), "no_cfunc_wrapper": True, "_nrt": False}


def _machine_type(hint: Any) -> Any:
    if get_origin(hint) is Annotated:
        return get_args(hint)[1]
    if get_origin(hint) is tuple:
        return types.Tuple([_machine_type(part) for part in get_args(hint)])
    return {int: types.int64, bool: types.boolean, None: types.void}[hint]


def compiled(*, nogil: bool = False) -> Callable[[Function], Function]:
    """Compile a function for its annotated types, or load it from an earlier run's cache.

    Only long work should set `nogil`: on a busy server, winning the GIL back takes milliseconds.
    A function that calls itself must pass exactly its own types, or numba cannot load it again.
    """

    def compile_now(function: Function) -> Function:
        return compile_as(function, list(function.__annotations__.values()), nogil)

    return compile_now


def compile_as(function: Function, hints: list[Any], nogil: bool = True) -> Function:
    """Compile a function for these types of its arguments and, last, of its result."""
    *arguments, result = map(_machine_type, hints)
    return cast(Function, jit(result(*arguments), nogil=nogil, **_OPTIONS)(function))


def helper(function: Function) -> Function:
    """Let compiled functions call this one, which becomes part of them."""
    return cast(Function, extend.register_jitable(forceinline=True)(function))


def instruction(result: Any, *arguments: Any, symbol: Any = None) -> Callable[[Any], Any]:
    """Define an operation that Python lacks, by a function that writes its LLVM instructions.

    Compiled code calls it by that function's name, or else by the operator `symbol`.
    """
    signature = _machine_type(result)(*map(_machine_type, arguments))

    def match(first: Any, *_: Any) -> Any:
        return None if symbol and first != signature.args[0] else signature

    # numba passes arguments by this signature, and would pack `*_` into a tuple.
    places = [Parameter(f"_{i}", Parameter.POSITIONAL_OR_KEYWORD) for i in range(len(arguments))]
    match.__dict__["pysig"] = Signature(places)

    def define(write: Any) -> Any:
        def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
            return write(builder, *values) or context.get_dummy_value()

        extend.type_callable(symbol or write)(lambda _: match)
        extend.lower_builtin(symbol or write, *signature.args)(generate)
        return write

    return define


@instruction(Address, int)
def pointer_at(builder: Any, location: Any) -> Any:
    return builder.inttoptr(location, WORD.as_pointer())


@instruction(int, Address, int, symbol=operator.getitem)
def _read(builder: Any, words: Any, index: Any) -> Any:
    return builder.zext(builder.load(builder.gep(words, [index])), INTEGER)


@instruction(None, Address, int, int, symbol=operator.setitem)
def _write(builder: Any, words: Any, index: Any, value: Any) -> None:
    builder.store(builder.trunc(value, WORD), builder.gep(words, [index]))


@instruction(Address, Address, int)
def offset(builder: Any, words: Any, index: Any) -> Any:
    """The address of `words[index]`."""
    return builder.gep(words, [index])


@instruction(None, Address, int)
def prefetch(builder: Any, words: Any, index: Any) -> None:
    """Start bringing `words[index]` into the processor's cache. Any index is harmless."""
    kind = ir.FunctionType(ir.VoidType(), [words.type, WORD, WORD, WORD])
    function = builder.module.declare_intrinsic("llvm.prefetch", [words.type], kind)
    builder.call(function, [builder.gep(words, [index]), WORD(0), WORD(3), WORD(1)])


def aligned_words(count: int) -> Words:
    """An array that starts on a cache line, and is not cleared."""
    words = np.empty(count + CACHE_LINE_WORDS, np.uint32)
    return words[-(words.ctypes.data // 4) % CACHE_LINE_WORDS :][:count]


@helper
def address(array: NDArray[np.uint32]) -> Address:
    pointer: Address = pointer_at(array.ctypes.data)
    return pointer


@instruction(int, int)
def count_bits(builder: Any, word: Any) -> Any:
    return builder.ctpop(word)


@helper
def lowest_bit(word: int) -> int:
    """The place of the lowest 1."""
    return int(count_bits(~word & (word - 1)))
