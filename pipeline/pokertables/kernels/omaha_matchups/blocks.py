"""Opposing multisets are counted in blocks, one in each *lane*, so that the loops vectorise."""

from collections.abc import Callable
from typing import Any, cast

import numba
from numba.core import cgutils
from numba.extending import intrinsic

from pokertables.kernels.jit import F64, I64, U8, U32, Array, Whole

# The lanes in a block.
BLOCK = 32


def _local(element: Any) -> Any:
    def declare(_typing_context: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, _arguments: Any) -> Any:
            return cgutils.alloca_once(builder, context.get_data_type(element), size=BLOCK)

        return numba.types.CPointer(element)(), generate

    return cast(Any, intrinsic)(declare)


# `[lane]`, on a step's stack. No array can overlap it, so the compiler keeps it in registers.
local_lanes: Callable[[], I64] = _local(numba.int64)
local_floats: Callable[[], F64] = _local(numba.float64)
local_bytes: Callable[[], U8] = _local(numba.uint8)
local_words: Callable[[], U32] = _local(numba.uint32)


def _shifted(_typing_context: Any, _word: Any, _bits: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.shl(*arguments)

    return numba.uint32(numba.uint32, numba.uint32), generate


# `word << bits`, which Numba would work out in 64 bits, with half as many lanes to a vector.
shifted: Callable[[Whole, Whole], Whole] = cast(Any, intrinsic)(_shifted)


def _flat(_typing_context: Any, rows: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return context.make_array(rows)(context, builder, arguments[0]).data

    return numba.types.CPointer(rows.dtype)(rows), generate


# An array by `[row * BLOCK + lane]`, which saves the kernel a multiplication for each row.
flat: Callable[[Array], Array] = cast(Any, intrinsic)(_flat)
