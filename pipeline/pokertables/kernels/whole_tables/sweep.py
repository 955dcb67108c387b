"""Scores every hand against one random opponent in a single sweep, weakest first.

Each hand is asked how many of the opponents swept so far it can meet. Before its own value is
swept, that gives wins; after, wins and ties.
"""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.five_cards import five_card_values
from pokertables.kernels.indexing.boards import can_tie
from pokertables.kernels.indexing.hand_types import hand_types
from pokertables.kernels.jit import I32, I64, U8, U32, Flags, kernel, lowest_bit
from pokertables.kernels.lanes import LANES, any_lane, dot, load, new_lanes, store
from pokertables.kernels.memory import prefetch
from pokertables.kernels.whole_tables.blockers import (
    Rests,
    add_opponents,
    add_pending,
    gather_terms,
    opponents,
    rests_of,
)
from pokertables.kernels.whole_tables.layout import AHEAD, Layout, credit_of
from pokertables.kernels.whole_tables.walk import Scorer, total_over_boards
from pokertables.kernels.workers import Workers
from pokertables.rules.cards import BOARD_CARDS
from pokertables.rules.game import Game

COLUMNS = WINS, TIES, BOARDS, BEATEN_BY = range(4)
_WIDTH = len(COLUMNS)
_CELLS_IN_A_LINE = 8


class Met(NamedTuple):
    # `[entry, lane]`: the opposing combos of each kind that one of its combos meets on one board.
    weaker: I32
    no_stronger: I32
    # `[value]`: whether two players can both have it. And its category, or 0 if all are one group.
    can_tie: Flags
    group: U8
    # See `blockers`. `held` is `[group, set, lane]`: the counts when the group has been swept.
    rests: Rests
    held: I32
    pending: I32
    # `[group, rest, lane]`.
    terms: I32


def wins_and_ties(game: Game, combos: U8, workers: Workers) -> I64:
    """`[combo, WINS or TIES]`, over all boards and opposing combos."""
    return total_over_boards(game, BOARD_CARDS, scorer(game, False), combos, workers)


def showdowns_by_category(game: Game, combos: U8, workers: Workers) -> I64:
    """`[combo, category, column]`. The category is the opponent's for `BEATEN_BY`."""
    totals = total_over_boards(game, BOARD_CARDS, scorer(game, True), combos, workers)
    return totals.reshape(len(combos), -1, _WIDTH)


def scorer(game: Game, by_category: bool) -> Scorer:
    opposing_combos = game.deals() // game.boards()

    def score(layout: Layout, levels: int, _ranks: int, met: Met, tally: I64) -> None:
        groups = meet_weaker(layout, levels, met)
        if by_category:
            _tally_by_category(layout, levels, groups, opposing_combos, met, tally)
        else:
            combos = layout.combos[: layout.start[levels]]
            _tally(layout.hand, layout.credits, combos, met.weaker, met.no_stronger, tally)

    columns = len(game.order.categories) * _WIDTH if by_category else 2
    return Scorer(score, lambda: new_met(game, by_category), columns)


def new_met(game: Game, by_category: bool = False) -> Met:
    types, rests = hand_types(game.hole_cards), rests_of(game.hole_cards)
    groups = len(game.order.categories) if by_category else 1
    return Met(
        weaker=new_lanes(len(types.hands) * LANES),
        no_stronger=new_lanes(len(types.hands) * LANES),
        can_tie=can_tie(game),
        group=five_card_values(game.order).category * by_category,
        rests=rests,
        held=new_lanes(groups, types.lattice.first_hand),
        pending=new_lanes(len(rests.sign)),
        terms=new_lanes(groups, len(rests.sign)),
    )


@kernel
def meet_weaker(layout: Layout, levels: int, met: Met) -> int:
    """Fill in `weaker`, `no_stronger` and `held`. The result has a bit for each group swept."""
    weaker, no_stronger, ties, group_of, rests, by_group, pending, terms_by_group = met
    first_entry, held, terms, groups = layout.first_entry, by_group[0], terms_by_group[0], 0
    for level in range(levels):
        value = layout.value[layout.start[level]]
        if not groups >> group_of[value]:
            before, held = held, by_group[group_of[value]]
            for s in range(len(held)):
                store(held, s, load(before, s) * (level > 0))
            groups |= 1 << group_of[value]

        families = range(layout.first_family[level], layout.first_family[level + 1])
        # Hands that cannot tie share a card, so sweeping them changes nothing for each other.
        for swept in range(1 + ties[value]):
            for family in families:
                gather_terms(held, terms, layout, family)
                for entry in range(first_entry[family], first_entry[family + 1]):
                    count = opponents(held, terms, layout, rests, entry)
                    store(no_stronger, entry, count + swept * rests.own_term)
                    if not swept:
                        store(weaker, entry, count)
            if not swept:
                for family in families:
                    for entry in range(first_entry[family], first_entry[family + 1]):
                        add_opponents(held, pending, layout, rests, entry)
                    add_pending(held, pending, layout, rests, family)
    return groups


@kernel
def _tally(
    hands: U32, credits: I32, combos: I32, weaker: I32, no_stronger: I32, tally: I64
) -> None:
    for entry in range(len(combos)):
        prefetch(tally, hands[entry + AHEAD] * tally.shape[1])
        credit, wins = credit_of(credits, load(combos, entry)), load(weaker, entry)
        ties = load(no_stronger, entry) - wins
        tally[hands[entry], WINS] += dot(credit, wins)
        if any_lane(ties):
            tally[hands[entry], TIES] += dot(credit, ties)


@kernel
def _tally_by_category(
    layout: Layout, levels: int, groups: int, opposing_combos: int, met: Met, tally: I64
) -> None:
    """Each category beats a hand with the opponents that it adds. The last has all the rest."""
    weaker, no_stronger, _, group_of, rests, held, _, terms = met
    hands, first_entry, one = layout.hand, layout.first_entry, np.uint64(1)
    for family in range(layout.first_family[levels]):
        own = np.uint64(group_of[layout.value[first_entry[family]]])
        higher = as_high = np.uint64(groups) >> own << own
        while higher & higher - one:
            group, higher = lowest_bit(higher), higher & higher - one
            gather_terms(held[group], terms[group], layout, family)
        for entry in range(first_entry[family], first_entry[family + 1]):
            for cell in range(_WIDTH * np.int64(own), tally.shape[1], _CELLS_IN_A_LINE):
                prefetch(tally, hands[entry + AHEAD] * tally.shape[1] + cell)
            credit, row = credit_of(layout.credits, load(layout.combos, entry)), tally[hands[entry]]
            wins, counted = dot(credit, load(weaker, entry)), dot(credit, load(no_stronger, entry))
            boards, column = dot(credit, 1), np.uint32(_WIDTH * own)
            row[column + WINS] += wins
            row[column + TIES] += counted - wins
            row[column + BOARDS] += boards
            higher = as_high
            while higher:
                group, higher = lowest_bit(higher), higher & higher - one
                deals = boards * opposing_combos
                if higher:
                    swept = opponents(held[group], terms[group], layout, rests, entry)
                    deals = dot(credit, swept + rests.own_term)
                row[np.uint32(_WIDTH * group + BEATEN_BY)] += deals - counted
                counted = deals
