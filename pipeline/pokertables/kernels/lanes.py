"""Eight 32-bit integers that a kernel treats as one number.

Each operation is one vector instruction, or two on a narrower processor. Numba finds these by
itself only in long loops. Arithmetic wraps around, a plain integer stands for eight copies of
itself, and a comparison gives 0 or 1 in each lane. Division is only for whole quotients, and
takes 0 as 1. An array of lanes is `I32` `[row, LANES]`.

`load_wide` reads sixteen from `[row, WIDE_LANES]`. What is made from them has sixteen too.
"""

import operator
from collections.abc import Callable
from typing import Any, Protocol

import numba
import numpy as np
from llvmlite import ir
from numba import extending
from numba.core.cgutils import get_or_insert_function

from pokertables.kernels.jit import I32, Whole
from pokertables.kernels.memory import aligned_zeros

LANES, WIDE_LANES = 8, 16
_WORD = ir.IntType(32)
_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_extending: Any = extending
_types: Any = numba.types


class Lanes(Protocol):
    def __add__(self, other: "Lanes | int") -> "Lanes": ...
    def __sub__(self, other: "Lanes | int") -> "Lanes": ...
    def __mul__(self, other: "Lanes | int") -> "Lanes": ...
    def __floordiv__(self, other: "Lanes | int") -> "Lanes": ...
    def __and__(self, other: "Lanes | int") -> "Lanes": ...
    def __rshift__(self, other: int) -> "Lanes": ...
    def __lt__(self, other: "Lanes | int") -> "Lanes": ...
    def __gt__(self, other: "Lanes | int") -> "Lanes": ...


def new_lanes(*rows: int) -> I32:
    """Zeros, `[*rows, LANES]`."""
    return aligned_zeros((*rows, LANES), np.int32)


class _LanesType(_types.Type):  # type: ignore[misc]
    def __init__(self, count: int) -> None:
        super().__init__(f"Lanes{count}")
        self.count = count


