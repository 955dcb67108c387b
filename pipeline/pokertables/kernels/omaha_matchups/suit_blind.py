"""Results with suits ignored, counted backwards from the river.

The *runouts* of some board cards are the ways to complete them, counted by result. They are five
12-bit fields of one integer: the hero's wins, ties and losses where both players are below a full
house (*open* boards, which a flush would take), then the wins and ties on the other boards. A flop
has at most 820 runouts. A turn has at most 40, so its fields take 6 bits, and are *folded* into 32:
the last two lie between the first three.

A *result* is `wins + (ties << TIES)`. Packed integers are only added, and scaled or divided as a
whole. Ranks that the deck has run out of give nonsense, which is weighted by 0 or never read.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from pokertables.kernels.indexing.board_ranks import (
    rank_counts,
    rank_masks,
    rank_multisets,
    rank_steps,
)
from pokertables.kernels.jit import I64, U8, U16, U32, Whole, inlined, step
from pokertables.kernels.memory import aligned_zeros
from pokertables.kernels.omaha_matchups.blocks import (
    BLOCK,
    flat,
    local_bytes,
    local_lanes,
    local_words,
    shifted,
)
from pokertables.kernels.omaha_matchups.sides import FULL_HOUSE
from pokertables.rules.cards import BOARD_CARDS, RANK_COUNT

_FIELD, _FOLDED_FIELD = 12, 6
_FIELD_MASK, _FOLDED_MASK = (1 << _FIELD) - 1, (1 << _FOLDED_FIELD) - 1
_TWO_FIELDS = _FOLDED_MASK | _FOLDED_MASK << _FIELD
_THREE_FIELDS = _TWO_FIELDS | _FOLDED_MASK << 2 * _FIELD
# The mark of an open river that is tied. A win's is 0.
TIED = _FIELD
# Room for the wins of 24 combos, the most that a hand has.
TIES = 25
# The rows of runouts are the flops, the turns, then the rivers.
_FLOPS, _TURNS = len(rank_multisets(3)), len(rank_multisets(4))
FIRST_TURN, FIRST_RIVER = _FLOPS, _FLOPS + _TURNS
# A board holds ten flops.
_FLOPS_IN_BOARD = 10


class BoardRanks(NamedTuple):
    # `[row of a flop or turn, rank, 2]`: the row of `left` for the cards that it leaves of the
    # rank, and the row that it becomes with one more. Both are times `BLOCK`.
    steps: U32
    # `[flop, 3]`: its ranks, rising.
    flops: U8
    # `[mask of three to five ranks]`: its row.
    row_of_set: U16


class RunoutCounts(NamedTuple):
    # `[flop, lane]`, and `[turn, lane]` folded.
    flops: I64
    turns: U32
    # `[river, lane]`: the first bit of the folded field that the river counts in.
    marks: U8


def empty_runouts() -> RunoutCounts:
    return RunoutCounts(
        aligned_zeros((_FLOPS, BLOCK), np.int64),
        aligned_zeros((_TURNS, BLOCK), np.uint32),
        aligned_zeros((len(rank_multisets(BOARD_CARDS)), BLOCK), np.uint8),
    )


@cache
def board_ranks() -> BoardRanks:
    flops, turns, rivers = (rank_multisets(cards) for cards in (3, 4, BOARD_CARDS))
    held = np.concatenate([rank_counts(each) for each in (flops, turns, rivers)])
    masks = np.concatenate([rank_masks(each) for each in (flops, turns, rivers)])
    following = rank_steps(BOARD_CARDS)[-FIRST_RIVER:].copy()
    following[:_FLOPS] -= len(rank_steps(BOARD_CARDS)) - _TURNS
    left = RANK_COUNT * held[:FIRST_RIVER] + np.arange(RANK_COUNT)
    rows = np.flatnonzero(held.max(axis=1) == 1)
    row_of_set = np.zeros(1 << RANK_COUNT, np.uint16)
    row_of_set[masks[rows]] = rows
    return BoardRanks(
        steps=np.stack([left, following], axis=2).astype(np.uint32) * np.uint32(BLOCK),
        flops=flops.astype(np.uint8),
        row_of_set=row_of_set,
    )


@step
def mark_rivers(hero: U8, opponents: U8, marks: U8) -> None:
    every_value, every_mark, marked = flat(opponents), flat(marks), local_bytes()
    for river in range(len(hero)):
        ours = hero[river]
        for lane in range(BLOCK):
            theirs = every_value[river * BLOCK + lane]
            mark = np.uint8(2 * _FIELD if theirs > ours else _FIELD if theirs == ours else 0)
            marked[lane] = mark + np.uint8(_FOLDED_FIELD if (ours | theirs) & FULL_HOUSE else 0)
        for lane in range(BLOCK):
            every_mark[river * BLOCK + lane] = marked[lane]


@step
def count_runouts(steps: U32, left: U32, runouts: RunoutCounts) -> None:
    """`left[RANK_COUNT * dealt + rank, lane]` is the rank's cards that neither player holds, less
    so many more."""
    flops, turns, marks = runouts
    every_left, every_turn, every_mark = flat(left), flat(turns), flat(marks)
    first, second, third = local_words(), local_words(), local_words()
    for turn in range(_TURNS):
        offsets = steps[FIRST_TURN + turn]
        # With the lanes inside, so short a loop would be unrolled, and not vectorised.
        for lane in range(BLOCK):
            total = np.uint32(0)
            for rank in range(RANK_COUNT):
                ways = every_left[offsets[rank, 0] + lane]
                total = np.uint32(total + shifted(ways, every_mark[offsets[rank, 1] + lane]))
            first[lane] = total
        for lane in range(BLOCK):
            turns[turn, lane] = first[lane]
    for flop in range(_FLOPS):
        for lane in range(BLOCK):
            first[lane] = second[lane] = third[lane] = 0
        for rank in range(RANK_COUNT):
            cards, turn = steps[flop, rank, 0], steps[flop, rank, 1]
            for lane in range(BLOCK):
                ways, counts = every_left[cards + lane], every_turn[turn + lane]
                first[lane] += ways * (counts & _TWO_FIELDS)
                second[lane] += ways * (counts >> 2 * _FIELD & _FOLDED_MASK)
                third[lane] += ways * (counts >> _FOLDED_FIELD & _TWO_FIELDS)
        for lane in range(BLOCK):
            fields = np.int64(first[lane]) + (np.int64(second[lane]) << 2 * _FIELD)
            # The turn and river came in either order.
            flops[flop, lane] = fields + (np.int64(third[lane]) << 3 * _FIELD) >> 1


@inlined
def unfolded(counts: Whole) -> int:
    closed = np.int64(counts) >> _FOLDED_FIELD & _TWO_FIELDS
    return int(np.int64(counts) & _THREE_FIELDS | closed << 3 * _FIELD)


@inlined
def runouts_of(runouts: RunoutCounts, row: Whole, lane: int) -> int:
    if row >= FIRST_RIVER:
        return unfolded(1 << runouts.marks[np.uint64(row - FIRST_RIVER), lane])
    if row >= FIRST_TURN:
        return unfolded(runouts.turns[np.uint64(row - FIRST_TURN), lane])
    return int(runouts.flops[row, lane])


@step
def count_blind(flops: U8, left: U32, runouts: I64, blind: I64) -> None:
    """`blind[lane]`: the result over all boards, as if there were no flushes."""
    total = local_lanes()
    for lane in range(BLOCK):
        total[lane] = 0
    for flop in range(_FLOPS):
        a, b, c = flops[flop, 0], flops[flop, 1], flops[flop, 2]
        pair, more = np.int64(a == b), np.int64(a == c) + np.int64(b == c)
        first, second, third = a, np.uint8(RANK_COUNT * pair + b), np.uint8(RANK_COUNT * more + c)
        # Each flop counts once for each of its six orders.
        orders = 6 // ((1 + pair) * (1 + more))
        for lane in range(BLOCK):
            ways = np.uint32(orders * left[first, lane] * left[second, lane] * left[third, lane])
            counts = runouts[flop, lane]
            total[lane] += np.int64(ways) * (open_result(counts) + closed_result(counts))
    for lane in range(BLOCK):
        blind[lane] = total[lane] // (6 * _FLOPS_IN_BOARD)


@inlined
def open_result(runouts: int) -> int:
    return (runouts & _FIELD_MASK) + ((runouts >> _FIELD & _FIELD_MASK) << TIES)


@inlined
def closed_result(runouts: int) -> int:
    return open_result(runouts >> 3 * _FIELD)


@inlined
def open_boards(runouts: int) -> int:
    return runouts + (runouts >> _FIELD) + (runouts >> 2 * _FIELD) & _FIELD_MASK
