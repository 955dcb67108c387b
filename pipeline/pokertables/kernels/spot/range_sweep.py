"""The sweep of one range against another, on classes of runouts.

Both sides' combos are taken from the weakest high up. `held[s]` is, in each lane, the weight of
the swept opponents that hold the set of cards `s`. Those that share no card with a hero are then a
signed sum over the hero's subsets. Asked before and after the hero's own value, that gives the
opponents who are weaker and level. The stronger ones are the rest.

In hi-lo, the combos are cut into blocks by their lows, so that within a block the low has one
result. Each block is swept apart, and one with lows asks again at the end for the stronger ones.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import F64, I32, I64, U8, U16, U32, Whole, inlined, kernel, step
from pokertables.kernels.lanes import LANES, dot, load, new_lanes, store
from pokertables.kernels.spot.runout_classes import Classes
from pokertables.kernels.spot.subsets import prefetch

# An outcome's bits for the hero alone, the opponent alone, and both.
HERO, OPPONENT, BOTH = 1, 2, 3
_LANE_OF_BITS = (np.arange(1 << LANES)[:, None] >> np.arange(LANES) & 1).astype(np.int32)
# How many entries ahead to send for memory, and the rows of `held` that the cache can keep.
_AHEAD, _CACHED_ROWS = 8, 2**14


class Side(NamedTuple):
    # `[combo, hole card]`, `[combo, view]` and `[combo, subset]`.
    cards: U8
    types: U16
    subsets: U32


class Weights(NamedTuple):
    """The opponent's are whole numbers, so that the signed sums cancel exactly. They are too long
    for a lane, so each `[digit]` has its own sweep."""

    # `[digit, combo]`. A `twin` is the signed weight of the opponent with the hero's own cards.
    opponent: I32
    twin: I32
    scale: F64
    # `[hero's combo]`. With no groups, the tally has a row for each lane of each class.
    hero: F64
    group: I64


class _Queue(NamedTuple):
    """One side's entries. An entry is a combo, and the lanes in which it has one value."""

    # `[high * lows + low]`: where those with these values start.
    starts: U32
    combos: U32
    lanes: U16


class _Scratch(NamedTuple):
    # `[2 * subset + half of the lanes]`, and `[byte]`: a lane for each of its bits.
    held: I32
    bits: I32
    # `[hero's entry]`: the opponents that it has been settled with.
    settled: I64
    # `[half of the lanes]`: those that the last hero to ask has met.
    met: I32


def sweep(
    classes: Classes, hero: Side, opponent: Side, weights: Weights, rows: int, tally: F64
) -> None:
    """Add to `tally[group, outcome]`. `rows` is the number of subsets."""
    highs, lows = int(classes.highs.max()) + 1, int(classes.lows.max()) + 1
    heroes, opponents = (_new_queue(highs * lows, side.types.size) for side in (hero, opponent))
    settled, met = np.empty(len(heroes.combos), np.int64), np.empty((2, LANES), np.int32)
    scratch = _Scratch(new_lanes(2 * rows), _LANE_OF_BITS, settled, met)
    blocks = np.array([*_blocks(0, lows)])
    _sweep(classes, hero, opponent, weights, blocks, heroes, opponents, scratch, tally)


def _new_queue(keys: int, entries: int) -> _Queue:
    return _Queue(
        np.empty(keys + 2, np.uint32),
        np.zeros(entries + _AHEAD, np.uint32),
        np.empty(entries, np.uint16),
    )


def _blocks(start: int, stop: int) -> Iterator[tuple[int, int, int, int, int]]:
    """The start and stop of the hero's lows, the same for the opponent's, and who takes the low."""
    if stop - start == 1:
        yield start, stop, start, stop, BOTH if start else 0
        return
    # Most combos have no low, so those are cut off first.
    middle = (start + stop) // 2 if start else 1
    yield middle, stop, start, middle, HERO
    yield start, middle, middle, stop, OPPONENT
    yield from _blocks(start, middle)
    yield from _blocks(middle, stop)


@step
def _line_up(classes: Classes, number: int, side: Side, lows: int, queue: _Queue) -> None:
    """A counting sort. The first pass counts each key's entries, and the second places them."""
    starts, views = queue.starts, classes.lanes[number]
    for key in range(len(starts)):
        starts[key] = 0
    for placing in range(2):
        for combo in range(len(side.cards)):
            left, by_ranks = np.int64(views[0]), side.types[combo, 0]
            for i in range(side.cards.shape[1]):
                left &= ~np.int64(classes.holding[number, side.cards[combo, i]])
            plain, low = classes.highs[number, by_ranks], classes.lows[number, by_ranks]
            # View 0 comes last, and takes the lanes in which no flush is better.
            for view in range(len(views) - 1, -1, -1):
                high = classes.highs[number, side.types[combo, view]]
                lanes = left & np.int64(views[view]) * ((high > plain) | (view == 0))
                if lanes:
                    left ^= lanes
                    place = np.uint64(high * lows + low + 2 - placing)
                    if placing:
                        queue.combos[starts[place]], queue.lanes[starts[place]] = combo, lanes
                    starts[place] += 1
        for key in range(1, len(starts) * (1 - placing)):
            starts[key] += starts[key - 1]


