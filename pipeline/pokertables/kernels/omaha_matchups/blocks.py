"""Opposing multisets are counted in blocks, one in each *lane*, so that the loops vectorise."""

from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np
from numba.core import cgutils
from numba.extending import intrinsic

from pokertables.kernels.jit import I64, Array

LANES = 64
_CACHE_LINE = 64


def empty_lanes(rows: int, dtype: type[np.generic]) -> Array:
    """`[row, lane]`, aligned so that no vector straddles two cache lines."""
    size = rows * LANES * np.dtype(dtype).itemsize
    memory = np.empty(size + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + size].view(dtype).reshape(rows, LANES)


def _local_lanes(_typing_context: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, _arguments: Any) -> Any:
        return cgutils.alloca_once(builder, context.get_data_type(numba.int64), size=LANES)

    return numba.types.CPointer(numba.int64)(), generate


# `[lane]`, on a step's stack. No array can overlap it, so the compiler keeps it in registers.
local_lanes = cast(Callable[[], I64], cast(Any, intrinsic)(_local_lanes))
