"""Counts the showdowns of one range against another, on classes of runouts.

A class here is all the runouts with the same ranks, each in a lane: see `runout_classes`.
Both ranges are lined up from the weakest high. At each level:

1. its heroes are asked how many of the opponents so far they can meet. Those are all weaker;
2. its opponents are added;
3. its heroes are asked again. The answer now has the ties too.

`line_up` gives the order, and `card_removal` the counts. Each step serves all a class's runouts.

In hi-lo, a showdown also has a result for the low. `low_blocks` cuts the pairs of combos into
blocks in which that is the same throughout, and each block is swept on its own.
"""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import F64, I32, I64, U32, Array, inlined, kernel, step, unrolled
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
    Entries,
    LineUp,
    SweptRange,
    Unsorted,
    count_of,
    entries_of,
    line_up,
    new_line_up,
    new_unsorted,
    part_of,
)
from pokertables.kernels.spot.low_blocks import BOTH, NO_LOW, Block, cut_blocks, new_blocks
from pokertables.kernels.spot.runout_classes import RunoutClasses

# Which opponents a count has, by their high beside the hero's. Each includes the one before, so
# wins are `WEAKER`, and ties and losses are differences. `two_ranges` takes those, and pays them.
WEAKER, NO_STRONGER, ALL = COUNTS = range(3)
# What the tally has a row for: each group of the hero's combos, each category of the hero's high,
# or each runout, as `WIDE_LANES * class + lane`.
BY_GROUP, BY_CATEGORY, BY_RUNOUT = range(3)


class Tally(NamedTuple):
    # `[row, low result, count]`: showdowns, each times both combos' weights. In the blocks with no
    # low, `BY_GROUP` leaves `ALL` out: `TwoRanges.by_group` gets it sooner from the total of deals.
    showdowns: F64
    rows_by: int
    # `[hero's combo]`. Only `BY_GROUP` reads `groups`, and only if the tally has several rows.
    groups: I64
    weights: F64


class _Cell(NamedTuple):
    """Where in the tally the counts of some heroes go."""

    first_runout: int
    category: int
    low_result: int


def sweep(
    classes: RunoutClasses, hero: SweptRange, opponent: SweptRange, sets: Numbering, tally: Tally
) -> None:
    """Add the showdowns on these classes to `tally`. `sets` numbers the rows of `Held.weights`."""
    heroes, opponents = (new_line_up(classes, len(each.cards)) for each in (hero, opponent))
    unsorted = new_unsorted(classes, max(len(hero.cards), len(opponent.cards)))
    blocks, held, size = new_blocks(heroes.low_levels), new_held(sets), unrolled(len(sets.terms))
    _sweep(classes, hero, opponent, unsorted, heroes, opponents, blocks, held, tally, size)


@kernel
def _sweep(
    classes: RunoutClasses,
    hero: SweptRange,
    opponent: SweptRange,
    unsorted: Unsorted,
    heroes: LineUp,
    opponents: LineUp,
    blocks: Array,
    held: Held,
    tally: Tally,
    size: Size,
) -> None:
    for number in range(len(classes.lanes)):
        line_up(classes, number, hero, unsorted, heroes)
        line_up(classes, number, opponent, unsorted, opponents)
        cut_blocks(heroes, opponents, blocks)
        for block in blocks:
            our_lows = range(block.hero_start, block.hero_stop)
            their_lows = range(block.opponent_start, block.opponent_stop)
            if count_of(heroes, our_lows) and count_of(opponents, their_lows):
                _sweep_block(classes, number, heroes, opponents, block, held, tally, size)
                _empty_held(held, opponents, their_lows, size)


