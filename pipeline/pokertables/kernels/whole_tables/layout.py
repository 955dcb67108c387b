"""Lists the hands on a board from the weakest up, for up to eight board classes at once.

A hand is worth its best pair of cards. So only the pairs are sorted, and they are passed from the
weakest up. Each pair's *family* is the hands that hold it and no pair that is still to come, so
every hand is in one family. In Omaha on A-K-Q-9-8, with only deuces, threes and fours left:

    pair passed   its partial hands   its family
    32, 42, 43    432                 none, as any four of these cards hold a pocket pair
    22            22+4, 22+3, 22+2    22+43, 22+42, 22+32, 22+22
    33            33+4, 33+3, 33+2    33+43, 33+42, 33+33, 33+32, 33+22
    44            44+4, 44+3, 44+2    44+44, 44+43, 44+42, 44+33, 44+32, 44+22

A family grows from its pair a card at a time, in falling order, and only by cards that make passed
pairs with all that it has. So 33+4 does not grow to 33+44. What follows the + is the *rest*.

The classes have the same ranks, and each has a lane. They differ only in which ranks are suited,
so a pair nearly always has one value in all of them, and one order serves all. Where it has two,
as with a straight flush on one class alone, it is passed twice, each time in some of the lanes.
"""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.indexing.boards import BoardClasses, can_tie
from pokertables.kernels.indexing.hand_types import CARD_TYPES, hand_types
from pokertables.kernels.jit import I32, U8, U16, U32, Flags, Whole, inlined, kernel, lowest_bit
from pokertables.kernels.lanes import (
    LANES,
    Lanes,
    any_lane,
    dot,
    highest,
    inverse,
    larger,
    load,
    new_lanes,
    store,
)
from pokertables.rules.game import Game

_PER_COMBO, _PER_ENTRY = range(2)
_ONE: Whole = np.uint64(1)
# A pair's *key* is its value times this, plus its row of `pairs`. So keys sort by value.
_PAIRS = 512
# A tally is far larger than the processor's cache, so its rows are fetched so many entries ahead.
AHEAD = 16


class Layout(NamedTuple):
    """What a scorer sees: levels, each of some families, each of some entries.

    An *entry* is a hand type in one family. It and the partial hands are the family's *members*.
    Entries are numbered from 0, weakest first, and partial hands from far above them.
    """

    # `[level]`: its value, and whether two players can both have that.
    value: U16
    can_tie: Flags
    # `[level]`: its first entry and its first family. Each array of firsts has one more, the end.
    start: U32
    first_family: U32
    # `[family, 2]`: its pair's card types. `[family]`.
    pair: U8
    first_entry: U32
    first_partial: U32
    # `[member]`: its rest, as a set. `[member, lane]`: 0 where it is in another family.
    rest: U16
    combos: I32
    # `[entry]`: its hand type.
    hand: U32
    # `[type, lane]`: the cards that are not on the board.
    left: I32
    # `[set smaller than a hand, lane]`: the `inverse` of the ways to draw it from those.
    inverse_ways: I32
    # `[_PER_COMBO or _PER_ENTRY, lane]`: see `credit_of`.
    credits: I32


class _Growth(NamedTuple):
    """What a family grows from."""

    # As in `TypeSets`, and in `Layout`.
    with_card: U32
    copies: U8
    left: I32
    rest: U16
    combos: I32
    # `[type, lane]`: a bit for each type that makes a passed pair with it.
    passed: I32
    # `[partial hand, lane]`: a bit for each type that it can grow by.
    grows_by: I32


