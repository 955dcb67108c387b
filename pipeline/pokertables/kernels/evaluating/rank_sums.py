"""A shortcut for games in which any five cards play: without a flush, only the ranks matter.

Each card has a key, and a hand's keys are added. The sum holds the count of each low rank as a
digit in base 5, the same for the high ranks, and the count of each suit. Its tables are a tenth
the size of the pair tables, so they stay in the processor's cache.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.pair_tables import pair_tables
from pokertables.kernels.indexing.board_ranks import rank_counts, rank_multisets
from pokertables.kernels.jit import U16, Whole, inlined
from pokertables.rules.cards import RANK_COUNT, SUITS
from pokertables.rules.game import Game

_BASE, _LOW_RANKS = len(SUITS) + 1, 6
# The first bits of the fields. The low ranks have those below.
_HIGHS, _SUITS = 16, 48
_RANK_KEYS = np.concatenate(
    [_BASE ** np.arange(_LOW_RANKS), _BASE ** np.arange(RANK_COUNT - _LOW_RANKS) << _HIGHS]
)
# For any six bits, so that a key can be looked up before its card is checked.
CARD_KEYS = np.resize(_RANK_KEYS[:, None] + (1 << _SUITS + 4 * np.arange(len(SUITS))), 64)


class RankSums(NamedTuple):
    """The high ranks choose a run of `values`, and the low ranks a place in it."""

    run: U16
    place: U16
    values: U16


@cache
def rank_sums(game: Game, board_cards: int) -> RankSums:
    boards, pairs = rank_multisets(board_cards), rank_multisets(game.hole_cards)
    can_be_dealt = (rank_counts(boards)[:, None] + rank_counts(pairs)).max(axis=2) < _BASE
    keys = _RANK_KEYS[boards].sum(axis=1)[:, None] + _RANK_KEYS[pairs].sum(axis=1)
    keys, example = np.unique(keys[can_be_dealt], return_index=True)
    highs, lows = np.divmod(keys, 1 << _HIGHS)
    run, place = np.zeros(highs.max() + 1, np.uint16), np.zeros(lows.max() + 1, np.uint16)
    # A run has every low part of one size, in order, so a part has the same place in each.
    run[highs] = np.searchsorted(highs, highs)
    place[lows] = np.arange(len(keys)) - run[highs]
    values = pair_tables(game, board_cards).plain[:, *pairs.T]
    return RankSums(run, place, values[can_be_dealt][example])


@inlined
def has_flush(key: Whole) -> Whole:
    """Adding three carries into a count's top bit when it is five or more."""
    return (key >> _SUITS) + 0x3333 & 0x8888 != 0


@inlined
def value_by_ranks(sums: RankSums, key: Whole) -> Whole:
    return sums.values[np.uint16(sums.run[np.uint32(key >> _HIGHS)] + sums.place[np.uint16(key)])]
