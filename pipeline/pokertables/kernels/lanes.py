"""Eight 32-bit numbers that a kernel treats as one.

Each operation is one vector instruction, or two on a narrower processor. Numba finds these by
itself only in long loops. Integers wrap around, a plain integer stands for eight copies of itself,
and a comparison gives 0 or 1 in each lane. An array of lanes is `I32` or `F32` `[row, LANES]`.

Only floats divide, and they do not compare. They hold whole numbers exactly up to 2 ** 24.

`load_wide` reads sixteen from `[row, WIDE_LANES]`. What is made from them has sixteen too.
"""

import operator
from collections.abc import Callable
from inspect import Signature, signature
from typing import Any, Protocol

import numba
import numpy as np
from llvmlite import ir
from numba import extending
from numba.core.cgutils import get_or_insert_function

from pokertables.kernels.jit import I32, Array, Whole
from pokertables.kernels.memory import aligned_zeros

LANES, WIDE_LANES = 8, 16
_WORD, _FLOAT = ir.IntType(32), ir.FloatType()
_extending: Any = extending
_types: Any = numba.types


class Lanes(Protocol):
    def __add__(self, other: "Lanes | int") -> "Lanes": ...
    def __sub__(self, other: "Lanes | int") -> "Lanes": ...
    def __mul__(self, other: "Lanes | int") -> "Lanes": ...
    def __truediv__(self, other: "Lanes | int") -> "Lanes": ...
    def __and__(self, other: "Lanes | int") -> "Lanes": ...
    def __rshift__(self, other: int) -> "Lanes": ...
    def __lt__(self, other: "Lanes | int") -> "Lanes": ...
    def __gt__(self, other: "Lanes | int") -> "Lanes": ...


def new_lanes(*rows: int, floats: bool = False) -> Array:
    """Zeros, `[*rows, LANES]`."""
    return aligned_zeros((*rows, LANES), np.float32 if floats else np.int32)


class _LanesType(_types.Type):  # type: ignore[misc]
    def __init__(self, count: int, floats: bool = False) -> None:
        super().__init__(f"Lanes{count}{'f' * floats}")
        self.vector = ir.VectorType(_FLOAT if floats else _WORD, count)


_extending.register_model(_LanesType)(
    lambda models, lanes: _extending.models.PrimitiveModel(models, lanes, lanes.vector)
)


def _lowered(emit: Callable[..., Any]) -> Callable[..., Any]:
    """`emit` takes the builder and an LLVM value for each argument, with integers widened."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def plain(kind: Any, value: Any) -> Any:
            if isinstance(kind, _types.Array):
                return context.make_array(kind)(context, builder, value).data
            is_lanes = isinstance(kind, _LanesType)
            return value if is_lanes else context.cast(builder, value, kind, _types.int64)

        return emit(builder, *map(plain, signature.args, arguments))

    return generate


def _vector(builder: Any, value: Any, kind: Any) -> Any:
    """Lanes as they are, or an integer in every lane of that kind of vector."""
    if isinstance(value.type, ir.VectorType):
        return value
    one = (builder.sitofp if kind.element == _FLOAT else builder.trunc)(value, kind.element)
    vector = builder.insert_element(kind(None), one, _WORD(0))
    return builder.shuffle_vector(vector, vector, ir.VectorType(_WORD, kind.count)(None))


def _define_operator(symbol: Callable[..., Any], of_integers: Any, of_floats: Any = None) -> None:
    def emit(builder: Any, a: Any, b: Any) -> Any:
        if a.type.element == _FLOAT:
            # A product and a sum may be fused, which only makes them more exact.
            return of_floats(builder, a, _vector(builder, b, a.type), flags=["contract"])
        return of_integers(builder, a, _vector(builder, b, a.type))

    _extending.type_callable(symbol)(lambda _: lambda a, b: a if type(a) is _LanesType else None)
    for other in (_LanesType, _types.Integer, _types.Boolean):
        _extending.lower_builtin(symbol, _LanesType, other)(_lowered(emit))


def _compare(relation: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.zext(builder.icmp_signed(relation, a, b), a.type)


def _larger(builder: Any, a: Any, b: Any) -> Any:
    b = _vector(builder, b, a.type)
    return builder.select(builder.icmp_signed(">", a, b), a, b)


def _rounded(builder: Any, floats: Any) -> Any:
    kind = ir.FunctionType(ir.VectorType(_WORD, LANES), [floats.type])
    name = f"llvm.lrint.v{LANES}i32.v{LANES}f32"
    return builder.call(get_or_insert_function(builder.module, kind, name), [floats])


_define_operator(operator.add, ir.IRBuilder.add, ir.IRBuilder.fadd)
_define_operator(operator.sub, ir.IRBuilder.sub, ir.IRBuilder.fsub)
_define_operator(operator.mul, ir.IRBuilder.mul, ir.IRBuilder.fmul)
_define_operator(operator.truediv, None, ir.IRBuilder.fdiv)
_define_operator(operator.and_, ir.IRBuilder.and_)
_define_operator(operator.rshift, ir.IRBuilder.ashr)
_define_operator(operator.lt, _compare("<"))
_define_operator(operator.gt, _compare(">"))


def _function(returns: Any, emit: Callable[..., Any]) -> Any:
    """The signature of `emit`, less the builder, is that of the function. It `returns` a type, or
    what a function makes of its first argument's."""

    def function(*_arguments: Any) -> None:
        raise NotImplementedError("Only a kernel can call this.")

    def result(first: Any, *_others: Any) -> Any:
        return returns if isinstance(returns, _types.Type) else returns(first)

    _, *parameters = signature(emit).parameters.values()
    result.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    _extending.type_callable(function)(lambda _: result)
    _extending.lower_builtin(function, _types.VarArg(_types.Any))(_lowered(emit))
    return function


