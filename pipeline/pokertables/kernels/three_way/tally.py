"""The innermost loops: who beats whom among three players, on 32 boards at a time.

Numba keeps no vectors of bytes in registers from one pass of a loop to the next, so this is LLVM.
"""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from pokertables.kernels.jit import I8, I16, I64, U8, U16
from pokertables.rules.finishing_orders import ORDERS

WIDTH = 32
# The counts are bytes.
MAX_ROWS = 255
# An event is that each of some seats beats another. These are cheaper to tally than the 13 orders,
# which follow from them. The sums of one pass fit in the processor's registers.
_AB, _BC, _CA, _BA, _CB, _AC = (0, 1), (1, 2), (2, 0), (1, 0), (2, 1), (0, 2)
_PASSES = (
    ((), (_AB,), (_BC,), (_CA,), (_AB, _BC), (_BC, _CA), (_CA, _AB)),
    ((_AC,), (_CB,), (_AC, _CB), (_CB, _BA), (_BA, _AC), (_AB, _AC)),
)
EVENTS = [event for events in _PASSES for event in events]
_HAPPENS = [[all(order[a] < order[b] for a, b in event) for event in EVENTS] for order in ORDERS[3]]
# `[event, order]`: counts of events, times this, are counts of orders.
EVENTS_TO_ORDERS = np.linalg.inv(_HAPPENS).round().astype(np.int64)
_BYTES = ir.VectorType(ir.IntType(8), WIDTH)
_intrinsic: Any = intrinsic
_types: Any = numba.types


def _vector_at(builder: Any, array: Any, row: Any) -> Any:
    vector = ir.VectorType(array.data.type.pointee, WIDTH)
    row = cgutils.intp_t(row) if isinstance(row, int) else row
    return builder.gep(builder.bitcast(array.data, vector.as_pointer()), [row])


def _tally_events(builder: Any, a: Any, b: Any, c: Any, rows: Any, tally: Any) -> None:
    totals = {event: cgutils.alloca_once_value(builder, _BYTES(None)) for event in EVENTS}
    for events in _PASSES:
        with cgutils.for_range(builder, rows.nitems) as loop:
            row = builder.zext(builder.load(builder.gep(rows.data, [loop.index])), cgutils.intp_t)
            level = [builder.load(_vector_at(builder, each, row), align=1) for each in (a, b, c)]
            for event in events:
                # A lane is -1 where the event happens.
                happens = _BYTES([-1] * WIDTH)
                for winner, loser in event:
                    beats = builder.icmp_signed(">", level[winner], level[loser])
                    happens = builder.and_(happens, builder.sext(beats, _BYTES))
                builder.store(builder.sub(builder.load(totals[event]), happens), totals[event])
    for place, total in enumerate(totals.values()):
        builder.store(builder.load(total), _vector_at(builder, tally, place), align=1)


def _add_weighted(builder: Any, tally: Any, weights: Any, totals: Any) -> None:
    wide = ir.VectorType(cgutils.int32_t, WIDTH)
    kind = ir.FunctionType(wide.element, [wide])
    add_up = cgutils.get_or_insert_function(
        builder.module, kind, f"llvm.vector.reduce.add.v{WIDTH}i32"
    )
    weight = builder.sext(builder.load(_vector_at(builder, weights, 0), align=1), wide)
    for event in range(len(EVENTS)):
        lanes = builder.sext(builder.load(_vector_at(builder, tally, event), align=1), wide)
        boards = builder.sext(builder.call(add_up, [builder.mul(lanes, weight)]), ir.IntType(64))
        total = builder.gep(totals.data, [cgutils.intp_t(event)])
        builder.store(builder.add(builder.load(total), boards), total)


def _on_arrays(emit: Callable[..., None]) -> Any:
    """The signature of `emit`, less the builder, is that of the function."""

    def declare(_context: Any, *kinds: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, packed: Any) -> None:
            values = zip(kinds, cgutils.unpack_tuple(builder, packed[0]), strict=True)
            emit(
                builder,
                *(context.make_array(kind)(context, builder, each) for kind, each in values),
            )

        return _types.none(_types.StarArgTuple.from_types(kinds)), generate

    return _intrinsic(declare)


# A tally is `[event * WIDTH + lane]`. All of the arrays are contiguous.
# Takes each player's levels, `[row, lane]`, and up to `MAX_ROWS` of those rows, and fills a tally.
tally_events: Callable[[I8, I8, I8, U16, U8], None] = _on_arrays(_tally_events)
# Takes a tally, read as signed, and a weight for each lane, and adds to each event's total.
add_weighted: Callable[[U8 | I16, I16, I64], None] = _on_arrays(_add_weighted)
