"""The open boards on which one suit can make a flush, for every suiting of both players.

A board with three or more cards of the suit is counted once by its suited threes, less 3 times its
suited fours, plus 6 times its suited fives. The runouts of each such set of cards are known. A set
is in the deck only if it avoids the ranks that the players hold in the suit.

A *tally* is a result, plus the number of its boards `<< BOARDS`.
"""

import numpy as np

from pokertables.kernels.jit import I64, U8, U16, Whole, inlined, step
from pokertables.kernels.omaha_matchups.blocks import BLOCK, flat, local_lanes
from pokertables.kernels.omaha_matchups.sides import HOLE_CARDS, SUITINGS
from pokertables.kernels.omaha_matchups.suit_blind import (
    FIRST_RIVER,
    FIRST_TURN,
    BoardRanks,
    RunoutCounts,
    open_boards,
    open_result,
    unfolded,
)
from pokertables.rules.cards import RANK_COUNT

# A suit has three cards on at most 156,442 boards, which is 18 bits.
BOARDS = 45
_LOW_SETS = 128


def ranks_touched(distinct: U8) -> U16:
    """From `[block, bit, lane]`: a row for each set of low ranks, then for each of high ones.

    A set's two rows add up to its place among the bins: the held ranks that it has, and the lane.
    """
    halves = np.append(np.arange(_LOW_SETS), np.arange(0, 1 << RANK_COUNT, _LOW_SETS))
    ranks = halves.astype(np.uint16)[:, None]
    touched = sum(
        (ranks >> distinct[:, None, bit] & 1) * (BLOCK << bit) for bit in range(HOLE_CARDS)
    )
    return np.asarray(
        touched + (np.arange(len(ranks)) < _LOW_SETS)[:, None] * np.arange(BLOCK), np.uint16
    )


def sets_by_ranks_touched(boards: BoardRanks, distinct: U8) -> U16:
    """`[place, 2]`: each set of suited ranks, and the hero's ranks among them, as a suiting. They
    are in order of that, so that the bins in use stay in the cache."""
    touched = (boards.rank_sets[:, None] >> distinct & 1) @ (
        1 << np.arange(HOLE_CARDS, dtype=np.uint16)
    )
    return np.column_stack([boards.rank_sets, touched])[np.argsort(touched, kind="stable")]


@step
def bin_suited_sets(
    boards: BoardRanks, runouts: RunoutCounts, sets: U16, touches: U16, dead: int, bins: I64
) -> None:
    """Tally each set in `bins[hero's ranks in it * SUITINGS + opponent's, lane]`, both as suitings.

    `touches` is one block of `ranks_touched`, and `dead` is a mask of the suit's ranks.
    """
    tallies, by_mark = local_lanes(), local_lanes()
    # A mark is below 32, so the lanes have room for each.
    for mark in range(BLOCK):
        by_mark[mark] = 6 * _tally(unfolded(1 << mark))
    for touched in range(len(bins)):
        for lane in range(bins.shape[1]):
            bins[touched, lane] = 0
    for place in range(len(sets)):
        ranks = sets[place, 0]
        if ranks & dead:
            continue
        row = np.int64(boards.row_of_set[ranks])
        low, high = touches[ranks % _LOW_SETS], touches[_LOW_SETS + ranks // _LOW_SETS]
        ours = flat(bins[sets[place, 1] * SUITINGS :])
        if row >= FIRST_RIVER:
            marks = runouts.marks[row - FIRST_RIVER]
            for lane in range(BLOCK):
                ours[low[lane] + high[lane]] += by_mark[marks[lane]]
            continue
        # These two loops vectorise, and leave the last little to do.
        if row >= FIRST_TURN:
            for lane in range(BLOCK):
                tallies[lane] = -3 * _tally(unfolded(runouts.turns[row - FIRST_TURN, lane]))
        else:
            for lane in range(BLOCK):
                tallies[lane] = _tally(runouts.flops[row, lane])
        for lane in range(BLOCK):
            ours[low[lane] + high[lane]] += tallies[lane]


@inlined
def _tally(runouts: int) -> int:
    return open_result(runouts) + (open_boards(runouts) << BOARDS)


@step
def sum_subsets(bins: I64) -> None:
    """Each bin comes to hold the sets that have no held ranks but its own."""
    for bit in range(2 * HOLE_CARDS):
        for start in range(0, len(bins), 2 << bit):
            fewer, more = flat(bins[start:]), flat(bins[start + (1 << bit) :])
            for place in range(BLOCK << bit):
                more[place] += fewer[place]


@inlined
def flush_tallies(bins: I64, theirs: Whole, lane: int, tallies: I64) -> None:
    """`tallies[hero's suiting]`: the sets that are left in the deck by it and by `theirs`."""
    for ours in range(SUITINGS):
        tallies[ours] = flat(bins)[
            np.uint64((SUITINGS**2 - 1 - ours * SUITINGS - theirs) * BLOCK + lane)
        ]


@inlined
def flush_change(tally: int, ours: Whole, theirs: Whole) -> int:
    """What the result gains when the best flush takes the open boards. The players are their masks
    of ranks in the suit. A flush takes two, and the highest hole card decides."""
    we_have, they_have = ours & ours - 1 != 0, theirs & theirs - 1 != 0
    we_win = we_have & ((ours > theirs) | (not they_have))
    change: int = we_win * (tally >> BOARDS) - (tally & (1 << BOARDS) - 1)
    return change if we_have | they_have else 0