@inlined
def _sweep_block(
    classes: RunoutClasses,
    number: int,
    heroes: LineUp,
    opponents: LineUp,
    block: Block,
    held: Held,
    tally: Tally,
    size: Size,
) -> None:
    our_lows = range(block.hero_start, block.hero_stop)
    their_lows = range(block.opponent_start, block.opponent_stop)
    for high in range(heroes.high_levels):
        # `held` has the block's opponents who are weaker than `high`.
        ours, theirs = entries_of(heroes, high, our_lows), entries_of(opponents, high, their_lows)
        cell = _Cell(WIDE_LANES * number, classes.category[number, high], block.low_result)
        # Where a level cannot tie, its combos share a card in each lane, and so never meet.
        has_ties = classes.can_tie[number, high] and len(theirs.masks) > 0
        if len(ours.masks):
            # With no ties, the first answer is the second as well.
            last = WEAKER if has_ties else NO_STRONGER
            _ask(held, ours, tally, cell, range(WEAKER, last + 1), size)
        if len(theirs.masks):
            add_opponents(held, theirs, size)
        if len(ours.masks) and has_ties:
            _ask(held, ours, tally, cell, range(NO_STRONGER, NO_STRONGER + 1), size)
    # `held` has all the block's opponents.
    if block.low_result != NO_LOW or tally.rows_by != BY_GROUP:
        for high in range(heroes.high_levels):
            ours = entries_of(heroes, high, our_lows)
            cell = _Cell(WIDE_LANES * number, classes.category[number, high], block.low_result)
            if len(ours.masks):
                _ask(held, ours, tally, cell, range(ALL, ALL + 1), size)


@step
def _ask(held: Held, heroes: Entries, tally: Tally, cell: _Cell, counts: range, size: Size) -> None:
    """Tally the opponents in `held` that each of these heroes can meet, as each of `counts`."""
    showdowns = tally.showdowns[:, cell.low_result, counts.start : counts.stop]
    # An opponent with a hero's own combo ties it in both halves. So `held` has that opponent only
    # once the hero's level is added, and only in a block where the lows are equal.
    has_same_combos = counts.start != WEAKER and cell.low_result in (NO_LOW, BOTH)
    for start in range(0, len(heroes.masks), BATCH):
        batch = part_of(heroes, start, start + BATCH)
        meet(held, batch, has_same_combos, size)
        if tally.rows_by == BY_RUNOUT:
            _tally_lanes(held.met, batch.combos, tally, showdowns[cell.first_runout :])
        else:
            _tally_heroes(held.met, batch.combos, tally, cell.category, showdowns)


@inlined
def _tally_heroes(met: I32, combos: U32, tally: Tally, category: int, showdowns: F64) -> None:
    """Add what each has met in all its lanes, times its own weight, to `showdowns[row, count]`."""
    by_group = tally.rows_by == BY_GROUP and len(showdowns) > 1
    only_row = category if tally.rows_by == BY_CATEGORY else 0
    # Neighbours are mostly of one row, so `total` keeps that row's sum until another comes.
    row, total = tally.groups[combos[0]] if by_group else only_row, 0.0
    for i in range(len(combos)):
        if by_group and tally.groups[combos[i]] != row:
            _add_to_row(showdowns, row, total)
            row, total = tally.groups[combos[i]], 0.0
        total += tally.weights[combos[i]] * dot(load_wide(met, i), 1)
    _add_to_row(showdowns, row, total)


@inlined
def _tally_lanes(met: I32, combos: U32, tally: Tally, showdowns: F64) -> None:
    """Likewise, to `showdowns[lane, count]`."""
    for i in range(len(combos)):
        for lane in range(met.shape[1]):
            _add_to_row(showdowns, lane, tally.weights[combos[i]] * met[i, lane])


@inlined
def _add_to_row(showdowns: F64, row: int, total: float) -> None:
    """Add to each count that `_ask` has sliced out, of which there are one or two."""
    showdowns[np.uint64(row), 0] += total
    if showdowns.shape[1] > 1:
        showdowns[np.uint64(row), 1] += total


@inlined
def _empty_held(held: Held, opponents: LineUp, lows: range, size: Size) -> None:
    """Zero `held` for the next block: all of it, or only these opponents' rows if quicker."""
    # Each entry wrote a row for each of its subsets. The 3 affects only speed.
    if count_of(opponents, lows) << len(size) > 3 * len(held.weights):
        take_out_all(held)
        return
    for high in range(opponents.high_levels):
        masks = entries_of(opponents, high, lows).masks
        if len(masks):
            take_out(held, masks, size)
