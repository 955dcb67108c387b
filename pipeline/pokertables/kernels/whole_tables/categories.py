"""Counts the boards on which each hand makes each category."""

import numpy as np

from pokertables.kernels.evaluating.five_cards import five_card_values
from pokertables.kernels.indexing.hand_types import Lattice
from pokertables.kernels.jit import Array, step
from pokertables.kernels.whole_tables.walk import Board, Scorer, total_over_boards
from pokertables.kernels.workers import Workers
from pokertables.rules.game import Game
from pokertables.rules.hand_order import CATEGORIES, USUAL_ORDER

CATEGORY_OF_VALUE = five_card_values(USUAL_ORDER).category


def count_categories(
    game: Game, board_cards: int, combos: Array, workers: Workers
) -> tuple[Array, Array]:
    """Boards by `[combo, category]`, and how many distinct values any hand makes in each."""
    # Threads share this, but only ever set it. Suit-blind values are real ones: any ranks can
    # come with no flush possible.
    reached = np.zeros(len(CATEGORY_OF_VALUE), np.bool_)
    scorer = Scorer(_count, lambda: reached, groups=len(CATEGORIES), columns=1)
    boards = total_over_boards(game, board_cards, scorer, combos, workers)[:, :, 0]
    return boards, np.bincount(CATEGORY_OF_VALUE[reached], minlength=len(CATEGORIES))


@step
def _count(board: Board, hands: int, lattice: Lattice, reached: Array, tally: Array) -> None:
    value, ways = board.value[lattice.first_hand :], board.ways[lattice.first_hand :]
    for hand in range(hands):
        tally[CATEGORY_OF_VALUE[value[hand]], hand, 0] += board.credit[hand]
        if not reached[value[hand]] and ways[hand]:
            reached[value[hand]] = True
