"""Scores every hand against one random opponent in a single sweep, weakest first.

Each hand is asked how many of the opponents swept so far it can meet. Before its own level is
swept, those are the ones that it beats. Afterwards they include the ones that it ties. Asked again
as the counts stood at the end of each category, they tell what it is beaten by.

`walk` goes through the boards, `lister` puts their hands in order, and `blockers` does the asking.
"""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.five_cards import five_card_values
from pokertables.kernels.indexing.hand_types import hand_types
from pokertables.kernels.jit import F32, I32, I64, U8, U32, Records, kernel, lowest_bit
from pokertables.kernels.lanes import LANES, dot, load, new_lanes, store
from pokertables.kernels.memory import prefetch
from pokertables.kernels.whole_tables.blockers import (
    Subsets,
    Swept,
    add_entry,
    add_pending,
    gather_terms,
    new_swept,
    opponents,
    subsets_of,
)
from pokertables.kernels.whole_tables.layout import AHEAD, Layout, credit_of
from pokertables.kernels.whole_tables.walk import Scorer, total_over_boards
from pokertables.kernels.workers import Workers
from pokertables.rules.cards import BOARD_CARDS
from pokertables.rules.game import Game

# For each category. `BOARDS` counts boards, and the others deals: a board and an opposing combo.
COLUMNS = WINS, TIES, BOARDS, BEATEN_BY = range(4)
_OWN_COLUMNS = len(COLUMNS) - 1
# When a hand is asked: before its level is swept, or after.
BEFORE, AFTER = range(2)


class Sweep(NamedTuple):
    subsets: Subsets
    swept: Swept
    # `[BEFORE or AFTER, entry, lane]`: the swept opponents that one of its combos meets on one
    # board. A level that cannot tie is asked only before.
    met: I32
    # `[value]`: its category, or 0 where they are not told apart.
    category: U8
    # `[category, set, lane]`: `swept.held` as it stood at the end of each category but the last.
    held_after: F32


def wins_and_ties(game: Game, combos: U8, workers: Workers) -> I64:
    """`[combo, WINS or TIES]`, over all boards and opposing combos."""
    return total_over_boards(game, BOARD_CARDS, scorer(game), combos, workers)


def showdowns_by_category(game: Game, combos: U8, workers: Workers) -> I64:
    """`[combo, category, column]`. The category is the opponent's for `BEATEN_BY`."""
    return by_category(total_over_boards(game, BOARD_CARDS, category_scorer(game), combos, workers))


