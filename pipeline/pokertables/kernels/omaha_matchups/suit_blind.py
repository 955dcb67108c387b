"""Results with suits ignored, counted backwards from the river.

The *runouts* of some board cards are the ways to complete them, counted by result. They are six
10-bit fields of one integer: the hero's wins, ties and losses where both players are below a full
house (*open* boards, which a flush would take), then the same three on the other boards. A flop has
at most 820 runouts.

A *result* is `wins + (ties << TIES)`. Packed integers are only added, and scaled or divided as a
whole, so a field may overflow on the way. Ranks that the deck has run out of give nonsense, which
is then weighted by 0 or never read.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.five_cards import five_card_values
from pokertables.kernels.indexing.board_ranks import (
    rank_counts,
    rank_masks,
    rank_multisets,
    rank_steps,
)
from pokertables.kernels.jit import I8, I64, U8, U16, inlined, step
from pokertables.kernels.omaha_matchups.blocks import LANES, local_lanes
from pokertables.rules.cards import BOARD_CARDS, RANK_COUNT
from pokertables.rules.game import Game

_FIELD = 10
_FIELD_MASK = (1 << _FIELD) - 1
# Room for the wins of 24 combos, the most that a hand has.
TIES = 25
# The rows of runouts are the flops, the turns, then the rivers of five different ranks.
_FLOPS, _TURNS = len(rank_multisets(3)), len(rank_multisets(4))
_FIRST_RIVER = _FLOPS + _TURNS
# A board holds ten flops.
_FLOPS_IN_BOARD = 10


class Boards(NamedTuple):
    # `[row of a flop or turn, rank]`: the cards it holds, and what it becomes with one more, which
    # is a row for a flop and a river for a turn.
    held: I8
    following: U16
    # `[flop, 3]`: its ranks, rising.
    flops: U8
    # The rivers of five different ranks.
    unpaired_rivers: U16
    # The masks of three to five different ranks, and `[mask]`: its row.
    rank_sets: U16
    row_of_set: U16
    least_full_house: np.uint16


@cache
def boards_of(game: Game) -> Boards:
    flops, turns, rivers = (rank_multisets(cards) for cards in (3, 4, BOARD_CARDS))
    unpaired = np.flatnonzero(rank_counts(rivers).max(axis=1) == 1)
    held = np.concatenate([rank_counts(each) for each in (flops, turns, rivers[unpaired])])
    masks = np.concatenate([rank_masks(each) for each in (flops, turns, rivers[unpaired])])
    following = rank_steps(BOARD_CARDS)[-_FIRST_RIVER:].copy()
    following[:_FLOPS] -= len(rank_steps(BOARD_CARDS)) - _FIRST_RIVER
    rows = np.flatnonzero(held.max(axis=1) == 1)
    row_of_set = np.zeros(1 << RANK_COUNT, np.uint16)
    row_of_set[masks[rows]] = rows
    full_house = five_card_values(game.order).category == game.order.categories.index("full_house")
    return Boards(
        held=held.astype(np.int8),
        following=following,
        flops=flops.astype(np.uint8),
        unpaired_rivers=unpaired.astype(np.uint16),
        rank_sets=masks[rows],
        row_of_set=row_of_set,
        least_full_house=np.uint16(full_house.argmax()),
    )


@step
def mark_rivers(hero: U16, opponents: U16, least_full_house: np.uint16, marks: U8) -> None:
    """`marks[river, lane]`: the first bit of the field that the river counts in."""
    for river in range(len(hero)):
        ours = hero[river]
        for lane in range(LANES):
            theirs = opponents[river, lane]
            closed = (ours >= least_full_house) | (theirs >= least_full_house)
            marks[river, lane] = _FIELD * (3 * closed + (ours <= theirs) + (ours < theirs))


@step
def count_runouts(boards: Boards, left: I64, marks: U8, runouts: I64) -> None:
    """Fill `runouts[row, lane]`. `left[rank, lane]` is the cards that neither player holds."""
    held, following, total = boards.held, boards.following, local_lanes()
    for place in range(len(boards.unpaired_rivers)):
        river, row = boards.unpaired_rivers[place], _FIRST_RIVER + place
        for lane in range(LANES):
            runouts[row, lane] = 1 << marks[river, lane]
    for turn in range(_FLOPS, _FIRST_RIVER):
        for lane in range(LANES):
            total[lane] = 0
        for rank in range(RANK_COUNT):
            dealt, river = held[turn, rank], following[turn, rank]
            for lane in range(LANES):
                total[lane] += left[rank, lane] - dealt << marks[river, lane]
        for lane in range(LANES):
            runouts[turn, lane] = total[lane]
    for flop in range(_FLOPS):
        for lane in range(LANES):
            total[lane] = 0
        for rank in range(RANK_COUNT):
            dealt, row = held[flop, rank], following[flop, rank]
            for lane in range(LANES):
                total[lane] += (left[rank, lane] - dealt) * runouts[row, lane]
        for lane in range(LANES):
            # The turn and river came in either order.
            runouts[flop, lane] = total[lane] >> 1


@step
def count_blind(flops: U8, left: I64, runouts: I64, blind: I64) -> None:
    """`blind[lane]`: the result over all boards, as if there were no flushes."""
    total = local_lanes()
    for lane in range(LANES):
        total[lane] = 0
    for flop in range(_FLOPS):
        a, b, c = flops[flop, 0], flops[flop, 1], flops[flop, 2]
        second, third = np.int64(a == b), np.int64(a == c) + np.int64(b == c)
        # Each flop counts once for each of its six orders.
        orders = 6 // ((1 + second) * (1 + third))
        for lane in range(LANES):
            ways = orders * left[a, lane] * (left[b, lane] - second) * (left[c, lane] - third)
            counts = runouts[flop, lane]
            total[lane] += ways * (open_result(counts) + closed_result(counts))
    for lane in range(LANES):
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