def _reduce(builder: Any, operation: str, vector: Any) -> Any:
    element = vector.type.element
    name = f"llvm.vector.reduce.{operation}.v{vector.type.count}{element}"
    reduce = get_or_insert_function(builder.module, ir.FunctionType(element, [vector.type]), name)
    return builder.call(reduce, [vector])


def _load(count: int) -> Any:
    def emit(builder: Any, rows: Any, row: Any) -> Any:
        vectors = builder.bitcast(rows, ir.VectorType(rows.type.pointee, count).as_pointer())
        return builder.load(builder.gep(vectors, [row]), align=4)

    return _function(lambda rows: _LanesType(count, rows.dtype == _types.float32), emit)


def _store(builder: Any, rows: Any, row: Any, value: Any) -> Any:
    vector = _vector(builder, value, ir.VectorType(rows.type.pointee, LANES))
    assert vector.type.element == rows.type.pointee, "The lanes are not of the array's type."
    vectors = builder.bitcast(rows, vector.type.as_pointer())
    builder.store(vector, builder.gep(vectors, [row]), align=4)


def _dot(builder: Any, a: Any, b: Any) -> Any:
    longs = ir.VectorType(ir.IntType(64), a.type.count)
    long_a, long_b = (builder.zext(_vector(builder, each, a.type), longs) for each in (a, b))
    return _reduce(builder, "add", builder.mul(long_a, long_b))


load: Callable[[Array, Whole], Lanes] = _load(LANES)
load_wide: Callable[[I32, Whole], Lanes] = _load(WIDE_LANES)
# A plain integer fills eight lanes.
store: Callable[[Array, Whole, Lanes | int], None] = _function(_types.none, _store)
larger: Callable[[Lanes, Lanes | int], Lanes] = _function(_LanesType(LANES), _larger)
as_floats: Callable[[Lanes], Lanes] = _function(
    _LanesType(LANES, floats=True),
    lambda builder, lanes: builder.sitofp(lanes, ir.VectorType(_FLOAT, LANES)),
)
# To the nearest integers.
rounded: Callable[[Lanes], Lanes] = _function(_LanesType(LANES), _rounded)
highest: Callable[[Lanes], int] = _function(
    _types.uint32, lambda builder, lanes: _reduce(builder, "smax", lanes)
)
# The sum of the lanes, which must fit in one.
total: Callable[[Lanes], int] = _function(
    _types.int32, lambda builder, lanes: _reduce(builder, "add", lanes)
)
# The bits that any lane has.
any_lane: Callable[[Lanes], int] = _function(
    _types.uint32, lambda builder, lanes: _reduce(builder, "or", lanes)
)
# The sum of the lanes' products, in 64 bits. No lane may be negative unless its partner is 0.
dot: Callable[[Lanes, Lanes | int], int] = _function(_types.int64, _dot)
