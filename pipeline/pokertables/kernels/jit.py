"""How kernels are compiled, and the bit operations that Numba lacks.

Kernels take their scratch arrays as arguments, and return numbers or nothing.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import intrinsic
from numpy.typing import NDArray

from pokertables.kernels.cache import KernelCache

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
F64 = NDArray[np.float64]
Flags = NDArray[np.bool_]
# A whole number of whatever width the compiler gives it.
Whole = Any
Function = TypeVar("Function", bound=Callable[..., Any])

_njit: Any = numba.njit
_intrinsic: Any = intrinsic
# Without the runtime, nothing can be allocated, and no references are counted.
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL, so threads run it in parallel."""
    compiled = _njit(**_OPTIONS)(_named_apart(function))
    compiled._cache = KernelCache(f"{function.__module__}.{function.__qualname__}")
    return cast(Function, compiled)


def step(function: Function) -> Function:
    """Compile a function that only kernels call. Calling it from Python would crash."""
    return cast(Function, _njit(no_cpython_wrapper=True, **_OPTIONS)(_named_apart(function)))


def inlined(function: Function) -> Function:
    """A small `step` for inner loops, where the cost of a call would show."""
    options = {"no_cpython_wrapper": True, "forceinline": True, **_OPTIONS}
    return cast(Function, _njit(**options)(_named_apart(function)))


def _named_apart(function: Function) -> Function:
    """Closures of one function are different code, so each is named for what it closes over."""
    for cell in function.__closure__ or ():
        held = cell.cell_contents
        if hasattr(held, "py_func"):
            function.__qualname__ += f"_{held.py_func.__module__}.{held.py_func.__qualname__}"
        elif isinstance(held, int | float | str | tuple):
            function.__qualname__ += f"_{held!r}"
        else:
            raise TypeError(f"{function.__qualname__} may close over steps and constants only.")
    return function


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
