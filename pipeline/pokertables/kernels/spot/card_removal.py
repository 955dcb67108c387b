"""Counts the opponents that a hero can meet: those who hold none of its cards.

`held[s]` is the weight of the opponents so far who hold the set of cards `s`, in each lane. AsKs
then meets

    held[no cards] - held[Ks] - held[As] + held[AsKs]

which is a signed sum over its subsets, however many the opponents are.

A combo's *stem* is all its cards but the lowest. The first half of its subsets are the stem's, so
neighbours in a line-up that have one stem read or write those only once.
"""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import I32, I64, Array, Whole, count_bits, inlined, lowest_bit, step
from pokertables.kernels.lanes import WIDE_LANES, Lanes, load_wide, store
from pokertables.kernels.memory import aligned_zeros, prefetch
from pokertables.kernels.shared_subsets import Numbering
from pokertables.kernels.spot.line_up import Entries, part_of
from pokertables.rules.cards import CARD_COUNT

# Entries are taken so many at a time. Short loops over them wait less for memory than one long one.
BATCH = 64
# See `unrolled`: the cards of a combo.
Size = tuple[int, ...]
_HERO, _OPPONENT = range(2)
# The sets of so many cards outgrow the cache.
_TOO_MANY_TO_CACHE = 4
_BIT_OF_LANE = (1 << np.arange(WIDE_LANES, dtype=np.int32))[None]


class Held(NamedTuple):
    # `[set of cards, lane]`. A whole combo has no row: a hero reads the last but one in its place,
    # which stays empty, and an opponent writes the last, which nobody reads.
    weights: I32
    # `Numbering.terms`, with the subsets in lanes; and `[whose, subset]`, what they are added to.
    terms: I32
    start: I32
    # `[entry of a batch, subset]`: its rows of `weights`.
    rows: Array
    # `[entry of a batch, lane]`: what `meet` found.
    met: I32


def new_held(numbering: Numbering) -> Held:
    places, cards, subsets = numbering.terms.shape
    width = max(subsets, WIDE_LANES)
    terms, start = aligned_zeros((places, cards, width), np.int32), np.zeros((2, width), np.int32)
    terms[:, :, :subsets] = numbering.terms
    start[:, :subsets] = np.outer([numbering.sets, numbering.sets + 1], numbering.left_out)
    weights, met = (aligned_zeros((n, WIDE_LANES), np.int32) for n in (numbering.sets + 2, BATCH))
    return Held(weights, terms, start, aligned_zeros((BATCH, width), np.uint32), met)


@step
def add_opponents(held: Held, opponents: Entries, size: Size) -> None:
    """Add each under every set of its cards, in the lanes of its entry."""
    for start in range(0, len(opponents.masks), BATCH):
        _add_batch(held, part_of(opponents, start, start + BATCH), size)


@inlined
def _add_batch(held: Held, batch: Entries, size: Size) -> None:
    masks, half = batch.masks, 1 << len(size) - 1
    _find_rows(held, _OPPONENT, masks, size)
    # The weight that the present stem has yet to add under its own sets.
    of_stem = _in_lanes(0)
    for i in range(len(masks)):
        weight = _in_lanes(batch.lanes[i]) * batch.whole[i]
        _add_under(held, i, half, half, weight)
        of_stem = of_stem + weight
        if i + 1 == len(masks) or _stem(masks[i + 1]) != _stem(masks[i]):
            _add_under(held, i, 0, half, of_stem)
            of_stem = _in_lanes(0)


@inlined
def meet(held: Held, batch: Entries, has_same_combos: bool, size: Size) -> None:
    """Afterwards, `held.met` has the weight of the opponents so far that each hero can meet, in the
    lanes of its entry. `has_same_combos` if any opponent with a hero's own combo is among them."""
    masks, half = batch.masks, 1 << len(size) - 1
    _find_rows(held, _HERO, masks, size)
    stem, of_stem = -1, _in_lanes(0)
    for i in range(len(masks)):
        if _stem(masks[i]) != stem:
            stem, of_stem = _stem(masks[i]), _signed_sum(held, i, 0, half)
        # A whole combo has no row, so the hero brings that term itself: see `SweptRange.whole`.
        met = of_stem + _signed_sum(held, i, half, half) + batch.whole[i] * has_same_combos
        store(held.met, i, met * _in_lanes(batch.lanes[i]))


@step
def take_out(held: Held, opponents: I64, size: Size) -> None:
    """Empty the rows that the opponents with these masks wrote."""
    for start in range(0, len(opponents), BATCH):
        masks = opponents[start : start + BATCH]
        _find_rows(held, _OPPONENT, masks, size)
        for i in range(len(masks)):
            for subset in range(1 << len(size)):
                store(held.weights, held.rows[i, subset], _in_lanes(0))


@inlined
def take_out_all(held: Held) -> None:
    for row in range(len(held.weights)):
        store(held.weights, row, _in_lanes(0))


@inlined
def _find_rows(held: Held, whose: int, masks: I64, size: Size) -> None:
    """Fill `held.rows`, sixteen subsets at a time, and send for those of the large sets. Subsets
    are in Gray's order, so `subset ^ subset >> 1` has a bit for each card of one."""
    parts = max((1 << len(size)) // WIDE_LANES, 1)
    for i in range(len(masks)):
        for part in range(parts):
            rows, cards = load_wide(held.start, whose * parts + part), masks[i]
            for place in range(len(size)):
                card, cards = np.int64(lowest_bit(cards)), _stem(cards)
                rows = rows + load_wide(held.terms, (place * CARD_COUNT + card) * parts + part)
            store(held.rows, i * parts + part, rows)
        for subset in range(1 << len(size)):
            if count_bits(subset ^ subset >> 1) == _TOO_MANY_TO_CACHE < len(size):
                prefetch(held.weights, WIDE_LANES * held.rows[i, subset])


@inlined
def _add_under(held: Held, entry: int, first: int, count: int, weight: Lanes) -> None:
    for subset in range(first, first + count):
        row = held.rows[entry, subset]
        store(held.weights, row, load_wide(held.weights, row) + weight)


@inlined
def _signed_sum(held: Held, entry: int, first: int, count: int) -> Lanes:
    total = _in_lanes(0)
    for subset in range(first, first + count):
        term = load_wide(held.weights, held.rows[entry, subset])
        # Subsets are of even and odd size by turns.
        total = total - term if subset % 2 else total + term
    return total


@inlined
def _stem(mask: Whole) -> Whole:
    return mask & mask - 1


@inlined
def _in_lanes(lanes: Whole) -> Lanes:
    """1 in each of a set of lanes, and 0 in the others."""
    bits: Lanes = load_wide(_BIT_OF_LANE, 0) & lanes
    return bits > 0
