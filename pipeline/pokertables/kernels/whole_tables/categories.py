"""Counts the boards on which each hand makes each category."""

from functools import reduce
from itertools import combinations

import numpy as np

from pokertables.kernels.evaluating.five_cards import five_card_values
from pokertables.kernels.evaluating.pair_tables import pair_tables
from pokertables.kernels.indexing.board_ranks import rank_counts, rank_multisets
from pokertables.kernels.jit import I64, U8, Records, kernel
from pokertables.kernels.lanes import dot, load
from pokertables.kernels.whole_tables.layout import Layout, credit_of
from pokertables.kernels.whole_tables.walk import Scorer, total_over_boards
from pokertables.kernels.workers import Workers
from pokertables.rules.cards import SUITS
from pokertables.rules.game import Game
from pokertables.rules.hand_order import SUITED_CATEGORIES


def count_categories(game: Game, board_cards: int, combos: U8, workers: Workers) -> I64:
    """Boards by `[combo, category]`, in the game's order of categories."""
    return total_over_boards(game, board_cards, scorer(game), combos, workers)


def scorer(game: Game) -> Scorer:
    category = five_card_values(game.order).category
    return Scorer(_count, lambda: category, len(game.order.categories))


@kernel
def _count(layout: Layout, levels: Records, _ranks: int, category: U8, tally: I64) -> None:
    for level in levels:
        made = category[level.value]
        for entry in range(level.first_entry, level.end_entry):
            credit = credit_of(layout.credits, load(layout.combos, entry))
            tally[layout.hand[entry], made] += dot(credit, 1)


def distinct_values(game: Game, board_cards: int) -> I64:
    """`[category]`: how many of its values some hand has on some board. It needs a full deck."""
    names, category = game.order.categories, five_card_values(game.order).category
    # Any five cards can be all that a player has in a suit. Any ranks can come with no flush.
    reached = np.isin(category, [names.index(name) for name in SUITED_CATEGORIES])
    by_pair = pair_tables(game, board_cards).plain.transpose(1, 2, 0).copy()
    left = (len(SUITS) - rank_counts(rank_multisets(board_cards))).T.astype(np.int8, order="C")
    for hand in rank_multisets(game.hole_cards).tolist():
        values = reduce(np.maximum, (by_pair[pair] for pair in combinations(hand, 2)))
        can_meet = reduce(np.logical_and, (left[rank] >= hand.count(rank) for rank in hand))
        reached[values[can_meet]] = True
    return np.bincount(category[reached], minlength=len(names))
