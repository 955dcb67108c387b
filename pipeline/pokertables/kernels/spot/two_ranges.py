"""Exact results of one range against another on a board: one sweep for each class of runouts.

Both sides' combos are taken from the weakest high up. `held[s]` is, in each lane, the weight of
the swept opponents that hold the set of cards `s`. Those that share no card with a hero are then a
signed sum over the hero's subsets. Asked before and after the hero's own value, that gives the
opponents who are weaker and level. The stronger ones are the rest.

In hi-lo, the combos are cut into blocks by their lows, so that within a block the low has one
result. Each block is swept apart, and one with lows asks again at the end for the stronger ones.
"""

from collections.abc import Iterator
from functools import reduce
from math import ceil, comb
from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import F64, I32, I64, U8, U16, U32, Whole, inlined, kernel, step
from pokertables.kernels.lanes import LANES, dot, load, new_lanes, store
from pokertables.kernels.spot.outcomes import outcome_count, payouts
from pokertables.kernels.spot.runout_classes import Classes, classes_of, flush_views
from pokertables.kernels.spot.subsets import prefetch, shared_subsets
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.spot import Spot

# An outcome's bits for the hero alone, the opponent alone, and both.
_HERO, _OPPONENT, _BOTH = 1, 2, 3
# A lane holds a whole number below 2 ** 31, and the opponents' total weight is kept to 62 bits.
_LANE_BITS, _WEIGHT_BITS = 31, 62
_SECONDS_PER_TASK = 0.1
_AHEAD, _CACHED_ROWS = 8, 2**14


class _Side(NamedTuple):
    # `[combo, hole card]`, `[combo, view]` and `[combo, subset]`.
    cards: U8
    types: U16
    subsets: U32


class _Weights(NamedTuple):
    """The opponent's are whole numbers, so that the signed sums cancel exactly. They are too long
    for a lane, so each `[digit]` has its own sweep."""

    # `[digit, combo]`. A `twin` is the signed weight of the opponent with the hero's own cards.
    opponent: I32
    twin: I32
    scale: F64
    # `[hero's combo]`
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


def seconds_to_sweep(spot: Spot) -> float:
    """A fixed estimate, so that the choice of a method never depends on the clock."""
    game, sizes = spot.game, [spot.combos(0), spot.combos(1)]
    classes = comb(len(game.deck.ranks) + spot.to_come - 1, spot.to_come)
    entries = classes * (1 + len(flush_views(spot)) / 4) * (1 + 2 * game.hi_lo)
    subsets = 2 if min(sizes) == 1 else 1 << game.hole_cards
    return 1e-3 + sum(sizes) * (entries * (2e-8 + 4e-9 * subsets) + 1e-7 + 1e-8 * subsets)


def sweep_runouts(spot: Spot, groups: I64, workers: Workers) -> tuple[F64, F64]:
    """`[group, seat, figure]` and the deals by group. `groups` numbers the hero's combos."""
    game, (hero, opponent) = spot.game, spot.players
    classes, types = classes_of(spot, np.concatenate([hero.cards, opponent.cards]))
    ours, theirs, rows = shared_subsets(hero.masks, opponent.masks, game.hole_cards)
    sides = (
        _Side(np.array(hero.cards), types[: len(groups)], ours),
        _Side(np.array(opponent.cards), types[len(groups) :], theirs),
    )
    weights, bits = _weights(spot, groups), new_lanes(1 << LANES)
    bits[:] = np.arange(1 << LANES)[:, None] >> np.arange(LANES) & 1

    def run(some: Classes) -> F64:
        highs, lows = int(some.highs.max()) + 1, int(some.lows.max()) + 1
        heroes, opponents = (_new_queue(highs * lows, side.types.size) for side in sides)
        scratch = _Scratch(new_lanes(2 * rows), bits, np.empty(len(heroes.combos), np.int64))
        tally, blocks = np.zeros((groups.max() + 1, outcome_count(game, 2))), [*_blocks(0, lows)]
        _sweep(some, *sides, weights, np.array(blocks), heroes, opponents, scratch, tally)
        return tally

    per_task = ceil(len(classes.lanes) * _SECONDS_PER_TASK / seconds_to_sweep(spot))
    tasks = [classes.only(part) for part in slices(len(classes.lanes), per_task)]
    tally: F64 = reduce(np.add, workers.map(run, tasks))
    # On a runout that holds no card, and on which all are level, each pair of combos meets once.
    level = Classes(*(np.zeros_like(each[:1]) for each in classes))
    level.lanes[0, 0] = 1
    runouts = comb(spot.unseen.bit_count() - 2 * game.hole_cards, spot.to_come)
    deals = run(level)[:, _BOTH] * runouts
    tally[:, _OPPONENT] = np.maximum(deals - tally.sum(axis=1), 0)
    outcomes = np.flatnonzero(tally.any(axis=0))
    return np.tensordot(tally[:, outcomes], payouts(game, 2, outcomes), 1), deals


