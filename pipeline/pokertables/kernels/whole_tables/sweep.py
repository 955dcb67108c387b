"""Scores every hand against one random opponent in a single sweep, weakest first.

Each hand is asked how many of the opponents swept so far it can meet. Before its own value is
swept, that gives wins; after, wins and ties.
"""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.five_cards import five_card_values
from pokertables.kernels.indexing.boards import top_card_flushes
from pokertables.kernels.indexing.hand_types import hand_types
from pokertables.kernels.jit import I32, I64, U8, Flags, kernel, lowest_bit, step
from pokertables.kernels.lanes import LANES, dot, load, new_lanes, store
from pokertables.kernels.whole_tables.blockers import (
    Blockers,
    add_opponents,
    new_blockers,
    opponents,
    set_shares,
)
from pokertables.kernels.whole_tables.layout import Layout, credit_of
from pokertables.kernels.whole_tables.walk import Scorer, total_over_boards
from pokertables.kernels.workers import Workers
from pokertables.rules.cards import BOARD_CARDS
from pokertables.rules.game import Game

COLUMNS = WINS, TIES, BOARDS, BEATEN_BY = range(4)
_WIDTH = len(COLUMNS)
_WEAKER, _NO_STRONGER = range(2)


class _Scratch(NamedTuple):
    opposing_combos: int
    # `[value]`: its category, or 0 if all are one group. And whether two players can both have it.
    group_of_value: U8
    can_tie: Flags
    blockers: Blockers
    # `[group, set, lane]`: the counts when the group has been swept.
    held: I32
    # `[entry, _WEAKER or _NO_STRONGER]`: its deals against such opponents.
    deals: I64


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
    groups = len(game.order.categories) if by_category else 1

    def new_scratch() -> _Scratch:
        return _Scratch(
            opposing_combos=game.deals() // game.boards(),
            group_of_value=category * by_category,
            can_tie=can_tie,
            blockers=new_blockers(game),
            held=new_lanes(groups, types.lattice.first_hand),
            deals=np.zeros((len(types.hands) * LANES, 2), np.int64),
        )

    return Scorer(_score, new_scratch, groups * _WIDTH if by_category else 2)


@kernel
def _score(layout: Layout, levels: int, _ranks: int, scratch: _Scratch, tally: I64) -> None:
    """The tally is far larger than the processor's cache, so it is written in its own order."""
    blockers, held, group_of_value = scratch.blockers, scratch.held, scratch.group_of_value
    swept_groups = _sweep(layout, levels, scratch)
    for entry in range(layout.start[levels]):
        hand, group = layout.hand[entry], group_of_value[layout.value[entry]]
        wins, counted = scratch.deals[entry, _WEAKER], scratch.deals[entry, _NO_STRONGER]
        tally[hand, np.uint32(_WIDTH * group + WINS)] += wins
        tally[hand, np.uint32(_WIDTH * group + TIES)] += counted - wins
        if len(held) == 1:
            continue
        credit = credit_of(layout, entry)
        boards = dot(credit, 1)
        tally[hand, np.uint32(_WIDTH * group + BOARDS)] += boards
        # Each category beats the hand with the opponents that it adds. The last has all the rest.
        groups = np.uint64(swept_groups >> group << group)
        while groups:
            group, groups = lowest_bit(groups), groups & groups - np.uint64(1)
            deals = boards * scratch.opposing_combos
            if groups:
                deals = dot(credit, opponents(held[group], blockers, hand) + blockers.own_term)
            tally[hand, np.uint32(_WIDTH * group + BEATEN_BY)] += deals - counted
            counted = deals


@step
def _sweep(layout: Layout, levels: int, scratch: _Scratch) -> int:
    """Fill in `deals` and `held`. The result has a bit for each group that has hands."""
    blockers, deals, order, combos = scratch.blockers, scratch.deals, layout.order, layout.combos
    set_shares(blockers, layout.ways)
    swept_groups, held = 0, scratch.held[0]
    for level in range(levels):
        start, end = layout.start[level], layout.start[level + 1]
        value = layout.value[order[start]]
        group, can_tie = scratch.group_of_value[value], scratch.can_tie[value]
        if not swept_groups >> group:
            before, held = held, scratch.held[group]
            for s in range(len(held)):
                store(held, s, load(before, s) * (level > 0))
            swept_groups |= 1 << group

        for i in range(start, end):
            entry, hand = order[i], layout.hand[order[i]]
            wins = dot(credit_of(layout, entry), opponents(held, blockers, hand))
            deals[entry, _WEAKER] = deals[entry, _NO_STRONGER] = wins
            # Hands that cannot tie share a card, so none of them counts for another.
            if not can_tie:
                add_opponents(held, blockers, hand, load(combos, entry))
        if can_tie:
            for i in range(start, end):
                add_opponents(held, blockers, layout.hand[order[i]], load(combos, order[i]))
            for i in range(start, end):
                swept = opponents(held, blockers, layout.hand[order[i]]) + blockers.own_term
                deals[order[i], _NO_STRONGER] = dot(credit_of(layout, order[i]), swept)
    return swept_groups
