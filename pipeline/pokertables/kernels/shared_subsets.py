"""Numbers the sets of cards that combos of two ranges can have in common.

A sweep keeps a row for each such set: the weight of the opponents so far who hold it. With `AsKs`
against `AsQs` and `KsQs`, the shared sets are the empty one, `Ks` and `As`.
"""

from math import comb

import numpy as np

from pokertables.kernels.jit import I64, U8, U32, Flags, count_bits, kernel, lowest_bit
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

    A combo's subsets are of even and odd size by turns, from the empty one, and those without its
    lowest card are the first half. A set of more than `most_cards` counts as not shared.
    """
    # Ranges with no card in common, as when one is a known hand, share only the empty set.
    have_common = np.bitwise_or.reduce(first) & np.bitwise_or.reduce(second) != 0
    order = _subsets_in_order(int(first[0]).bit_count() if have_common else 1)
    # `[range, set]`. Sets are numbered by size, and the last number is for those left out.
    occurs = np.zeros((2, sum(comb(CARD_COUNT, size) for size in range(most_cards + 1)) + 1), bool)
    sides = [aligned_zeros((len(masks), len(order)), np.uint32) for masks in (first, second)]
    for masks, rows, has in zip((first, second), sides, occurs, strict=True):
        _number(masks * have_common, order, np.zeros(len(order), np.int64), rows, has)
    shared = np.flatnonzero(occurs[0, :-1] & occurs[1, :-1])
    for unshared, rows in enumerate(sides):
        row_of = np.full(occurs.shape[1], unshared, np.uint32)
        row_of[shared] = FIRST_SHARED_ROW + np.arange(len(shared))
        for start in range(0, len(rows), 4096):
            rows[start : start + 4096] = row_of.take(rows[start : start + 4096])
    return sides[0], sides[1], FIRST_SHARED_ROW + len(shared)


def _subsets_in_order(cards: int) -> U8:
    """Bit i is the i-th lowest card. Each subset has one card more or less than the one before."""
    order = [0]
    for card in reversed(range(cards)):
        order += [subset | 1 << card for subset in reversed(order)]
    return np.array(order, np.uint8)


@kernel
def _number(masks: I64, order: U8, numbers: I64, subsets: U32, occurs: Flags) -> None:
    """`numbers` is scratch: by a bit for each of a combo's cards, the number of that subset."""
    left_out = len(occurs) - 1
    for combo in range(len(masks)):
        mask, made = masks[combo], 1
        while mask:
            card = lowest_bit(mask)
            for lower in range(made):
                numbers[made + lower] = numbers[lower] + _STEPS[card, count_bits(lower)]
            mask, made = mask & mask - 1, 2 * made
        for place, chosen in enumerate(order):
            number = min(numbers[chosen], left_out) if chosen < made else left_out
            subsets[combo, place], occurs[number] = number, True