def _new_queue(keys: int, entries: int) -> _Queue:
    return _Queue(
        np.empty(keys + 2, np.uint32),
        np.zeros(entries + _AHEAD, np.uint32),
        np.empty(entries, np.uint16),
    )


def _weights(spot: Spot, groups: I64) -> _Weights:
    hero, opponent = spot.players
    spare = len(opponent.weights).bit_length()
    width, top = _LANE_BITS - spare, _WEIGHT_BITS - spare
    unit = opponent.weights.max() / 2.0 ** (top - 1)
    whole = np.maximum(np.rint(opponent.weights / unit), 1).astype(np.int64)
    # Equal weights have only the highest digit.
    used = int(np.bitwise_or.reduce(whole))
    shifts = [s for s in range((used & -used).bit_length() - 1, top, width) if used >> s]
    digits = np.array([whole >> shift & (1 << width) - 1 for shift in shifts], np.int32)
    same = np.searchsorted(opponent.masks, hero.masks).clip(max=len(whole) - 1)
    twin = digits[:, same] * (opponent.masks[same] == hero.masks) * (-1) ** spot.game.hole_cards
    scale = unit * 2.0 ** np.array(shifts)
    return _Weights(
        digits, np.ascontiguousarray(twin), scale, np.array(hero.weights), np.array(groups)
    )


def _blocks(start: int, stop: int) -> Iterator[tuple[int, int, int, int, int]]:
    """The start and stop of the hero's lows, the same for the opponent's, and who takes the low."""
    if stop - start == 1:
        yield start, stop, start, stop, _BOTH if start else 0
        return
    # Most combos have no low, so those are cut off first.
    middle = (start + stop) // 2 if start else 1
    yield middle, stop, start, middle, _HERO
    yield start, middle, middle, stop, _OPPONENT
    yield from _blocks(start, middle)
    yield from _blocks(middle, stop)


@step
def _line_up(classes: Classes, number: int, side: _Side, lows: int, queue: _Queue) -> None:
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
                    left, key = left ^ lanes, np.uint64(high * lows + low + 2 - placing)
                    if placing:
                        queue.combos[starts[key]], queue.lanes[starts[key]] = combo, lanes
                    starts[key] += 1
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
    return dot(first, load(scratch.bits, lanes & 255)) + dot(second, load(scratch.bits, lanes >> 8))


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
    hero: _Side,
    opponent: _Side,
    weights: _Weights,
    blocks: I64,
    heroes: _Queue,
    opponents: _Queue,
    scratch: _Scratch,
    tally: F64,
) -> None:
    lows = blocks[0, 1]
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
            for turn in range((3 if block[4] else 2) * highs):
                high = turn // 2 if turn < 2 * highs else turn - 2 * highs
                result = _OPPONENT if turn >= 2 * highs else _BOTH if turn % 2 else _HERO
                starts = opponents.starts[high * lows :]
                if result == _BOTH:
                    for entry in range(starts[theirs], starts[their_stop]):
                        _look_ahead(scratch, opponent.subsets, opponents, entry)
                        combo, lanes = opponents.combos[entry], opponents.lanes[entry]
                        _add(
                            scratch, opponent.subsets, combo, lanes, weights.opponent[digit, combo]
                        )
                # A twin has the hero's own values, so it is swept with the level opponents.
                has_twins = result != _HERO and ours == theirs
                starts, outcome = heroes.starts[high * lows :], result | block[4] << 2
                for entry in range(starts[ours], starts[our_stop]):
                    _look_ahead(scratch, hero.subsets, heroes, entry)
                    combo = heroes.combos[entry]
                    twin = weights.twin[digit, combo] * has_twins
                    met = _apart(scratch, hero.subsets, combo, heroes.lanes[entry], twin)
                    new = met - scratch.settled[entry] * (result != _HERO)
                    scratch.settled[entry] = met
                    worth = weights.hero[combo] * weights.scale[digit]
                    tally[np.uint64(weights.group[combo]), outcome] += worth * new
