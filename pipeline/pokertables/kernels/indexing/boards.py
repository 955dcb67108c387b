"""Boards, reduced to what matters at showdown.

At most one suit can make a flush. So a board is its ranks and, if one suit has three cards or
more, the ranks in that suit.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.five_cards import OFF_SUIT
from pokertables.kernels.evaluating.pair_tables import pair_tables
from pokertables.kernels.indexing.board_ranks import (
    flush_rank_sets,
    rank_counts,
    rank_masks,
    rank_multisets,
)
from pokertables.kernels.indexing.hand_types import BLIND_DECK, CHOOSE, SUITED_DECK, hand_types
from pokertables.kernels.jit import Array
from pokertables.rules.game import Game


class BoardClasses(NamedTuple):
    """Classes `first[r]` to `first[r + 1]` share the rank multiset `r`.

    The first of them is suit-blind, and stands for every board of those ranks. Each of the
    others stands for the boards with certain ranks in one given flush suit.
    """

    first: Array
    # For each class: the boards it stands for, the cards left of each type, its row of `flush`.
    boards: Array
    left: Array
    flush_row: Array
    # The value of each pair of card types is the larger of these: by ranks, and by flush.
    plain: Array
    flush: Array


@cache
def board_classes(game: Game, cards: int) -> BoardClasses:
    ranks, flush_ranks = rank_multisets(cards), flush_rank_sets(cards)
    rank_row, flush_row = np.nonzero(rank_masks(flush_ranks) & ~rank_masks(ranks)[:, None] == 0)
    in_suit = rank_counts(flush_ranks)[flush_row]
    dealt = np.hstack([rank_counts(ranks)[rank_row] - in_suit, in_suit])
    deck = np.where(flush_row[:, None] == 0, BLIND_DECK, SUITED_DECK)

    pairs = hand_types(game.hole_cards).pairs.T
    by_rank, by_suit = pairs % 13, np.where(pairs >= 13, pairs - 13, OFF_SUIT)
    return BoardClasses(
        first=np.searchsorted(rank_row, np.arange(len(ranks) + 1)),
        boards=CHOOSE[deck, dealt].prod(axis=1),
        left=(deck - dealt).astype(np.uint8),
        flush_row=flush_row.astype(np.uint16),
        plain=np.ascontiguousarray(pair_tables(game, cards).plain[:, *by_rank]),
        flush=np.ascontiguousarray(pair_tables(game, cards).flush[:, *by_suit]),
    )