class Lister:
    """Lays out one group of classes after another, in the same memory."""

    def __init__(self, game: Game, classes: BoardClasses) -> None:
        types = hand_types(game.hole_cards)
        self._classes, self._sets, self._can_tie = classes, types.sets, can_tie(game)
        self._best_flush = classes.flush.max(axis=1)[classes.flush_row].tolist()
        # There is room for each lane to differ, but memory is taken only as it is used.
        entries, members = len(types.hands) * LANES + 1, types.first[-1] * LANES + 2
        families = len(types.pairs) * LANES + 1
        self.layout = layout = Layout(
            value=np.zeros(families, np.uint16),
            can_tie=np.zeros(families, bool),
            start=np.zeros(families, np.uint32),
            first_family=np.zeros(families, np.uint32),
            pair=np.zeros((families, 2), np.uint8),
            first_entry=np.zeros(families, np.uint32),
            first_partial=np.full(families, entries, np.uint32),
            rest=np.zeros(members, np.uint16),
            combos=new_lanes(members),
            hand=np.zeros(entries + AHEAD, np.uint32),
            left=new_lanes(CARD_TYPES),
            inverse_ways=new_lanes(types.sets.first_hand),
            credits=new_lanes(2),
        )
        self._growth = _Growth(
            with_card=types.sets.with_card,
            copies=types.sets.copies,
            left=layout.left,
            rest=layout.rest,
            combos=layout.combos,
            passed=new_lanes(CARD_TYPES),
            grows_by=new_lanes(members),
        )
        self._ways, self._values = new_lanes(types.sets.first_hand), new_lanes(len(types.pairs))
        self._keys = np.zeros(families, np.uint32)
        # `[hand type]`: its combos times the boards, over the layouts since it was last cleared.
        self.credited = np.zeros(len(types.hands), np.int32)

    def lay_out(self, ranks: int, first: int, count: int, every_hand: bool = True) -> int:
        """Lay out `count` classes from `first`, and return the number of levels.

        They are of row `ranks` of `rank_multisets`. A suit-blind class comes alone. Unless
        `every_hand` is wanted, those above the best flush are left out: no suit changes whom they
        beat.
        """
        classes, sets, layout, growth = self._classes, self._sets, self.layout, self._growth
        rows, left, credits = slice(first, first + count), layout.left, layout.credits
        for lanes in credits, left, growth.passed:
            lanes.fill(0)
        credits[_PER_COMBO, :count], left[:, :count] = classes.boards[rows], classes.left[rows].T
        _count_ways(sets.top, sets.without_top, sets.copies, left, self._ways, layout.inverse_ways)

        plain, flush_rows = classes.plain[ranks], classes.flush_row[rows]
        best = len(self._can_tie) if every_hand else max(self._best_flush[rows])
        keys, values = self._keys, self._values
        keys = keys[
            : _value_pairs(sets.pairs, plain, classes.flush, flush_rows, left, best, values, keys)
        ]
        keys.sort()
        levels = _list_families(
            keys, sets.pairs, values, sets.hole_cards, layout, growth, self.credited
        )
        layout.can_tie[:levels] = self._can_tie.take(layout.value[:levels])
        if first == classes.first[ranks]:
            credits[_PER_COMBO, 0], credits[_PER_ENTRY, 0] = 0, 1
        return levels


@inlined
def credit_of(credits: I32, combos: Lanes) -> Lanes:
    """What an entry's score is multiplied by: its combos times the boards.

    On a suit-blind class it is 1, which gives the score of one combo on one board.
    """
    return combos * load(credits, _PER_COMBO) + load(credits, _PER_ENTRY)


