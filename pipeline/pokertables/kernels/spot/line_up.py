"""Puts a range in order of strength, on one class of runouts.

An *entry* is a combo and the lanes in which it has one high. On Ks7s2d with a jack and a nine to
come, AsQs has four: a flush with the jack of spades, one with the nine, one with both, and ace high
in the other lanes. A combo has no entry for a lane that needs one of its own cards.
"""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.counting_sort import make_room, new_by_key, take_place
from pokertables.kernels.jit import I32, I64, U8, U16, U32, Whole, inlined, step
from pokertables.kernels.spot.runout_classes import BY_RANKS, RunoutClasses


class SweptRange(NamedTuple):
    # `[combo, hole card]`, and `[combo, way]` from `classes_of`.
    cards: U8
    kinds: U16
    # `[combo]`: its mask from `Numbering`, and a whole number, so that signed sums cancel exactly.
    # An opponent's is its weight. A hero's is the weight of the opponent with the very same combo,
    # or 0, negated for an odd number of cards: its signed sum's term for all its cards.
    masks: I64
    whole: I32


class Entries(NamedTuple):
    # Each is `[entry]`. The last two are its combo's, copied so that a sweep reads them in order.
    combos: U32
    lanes: U16
    masks: I64
    whole: I32


class LineUp(NamedTuple):
    # From the weakest high up. Those of one high go from the worst low up, and then by combo.
    entries: Entries
    # `[high * low_levels + low]`: the first entry with those levels.
    start: U32
    high_levels: int
    low_levels: int


class Unsorted(NamedTuple):
    """Scratch: the entries in the order of their combos, with their keys in `LineUp.start`."""

    combos: U32
    lanes: U16
    keys: U16


def new_line_up(classes: RunoutClasses, combos: int) -> LineUp:
    highs, lows = classes.category.shape[1], int(classes.lows.max()) + 1
    kinds = np.uint32, np.uint16, np.int64, np.int32
    entries = Entries._make(np.empty(combos * classes.lanes.shape[1], kind) for kind in kinds)
    return LineUp(entries, new_by_key(0, highs * lows).start, highs, lows)


def new_unsorted(classes: RunoutClasses, combos: int) -> Unsorted:
    kinds = np.uint32, np.uint16, np.uint16
    return Unsorted._make(np.empty(combos * classes.lanes.shape[1], kind) for kind in kinds)


@step
def line_up(
    classes: RunoutClasses, number: int, swept: SweptRange, unsorted: Unsorted, into: LineUp
) -> None:
    """Fill `into` for the class of this number."""
    entries = _list_entries(classes, number, swept.cards, swept.kinds, into.low_levels, unsorted)
    make_room(unsorted.keys[:entries], into.high_levels * into.low_levels, into.start)
    combos, lanes, masks, whole = into.entries
    for listed in range(entries):
        entry, combo = take_place(into.start, unsorted.keys[listed]), unsorted.combos[listed]
        combos[entry], lanes[entry] = combo, unsorted.lanes[listed]
        masks[entry], whole[entry] = swept.masks[combo], swept.whole[combo]


@inlined
def entries_of(lined_up: LineUp, high: int, lows: range) -> Entries:
    """Those with this level of high, and one of these levels of low."""
    key, start = high * lined_up.low_levels, lined_up.start
    first, stop = start[np.uint64(key + lows.start)], start[np.uint64(key + lows.stop)]
    return part_of(lined_up.entries, np.int64(first), np.int64(stop))


@inlined
def count_of(lined_up: LineUp, lows: range) -> int:
    """The entries with one of these levels of low."""
    count: Whole = 0
    start = lined_up.start
    for key in range(0, lined_up.high_levels * lined_up.low_levels, lined_up.low_levels):
        count += np.int64(start[np.uint64(key + lows.stop)] - start[np.uint64(key + lows.start)])
    return int(count)


@inlined
def part_of(entries: Entries, start: Whole, stop: Whole) -> Entries:
    combos, lanes, masks, whole = entries
    return Entries(combos[start:stop], lanes[start:stop], masks[start:stop], whole[start:stop])


@inlined
def _list_entries(
    classes: RunoutClasses, number: int, cards: U8, kinds: U16, low_levels: int, into: Unsorted
) -> int:
    """Afterwards, each lane that a combo does not block is in exactly one of its entries."""
    way_lanes, lanes_with = classes.lanes[number], classes.lanes_with[number]
    highs, lows, entries = classes.highs[number], classes.lows[number], 0
    for combo in range(len(cards)):
        left = np.int64(way_lanes[BY_RANKS])
        for i in range(cards.shape[1]):
            left &= ~np.int64(lanes_with[cards[combo, i]])
        by_ranks, low = highs[kinds[combo, BY_RANKS]], lows[kinds[combo, BY_RANKS]]
        for way in range(BY_RANKS + 1, len(way_lanes)):
            flush = highs[kinds[combo, way]]
            lanes = left & way_lanes[way] * (flush > by_ranks)
            entries = _append(into, entries, combo, lanes, flush * low_levels + low)
            left ^= lanes
        entries = _append(into, entries, combo, left, by_ranks * low_levels + low)
    return entries


@inlined
def _append(into: Unsorted, entries: int, combo: int, lanes: Whole, key: Whole) -> int:
    """One with no lanes is written over by the next, which is quicker than asking first."""
    place = np.uint64(entries)
    into.combos[place], into.lanes[place], into.keys[place] = combo, lanes, key
    return entries + int(lanes != 0)
