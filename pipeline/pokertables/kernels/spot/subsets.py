"""Numbers the sets of cards that combos of two ranges can have in common."""

from collections.abc import Callable
from math import comb
from typing import Any, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic

from pokertables.kernels.jit import I32, I64, U32, Flags, Whole, count_bits, kernel, lowest_bit
from pokertables.kernels.lanes import LANES, new_lanes
from pokertables.rules.cards import CARD_COUNT
from pokertables.rules.game import MAX_HOLE_CARDS

# The rows for a set that only the first range has, and for one that only the second has.
_SPARE_ROWS = 2
# `[card, size]`: what a set's number gains when it has `size` lower cards and takes this one.
_STEPS = np.array(
    [
        [comb(card, size + 1) + comb(CARD_COUNT, size) for size in range(MAX_HOLE_CARDS)]
        for card in range(CARD_COUNT)
    ]
)


def shared_subsets(first: I64, second: I64, hole_cards: int) -> tuple[U32, U32, int]:
    """From each range's masks, its `[combo, subset]` rows. Also returns the number of rows.

    A combo's subsets are of even and odd size by turns. The whole combo has a spare row.
    """
    common, sides = np.bitwise_or.reduce(first) & np.bitwise_or.reduce(second), []
    # Sets are numbered by size, and the last number is for none.
    occurs = np.zeros((2, sum(comb(CARD_COUNT, size) for size in range(hole_cards)) + 1), bool)
    for masks, has in zip((first & common, second & common), occurs, strict=True):
        width = max(2, 1 << int(np.bitwise_count(masks).max()))
        aligned = new_lanes(len(masks) * width // LANES + 1).view(np.uint32).ravel()
        sides.append(aligned[: len(masks) * width].reshape(-1, width))
        _number(masks, np.zeros(1 << hole_cards, np.int64), sides[-1], has)
    shared = np.flatnonzero(occurs[0, :-1] & occurs[1, :-1])
    for spare, rows in enumerate(sides):
        row_of = np.full(occurs.shape[1], spare, np.uint32)
        row_of[shared] = _SPARE_ROWS + np.arange(len(shared))
        for start in range(0, len(rows), 4096):
            rows[start : start + 4096] = row_of.take(rows[start : start + 4096])
    return sides[0], sides[1], _SPARE_ROWS + len(shared)


@kernel
def _number(masks: I64, numbers: I64, subsets: U32, occurs: Flags) -> None:
    """`numbers` is scratch: by a bit for each of a combo's cards, the number of that subset."""
    for combo in range(len(masks)):
        mask, made = masks[combo], 1
        while mask:
            card = lowest_bit(mask)
            for lower in range(made):
                numbers[made + lower] = numbers[lower] + _STEPS[card, count_bits(lower)]
            mask, made = mask & mask - 1, 2 * made
        for place in range(subsets.shape[1]):
            # In Gray's order, each subset has one card more or less than the last.
            chosen = place ^ place >> 1
            number = numbers[chosen] if chosen < min(made, len(numbers) - 1) else len(occurs) - 1
            subsets[combo, place], occurs[number] = number, True


def _prefetch(_typing_context: Any, array: Any, _index: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        byte, word = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [byte, word, word, word])
        function = get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        address = builder.bitcast(builder.gep(data, [arguments[1]]), byte)
        # To read, into every level of the cache, as data.
        builder.call(function, [address, word(0), word(3), word(1)])

    return numba.none(array, numba.int64), generate


# Starts to load an array's item, by its flat index. An index out of range does nothing.
prefetch = cast(Callable[[U32 | I32, Whole], None], cast(Any, intrinsic)(_prefetch))
