"""How kernels are compiled, and the bit operations that Numba lacks.

Nothing is cached on disk: Numba's cache misses a change to a callee in another file.
Kernels take their scratch arrays as arguments, since allocation is slow to compile.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import intrinsic
from numpy.typing import NDArray

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

_njit: Any = numba.njit
_intrinsic: Any = intrinsic
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL, so threads run it in parallel."""
    return cast(Function, _njit(**_OPTIONS)(function))


def step(function: Function) -> Function:
    """Compile a function that only kernels call. Calling it from Python would crash."""
    return cast(Function, _njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def unrolled(count: int) -> tuple[int, ...]:
    """A loop bound to pass to a kernel. A tuple's length is a constant to the compiler."""
    return (0,) * count


def _bit_operation(emit: Callable[[Any, Any, Any], Any]) -> Callable[[int], int]:
    def operation(_typing_context: Any, word: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return emit(context, builder, arguments[0])

        return numba.uint64(numba.uint64), generate

    return cast(Callable[[int], int], _intrinsic(operation))


count_bits = _bit_operation(lambda _, builder, word: builder.ctpop(word))
lowest_bit = _bit_operation(
    lambda context, builder, word: builder.cttz(word, context.get_constant(numba.boolean, False))
)