@kernel
def _count_ways(top: U8, without_top: U32, copies: U8, left: I32, ways: I32, inverses: I32) -> None:
    store(ways, 0, 1)
    store(inverses, 0, inverse(load(ways, 0)))
    for each in range(_ONE, np.uint64(len(ways))):
        smaller, card = without_top[each], top[each]
        held = copies[smaller, card]
        store(ways, each, load(ways, smaller) * (load(left, card) - held) // (held + 1))
        store(inverses, each, inverse(load(ways, each)))


@kernel
def _value_pairs(
    pairs: U8, plain: U16, flush: U16, flush_rows: U16, left: I32, best: int, values: I32, keys: U32
) -> int:
    """Fill in `values[pair, lane]`, which is 0 where the pair cannot be drawn.

    List a key for each pair with each of its values up to `best`, and return how many there are.
    """
    for lane in range(len(flush_rows)):
        for pair in range(len(pairs)):
            values[pair, lane] = flush[flush_rows[lane], pair]
    count = 0
    for pair in range(len(pairs)):
        a, b = pairs[pair, 0], pairs[pair, 1]
        can_be_drawn = load(left, a) * (load(left, b) - (a == b)) > 0
        unlisted = larger(load(values, pair), plain[pair]) * can_be_drawn
        store(values, pair, unlisted)
        while any_lane(unlisted):
            value = highest(unlisted)
            keys[count] = value * _PAIRS + pair
            count, unlisted = count + (value <= best), unlisted * (unlisted < value)
    return count


@kernel
def _list_families(
    keys: U32, pairs: U8, values: I32, cards: int, layout: Layout, growth: _Growth, credited: I32
) -> int:
    """After each key, every hand of so many `cards` that has only passed pairs is listed."""
    first_hand, levels, families = growth.with_card.shape[1], 0, 0
    for key in keys:
        value, pair = key // _PAIRS, key % _PAIRS
        a, b, lanes = pairs[pair, 0], pairs[pair, 1], load(values, pair)
        first_entry = np.uint64(layout.first_entry[families])
        end_of_partials = np.uint64(layout.first_partial[families])

        # Members `first` to `end` have one size, and the next size is grown from them.
        first = end_of_partials if cards > 2 else first_entry
        end = first + _ONE
        _pass_pair(growth, a, b, (lanes > value - 1) & (lanes < value + 1), first)
        for size in range(3, cards + 1):
            end_of_partials, are_hands = end, size == cards
            new = first_entry if are_hands else end
            first, end = new, _grow(growth, a, b, first, end, new, are_hands)
        if end == first_entry:
            continue

        with_a, with_b = growth.with_card[a], growth.with_card[b]
        for entry in range(first_entry, end):
            hand = np.uint32(with_b[with_a[layout.rest[entry]]] - first_hand)
            layout.hand[entry] = hand
            credited[hand] += dot(load(layout.combos, entry), load(layout.credits, _PER_COMBO))
        layout.pair[families, 0], layout.pair[families, 1] = a, b
        families += 1
        layout.first_entry[families], layout.first_partial[families] = end, end_of_partials
        # The family starts a level, or joins the last.
        levels += levels == 0 or value != layout.value[levels - 1]
        layout.value[levels - 1] = value
        layout.start[levels], layout.first_family[levels] = end, families
    return levels


@inlined
def _pass_pair(growth: _Growth, a: Whole, b: Whole, here: Lanes, member: Whole) -> None:
    """Pass types a and b in the lanes where `here` is 1, and make them a member with no rest."""
    passed, alike = growth.passed, a == b
    store(passed, a, load(passed, a) + here * (1 << b))
    store(passed, b, load(passed, b) + here * ((a != b) << a))

    of_a, of_b = load(growth.left, a), load(growth.left, b)
    growth.rest[member] = 0
    store(growth.combos, member, here * of_a * (of_b - alike) >> alike)
    # Every type, but for one of which the pair has taken the last card.
    spare_a = (of_a > 1 + alike) * (1 << a) + ~(1 << a)
    spare_b = (of_b > 1 + alike) * (1 << b) + ~(1 << b)
    store(growth.grows_by, member, here * (load(passed, a) & load(passed, b) & spare_a & spare_b))


@inlined
def _grow(
    growth: _Growth, a: Whole, b: Whole, first: Whole, end: Whole, new: Whole, are_hands: bool
) -> Whole:
    """From `new` on, list members `first` to `end` with each card more. Returns where they end."""
    with_card, copies, left, rests, combos, passed, grows_by = growth
    for member in range(first, end):
        rest, allowed, so_far = rests[member], load(grows_by, member), load(combos, member)
        holding = copies[with_card[b, with_card[a, rest]]]
        # The new card is the rest's lowest, and rests that differ only in that are neighbours.
        with_lowest, types = with_card[0, rest], np.uint64(any_lane(allowed))
        while types:
            card, types = lowest_bit(types), types & types - _ONE
            held, fits = holding[card], allowed >> card & 1
            cards = (load(left, card) - held) * fits
            rests[new] = with_lowest + card
            store(combos, new, so_far * cards // (held + 1))
            if not are_hands:
                # The lower types, and this one again if another such card is left.
                falling = ((cards > 1) + 1) * (1 << card) - 1
                store(grows_by, new, fits * (allowed & load(passed, card) & falling))
            new += _ONE
    return new
