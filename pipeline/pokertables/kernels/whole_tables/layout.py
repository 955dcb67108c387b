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
from pokertables.kernels.jit import I32, U16, U32, Whole, inlined, kernel, lowest_bit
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


class LayoutScratch(NamedTuple):
    # `[type, lane]`: the cards left, and a bit for each type that makes a pair already passed.
    left: I32
    passed: I32
    # `[member, lane]`: a bit for each type that it can grow by.
    grows_by: I32
    # `[pair, lane]`.
    pair_value: I32
    # The pairs of a value are a chain: `latest[value]`, then `earlier[link]`, until 0.
    latest: U32
    earlier: U32
    pair_of_link: U32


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
    return layout, LayoutScratch(
        left=new_lanes(CARD_TYPES),
        passed=new_lanes(CARD_TYPES),
        grows_by=new_lanes(members),
        pair_value=new_lanes(len(types.pairs)),
        latest=np.zeros(values, np.uint32),
        earlier=np.zeros(families, np.uint32),
        pair_of_link=np.zeros(families, np.uint32),
    )


@inlined
def credit_of(layout: Layout, entry: int) -> Lanes:
    """What the entry's score is multiplied by: its combos times the boards.

    On a suit-blind class it is 1, which gives the score of one combo on one board.
    """
    per_combo, per_entry = load(layout.credits, _PER_COMBO), load(layout.credits, _PER_ENTRY)
    return load(layout.combos, entry) * per_combo + per_entry


@kernel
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
    left, passed, grows_by, pair_value, latest, earlier, pair_of_link = scratch
    ways, combos, sets, credits = layout.ways, layout.combos, layout.sets, layout.credits
    with_card, copies, hole_cards = lattice.with_card, lattice.copies, lattice.hole_cards
    store(ways, 0, 0)
    for lane in range(np.uint64(count)):
        row = np.uint32(first + lane)
        ways[0, lane], credits[_PER_COMBO, lane] = 1, classes.boards[row]
        for card in range(CARD_TYPES):
            left[card, lane], passed[card, lane] = classes.left[row, card], 0
        for pair in range(len(pair_value)):
            pair_value[pair, lane] = classes.flush[classes.flush_row[row], pair]
    boards, blind = load(credits, _PER_COMBO), first == classes.first[ranks]
    store(credits, _PER_COMBO, boards * (not blind))
    store(credits, _PER_ENTRY, load(ways, 0) * blind)
    for s in range(np.uint32(1), np.uint32(len(ways))):
        stem, top = lattice.stem[s], lattice.top[s]
        held = copies[stem, top]
        store(ways, s, load(ways, stem) * (load(left, top) - held) // (held + 1))

    links = 0
    for pair in range(len(pair_value)):
        a, b = lattice.pairs[pair, 0], lattice.pairs[pair, 1]
        values = larger(load(pair_value, pair), classes.plain[ranks, pair])
        values = values * (load(ways, 1 + a) * (load(left, b) - (a == b)) > 0)
        store(pair_value, pair, values)
        while any_lane(values):
            value, links = highest(values), links + 1
            pair_of_link[links], earlier[links], latest[value] = pair, latest[value], links
            values = values * (values < value)

    one: Whole = np.uint64(1)
    levels = families = 0
    for value in range(len(latest)):
        link = latest[value]
        if not link:
            continue
        latest[value] = 0
        while link:
            pair, link = pair_of_link[link], earlier[link]
            a, b = lattice.pairs[pair, 0], lattice.pairs[pair, 1]
            here = (load(pair_value, pair) > value - 1) & (load(pair_value, pair) < value + 1)
            store(passed, a, load(passed, a) + here * (1 << b))
            store(passed, b, load(passed, b) + here * ((a != b) << a))

            entry = np.uint64(layout.first_entry[families])
            smaller = np.uint64(layout.first_smaller[families])
            start = smaller if hole_cards > 2 else entry
            sets[start, REST], sets[start, WHOLE] = 0, lattice.first_pair + pair
            sets[start, WITH_FIRST], sets[start, WITH_SECOND] = 1 + a, 1 + b
            store(combos, start, here * load(left, a) * (load(left, b) - (a == b)) >> (a == b))
            spare_a, spare_b = load(left, a) > 1 + (a == b), load(left, b) > 1 + (a == b)
            fits = load(passed, a) & load(passed, b) & (spare_a * (1 << a) + ~(1 << a))
            store(grows_by, start, here * (fits & (spare_b * (1 << b) + ~(1 << b))))
            end = start + one
            for size in range(3, hole_cards + 1):
                smaller = end
                new = first_new = end if size < hole_cards else entry
                for member in range(start, end):
                    allowed, so_far = load(grows_by, member), load(combos, member)
                    rest, whole = sets[member, REST], sets[member, WHOLE]
                    with_first, with_second = sets[member, WITH_FIRST], sets[member, WITH_SECOND]
                    types = np.uint64(any_lane(allowed))
                    while types:
                        card, types = lowest_bit(types), types & types - one
                        held, fitting = copies[whole, card], allowed >> card & 1
                        cards = (load(left, card) - held) * fitting
                        store(combos, new, so_far * cards // (held + 1))
                        sets[new, REST], sets[new, WHOLE] = (
                            with_card[rest, card],
                            with_card[whole, card],
                        )
                        sets[new, WITH_FIRST] = with_card[with_first, card]
                        sets[new, WITH_SECOND] = with_card[with_second, card]
                        if size < hole_cards:
                            # Types are added in falling order, so each set comes once.
                            next_types = ((cards > 1) + 1) * (1 << card) - 1
                            store(
                                grows_by, new, fitting * (allowed & load(passed, card) & next_types)
                            )
                        new += one
                start, end = first_new, new

            for member in range(entry, end):
                hand = np.uint32(sets[member, WHOLE] - lattice.first_hand)
                layout.hand[member], layout.value[member] = hand, value
                credited[hand] += dot(load(combos, member), boards)
            if end > entry:
                families += 1
                layout.first_entry[families], layout.first_smaller[families] = end, smaller
        if families > layout.first_family[levels]:
            levels += 1
            layout.first_family[levels], layout.start[levels] = (
                families,
                layout.first_entry[families],
            )
    return levels
