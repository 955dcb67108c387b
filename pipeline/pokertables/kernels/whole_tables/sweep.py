"""Scores every hand against one random opponent in a single sweep, weakest first.

Each hand is asked how many of the opponents swept so far it can meet. Before its own value is
swept, that gives wins; after, wins and ties.
"""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.five_cards import five_card_values
from pokertables.kernels.indexing.boards import top_card_flushes
from pokertables.kernels.indexing.hand_types import hand_types
from pokertables.kernels.jit import I32, I64, U8, Flags, step
from pokertables.kernels.lanes import LANES, dot, load, new_lanes, store
from pokertables.kernels.whole_tables.blockers import (
    Blockers,
    add_opponents,
    new_blockers,
    opponents,
    set_shares,
)
from pokertables.kernels.whole_tables.layout import Layout
from pokertables.kernels.whole_tables.walk import Scorer, total_over_boards
from pokertables.kernels.workers import Workers
from pokertables.rules.cards import BOARD_CARDS
from pokertables.rules.game import Game

COLUMNS = WINS, TIES, BOARDS, BEATEN_BY = range(4)
_WIDTH = len(COLUMNS)


class _Scratch(NamedTuple):
    by_category: bool
    # `[value]`: its category, and whether two players can both have it.
    category: U8
    can_tie: Flags
    blockers: Blockers
    held: I32
    # `[place in the order]`: the deals that are tallied so far.
    counted: I64


def wins_and_ties(game: Game, combos: U8, workers: Workers) -> I64:
    """`[combo, WINS or TIES]`, over all boards and opposing combos."""
    return total_over_boards(game, BOARD_CARDS, scorer(game, False), combos, workers)


def showdowns_by_category(game: Game, combos: U8, workers: Workers) -> I64:
    """`[combo, category, column]`. The category is the opponent's for `BEATEN_BY`."""
    totals = total_over_boards(game, BOARD_CARDS, scorer(game, True), combos, workers)
    return totals.reshape(len(combos), -1, _WIDTH)


def scorer(game: Game, by_category: bool) -> Scorer:
    types, category = hand_types(game.hole_cards), five_card_values(game.order).category
    can_tie = ~np.isin(np.arange(len(category)), top_card_flushes(game))

    def new_scratch() -> _Scratch:
        return _Scratch(
            by_category=by_category,
            category=category,
            can_tie=can_tie,
            blockers=new_blockers(game),
            held=new_lanes(types.lattice.first_hand),
            counted=np.zeros(len(types.hands) * LANES, np.int64),
        )

    return Scorer(_sweep, new_scratch, len(game.order.categories) * _WIDTH if by_category else 2)


@step
def _sweep(layout: Layout, levels: int, _ranks: int, scratch: _Scratch, tally: I64) -> None:
    blockers, held, counted = scratch.blockers, scratch.held, scratch.counted
    order, credit, combos = layout.order, layout.credit, layout.combos
    set_shares(blockers, layout.ways)
    for s in range(len(held)):
        store(held, s, 0)

    for level in range(levels):
        start, end, value = layout.start[level], layout.start[level + 1], layout.value[level]
        category, can_tie = scratch.category[value], scratch.can_tie[value]
        column = np.uint64(_WIDTH * category * scratch.by_category)

        for i in range(start, end):
            entry = order[i]
            hand = layout.hand[entry]
            counted[i] = dot(load(credit, entry), opponents(held, blockers, hand))
            tally[hand, column + WINS] += counted[i]
            if scratch.by_category:
                tally[hand, column + BOARDS] += dot(load(credit, entry), 1)
            # Hands that cannot tie share a card, so none of them counts for another.
            if not can_tie:
                add_opponents(held, blockers, hand, load(combos, entry))
        if can_tie:
            for i in range(start, end):
                add_opponents(held, blockers, layout.hand[order[i]], load(combos, order[i]))
            _tally_new_opponents(layout, scratch, start, end, tally, column + TIES)

        # Opponents swept since a hand was last asked beat it with this category.
        if scratch.by_category and (
            level + 1 == levels or scratch.category[layout.value[level + 1]] != category
        ):
            _tally_new_opponents(layout, scratch, np.uint32(0), start, tally, column + BEATEN_BY)


@step
def _tally_new_opponents(
    layout: Layout, scratch: _Scratch, start: int, end: int, tally: I64, column: int
) -> None:
    for i in range(start, end):
        entry = layout.order[i]
        hand = layout.hand[entry]
        swept = opponents(scratch.held, scratch.blockers, hand) + scratch.blockers.own_term
        deals = dot(load(layout.credit, entry), swept)
        tally[hand, np.uint64(column)] += deals - scratch.counted[i]
        scratch.counted[i] = deals
