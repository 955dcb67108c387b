"""Lays out up to eight board classes of the same ranks side by side, with their hands in order.

A hand is worth its best pair of cards. So the pairs are sorted, and each in turn grows its family:
the sets of cards that have it and no later pair. That lists every hand once, weakest first.

Each class has a lane. A pair nearly always has the same value in every lane where it can be drawn,
since only the suited ranks differ, so one order serves all. Where it has two values, as with a
straight flush on one class alone, it has two families, and a hand can have an entry in each.
"""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.five_cards import five_card_values
from pokertables.kernels.indexing.boards import BoardClasses
from pokertables.kernels.indexing.hand_types import CARD_TYPES, Lattice, hand_types
from pokertables.kernels.jit import I32, U8, U16, U32, Whole, inlined, kernel, lowest_bit
from pokertables.kernels.lanes import (
    LANES,
    Lanes,
    any_lane,
    dot,
    highest,
    larger,
    load,
    new_lanes,
    store,
)
from pokertables.rules.game import Game

_PER_COMBO, _PER_ENTRY = range(2)
# A member of a family is its pair and the rest. These are the rest with each part of the pair.
REST, WITH_FIRST, WITH_SECOND, WHOLE = range(4)

# A tally is far larger than the processor's cache, so its rows are fetched so many entries ahead.
AHEAD = 16


class Layout(NamedTuple):
    """What a scorer sees. An entry is a hand type with one value, and a level is all such.

    The members of families are numbered: first the entries, and far above them the smaller sets.
    """

    # `[set, lane]`: the ways to draw each set that is smaller than a hand. Sets 1 to 26 are the
    # card types.
    ways: I32
    # `[_PER_COMBO or _PER_ENTRY, lane]`: see `credit_of`.
    credits: I32
    # `[entry]`, from the weakest up.
    hand: U32
    value: U16
    # `[member, lane]`: 0 in the lanes where the set is in another family.
    combos: I32
    # `[member, REST to WHOLE]`.
    sets: U32
    # `[level]`: its first entry, and its first family. One more marks the end.
    start: U32
    first_family: U32
    # `[family]`: its first entry, and its first smaller set. Likewise.
    first_entry: U32
    first_smaller: U32


class _Pairs(NamedTuple):
    # `[pair, lane]`: 0 where it cannot be drawn.
    value: I32
    # The pairs of a value are a chain: `latest[value]`, then `earlier[link]`, until 0.
    latest: U32
    earlier: U32
    of_link: U32


class LayoutScratch(NamedTuple):
    pairs: _Pairs
    # `[type, lane]`: the cards left, and a bit for each type that makes a pair already passed.
    left: I32
    passed: I32
    # `[member, lane]`: a bit for each type that it can grow by.
    grows_by: I32


def new_layout(game: Game) -> tuple[Layout, LayoutScratch]:
    """There is room for each lane to differ, but memory is taken only as it is used."""
    types, values = hand_types(game.hole_cards), len(five_card_values(game.order).category)
    entries, members = len(types.hands) * LANES + 1, types.first[-1] * LANES + 2
    families = len(types.pairs) * LANES + 1
    start, first_family, first_entry, first_smaller = np.zeros((4, families), np.uint32)
    first_smaller[0] = entries
    layout = Layout(
        ways=new_lanes(types.lattice.first_hand),
        credits=new_lanes(2),
        hand=np.zeros(entries + AHEAD, np.uint32),
        value=np.zeros(entries, np.uint16),
        combos=new_lanes(members),
        sets=np.zeros((members, WHOLE + 1), np.uint32),
        start=start,
        first_family=first_family,
        first_entry=first_entry,
        first_smaller=first_smaller,
    )
    links = np.zeros((2, families), np.uint32)
    pairs = _Pairs(new_lanes(len(types.pairs)), np.zeros(values, np.uint32), *links)
    left, passed = new_lanes(2, CARD_TYPES)
    return layout, LayoutScratch(pairs, left, passed, new_lanes(members))


@inlined
def credit_of(credits: I32, combos: Lanes) -> Lanes:
    """What an entry's score is multiplied by: its combos times the boards.

    On a suit-blind class it is 1, which gives the score of one combo on one board.
    """
    return combos * load(credits, _PER_COMBO) + load(credits, _PER_ENTRY)


def lay_out(
    classes: BoardClasses,
    ranks: int,
    first: int,
    count: int,
    lattice: Lattice,
    layout: Layout,
    scratch: LayoutScratch,
    credited: I32,
) -> int:
    """Lay out `count` classes from `first`, and return the number of levels.

    A suit-blind class comes alone. Each hand's combos times the boards are added to `credited`.
    """
    pairs, left, passed, _ = scratch
    rows, credits = slice(first, first + count), layout.credits
    credits.fill(0)
    left.fill(0)
    passed.fill(0)
    credits[_PER_COMBO, :count], left[:, :count] = classes.boards[rows], classes.left[rows].T
    _count_ways(lattice.stem, lattice.top, lattice.copies, left, layout.ways)
    plain, flush_rows = classes.plain[ranks], classes.flush_row[rows]
    _sort_pairs(lattice.pairs, plain, classes.flush, flush_rows, left, pairs)
    levels = _list_families(lattice, layout, scratch, credited)
    if first == classes.first[ranks]:
        credits[_PER_COMBO, 0], credits[_PER_ENTRY, 0] = 0, 1
    return levels


