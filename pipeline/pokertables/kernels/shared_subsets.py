"""Numbers the sets of cards that combos of two ranges can have in common.

A sweep keeps a row for each such set: the weight of the opponents so far who hold it. With `AsKs`
against `AsQs` and `KsQs`, the shared sets are the empty one, `Ks` and `As`.
"""

from math import comb

import numpy as np

from pokertables.kernels.jit import I64, U32, Flags, count_bits, kernel, lowest_bit
from pokertables.kernels.memory import aligned_zeros
from pokertables.rules.cards import CARD_COUNT
from pokertables.rules.game import MAX_HOLE_CARDS

# Row 0 stands for any set that only the first range has, and row 1 likewise for the second.
# The shared sets follow by size, so the first of them is the empty set.
FIRST_SHARED_ROW = 2
# `[card, size]`: what a set's number gains when it has `size` lower cards and takes this one.
_STEPS = np.array(
    [
        [comb(card, size + 1) + comb(CARD_COUNT, size) for size in range(MAX_HOLE_CARDS)]
        for card in range(CARD_COUNT)
    ]
)


def shared_subsets(first: I64, second: I64, most_cards: int) -> tuple[U32, U32, int]:
    """From each range's masks, its `[combo, subset]` rows. Also returns the number of rows.

    A combo's subsets are of even and odd size by turns, from the empty one. A set of more than
    `most_cards` counts as not shared.
    """
    common, sides = np.bitwise_or.reduce(first) & np.bitwise_or.reduce(second), []
    # `[range, set]`. Sets are numbered by size, and the last number is for those left out.
    occurs = np.zeros((2, sum(comb(CARD_COUNT, size) for size in range(most_cards + 1)) + 1), bool)
    for masks, has in zip((first & common, second & common), occurs, strict=True):
        width = max(2, 1 << int(np.bitwise_count(masks).max()))
        sides.append(aligned_zeros((len(masks), width), np.uint32))
        _number(masks, np.zeros(width, np.int64), sides[-1], has)
    shared = np.flatnonzero(occurs[0, :-1] & occurs[1, :-1])
    for unshared, rows in enumerate(sides):
        row_of = np.full(occurs.shape[1], unshared, np.uint32)
        row_of[shared] = FIRST_SHARED_ROW + np.arange(len(shared))
        for start in range(0, len(rows), 4096):
            rows[start : start + 4096] = row_of.take(rows[start : start + 4096])
    return sides[0], sides[1], FIRST_SHARED_ROW + len(shared)


@kernel
def _number(masks: I64, numbers: I64, subsets: U32, occurs: Flags) -> None:
    """`numbers` is scratch: by a bit for each of a combo's cards, the number of that subset."""
    left_out = len(occurs) - 1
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
            number = min(numbers[chosen], left_out) if chosen < made else left_out
            subsets[combo, place], occurs[number] = number, True
