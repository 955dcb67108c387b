"""Scores every hand against one random opponent in a single sweep, weakest first.

Each hand is asked how many of the opponents swept so far it can meet. Before its own value is
swept, that gives wins; after, wins and ties.
"""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.five_cards import five_card_values
from pokertables.kernels.indexing.boards import can_tie
from pokertables.kernels.indexing.hand_types import hand_types
from pokertables.kernels.jit import I32, I64, U8, Flags, kernel
from pokertables.kernels.lanes import LANES, any_lane, dot, load, new_lanes, prefetch, store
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


class Met(NamedTuple):
    # `[entry, lane]`: the opposing combos of each kind that one of its combos meets on one board.
    weaker: I32
    no_stronger: I32
    # `[value]`: whether two players can both have it. And its category, or 0 if all are one group.
    can_tie: Flags
    group: U8
    # See `blockers`.
    rests: Rests
    held: I32
    pending: I32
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
        met.held.fill(0)
        swept = 0
        while swept < levels:
            start, swept = swept, _sweep_group(layout, swept, levels, met)
            _tally_results(layout, start, swept, met.group, met.weaker, met.no_stronger, tally)
            if by_category:
                _tally_beaten(layout, swept, opposing_combos * (swept == levels), met, tally)

    columns = len(game.order.categories) * _WIDTH if by_category else 2
    return Scorer(score, lambda: new_met(game, by_category), columns)


def new_met(game: Game, by_category: bool = False) -> Met:
    types, rests = hand_types(game.hole_cards), rests_of(game.hole_cards)
    return Met(
        weaker=new_lanes(len(types.hands) * LANES),
        no_stronger=new_lanes(len(types.hands) * LANES),
        can_tie=can_tie(game),
        group=five_card_values(game.order).category * by_category,
        rests=rests,
        held=new_lanes(types.lattice.first_hand),
        pending=new_lanes(len(rests.sign)),
        terms=new_lanes(len(rests.sign)),
    )


def meet_weaker(layout: Layout, levels: int, met: Met) -> None:
    """Fill in `weaker` and `no_stronger`, for a scorer that wants each lane apart."""
    met.held.fill(0)
    _sweep_group(layout, 0, levels, met)


@kernel
def _sweep_group(layout: Layout, first_level: int, levels: int, met: Met) -> int:
    """Sweep the levels of one group, and return the first of the next."""
    weaker, no_stronger, ties, group, rests, held, pending, terms = met
    first_entry = layout.first_entry
    for level in range(first_level, levels):
        value = layout.value[layout.start[level]]
        if group[value] != group[layout.value[layout.start[first_level]]]:
            return level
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
    return levels


@kernel
def _tally_results(
    layout: Layout, start: int, end: int, group: U8, weaker: I32, no_stronger: I32, tally: I64
) -> None:
    """The levels from `start` to `end` are one group."""
    column = _WIDTH * np.uint32(group[layout.value[layout.start[start]]])
    for entry in range(layout.start[start], layout.start[end]):
        credit, row = credit_of(layout, entry), layout.hand[entry]
        prefetch(tally, layout.hand[entry + AHEAD] * tally.shape[1] + column)
        wins = load(weaker, entry)
        tally[row, column + WINS] += dot(credit, wins)
        ties = load(no_stronger, entry) - wins
        if any_lane(ties):
            tally[row, column + TIES] += dot(credit, ties)
        if tally.shape[1] > BOARDS:
            tally[row, column + BOARDS] += dot(credit, 1)


@kernel
def _tally_beaten(layout: Layout, swept: int, everyone: int, met: Met, tally: I64) -> None:
    """The category just swept beats a hand with the opponents that it adds to `no_stronger`.

    `everyone` is 0, or after the last category all the opposing combos, which spares the count.
    """
    held, terms, rests = met.held, met.terms, met.rests
    column = _WIDTH * np.uint32(met.group[layout.value[layout.start[swept - 1]]]) + BEATEN_BY
    for family in range(layout.first_family[swept]):
        if not everyone:
            gather_terms(held, terms, layout, family)
        for entry in range(layout.first_entry[family], layout.first_entry[family + 1]):
            prefetch(tally, layout.hand[entry + AHEAD] * tally.shape[1] + column)
            before = load(met.no_stronger, entry)
            if everyone:
                now = before * 0 + everyone
            else:
                now = opponents(held, terms, layout, rests, entry) + rests.own_term
            store(met.no_stronger, entry, now)
            tally[layout.hand[entry], column] += dot(credit_of(layout, entry), now - before)