@kernel
def _count_ways(stem: U32, top: U8, copies: U8, left: I32, ways: I32) -> None:
    store(ways, 0, 1)
    for s in range(np.uint32(1), np.uint32(len(ways))):
        smaller, card = stem[s], top[s]
        held = copies[smaller, card]
        store(ways, s, load(ways, smaller) * (load(left, card) - held) // (held + 1))


@kernel
def _sort_pairs(
    cards: U8, plain: U16, flush: U16, flush_rows: U16, left: I32, pairs: _Pairs
) -> None:
    by_lane, latest, earlier, of_link = pairs
    for lane in range(len(flush_rows)):
        for pair in range(len(cards)):
            by_lane[pair, lane] = flush[flush_rows[lane], pair]
    links = 0
    for pair in range(len(cards)):
        a, b = cards[pair, 0], cards[pair, 1]
        can_be_drawn = load(left, a) * (load(left, b) - (a == b)) > 0
        values = larger(load(by_lane, pair), plain[pair]) * can_be_drawn
        store(by_lane, pair, values)
        while any_lane(values):
            value, links = highest(values), links + 1
            of_link[links], earlier[links], latest[value] = pair, latest[value], links
            values = values * (values < value)


@kernel
def _list_families(lattice: Lattice, layout: Layout, scratch: LayoutScratch, credited: I32) -> int:
    """This uses up the chains of pairs."""
    (by_lane, latest, earlier, of_link), left, passed, grows_by = scratch
    _, credits, hands, values, combos, sets, start, first_family, first_entry, first_smaller = (
        layout
    )
    hole_cards, with_card, copies = lattice.hole_cards, lattice.with_card, lattice.copies
    one: Whole = np.uint64(1)
    levels = families = 0
    for value in range(len(latest)):
        link = latest[value]
        if not link:
            continue
        latest[value] = 0
        while link:
            # Pass the pair, in the lanes where it has this value.
            pair, link = of_link[link], earlier[link]
            a, b, here = lattice.pairs[pair, 0], lattice.pairs[pair, 1], load(by_lane, pair)
            here = (here > value - 1) & (here < value + 1)
            store(passed, a, load(passed, a) + here * (1 << b))
            store(passed, b, load(passed, b) + here * ((a != b) << a))

            # It is its family's first member. It can grow by the types that make only passed pairs
            # with it, and that have a card left.
            entry, smaller = np.uint64(first_entry[families]), np.uint64(first_smaller[families])
            first = smaller if hole_cards > 2 else entry
            sets[first, REST], sets[first, WHOLE] = 0, lattice.first_pair + pair
            sets[first, WITH_FIRST], sets[first, WITH_SECOND] = 1 + a, 1 + b
            of_a, of_b, alike = load(left, a), load(left, b), a == b
            store(combos, first, here * of_a * (of_b - alike) >> alike)
            spare_a = (of_a > 1 + alike) * (1 << a) + ~(1 << a)
            spare_b = (of_b > 1 + alike) * (1 << b) + ~(1 << b)
            store(grows_by, first, here * (load(passed, a) & load(passed, b) & spare_a & spare_b))

            # Members `first` to `end` have one size, and the next size is grown from them.
            end = first + one
            for size in range(3, hole_cards + 1):
                smaller = end
                new = first_new = end if size < hole_cards else entry
                for member in range(first, end):
                    allowed, so_far = load(grows_by, member), load(combos, member)
                    rest, whole = sets[member, REST], sets[member, WHOLE]
                    with_a, with_b = sets[member, WITH_FIRST], sets[member, WITH_SECOND]
                    types = np.uint64(any_lane(allowed))
                    while types:
                        card, types = lowest_bit(types), types & types - one
                        held, fits = copies[whole, card], allowed >> card & 1
                        cards = (load(left, card) - held) * fits
                        store(combos, new, so_far * cards // (held + 1))
                        sets[new, REST] = with_card[rest, card]
                        sets[new, WITH_FIRST] = with_card[with_a, card]
                        sets[new, WITH_SECOND] = with_card[with_b, card]
                        sets[new, WHOLE] = with_card[whole, card]
                        if size < hole_cards:
                            # Types are added in falling order, so each set comes once.
                            lower = ((cards > 1) + 1) * (1 << card) - 1
                            store(grows_by, new, fits * (allowed & load(passed, card) & lower))
                        new += one
                first, end = first_new, new

            # The last size is the hands. A family that has none is dropped.
            for member in range(entry, end):
                hand = np.uint32(sets[member, WHOLE] - lattice.first_hand)
                hands[member], values[member] = hand, value
                credited[hand] += dot(load(combos, member), load(credits, _PER_COMBO))
            if end > entry:
                families += 1
                first_entry[families], first_smaller[families] = end, smaller
        if families > first_family[levels]:
            levels += 1
            first_family[levels], start[levels] = families, first_entry[families]
    return levels
