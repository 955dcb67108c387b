"""How kernels are compiled, and the bit operations that Numba lacks.

Kernels take their scratch arrays as arguments, and return numbers or nothing.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import intrinsic
from numpy.typing import NDArray

from pokertables.kernels.cache import cached, named_apart

Array = NDArray[Any]
# Arrays by element type. Each declaration gives its shape.
U8 = NDArray[np.uint8]
U16 = NDArray[np.uint16]
U32 = NDArray[np.uint32]
U64 = NDArray[np.uint64]
I8 = NDArray[np.int8]
I16 = NDArray[np.int16]
I32 = NDArray[np.int32]
I64 = NDArray[np.int64]
F32 = NDArray[np.float32]
F64 = NDArray[np.float64]
Flags = NDArray[np.bool_]
# A whole number of whatever width the compiler gives it.
Whole = Any
# An array of records, and one of them, whose fields a kernel reads as attributes.
Records = Array
Record = Any
Function = TypeVar("Function", bound=Callable[..., Any])

_njit: Any = numba.njit
_intrinsic: Any = intrinsic
# Without the runtime, nothing can be allocated, and no references are counted. `_nrt` is private
# to Numba, and makes some kernels four times as fast.
_OPTIONS = {
    "nogil": True,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "_nrt": False,
}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL, so threads run it in parallel."""
    return cast(Function, cached(_njit(**_OPTIONS)(named_apart(function))))


def step(function: Function) -> Function:
    """Compile a function that only kernels call. Calling it from Python would crash."""
    return cast(Function, _njit(no_cpython_wrapper=True, **_OPTIONS)(named_apart(function)))


def inlined(function: Function) -> Function:
    """A small `step` for inner loops, where the cost of a call would show."""
    options = {"no_cpython_wrapper": True, "forceinline": True, **_OPTIONS}
    return cast(Function, _njit(**options)(named_apart(function)))


def unrolled(count: int) -> tuple[int, ...]:
    """A loop bound to pass to a kernel. A tuple's length is a constant to the compiler."""
    return (0,) * count


def _bit_operation(emit: Callable[[Any, Any, Any], Any]) -> Callable[[Whole], int]:
    def operation(_typing_context: Any, word: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return emit(context, builder, arguments[0])

        return numba.uint64(numba.uint64), generate

    return cast(Callable[[Whole], int], _intrinsic(operation))


count_bits = _bit_operation(lambda _, builder, word: builder.ctpop(word))
lowest_bit = _bit_operation(
    lambda context, builder, word: builder.cttz(word, context.get_constant(numba.boolean, False))
)
