"""Counts the showdowns of one range against another, on classes of runouts.

Both ranges are lined up from the weakest high. At each level:

1. its heroes are asked how many of the opponents so far they can meet. Those are all weaker;
2. its opponents are added;
3. its heroes are asked again. The answer now has the ties too.

A hero can meet an opponent who holds none of its cards. `held[s]` is the weight of the opponents so
far who hold the set of cards `s`, in each lane. So AsKs meets

    held[no cards] - held[As] + held[AsKs] - held[Ks]

which is a signed sum over its subsets, however many the opponents are.

In hi-lo, a showdown also has a result for the low. The pairs of combos are cut into `Block`s in
which that is the same throughout, and each block is swept on its own.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import (
    F64,
    I32,
    I64,
    U8,
    U16,
    U32,
    Array,
    Whole,
    inlined,
    kernel,
    step,
    unrolled,
)
from pokertables.kernels.lanes import WIDE_LANES, Lanes, dot, load_wide, store
from pokertables.kernels.memory import aligned_zeros, prefetch
from pokertables.kernels.spot.line_up import (
    READ_AHEAD,
    LineUp,
    Unsorted,
    line_up,
    new_line_up,
    new_unsorted,
)
from pokertables.kernels.spot.runout_classes import RunoutClasses

# Who takes the low. These are its bits in an outcome.
NO_LOW, HERO, OPPONENT, BOTH = LOW_RESULTS = range(4)
# Which opponents a count has, by their high beside the hero's.
WEAKER, NO_STRONGER, ALL = COUNTS = range(3)
# What the tally has a row for: each group of the hero's combos, each category of the hero's high,
# or each runout, as `WIDE_LANES * class + lane`.
BY_GROUP, BY_CATEGORY, BY_RUNOUT = range(3)

_BIT_OF_LANE = (1 << np.arange(WIDE_LANES, dtype=np.int32))[None]
# See `unrolled`: half of the number of a combo's subsets.
_Half = tuple[int, ...]


class SweptRange(NamedTuple):
    # `[combo, hole card]`, and `[combo, way]` from `classes_of`.
    cards: U8
    kinds: U16
    # `[combo, subset]`: its rows of `held`, from `shared_subsets`.
    subsets: U32
    # `[combo]`: a number for its *stem*, which is all its cards but the lowest. The first half of
    # the subsets are the stem's, so neighbours with one stem read or write those only once.
    stems: U32


class Weights(NamedTuple):
    # `[opponent's combo]`: whole numbers, so that the signed sums cancel exactly.
    opponent: I32
    # `[hero's combo]`: the signed sum's term for all its cards, which has no row of `held`. Only
    # the opponent with the very same combo holds them.
    same_combo: I32
    # `[hero's combo]`
    hero: F64


class Tally(NamedTuple):
    # `[row, low result, count]`: showdowns, each times both combos' weights. In the blocks with no
    # low, `BY_GROUP` leaves `ALL` out, since all the deals can be counted far sooner.
    showdowns: F64
    rows_by: int
    # `[hero's combo]`
    groups: I64


class Block(NamedTuple):
    """The heroes and the opponents whose levels of low are in these spans, less their stops."""

    hero_start: int
    hero_stop: int
    opponent_start: int
    opponent_stop: int
    low_result: int


class _Sweep(NamedTuple):
    """All that the phases work on."""

    classes: RunoutClasses
    hero: SweptRange
    opponent: SweptRange
    weights: Weights
    tally: Tally
    heroes: LineUp
    opponents: LineUp
    # `[set of cards, lane]`
    held: I32
    # `[1, lane]`: where one hero's count is taken apart by lane.
    met: I32


def sweep(
    classes: RunoutClasses,
    hero: SweptRange,
    opponent: SweptRange,
    sets: int,
    weights: Weights,
    tally: Tally,
) -> None:
    """Add the showdowns on these classes to `tally`. `sets` is the number of rows of `held`."""
    heroes, opponents = (new_line_up(classes, len(each.cards)) for each in (hero, opponent))
    held, met = (aligned_zeros((rows, WIDE_LANES), np.int32) for rows in (sets, 1))
    _sweep_classes(
        _Sweep(classes, hero, opponent, weights, tally, heroes, opponents, held, met),
        _blocks(heroes.low_levels),
        new_unsorted(classes, max(len(hero.cards), len(opponent.cards))),
        unrolled(hero.subsets.shape[1] // 2),
    )


@cache
def _blocks(low_levels: int) -> Array:
    """Each pair of levels of low is in exactly one. Level 0 is no low."""

    def halved(start: int, stop: int) -> Iterator[Block]:
        if stop - start == 1:
            yield Block(start, stop, start, stop, BOTH if start else NO_LOW)
            return
        # Many combos have no low, so those are cut off first.
        middle = (start + stop) // 2 if start else 1
        yield Block(middle, stop, start, middle, HERO)
        yield Block(start, middle, middle, stop, OPPONENT)
        yield from halved(start, middle)
        yield from halved(middle, stop)

    return np.array([*halved(0, low_levels)], [(name, np.int64) for name in Block._fields])


@kernel
def _sweep_classes(work: _Sweep, blocks: Array, unsorted: Unsorted, half: _Half) -> None:
    classes, hero, opponent = work.classes, work.hero, work.opponent
    for number in range(len(classes.lanes)):
        line_up(classes, number, hero.cards, hero.kinds, unsorted, work.heroes)
        line_up(classes, number, opponent.cards, opponent.kinds, unsorted, work.opponents)
        for block in blocks:
            if _has_showdowns(work, block):
                _sweep_block(work, number, block, half)


@inlined
def _entries(lined_up: LineUp, high: int, start: int, stop: int) -> range:
    """Those with this level of high, and a level of low in this span."""
    first = high * lined_up.low_levels
    return range(lined_up.start[np.uint64(first + start)], lined_up.start[np.uint64(first + stop)])


@inlined
def _has_showdowns(work: _Sweep, block: Block) -> bool:
    heroes = opponents = 0
    for high in range(work.classes.category.shape[1]):
        heroes += len(_entries(work.heroes, high, block.hero_start, block.hero_stop))
        opponents += len(_entries(work.opponents, high, block.opponent_start, block.opponent_stop))
    return heroes > 0 and opponents > 0


@step
def _sweep_block(work: _Sweep, number: int, block: Block, half: _Half) -> None:
    highs = range(work.classes.category.shape[1])
    for row in range(len(work.held)):
        store(work.held, row, _in_lanes(0))
    for high in highs:
        # `held` has the block's opponents who are weaker than `high`.
        can_tie = work.classes.can_tie[number, high]
        _ask_heroes(work, number, block, high, WEAKER, WEAKER if can_tie else NO_STRONGER, half)
        _add_opponents(work, block, high, half)
        if can_tie:
            _ask_heroes(work, number, block, high, NO_STRONGER, NO_STRONGER, half)
    # `held` has all the block's opponents.
    if block.low_result != NO_LOW or work.tally.rows_by != BY_GROUP:
        for high in highs:
            _ask_heroes(work, number, block, high, ALL, ALL, half)


@inlined
def _add_opponents(work: _Sweep, block: Block, high: int, half: _Half) -> None:
    """Add each of this level to `held`, under every set of its cards, in the lanes of its entry."""
    opponent, opponents, held = work.opponent, work.opponents, work.held
    entries = _entries(opponents, high, block.opponent_start, block.opponent_stop)
    # The weight that the present stem has yet to add under its own sets.
    of_stem = _in_lanes(0)
    for entry in entries:
        _send_for(opponent.subsets, opponents, entry, half)
        combo, following = opponents.combos[entry], opponents.combos[entry + np.uint32(1)]
        weight = _in_lanes(opponents.lanes[entry]) * work.weights.opponent[combo]
        _add_under(held, opponent.subsets[combo], len(half), half, weight)
        of_stem = of_stem + weight
        if entry + 1 == entries.stop or opponent.stems[following] != opponent.stems[combo]:
            _add_under(held, opponent.subsets[combo], 0, half, of_stem)
            of_stem = _in_lanes(0)


@inlined
def _ask_heroes(
    work: _Sweep, number: int, block: Block, high: int, first: int, last: int, half: _Half
) -> None:
    """Tally the opponents in `held` that each hero of this level can meet, as the counts from
    `first` to `last`."""
    hero, heroes, held, tally = work.hero, work.heroes, work.held, work.tally
    # An opponent with a hero's own combo has the same high and low, so this is when it is in.
    has_same_combos = first != WEAKER and block.hero_start == block.opponent_start
    stem, of_stem = -1, _in_lanes(0)
    for entry in _entries(heroes, high, block.hero_start, block.hero_stop):
        _send_for(hero.subsets, heroes, entry, half)
        combo = heroes.combos[entry]
        if hero.stems[combo] != stem:
            stem, of_stem = hero.stems[combo], _signed_sum(held, hero.subsets[combo], 0, half)
        met = of_stem + _signed_sum(held, hero.subsets[combo], len(half), half)
        if has_same_combos:
            met = met + work.weights.same_combo[combo]
        met, weight = met * _in_lanes(heroes.lanes[entry]), work.weights.hero[combo]

        if tally.rows_by == BY_RUNOUT:
            store(work.met, 0, met)
            for lane in range(WIDE_LANES):
                showdowns = weight * work.met[0, lane]
                _tally(tally, WIDE_LANES * number + lane, block, first, last, showdowns)
        else:
            by_group = tally.rows_by == BY_GROUP
            row = tally.groups[combo] if by_group else work.classes.category[number, high]
            _tally(tally, row, block, first, last, weight * dot(met, 1))


@inlined
def _tally(tally: Tally, row: Whole, block: Block, first: int, last: int, showdowns: float) -> None:
    for count in range(np.uint64(first), np.uint64(last + 1)):
        tally.showdowns[np.uint64(row), np.uint64(block.low_result), count] += showdowns


@inlined
def _add_under(held: I32, rows: U32, first: int, half: _Half, weight: Lanes) -> None:
    for place in range(first, first + len(half)):
        store(held, rows[place], load_wide(held, rows[place]) + weight)


@inlined
def _signed_sum(held: I32, rows: U32, first: int, half: _Half) -> Lanes:
    """Over half of a combo's subsets. Those in odd places have an odd number of cards."""
    total = _in_lanes(0)
    for place in range(first, first + len(half)):
        term = load_wide(held, rows[place])
        total = total - term if place % 2 else total + term
    return total


@inlined
def _in_lanes(lanes: Whole) -> Lanes:
    """1 in each of a set of lanes, and 0 in the others."""
    return load_wide(_BIT_OF_LANE, 0) & lanes > 0


@inlined
def _send_for(subsets: U32, lined_up: LineUp, entry: Whole, half: _Half) -> None:
    """A wide range's subsets outgrow the cache, so a later entry's are fetched now."""
    first = 2 * len(half) * lined_up.combos[entry + np.uint32(READ_AHEAD)]
    for place in range(0, 2 * len(half), WIDE_LANES):
        prefetch(subsets, first + place)
