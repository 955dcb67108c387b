"""Counts the showdowns of one range against another, on classes of runouts.

Both ranges are lined up from the weakest high. At each level:

1. its heroes are asked how many of the opponents so far they can meet. Those are all weaker;
2. its opponents are added;
3. its heroes are asked again. The answer now has the ties too.

`line_up` gives the order, and `card_removal` the counts. Each step serves all a class's runouts.

In hi-lo, a showdown also has a result for the low. The pairs of combos are cut into `Block`s in
which that is the same throughout, and each block is swept on its own.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import F64, I64, U32, Array, inlined, kernel, unrolled
from pokertables.kernels.lanes import WIDE_LANES, dot, load_wide
from pokertables.kernels.shared_subsets import Numbering
from pokertables.kernels.spot.card_removal import (
    BATCH,
    Held,
    Size,
    add_opponents,
    meet,
    new_held,
    take_out,
    take_out_all,
)
from pokertables.kernels.spot.line_up import (
    LineUp,
    SweptRange,
    Unsorted,
    line_up,
    new_line_up,
    new_unsorted,
    part_of,
    span_of,
)
from pokertables.kernels.spot.runout_classes import RunoutClasses

# Who takes the low. These are its bits in an outcome.
NO_LOW, HERO, OPPONENT, BOTH = LOW_RESULTS = range(4)
# Which opponents a count has, by their high beside the hero's.
WEAKER, NO_STRONGER, ALL = COUNTS = range(3)
# What the tally has a row for: each group of the hero's combos, each category of the hero's high,
# or each runout, as `WIDE_LANES * class + lane`.
BY_GROUP, BY_CATEGORY, BY_RUNOUT = range(3)


class Tally(NamedTuple):
    # `[row, low result, count]`: showdowns, each times both combos' weights. In the blocks with no
    # low, `BY_GROUP` leaves `ALL` out, since all the deals can be counted far sooner.
    showdowns: F64
    rows_by: int
    # `[hero's combo]`
    groups: I64
    weights: F64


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
    tally: Tally
    heroes: LineUp
    opponents: LineUp
    held: Held


def sweep(
    classes: RunoutClasses, hero: SweptRange, opponent: SweptRange, sets: Numbering, tally: Tally
) -> None:
    """Add the showdowns on these classes to `tally`."""
    heroes, opponents = (new_line_up(classes, len(each.cards)) for each in (hero, opponent))
    _sweep_classes(
        _Sweep(classes, hero, opponent, tally, heroes, opponents, new_held(sets)),
        _blocks(heroes.low_levels),
        new_unsorted(classes, max(len(hero.cards), len(opponent.cards))),
        unrolled(len(sets.terms)),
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
def _sweep_classes(work: _Sweep, blocks: Array, unsorted: Unsorted, size: Size) -> None:
    for number in range(len(work.classes.lanes)):
        line_up(work.classes, number, work.hero, unsorted, work.heroes)
        line_up(work.classes, number, work.opponent, unsorted, work.opponents)
        for block in blocks:
            heroes = _count(work, work.heroes, block.hero_start, block.hero_stop)
            opponents = _count(work, work.opponents, block.opponent_start, block.opponent_stop)
            if heroes and opponents:
                _sweep_block(work, number, block, size)
                _empty_held(work, block, opponents, size)


@inlined
def _highs(work: _Sweep) -> range:
    return range(work.classes.category.shape[1])


@inlined
def _count(work: _Sweep, lined_up: LineUp, first_low: int, stop_low: int) -> int:
    entries = 0
    for high in _highs(work):
        start, stop = span_of(lined_up, high, first_low, stop_low)
        entries += stop - start
    return entries


@inlined
def _sweep_block(work: _Sweep, number: int, block: Block, size: Size) -> None:
    for high in _highs(work):
        # `held` has the block's opponents who are weaker than `high`.
        can_tie = work.classes.can_tie[number, high]
        _ask_heroes(work, number, block, high, WEAKER, WEAKER if can_tie else NO_STRONGER, size)
        _add_opponents(work, block, high, size)
        if can_tie:
            _ask_heroes(work, number, block, high, NO_STRONGER, NO_STRONGER, size)
    # `held` has all the block's opponents.
    if block.low_result != NO_LOW or work.tally.rows_by != BY_GROUP:
        for high in _highs(work):
            _ask_heroes(work, number, block, high, ALL, ALL, size)


@inlined
def _add_opponents(work: _Sweep, block: Block, high: int, size: Size) -> None:
    start, stop = span_of(work.opponents, high, block.opponent_start, block.opponent_stop)
    for entry in range(start, stop, BATCH):
        batch = part_of(work.opponents.entries, entry, min(entry + BATCH, stop))
        add_opponents(work.held, batch, size)


@inlined
def _ask_heroes(
    work: _Sweep, number: int, block: Block, high: int, first: int, last: int, size: Size
) -> None:
    """Tally the opponents in `held` that each hero of this level can meet, as each of the counts
    from `first` to `last`."""
    # An opponent with a hero's own combo has the same high and low, so this is when it is in.
    has_same_combos = first != WEAKER and block.hero_start == block.opponent_start
    start, stop = span_of(work.heroes, high, block.hero_start, block.hero_stop)
    for entry in range(start, stop, BATCH):
        batch = part_of(work.heroes.entries, entry, min(entry + BATCH, stop))
        meet(work.held, batch, has_same_combos, size)
        showdowns = work.tally.showdowns[:, block.low_result, first : last + 1]
        if work.tally.rows_by == BY_RUNOUT:
            _tally_lanes(work, batch.combos, showdowns[WIDE_LANES * number :])
        else:
            _tally_heroes(work, batch.combos, work.classes.category[number, high], showdowns)


@inlined
def _tally_heroes(work: _Sweep, combos: U32, category: int, showdowns: F64) -> None:
    """Add what each has met in all its lanes, times its own weight, to `showdowns[row, count]`."""
    tally, by_group = work.tally, work.tally.rows_by == BY_GROUP
    # Neighbours are mostly of one row, so `total` keeps that row's sum until another comes.
    row, total = tally.groups[combos[0]] if by_group else category, 0.0
    for i in range(len(combos)):
        if by_group and tally.groups[combos[i]] != row:
            _add_to_row(showdowns, row, total)
            row, total = tally.groups[combos[i]], 0.0
        total += tally.weights[combos[i]] * dot(load_wide(work.held.met, i), 1)
    _add_to_row(showdowns, row, total)


@inlined
def _tally_lanes(work: _Sweep, combos: U32, showdowns: F64) -> None:
    """Likewise, to `showdowns[lane, count]`."""
    for lane in range(WIDE_LANES):
        total = 0.0
        for i in range(len(combos)):
            total += work.tally.weights[combos[i]] * work.held.met[i, lane]
        _add_to_row(showdowns, lane, total)


@inlined
def _add_to_row(showdowns: F64, row: int, total: float) -> None:
    for count in range(showdowns.shape[1]):
        showdowns[row, count] += total


@inlined
def _empty_held(work: _Sweep, block: Block, opponents: int, size: Size) -> None:
    """All of it, or only what the block's opponents wrote if that is less."""
    if opponents << len(size) > len(work.held.weights):
        take_out_all(work.held)
        return
    for high in _highs(work):
        start, stop = span_of(work.opponents, high, block.opponent_start, block.opponent_stop)
        if start < stop:
            take_out(work.held, work.opponents.entries.masks[start:stop], size)
