"""Puts a range in order of strength, on one class of runouts.

An *entry* is a combo and the lanes in which it has one high. On Ks7s2d with a jack and a nine to
come, AsQs has four: a flush with the jack of spades, one with the nine, one with both, and ace high
in the other lanes. A combo has no entry for a lane that needs one of its own cards.
"""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.counting_sort import ByKey, new_by_key, sort_by_key
from pokertables.kernels.jit import U8, U16, U32, Whole, inlined, step
from pokertables.kernels.spot.runout_classes import BY_RANKS, RunoutClasses

# So many entries past the last may be read, to send for their memory early.
READ_AHEAD = 12


class LineUp(NamedTuple):
    """Entries from the weakest high up. Those of one high go from the worst low up, and then in
    the order of the combos."""

    # `[entry]`
    combos: U32
    lanes: U16
    # `[high * low_levels + low]`: the first entry with those levels.
    start: U32
    low_levels: int


class Unsorted(NamedTuple):
    """Scratch: the entries in the order of their combos, with their keys in `LineUp.start`."""

    combos: U32
    lanes: U16
    keys: U16
    order: U32


def new_line_up(classes: RunoutClasses, combos: int) -> LineUp:
    entries, low_levels = combos * classes.lanes.shape[1], int(classes.lows.max()) + 1
    start = new_by_key(0, classes.category.shape[1] * low_levels).start
    return LineUp(
        np.zeros(entries + READ_AHEAD, np.uint32), np.empty(entries, np.uint16), start, low_levels
    )


def new_unsorted(classes: RunoutClasses, combos: int) -> Unsorted:
    kinds = np.uint32, np.uint16, np.uint16, np.uint32
    return Unsorted._make(np.empty(combos * classes.lanes.shape[1], kind) for kind in kinds)


@step
def line_up(
    classes: RunoutClasses, number: int, cards: U8, kinds: U16, unsorted: Unsorted, into: LineUp
) -> None:
    """Fill `into` for class `number`. `cards` is `[combo, hole card]`, `kinds` `[combo, way]`."""
    entries = _list_entries(classes, number, cards, kinds, into.low_levels, unsorted)
    key_count = classes.category.shape[1] * into.low_levels
    sort_by_key(unsorted.keys[:entries], key_count, ByKey(unsorted.order, into.start))
    for entry in range(entries):
        listed = unsorted.order[entry]
        into.combos[entry], into.lanes[entry] = unsorted.combos[listed], unsorted.lanes[listed]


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