@inlined
def _add(scratch: _Scratch, subsets: U32, combo: Whole, lanes: Whole, weight: Whole) -> None:
    held = scratch.held
    first, second = (
        load(scratch.bits, lanes & 255) * weight,
        load(scratch.bits, lanes >> 8) * weight,
    )
    for place in range(subsets.shape[1]):
        row = 2 * subsets[combo, place]
        store(held, row, load(held, row) + first)
        store(held, row + 1, load(held, row + 1) + second)


@inlined
def _apart(scratch: _Scratch, subsets: U32, combo: Whole, lanes: Whole, twin: Whole) -> int:
    """The swept opponents that share no card with the combo, summed over its lanes."""
    held = scratch.held
    first = second = load(scratch.bits, 0) + twin
    for pair in range(subsets.shape[1] >> 1):
        even, odd = (
            2 * subsets[combo, np.uint64(2 * pair)],
            2 * subsets[combo, np.uint64(2 * pair + 1)],
        )
        first = first + load(held, even) - load(held, odd)
        second = second + load(held, even + 1) - load(held, odd + 1)
    first, second = first * load(scratch.bits, lanes & 255), second * load(scratch.bits, lanes >> 8)
    store(scratch.met, 0, first)
    store(scratch.met, 1, second)
    return dot(first, 1) + dot(second, 1)


@inlined
def _look_ahead(scratch: _Scratch, subsets: U32, queue: _Queue, entry: Whole) -> None:
    """Wide ranges outgrow the cache, so what later entries will read is sent for now."""
    width = subsets.shape[1]
    if len(scratch.held) > _CACHED_ROWS:
        for place in range(0, width, 2 * LANES):
            prefetch(subsets, queue.combos[entry + _AHEAD] * width + place)
        combo = queue.combos[entry + _AHEAD // 4]
        for place in range(width):
            prefetch(scratch.held, 2 * LANES * subsets[combo, place])


@inlined
def _has_any(queue: _Queue, lows: int, start: int, stop: int) -> bool:
    for first in range(0, len(queue.starts) - 2, lows):
        if queue.starts[first + start] != queue.starts[first + stop]:
            return True
    return False


@kernel
def _sweep(
    classes: Classes,
    hero: Side,
    opponent: Side,
    weights: Weights,
    blocks: I64,
    heroes: _Queue,
    opponents: _Queue,
    scratch: _Scratch,
    tally: F64,
) -> None:
    lows, by_lane = blocks[0, 1], len(weights.group) == 0
    highs = (len(heroes.starts) - 2) // lows
    for number in range(len(classes.lanes)):
        _line_up(classes, number, hero, lows, heroes)
        _line_up(classes, number, opponent, lows, opponents)
        for task in range(len(blocks) * len(weights.scale)):
            block, digit = blocks[task % len(blocks)], task // len(blocks)
            ours, our_stop, theirs, their_stop = block[0], block[1], block[2], block[3]
            if not (
                _has_any(heroes, lows, ours, our_stop)
                and _has_any(opponents, lows, theirs, their_stop)
            ):
                continue
            for row in range(len(scratch.held)):
                store(scratch.held, row, 0)
            # Each high has two turns, before and after its opponents, and may have one at the end.
            for turn in range((3 if block[4] or by_lane else 2) * highs):
                high = turn // 2 if turn < 2 * highs else turn - 2 * highs
                result = OPPONENT if turn >= 2 * highs else BOTH if turn % 2 else HERO
                starts = opponents.starts[high * lows :]
                if result == BOTH:
                    for entry in range(starts[theirs], starts[their_stop]):
                        _look_ahead(scratch, opponent.subsets, opponents, entry)
                        combo, lanes = opponents.combos[entry], opponents.lanes[entry]
                        _add(
                            scratch, opponent.subsets, combo, lanes, weights.opponent[digit, combo]
                        )
                # A twin has the hero's own values, so it is swept with the level opponents.
                has_twins = result != HERO and ours == theirs
                starts, outcome = heroes.starts[high * lows :], result | block[4] << 2
                for entry in range(starts[ours], starts[our_stop]):
                    _look_ahead(scratch, hero.subsets, heroes, entry)
                    combo = heroes.combos[entry]
                    twin = weights.twin[digit, combo] * has_twins
                    met = _apart(scratch, hero.subsets, combo, heroes.lanes[entry], twin)
                    new = met - scratch.settled[entry] * (result != HERO)
                    scratch.settled[entry] = met
                    worth = weights.hero[combo] * weights.scale[digit]
                    if by_lane:
                        for lane in range(2 * LANES):
                            in_lane = scratch.met[lane // LANES, lane % LANES]
                            tally[2 * LANES * number + lane, outcome] += worth * in_lane
                    else:
                        tally[np.uint64(weights.group[combo]), outcome] += worth * new