def by_category(tally: I64) -> I64:
    """A row of the tally has `BEATEN_BY` for each category, and then each one's other columns. So
    a hand's cells lie in few lines of the processor's cache."""
    beaten_by, own = np.hsplit(tally, [tally.shape[1] // len(COLUMNS)])
    return np.dstack([own.reshape(len(tally), -1, _OWN_COLUMNS), beaten_by])


def scorer(game: Game) -> Scorer:
    def score(layout: Layout, levels: Records, _ranks: int, sweep: Sweep, tally: I64) -> None:
        meet_opponents(layout, levels, sweep)
        _tally(levels, layout.hand, layout.credits, layout.combos, sweep.met, tally)

    return Scorer(score, lambda: new_sweep(game), columns=2)


def category_scorer(game: Game) -> Scorer:
    category, opposing = five_card_values(game.order).category, game.deals() // game.boards()

    def score(layout: Layout, levels: Records, _ranks: int, sweep: Sweep, tally: I64) -> None:
        categories = meet_opponents(layout, levels, sweep)
        _tally_by_category(layout, levels, categories, opposing, sweep, tally)

    columns = len(game.order.categories) * len(COLUMNS)
    return Scorer(
        score, lambda: new_sweep(game)._replace(category=category), columns, needs_stronger=True
    )


def new_sweep(game: Game) -> Sweep:
    subsets = subsets_of(game.hole_cards)
    return Sweep(
        subsets=subsets,
        swept=new_swept(subsets),
        met=new_lanes(2, len(hand_types(game.hole_cards).hands) * LANES),
        category=np.zeros_like(five_card_values(game.order).category),
        held_after=new_swept(subsets, len(game.order.categories)).held,
    )


@kernel
def meet_opponents(layout: Layout, levels: Records, sweep: Sweep) -> int:
    """Fill in `met` and `held_after`. The result has a bit for each category that some hand has."""
    subsets, (held, terms, pending), met, category_of, held_after = sweep
    categories, last_family = 0, levels[-1].end_family
    category: int = category_of[levels[0].value]
    for each in range(len(held)):
        store(held, each, 0)

    for level in levels:
        # Here `held` has exactly the hands that are weaker than this level.
        if category != category_of[level.value]:
            for each in range(len(held)):
                store(held_after[category], each, load(held, each))
            categories, category = categories | 1 << category, category_of[level.value]

        families = layout.families[level.first_family : level.end_family]
        # Ask `BEFORE`, add the level, and ask `AFTER` only if it can tie.
        for when in range(1 + level.can_tie):
            # Each hand of the level counts its opponents.
            for family in families:
                gather_terms(held, terms, layout, subsets, family)
                a, b = family.a, family.b
                for entry in range(family.first_entry, family.end_entry):
                    count = opponents(held, terms, layout, subsets, a, b, entry)
                    # Once added, the hero's own combo is in every term. This one cancels it.
                    store(met[when], entry, count + (when == AFTER) * subsets.own_term)
            # Nobody would ask for the last level, unless it can tie.
            if when == AFTER or (level.end_family == last_family and not level.can_tie):
                break
            # The level's hands become opponents.
            for family in families:
                a, b, total = family.a, family.b, load(pending, 0) * 0
                for entry in range(family.first_entry, family.end_entry):
                    combos = load(layout.combos, entry)
                    add_entry(held, pending, subsets, a, b, layout.rest[entry], combos)
                    total = total + combos
                store(pending, 0, total)
                add_pending(held, pending, layout, subsets, family)
    return categories | 1 << category


@kernel
def _tally(levels: Records, hands: U32, credits: I32, combos: I32, met: I32, tally: I64) -> None:
    before, after = met[BEFORE], met[AFTER]
    for level in levels:
        has_ties = level.can_tie
        for entry in range(level.first_entry, level.end_entry):
            prefetch(tally, hands[entry + AHEAD] * tally.shape[1])
            credit, wins = credit_of(credits, load(combos, entry)), load(before, entry)
            row = tally[hands[entry]]
            row[WINS] += dot(credit, wins)
            if has_ties:
                row[TIES] += dot(credit, load(after, entry) - wins)


@kernel
def _tally_by_category(
    layout: Layout, levels: Records, categories: int, opposing_combos: int, sweep: Sweep, tally: I64
) -> None:
    """Let N(c) be a hand's deals against category c or lower. A higher category c beats it in N(c)
    less the N before, and its own in N(own) less its wins and ties. So each N is added to one
    `BEATEN_BY` and taken from the next. The highest N needs no asking: it is all the deals."""
    subsets, (_, terms, _), met, category_of, held_after = sweep
    hands, combos, credits, one = layout.hand, layout.combos, layout.credits, np.uint64(1)
    highest = category_of[levels[-1].value]
    for level in levels:
        own = category_of[level.value]
        column = np.uint32(len(held_after) + _OWN_COLUMNS * own)
        before, after = met[BEFORE], met[AFTER if level.can_tie else BEFORE]
        for family in layout.families[level.first_family : level.end_family]:
            entries = range(family.first_entry, family.end_entry)
            for entry in entries:
                ahead = hands[entry + AHEAD] * tally.shape[1]
                prefetch(tally, ahead + own)
                prefetch(tally, ahead + highest)
                prefetch(tally, ahead + column)
                credit, row = credit_of(credits, load(combos, entry)), tally[hands[entry]]
                wins, not_lost = dot(credit, load(before, entry)), dot(credit, load(after, entry))
                boards = dot(credit, 1)
                row[column + WINS] += wins
                row[column + TIES] += not_lost - wins
                row[column + BOARDS] += boards
                row[own] -= not_lost
                row[highest] += boards * opposing_combos

            # `higher` has a bit for each category from the family's own up. All but the last ask.
            a, b = family.a, family.b
            higher = np.uint64(categories) >> own << own
            while higher & higher - one:
                category, higher = lowest_bit(higher), higher & higher - one
                held, following = held_after[category], lowest_bit(higher)
                gather_terms(held, terms, layout, subsets, family)
                for entry in entries:
                    count = opponents(held, terms, layout, subsets, a, b, entry) + subsets.own_term
                    credit, row = credit_of(credits, load(combos, entry)), tally[hands[entry]]
                    deals = dot(credit, count)
                    row[category] += deals
                    row[following] -= deals
