"""The open boards on which one suit can make a flush, for every suiting of both players.

A board with three or more cards of the suit is counted once by its suited threes, less 3 times its
suited fours, plus 6 times its suited fives. The runouts of each such set of cards are known. A set
is in the deck only if it avoids the ranks that the players hold in the suit.
Sets that differ only in ranks that nobody in a block holds are left in the deck by the same
suitings, so they are added up first, for all the lanes at once.

A *tally* is a result, plus the number of its boards `<< BOARDS`.
"""

import numpy as np

from pokertables.kernels.jit import I64, U8, U16, Whole, inlined, step
from pokertables.kernels.omaha_matchups.blocks import BLOCK, flat, local_lanes
from pokertables.kernels.omaha_matchups.sides import HOLE_CARDS, SUITINGS
from pokertables.kernels.omaha_matchups.suit_blind import (
    FIRST_RIVER,
    FIRST_TURN,
    TIED,
    TIES,
    RunoutCounts,
    open_boards,
    open_result,
    unfolded,
)
from pokertables.rules.cards import BOARD_CARDS, RANK_COUNT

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
        (ranks >> distinct[:, None, bit] & 1) * (SUITINGS * BLOCK << bit)
        for bit in range(HOLE_CARDS)
    )
    return np.asarray(
        touched + (np.arange(len(ranks)) < _LOW_SETS)[:, None] * np.arange(BLOCK), np.uint16
    )


@step
def bin_suited_sets(
    row_of_set: U16,
    runouts: RunoutCounts,
    ours: U8,
    touches: U16,
    held: int,
    dead: int,
    sets: U16,
    bins: I64,
) -> None:
    """Tally each set in `bins[opponent's ranks in it * SUITINGS + hero's, lane]`, both as suitings.

    `ours` is `Ranks.distinct`, and `touches` one block of `ranks_touched`. `held` masks the ranks
    that anybody in the block holds, and `dead` those dead in the suit. `sets` is scratch.
    """
    live, tallies = (1 << RANK_COUNT) - 1 & ~dead, local_lanes()
    held_sets, others = sets[0], sets[1]
    held_starts, starts = _list_sets(live & held, held_sets), _list_sets(live & ~held, others)
    for place in range(SUITINGS**2 * BLOCK):
        flat(bins)[place] = 0
    for size in range(BOARD_CARDS + 1):
        for ranks in held_sets[held_starts[size] : held_starts[size + 1]]:
            for lane in range(BLOCK):
                tallies[lane] = 0
            for suited in (3, 4, BOARD_CARDS):
                more = suited - size
                for other in range(starts[max(more, 0)], starts[max(more + 1, 0)]):
                    row = row_of_set[ranks | flat(others)[other]]
                    _add_runouts(runouts, suited, np.int64(row), tallies)
            suiting = 0
            for bit in range(HOLE_CARDS):
                suiting |= (ranks >> ours[bit] & 1) << bit
            low, high = touches[ranks % _LOW_SETS], touches[_LOW_SETS + ranks // _LOW_SETS]
            for lane in range(BLOCK):
                flat(bins)[suiting * BLOCK + low[lane] + high[lane]] += tallies[lane]


@step
def _list_sets(ranks: int, sets: U16) -> tuple[int, ...]:
    """The sets of up to five of these ranks, from the smallest. Returns where each size starts."""
    sets[0] = 0
    twos = _grow(ranks, sets, 0, 1)
    threes = _grow(ranks, sets, 1, twos)
    fours = _grow(ranks, sets, twos, threes)
    fives = _grow(ranks, sets, threes, fours)
    return 0, 1, twos, threes, fours, fives, _grow(ranks, sets, fours, fives)


@step
def _grow(ranks: int, sets: U16, start: int, end: int) -> int:
    """Append each of `sets[start:end]` with each lower rank. Returns the new end."""
    for smaller in sets[start:end]:
        lower = ranks & (smaller & -np.int64(smaller)) - 1
        while lower:
            flat(sets)[end], lower, end = smaller | lower & -lower, lower & lower - 1, end + 1
    return end


@inlined
def _add_runouts(runouts: RunoutCounts, size: int, row: Whole, tallies: I64) -> None:
    """Those of one set of suited cards, as often as its size counts."""
    if size == BOARD_CARDS:
        for lane in range(BLOCK):
            mark = flat(runouts.marks)[(row - FIRST_RIVER) * BLOCK + lane]
            # No full house can be made, so every such board is open.
            tallies[lane] += (6 << BOARDS) + (6 if mark == 0 else 6 << TIES if mark == TIED else 0)
    elif size == BOARD_CARDS - 1:
        for lane in range(BLOCK):
            counts = flat(runouts.turns)[(row - FIRST_TURN) * BLOCK + lane]
            tallies[lane] -= 3 * _tally(unfolded(counts))
    else:
        for lane in range(BLOCK):
            tallies[lane] += _tally(flat(runouts.flops)[row * BLOCK + lane])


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
def left_by(ours: Whole, theirs: Whole, lane: int) -> Whole:
    """The place in the summed bins of the sets that these two suitings leave in the deck."""
    return np.uint64((SUITINGS**2 - 1 - theirs * SUITINGS - ours) * BLOCK + lane)


@inlined
def flush_change(tally: Whole, ours: Whole, theirs: Whole) -> int:
    """What the result gains when the best flush takes the open boards. The players are their masks
    of ranks in the suit. A flush takes two, and the highest hole card decides."""
    we_have, they_have = ours & ours - 1 != 0, theirs & theirs - 1 != 0
    we_win = we_have & ((ours > theirs) | (not they_have))
    change: int = we_win * (tally >> BOARDS) - (tally & (1 << BOARDS) - 1)
    return change if we_have | they_have else 0
