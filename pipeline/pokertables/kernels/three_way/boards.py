"""Classes of boards in rows of `WIDTH` lanes, and each hand's level on them.

As one suit sees it, a board that can make a flush is a set of suited ranks and the other cards. A
row has one set, and a lane is the other cards, so a lane's weight is the same in every row:

- Three suited ranks have a lane for each pair of ranks outside the suit, which takes three rows.
- Four have a lane for each rank outside the suit, then one for each fifth rank in it. That must be
  the highest of the five, or the lane is unused.

A level is a hand's place among the values on that board, so that it fits in a byte. In an unused
lane every hand has the same level, with suits or without, so the suit changes nothing there.
"""

from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.five_cards import OFF_SUIT
from pokertables.kernels.evaluating.pair_tables import pair_tables
from pokertables.kernels.indexing.board_ranks import (
    rank_counts,
    rank_masks,
    rank_multisets,
    rank_sets,
)
from pokertables.kernels.jit import I8, I16, I64, U16, Array
from pokertables.kernels.memory import aligned_zeros
from pokertables.kernels.three_way.tally import MAX_ROWS, WIDTH
from pokertables.rules.cards import BOARD_CARDS, RANK_COUNT, SUITS
from pokertables.rules.game import Game

# `[pair, 2]`: two ranks, the lower first.
RANK_PAIRS = rank_multisets(2)
# A hand's suiting has bit k set if its card k is in the suit. This further one ignores suits.
BLIND = 4
# A block is one row for each set. Those of three suited ranks come first, and then this one.
FOUR_SUITED = -(-len(RANK_PAIRS) // WIDTH)
MAX_RUNS = 64


class Runs(NamedTuple):
    """Each array starts with the mask of the ranks that the hands hold, which are six at most.

    The sets of a run have the same of those ranks, and are few enough to tally at once.
    """

    # `[mask, place]`: sets, run by run.
    rows: U16
    # `[mask]`.
    how_many: I64
    # `[mask, run]`: its first place, and the mask of the hands' ranks in its sets.
    start: I64
    holds: U16


class BoardLevels(NamedTuple):
    # With suits ignored, a lane is a board's ranks. `[pair, row, lane]`, and `[rank, cards of it
    # held, row * WIDTH + lane]`: the ways to deal the board's cards of that rank.
    blind_levels: I8
    ways: I16
    # `[block][pair, suiting, set, lane]`.
    levels: tuple[I8, ...]
    # Of three suited ranks, and of four.
    runs: tuple[Runs, Runs]


@cache
def board_levels(game: Game) -> BoardLevels:
    threes, fours = rank_sets([3], 3), rank_sets([4], 4)
    ranks, unused = np.arange(RANK_COUNT)[:, None], np.zeros((len(fours), RANK_COUNT), bool)
    two_more = _joined(threes, RANK_PAIRS)
    one_more = _joined(fours, np.concatenate([ranks, ranks]))
    by_three = _levels(game, two_more, rank_masks(threes)[:, None], False)
    fifth = np.concatenate([0 * ranks, 1 << ranks]).T
    unused = np.concatenate([unused, fours[:, -1:] >= ranks.T], axis=1)
    by_four = _levels(game, one_more, rank_masks(fours)[:, None] | fifth, unused)
    blocks = [*np.split(by_three, FOUR_SUITED, axis=-1), by_four]

    blind = _padded(pair_tables(game, BOARD_CARDS).plain[:, *RANK_PAIRS.T].T)
    return BoardLevels(
        blind_levels=_places(blind).reshape(len(RANK_PAIRS), -1, WIDTH),
        ways=_padded(_ways_by_rank()),
        levels=tuple(map(_aligned, blocks)),
        runs=(_runs(rank_masks(threes)), _runs(rank_masks(fours))),
    )


def _runs(sets: U16) -> Runs:
    holds = np.arange(1 << RANK_COUNT, dtype=np.uint16)[:, None] & sets
    rows = np.argsort(holds, kind="stable").astype(np.uint16)
    holds = np.sort(holds, kind="stable")
    starts = np.ones((len(holds), len(sets) + 1), bool)
    starts[:, 1:-1] = holds[:, 1:] != holds[:, :-1]
    starts[:, ::MAX_ROWS] = True
    start = np.argsort(~starts, kind="stable")[:, : MAX_RUNS + 1].copy()
    first_holds = np.take_along_axis(holds, start % len(sets), axis=1)
    return Runs(rows, starts.sum(axis=1) - 1, start, first_holds)


def _joined(sets: I64, others: I64) -> I64:
    """`[card, set, lane]`: the ranks of a board."""
    return np.array(np.broadcast_arrays(*sets.T[:, :, None], *others.T[:, None, :]))


def _levels(game: Game, ranks: I64, suited: Array, unused: Array | bool) -> I8:
    """`[pair, suiting, set, lane]`. `suited` is the mask of each board's ranks in the suit."""
    tables, row = pair_tables(game, BOARD_CARDS), np.zeros(ranks.shape[1:], np.uint16)
    for rank in ranks:
        row = tables.add_rank[row, rank]
    plain = tables.plain[:, *RANK_PAIRS.T].T[:, row]
    by_suiting = []
    for suiting in range(BLIND):
        in_suit = np.where([suiting & 1, suiting & 2], RANK_PAIRS, OFF_SUIT)
        by_suiting.append(
            np.maximum(plain, tables.flush[:, *in_suit.T].T[:, tables.flush_row[suited]])
        )
    values = _padded(np.where(unused, 0, np.stack([*by_suiting, plain], axis=1)))
    return _places(values.reshape(-1, values[0, 0].size)).reshape(values.shape)


def _places(values: U16) -> I8:
    """`[hand, board]`. A board has 91 values without a flush at most, and 92 with one."""
    by_board = np.ascontiguousarray(values.T)
    order = np.argsort(by_board, kind="stable")
    rising = np.take_along_axis(by_board, order, axis=1)
    places = np.empty(by_board.shape, np.int8)
    steps = np.diff(rising, prepend=rising[:, :1]) > 0
    np.put_along_axis(places, order, np.cumsum(steps, axis=1, dtype=np.int16) - 128, axis=1)
    return np.ascontiguousarray(places.T)


def _ways_by_rank() -> I16:
    cards = range(len(SUITS) + 1)
    ways = np.array(
        [[comb(len(SUITS) - held, dealt) for dealt in cards] for held in cards], np.int16
    )
    return ways[:, rank_counts(rank_multisets(BOARD_CARDS)).T].swapaxes(0, 1)


def _padded(array: Array) -> Array:
    """With zeros at the end of its last axis, to fill whole rows."""
    padding = [*[(0, 0)] * (array.ndim - 1), (0, -array.shape[-1] % WIDTH)]
    return np.ascontiguousarray(np.pad(array, padding))


def _aligned(levels: I8) -> I8:
    """A copy in which no row lies across two cache lines."""
    copy = aligned_zeros(levels.shape, np.int8)
    copy[...] = levels
    return copy
