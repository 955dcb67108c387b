"""The open boards on which one suit can make a flush, for every suiting of both players.

A board with three or more cards of the suit is counted once by its suited threes, less 3 times its
suited fours, plus 6 times its suited fives. The runouts of each such set of cards are known. A set
is in the deck only if it avoids the ranks that the players hold in the suit.

A *tally* is a result, plus the number of its boards `<< BOARDS`.
"""

import numpy as np

from pokertables.kernels.jit import I64, U8, Whole, count_bits, inlined, step
from pokertables.kernels.omaha_matchups.blocks import LANES, local_lanes
from pokertables.kernels.omaha_matchups.sides import SLOTS, SUITINGS
from pokertables.kernels.omaha_matchups.suit_blind import Boards, open_boards, open_result

# A suit has three cards on at most 156,442 boards, which is 18 bits.
BOARDS = 45
# By the size of a set.
_TIMES_COUNTED = np.array([0, 0, 0, 1, -3, 6])


@step
def bin_suited_sets(
    boards: Boards, runouts: I64, hero: U8, opponents: U8, dead: int, bins: I64
) -> None:
    """Tally each set in `bins[hero's slots that it touches * 16 + opponent's, lane]`.

    `hero[slot]` and `opponents[slot, lane]` are ranks, and `dead` is a mask of the suit's ranks.
    """
    places, tallies = local_lanes(), local_lanes()
    for touched in range(len(bins)):
        for lane in range(LANES):
            bins[touched, lane] = 0
    for place in range(len(boards.rank_sets)):
        ranks = np.int64(boards.rank_sets[place])
        if ranks & dead:
            continue
        row, times, ours = boards.row_of_set[ranks], _TIMES_COUNTED[count_bits(ranks)], 0
        for slot in range(SLOTS):
            ours |= (ranks >> hero[slot] & 1) << SLOTS + slot
        # The first loop vectorises, and leaves the second little to do.
        for lane in range(LANES):
            counts, touched = runouts[row, lane], ours
            for slot in range(SLOTS):
                touched |= (ranks >> opponents[slot, lane] & 1) << slot
            places[lane] = touched
            tallies[lane] = times * (open_result(counts) + (open_boards(counts) << BOARDS))
        for lane in range(LANES):
            bins[np.uint64(places[lane]), lane] += tallies[lane]


@step
def sum_subsets(bins: I64) -> None:
    """Each bin comes to hold the sets that touch no slots but its own."""
    for slot in range(2 * SLOTS):
        for touched in range(len(bins)):
            if touched >> slot & 1:
                fewer = np.uint64(touched ^ 1 << slot)
                for lane in range(LANES):
                    bins[touched, lane] += bins[fewer, lane]


@inlined
def has_best_flush(ours: Whole, theirs: Whole) -> Whole:
    """From the ranks held in the suit. A flush takes two, and the highest hole card decides."""
    return (ours & ours - 1 != 0) & ((ours > theirs) | (theirs & theirs - 1 == 0))


@inlined
def flush_change(bins: I64, ours: int, theirs: int, lane: int, we_win: bool) -> int:
    """What the result gains when one player takes the open boards. The players are suitings."""
    tally: int = bins[np.uint64(len(bins) - 1 - (ours * SUITINGS + theirs)), lane]
    return we_win * (tally >> BOARDS) - (tally & (1 << BOARDS) - 1)
