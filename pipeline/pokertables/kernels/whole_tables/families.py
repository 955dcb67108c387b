"""Lists the hands on a board from the weakest up, for up to eight board classes at once.

A hand is worth its best pair of cards. So only the pairs are sorted, and they are passed from the
weakest up. Each pair's *family* is the hands that hold it and no pair that is still to come, so
every hand is in one family. In Omaha on A-K-Q-9-8, with only deuces, threes and fours left:

    pair passed   its partial hands   its family
    32, 42, 43    43+2                none, as any four of these cards hold a pocket pair
    22            22+4, 22+3, 22+2    22+43, 22+42, 22+32, 22+22
    33            33+4, 33+3, 33+2    33+43, 33+42, 33+33, 33+32, 33+22
    44            44+4, 44+3, 44+2    44+44, 44+43, 44+42, 44+33, 44+32, 44+22

A family grows from its pair a card at a time, in falling order, and only by cards that make passed
pairs with all that it has. So 33+4 does not grow to 33+44. What follows the + is the *rest*.
Every smaller part of a hand's rest is a partial hand of the same family, as `blockers` needs.

The classes have the same ranks, and each has a lane. They differ only in which ranks are suited,
so a pair nearly always has one value in all of them, and one order serves all. Where it has two,
as with a straight flush on one class alone, it is passed twice, each time in some of the lanes.
"""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.indexing.hand_types import COPIES
from pokertables.kernels.jit import (
    F32,
    I32,
    U8,
    U16,
    U32,
    Flags,
    Records,
    Whole,
    inlined,
    kernel,
    lowest_bit,
)
from pokertables.kernels.lanes import Lanes, any_lane, as_floats, load, rounded, store, total
from pokertables.kernels.whole_tables.layout import PER_COMBO, Layout

_ONE: Whole = np.uint64(1)
# A pair's *key* is its value times this, plus its row of `pairs`. So keys sort by value.
# There are fewer pairs of card types than this.
PAIR_KEYS = 512


class Growth(NamedTuple):
    """What a family grows from."""

    # As in `TypeSets`, and in `Layout`.
    with_card: U32
    copies: U8
    left: I32
    rest: U16
    combos: I32
    # `[value]`: whether two players can both have it.
    can_tie: Flags
    # `[type * COPIES + held, lane]`: what one more such card multiplies the ways by.
    factors: F32
    # `[type, lane]`: a bit for each type that makes a passed pair with it.
    passed: I32
    # `[partial hand, lane]`: a bit for each type that it can grow by.
    grows_by: I32


@kernel
def list_families(
    keys: U32,
    pairs: U8,
    values: I32,
    cards: int,
    layout: Layout,
    growth: Growth,
    levels: Records,
    credited: I32,
) -> int:
    """Pass the pairs of the sorted `keys`, and return the number of levels. A hand has `cards`.

    After each pair, every hand that has only passed pairs is an entry, and its combos times the
    boards have been added to `credited`.
    """
    first_hand, found, families = growth.with_card.shape[1], 0, 0
    first_entry, first_partial = np.uint64(0), np.uint64(len(layout.hand))
    for key in keys:
        value, pair = key // PAIR_KEYS, key % PAIR_KEYS
        a, b = pairs[pair, 0], pairs[pair, 1]
        # 1 in the lanes where the pair has just this value. Lanes have no `==`.
        has_value = (load(values, pair) > value - 1) & (load(values, pair) < value + 1)

        # Members `first` to `end` have one size, and the next size is grown from them.
        first = first_partial if cards > 2 else first_entry
        end, end_partial = first + _ONE, first_partial
        _pass_pair(growth, a, b, has_value, first)
        for size in range(3, cards + 1):
            end_partial, are_hands = end, size == cards
            new = first_entry if are_hands else end
            first, end = new, _grow(growth, a, b, first, end, new, are_hands)
        if end == first_entry:
            continue

        # The family has hands, so it is kept.
        with_a, with_b = growth.with_card[a], growth.with_card[b]
        boards = load(layout.credits, PER_COMBO)
        for entry in range(first_entry, end):
            hand = np.uint32(with_b[with_a[layout.rest[entry]]] - first_hand)
            layout.hand[entry] = hand
            credited[hand] += total(load(layout.combos, entry) * boards)
        family = layout.families[families]
        family.a, family.b, family.first_entry, family.end_entry = a, b, first_entry, end
        family.first_partial, family.end_partial = first_partial, end_partial

        # It starts a level, or joins the last.
        is_new = found == 0 or value != levels[found - 1].value
        found += is_new
        level = levels[found - 1]
        if is_new:
            level.value, level.can_tie = value, growth.can_tie[value]
            level.first_entry, level.first_family = first_entry, families
        first_entry, first_partial, families = end, end_partial, families + 1
        level.end_entry, level.end_family = end, families
    return found


@inlined
def _pass_pair(growth: Growth, a: Whole, b: Whole, here: Lanes, member: Whole) -> None:
    """Pass types a and b in the lanes where `here` is 1, and make them a member with no rest."""
    passed, alike = growth.passed, a == b
    store(passed, a, load(passed, a) + here * (1 << b))
    store(passed, b, load(passed, b) + here * ((a != b) << a))

    # Two cards of one type can be drawn in either order, so their ways are halved.
    of_a, of_b = load(growth.left, a), load(growth.left, b)
    growth.rest[member] = 0
    store(growth.combos, member, here * of_a * (of_b - alike) >> alike)
    # Every type, but for one of which the pair has taken the last card.
    spare_a = (of_a > 1 + alike) * (1 << a) + ~(1 << a)
    spare_b = (of_b > 1 + alike) * (1 << b) + ~(1 << b)
    store(growth.grows_by, member, here * (load(passed, a) & load(passed, b) & spare_a & spare_b))


@inlined
def _grow(
    growth: Growth, a: Whole, b: Whole, first: Whole, end: Whole, new: Whole, are_hands: bool
) -> Whole:
    """From `new` on, list members `first` to `end` with each card more. Returns where they end."""
    with_card, copies, left, rests, combos, _, factors, passed, grows_by = growth
    for member in range(first, end):
        rest, allowed = rests[member], load(grows_by, member)
        so_far = as_floats(load(combos, member))
        holding = copies[with_card[b, with_card[a, rest]]]
        # The new card is the rest's lowest, and rests that differ only in that are neighbours.
        with_lowest, types = with_card[0, rest], np.uint64(any_lane(allowed))
        while types:
            card, types = lowest_bit(types), types & types - _ONE
            # `fits` is 1 in the lanes where this type is allowed. The member has `held` of it.
            held, fits = holding[card], allowed >> card & 1
            factor = load(factors, np.uint32(card * COPIES + held))
            rests[new] = with_lowest + card
            store(combos, new, rounded(so_far * factor) * fits)
            if not are_hands:
                # The lower types, and this one again if another such card is left.
                falling = ((load(left, card) > held + 1) + 1) * (1 << card) - 1
                store(grows_by, new, fits * (allowed & load(passed, card) & falling))
            new += _ONE
    return new