_extending.register_model(_LanesType)(
    lambda models, lanes: _extending.models.PrimitiveModel(
        models, lanes, ir.VectorType(_WORD, lanes.count)
    )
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


def _vector(builder: Any, value: Any, count: int) -> Any:
    if isinstance(value.type, ir.VectorType):
        return value
    zeros = ir.VectorType(_WORD, count)(None)
    vector = builder.insert_element(zeros, builder.trunc(value, _WORD), _WORD(0))
    return builder.shuffle_vector(vector, vector, zeros)


def _define_operator(symbol: Callable[..., Any], emit: Callable[..., Any]) -> None:
    _extending.type_callable(symbol)(lambda _: lambda a, b: a if type(a) is _LanesType else None)
    generate = _lowered(lambda builder, a, b: emit(builder, a, _vector(builder, b, a.type.count)))
    for other in (_LanesType, _types.Integer, _types.Boolean):
        _extending.lower_builtin(symbol, _LanesType, other)(generate)


def _compare(relation: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.zext(builder.icmp_signed(relation, a, b), a.type)


def _larger(builder: Any, a: Any, b: Any) -> Any:
    b = _vector(builder, b, a.type.count)
    return builder.select(builder.icmp_signed(">", a, b), a, b)


def _divide(builder: Any, a: Any, b: Any) -> Any:
    """Exact if `b` divides `a` and both are under 2 ** 24, as floats then hold all three."""
    divisor, floats = _larger(builder, b, a.type(1)), ir.VectorType(ir.FloatType(), a.type.count)
    quotient = builder.fdiv(builder.sitofp(a, floats), builder.sitofp(divisor, floats))
    return builder.fptosi(quotient, a.type)


def _inverse(builder: Any, divisor: Any) -> Any:
    ones = _FLOATS(1.0)
    floats = builder.sitofp(_larger(builder, divisor, divisor.type(1)), _FLOATS)
    return builder.bitcast(builder.fdiv(ones, floats), divisor.type)


def _divided(builder: Any, a: Any, inverse: Any) -> Any:
    kind, name = ir.FunctionType(a.type, [_FLOATS]), f"llvm.lrint.v{LANES}i32.v{LANES}f32"
    quotient = builder.fmul(builder.sitofp(a, _FLOATS), builder.bitcast(inverse, _FLOATS))
    return builder.call(get_or_insert_function(builder.module, kind, name), [quotient])


_define_operator(operator.floordiv, _divide)
_define_operator(operator.and_, ir.IRBuilder.and_)
_define_operator(operator.add, ir.IRBuilder.add)
_define_operator(operator.sub, ir.IRBuilder.sub)
_define_operator(operator.mul, ir.IRBuilder.mul)
_define_operator(operator.rshift, ir.IRBuilder.ashr)
_define_operator(operator.lt, _compare("<"))
_define_operator(operator.gt, _compare(">"))


def _function(returns: Any, emit: Callable[..., Any]) -> Any:
    """The signature of `emit`, less the builder, is that of the function."""

    def declare(_context: Any, *kinds: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, packed: Any) -> Any:
            arguments = [builder.extract_value(packed[0], i) for i in range(len(kinds))]
            return _lowered(emit)(context, builder, returns(*kinds), arguments)

        return returns(_types.StarArgTuple.from_types(kinds)), generate

    return _extending.intrinsic(declare)


def _reduce(builder: Any, operation: str, vector: Any) -> Any:
    element = vector.type.element
    name = f"llvm.vector.reduce.{operation}.v{vector.type.count}{element}"
    reduce = get_or_insert_function(builder.module, ir.FunctionType(element, [vector.type]), name)
    return builder.call(reduce, [vector])


def _load(count: int) -> Any:
    def emit(builder: Any, rows: Any, row: Any) -> Any:
        vectors = builder.bitcast(rows, ir.VectorType(_WORD, count).as_pointer())
        return builder.load(builder.gep(vectors, [row]), align=4)

    return _function(_LanesType(count), emit)


def _store(builder: Any, rows: Any, row: Any, value: Any) -> Any:
    vector = _vector(builder, value, LANES)
    vectors = builder.bitcast(rows, vector.type.as_pointer())
    builder.store(vector, builder.gep(vectors, [row]), align=4)


def _dot(builder: Any, a: Any, b: Any) -> Any:
    longs = ir.VectorType(ir.IntType(64), a.type.count)
    long_a, long_b = (builder.zext(_vector(builder, each, longs.count), longs) for each in (a, b))
    return _reduce(builder, "add", builder.mul(long_a, long_b))


load: Callable[[I32, Whole], Lanes] = _load(LANES)
load_wide: Callable[[I32, Whole], Lanes] = _load(WIDE_LANES)
# A plain integer fills eight lanes.
store: Callable[[I32, Whole, Lanes | int], None] = _function(_types.none, _store)
larger: Callable[[Lanes, Lanes | int], Lanes] = _function(_LanesType(LANES), _larger)
# `divided(a, inverse(b))` is `a // b`, but quicker. Unless b is 1, the quotient is under 2 ** 22.
inverse: Callable[[Lanes], Lanes] = _function(_LanesType(LANES), _inverse)
divided: Callable[[Lanes, Lanes], Lanes] = _function(_LanesType(LANES), _divided)
highest: Callable[[Lanes], int] = _function(
    _types.uint32, lambda builder, lanes: _reduce(builder, "smax", lanes)
)
# The bits that any lane has.
any_lane: Callable[[Lanes], int] = _function(
    _types.uint32, lambda builder, lanes: _reduce(builder, "or", lanes)
)
# The sum of the lanes' products, in 64 bits. No lane may be negative unless its partner is 0.
dot: Callable[[Lanes, Lanes | int], int] = _function(_types.int64, _dot)
