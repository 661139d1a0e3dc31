"""Turning a bit set into an array quickly."""

from typing import Any

from llvmlite import ir
from numba import types

from tablee.ai.compiler import inline, instruction


@inline
def write_bits(array: Any, start: int, bits: int, count: int) -> None:
    """Write the lowest `count` bits, from 8 to 16 of them, as zeros and ones."""
    _write_eight(array, start, bits)
    _write_eight(array, start + count - 8, bits >> count - 8)


@instruction
def _write_eight(_typing: Any, array: Any, start: Any, bits: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        flags = builder.trunc(args[2], ir.IntType(8))
        flags = builder.bitcast(flags, ir.VectorType(ir.IntType(1), 8))
        vector = ir.VectorType(context.get_data_type(array.dtype), 8)
        values = builder.select(flags, vector([1] * 8), vector([0] * 8))
        first = builder.gep(context.make_array(array)(context, builder, args[0]).data, [args[1]])
        builder.store(values, builder.bitcast(first, vector.as_pointer()), align=1)

    return types.void(array, types.int64, types.int64), build
