"""Lays out up to eight board classes of the same ranks side by side, and sorts the hands on them.

Each class has a lane. A hand nearly always has the same value in every lane where it can be
drawn, since only the suited ranks differ, so one order serves all. Where it has two values, as
with a straight flush on one class alone, it has two entries.
"""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.five_cards import five_card_values
from pokertables.kernels.indexing.boards import BoardClasses
from pokertables.kernels.indexing.hand_types import (
    CARD_TYPES,
    CHOOSE,
    COPIES,
    Lattice,
    hand_types,
)
from pokertables.kernels.jit import I32, U16, U32, Whole, inlined, kernel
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


class Layout(NamedTuple):
    """What a scorer sees. An entry is a hand type with one value, and a level is all such."""

    # `[set, lane]`: the ways to draw each set that is smaller than a hand. Sets 1 to 26 are the
    # card types.
    ways: I32
    # `[_PER_COMBO or _PER_ENTRY, lane]`: see `credit_of`.
    credits: I32
    # `[entry]`, in the order of the hand types.
    hand: U32
    value: U16
    # `[entry, lane]`: 0 in the lanes where the hand has another value.
    combos: I32
    # Entries from the weakest up. Level k is `order[start[k]:start[k + 1]]`.
    order: U32
    start: U32


class LayoutScratch(NamedTuple):
    # `[Lattice.top, lane]`: the ways to draw so many cards of one type.
    top_ways: I32
    # `[set, lane]`.
    set_value: I32
    # `[value]`: first the entries that have it, then where the next of them goes. 0 between uses.
    place: U32


def new_layout(game: Game) -> tuple[Layout, LayoutScratch]:
    types, values = hand_types(game.hole_cards), len(five_card_values(game.order).category)
    entries = len(types.hands) * LANES
    layout = Layout(
        ways=new_lanes(types.lattice.first_hand),
        credits=new_lanes(2),
        hand=np.zeros(entries, np.uint32),
        value=np.zeros(entries, np.uint16),
        combos=new_lanes(entries),
        order=np.zeros(entries, np.uint32),
        start=np.zeros(values + 1, np.uint32),
    )
    return layout, LayoutScratch(
        top_ways=new_lanes(CARD_TYPES * COPIES),
        set_value=new_lanes(max(types.lattice.first_hand, types.lattice.after_pairs)),
        place=np.zeros(values, np.uint32),
    )


@inlined
def credit_of(layout: Layout, entry: int) -> Lanes:
    """What the entry's score is multiplied by: its combos times the boards.

    On a suit-blind class it is 1, which gives the score of one combo on one board.
    """
    per_combo, per_entry = load(layout.credits, _PER_COMBO), load(layout.credits, _PER_ENTRY)
    return load(layout.combos, entry) * per_combo + per_entry


@inlined
def _best_pair(set_value: I32, cover: U16, of: Whole) -> Lanes:
    better = larger(load(set_value, cover[of, 0]), load(set_value, cover[of, 1]))
    return larger(better, load(set_value, cover[of, 2]))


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
    ways, top_ways, set_value, place = (
        layout.ways,
        scratch.top_ways,
        scratch.set_value,
        scratch.place,
    )
    stem, top, cover = lattice.stem, lattice.top, lattice.cover
    blind = first == classes.first[ranks]

    store(ways, 0, 0)
    for lane in range(count):
        row, flush_row = first + lane, classes.flush_row[first + lane]
        ways[0, lane], layout.credits[_PER_COMBO, lane] = 1, classes.boards[row]
        for i in range(len(top_ways)):
            top_ways[i, lane] = CHOOSE[classes.left[row, i // COPIES], i % COPIES + 1]
        for pair in range(classes.plain.shape[1]):
            value = max(classes.plain[ranks, pair], classes.flush[flush_row, pair])
            set_value[lattice.first_pair + pair, lane] = value
    for s in range(np.uint32(1), np.uint32(lattice.first_hand)):
        store(ways, s, load(ways, stem[s]) * load(top_ways, top[s]))
        if s >= lattice.after_pairs:
            store(set_value, s, _best_pair(set_value, cover, np.uint32(s)))

    boards = load(layout.credits, _PER_COMBO)
    entries: Whole = np.uint32(0)
    store(layout.credits, _PER_COMBO, boards * (not blind))
    store(layout.credits, _PER_ENTRY, load(ways, 0) * blind)
    for hand in range(np.uint32(lattice.blind_hands if blind else len(credited))):
        whole = np.uint32(lattice.first_hand + hand)
        combos = load(ways, stem[whole]) * load(top_ways, top[whole])
        credited[hand] += dot(combos, boards)
        values = _best_pair(set_value, cover, np.uint32(whole)) * (combos > 0)
        while any_lane(values):
            value = highest(values)
            layout.hand[entries], layout.value[entries] = hand, value
            store(layout.combos, entries, combos * (values > value - 1))
            place[value] += 1
            entries = np.uint32(entries + 1)
            values = values * (values < value)

    levels = 0
    for value in range(len(place)):
        if place[value]:
            layout.start[levels + 1] = layout.start[levels] + place[value]
            place[value] = layout.start[levels]
            levels += 1
    for entry in range(entries):
        value = layout.value[entry]
        layout.order[place[value]] = entry
        place[value] += 1
    for level in range(levels):
        place[layout.value[layout.order[layout.start[level]]]] = 0
    return levels
