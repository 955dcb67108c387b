"""Counts the boards on which each hand makes each category."""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.five_cards import five_card_values
from pokertables.kernels.jit import I64, U8, Flags, step
from pokertables.kernels.lanes import dot, load
from pokertables.kernels.whole_tables.layout import Layout
from pokertables.kernels.whole_tables.walk import Scorer, total_over_boards
from pokertables.kernels.workers import Workers
from pokertables.rules.game import Game
from pokertables.rules.hand_order import SUITED_CATEGORIES


class CategoryCounts(NamedTuple):
    # `[combo, category]`, in the game's order of categories.
    boards: I64
    # `[category]`: how many of its values any hand has on any board.
    distinct_values: I64


class _Scratch(NamedTuple):
    # `[value]`. Threads share `reached`, but only ever set it.
    category: U8
    reached: Flags


def count_categories(game: Game, board_cards: int, combos: U8, workers: Workers) -> CategoryCounts:
    names, category = game.order.categories, five_card_values(game.order).category
    # Any five cards of a suit can be all that a player has in it, so every such value is reached.
    # Suit-blind values are real ones too: any ranks can come with no flush possible.
    reached = np.isin(category, [names.index(name) for name in SUITED_CATEGORIES])
    scorer = Scorer(_count, lambda: _Scratch(category, reached), len(names))
    boards = total_over_boards(game, board_cards, scorer, combos, workers)
    return CategoryCounts(boards, np.bincount(category[reached], minlength=len(names)))


@step
def _count(layout: Layout, levels: int, _ranks: int, scratch: _Scratch, tally: I64) -> None:
    for level in range(levels):
        category = scratch.category[layout.value[level]]
        scratch.reached[layout.value[level]] = True
        for i in range(layout.start[level], layout.start[level + 1]):
            entry = layout.order[i]
            tally[layout.hand[entry], category] += dot(load(layout.credit, entry), 1)
