"""Numbers the sets of cards that combos of two ranges can have in common.

A sweep keeps a row for each such set: the weight of the opponents so far who hold it. With `AsKs`
against `AsQs` and `KsQs`, the shared sets are the empty one, `Ks` and `As`.
"""

from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import I64, U32, Flags
from pokertables.rules.cards import CARD_COUNT
from pokertables.rules.combos import cards_of_masks
from pokertables.rules.game import MAX_HOLE_CARDS

# Row 0 stands for any set that only the first range has, and row 1 likewise for the second.
# The shared sets follow by size, so the first of them is the empty set.
FIRST_SHARED_ROW = 2
_CHOOSE = np.array([[comb(n, r) for r in range(MAX_HOLE_CARDS + 1)] for n in range(CARD_COUNT + 1)])


class Numbering(NamedTuple):
    """Sets are numbered by size, and then in ascending mask. So each card adds a term of its own.

    A combo's subsets are of even and odd size by turns, from the empty one, and those without its
    lowest card are the first half.
    """

    # Each range's combos. With no card in common, as when one range is a known hand, only the empty
    # set matters, and each combo is put down as one and the same card, which is left out.
    masks: tuple[I64, I64]
    # `[place of a card from the lowest, card, subset]`: what it adds to the subset's number.
    terms: U32
    # `[subset]`: whether it is left out. Its terms are then 0.
    left_out: Flags
    sets: int


def number_subsets(first: I64, second: I64, most_cards: int) -> Numbering:
    """From each range's masks. A set of more than `most_cards` is left out."""
    ours, theirs = np.bitwise_or.reduce(first), np.bitwise_or.reduce(second)
    if not ours & theirs:
        first, second, most_cards = np.ones_like(first), np.ones_like(second), 0
    in_use = (ours | theirs) >> np.arange(CARD_COUNT) & 1
    below, cards = np.cumsum(in_use) - in_use, in_use.sum()
    # `[place, subset]`: whether it has the card, and how many lower ones.
    has = _subsets_in_order(int(first[0]).bit_count())
    lower, left_out = np.cumsum(has, axis=0) - has, has.sum(axis=0) > most_cards
    terms = _CHOOSE[below[:, None], lower[:, None] + 1] + _CHOOSE[cards, lower[:, None]]
    terms *= (has * ~left_out)[:, None]
    sets = int(_CHOOSE[cards, : most_cards + 1].sum())
    return Numbering((first, second), terms.astype(np.uint32), left_out, sets)


@cache
def _subsets_in_order(cards: int) -> I64:
    """`[place, subset]`, as 0 or 1. Each subset has one card more or less than the one before."""
    order = [0]
    for place in reversed(range(cards)):
        order += [subset | 1 << place for subset in reversed(order)]
    has: I64 = np.array(order) >> np.arange(cards)[:, None] & 1
    return has


def shared_subsets(first: I64, second: I64, most_cards: int) -> tuple[U32, U32, int]:
    """Each range's `[combo, subset]` rows, where only the sets that both have get one of their own.
    Also returns the number of rows."""
    masks, terms, left_out, sets = number_subsets(first, second, most_cards)
    sides, occurs = [], np.zeros((2, sets + 1), bool)
    for own, has in zip(masks, occurs, strict=True):
        numbers = np.tile(left_out * np.uint32(sets), (len(own), 1))
        for of_place, cards in zip(terms, cards_of_masks(own, len(terms)).T[::-1], strict=True):
            numbers += of_place[cards]
        has[numbers] = True
        sides.append(numbers)
    is_shared = occurs.all(axis=0) & (np.arange(sets + 1) < sets)
    rows = np.cumsum(is_shared, dtype=np.uint32) + np.uint32(FIRST_SHARED_ROW - 1)
    ours, theirs = (np.where(is_shared, rows, np.uint32(own))[sides[own]] for own in range(2))
    return ours, theirs, int(rows[-1]) + 1
