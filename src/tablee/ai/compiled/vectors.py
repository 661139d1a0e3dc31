"""Processor instructions that Numba doesn't offer: bit counts, and sums of 64 floats at once.

A block is a row of a `float32` array of shape (n, 64). Between `load` and `store` it stays in
vector registers, which Numba's own loops never manage. LLVM picks the instructions, so this runs
on any processor.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import models, register_model
from numpy.typing import NDArray

from tablee.ai.compiler import inline, instruction

WIDTH = 64
Blocks = NDArray[np.float32]


class _BlockType(types.Type):  # type: ignore[misc]
    pass


_BLOCK = _BlockType("block")
_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_ZERO = ir.Constant(_VECTOR, None)
register_model(_BlockType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def blocks(count: int) -> Blocks:
    """Zeroed blocks that start on a cache line."""
    spare = np.zeros((count + 1) * WIDTH, np.float32)
    start = -spare.ctypes.data % 64 // spare.itemsize
    return spare[start : start + count * WIDTH].reshape(count, WIDTH)


def aligned(array: NDArray[Any]) -> Blocks:
    """A copy that starts on a cache line, as a plain `copy()` need not."""
    copy = blocks(len(array))
    copy[:] = array
    return copy


@instruction
def count_bits(_typing: Any, word: Any) -> Any:
    return types.int64(types.int64), lambda _c, builder, _s, args: builder.ctpop(args[0])


@instruction
def lowest_bit(_typing: Any, word: Any) -> Any:
    """The place of the lowest bit that is set; 64 if none is."""

    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.false_bit)

    return types.int64(types.int64), build


@instruction
def bit_length(_typing: Any, word: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.sub(args[0].type(64), builder.ctlz(args[0], cgutils.false_bit))

    return types.int64(types.int64), build


@inline
def nth_bit(word: int, index: int) -> int:
    """The place of a word's set bit number `index`, found by halving, without a branch."""
    place = 0
    for step in range(6):
        width = 32 >> step
        lower = count_bits((word >> place) & ((1 << width) - 1))
        beyond = (lower - 1 - index) >> 63
        index -= lower & beyond
        place += width & beyond
    return place


@instruction
def zeros(_typing: Any) -> Any:
    return _BLOCK(), lambda *_unused: _ZERO


@instruction
def load(_typing: Any, array: Any, row: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, array, args), align=4)

    return _BLOCK(array, types.int64), build


@instruction
def store(_typing: Any, array: Any, row: Any, block: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, array, args), align=4)

    return types.void(array, types.int64, _BLOCK), build


@instruction
def add(_typing: Any, left: Any, right: Any) -> Any:
    return _BLOCK(_BLOCK, _BLOCK), lambda _c, builder, _s, args: builder.fadd(*args)


@instruction
def add_scaled(_typing: Any, total: Any, block: Any, factor: Any) -> Any:
    """`total + block * factor`"""

    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        first = builder.insert_element(_ZERO, args[2], cgutils.int32_t(0))
        everywhere = ir.Constant(ir.VectorType(cgutils.int32_t, WIDTH), None)
        factors = builder.shuffle_vector(first, _ZERO, everywhere)
        product = builder.fmul(args[1], factors, flags=["contract"])
        return builder.fadd(args[0], product, flags=["contract"])

    return _BLOCK(_BLOCK, _BLOCK, types.float32), build


@instruction
def dot(_typing: Any, left: Any, right: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        sums = builder.fmul(*args)
        while (count := sums.type.count) > 1:
            half = ir.VectorType(cgutils.int32_t, count // 2)
            low = builder.shuffle_vector(sums, sums, half(list(range(count // 2))))
            high = builder.shuffle_vector(sums, sums, half(list(range(count // 2, count))))
            sums = builder.fadd(low, high)
        return builder.extract_element(sums, cgutils.int32_t(0))

    return types.float32(_BLOCK, _BLOCK), build


@instruction
def positives(_typing: Any, block: Any) -> Any:
    """One bit for each number above 0."""

    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.bitcast(builder.fcmp_ordered(">", args[0], _ZERO), ir.IntType(WIDTH))

    return types.int64(_BLOCK), build


@instruction
def relu(_typing: Any, block: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", args[0], _ZERO), args[0], _ZERO)

    return _BLOCK(_BLOCK), build


@inline
def write_bits(array: Any, start: int, bits: int, count: int) -> None:
    """Write the lowest `count` bits, from 8 to 16 of them, as zeros and ones."""
    _write_eight(array, start, bits)
    _write_eight(array, start + count - 8, bits >> (count - 8))


@instruction
def _write_eight(_typing: Any, array: Any, start: Any, bits: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        flags = builder.trunc(args[2], ir.IntType(8))
        flags = builder.bitcast(flags, ir.VectorType(ir.IntType(1), 8))
        vector = ir.VectorType(context.get_data_type(array.dtype), 8)
        values = builder.select(flags, vector([1] * 8), vector([0] * 8))
        last = builder.add(args[1], args[1].type(7))
        first = builder.gep(_data(context, builder, array, args[0], args[1], last), [args[1]])
        builder.store(values, builder.bitcast(first, vector.as_pointer()), align=1)

    return types.void(array, types.int64, types.int64), build


def _address(context: Any, builder: Any, array: Any, args: Any) -> Any:
    data = _data(context, builder, array, args[0], args[1], args[1])
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [args[1]])


def _data(context: Any, builder: Any, kind: Any, array: Any, first: Any, last: Any) -> Any:
    """Where an array starts. With Numba's bounds checks on, these two indices are checked too."""
    parts = context.make_array(kind)(context, builder, array)
    if context.enable_boundscheck:
        for index in first, last:
            cgutils.do_boundscheck(context, builder, index, builder.extract_value(parts.shape, 0))
    return parts.data


@inline
def copy_cells(source: NDArray[np.int64], target: NDArray[np.int64], count: int) -> None:
    """Assigning a slice would allocate, in case the two overlap."""
    for cell in range(count):
        target[cell] = source[cell]
