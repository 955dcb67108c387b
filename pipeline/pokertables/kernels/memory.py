"""Places arrays on the processor's cache lines, and fetches their items before they are needed."""

from collections.abc import Callable
from math import prod
from typing import Any, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic

from pokertables.kernels.jit import Array, Whole

_CACHE_LINE = 64


def aligned_zeros(shape: tuple[int, ...], dtype: type[np.generic]) -> Array:
    """They start on a cache line, so that no vector of them lies across two."""
    size = prod(shape) * np.dtype(dtype).itemsize
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + size].view(dtype).reshape(shape)


def _prefetch(_typing_context: Any, array: Any, _index: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        byte, word = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [byte, word, word, word])
        function = get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        address = builder.bitcast(builder.gep(data, [arguments[1]]), byte)
        # To read, into all of the caches, as data.
        builder.call(function, [address, word(0), word(3), word(1)])

    return numba.none(array, numba.int64), generate


# Starts to load an array's item, by its flat index. An index out of range does nothing.
prefetch = cast(Callable[[Array, Whole], None], cast(Any, intrinsic)(_prefetch))
