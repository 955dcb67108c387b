"""Each hand type's wins and ties against one random hand, on each board class by itself.

This is the sweep of the whole tables, before anything is added up over boards.
"""

from functools import cache

import numpy as np

from pokertables.kernels.indexing.boards import board_classes
from pokertables.kernels.indexing.hand_types import hand_types
from pokertables.kernels.jit import I32, I64, Records, kernel
from pokertables.kernels.lanes import LANES
from pokertables.kernels.whole_tables.layout import Layout
from pokertables.kernels.whole_tables.lister import Lister
from pokertables.kernels.whole_tables.sweep import AFTER, BEFORE, meet_opponents, new_sweep
from pokertables.rules.cards import SUITS
from pokertables.rules.combos import card_sets
from pokertables.rules.game import Game

WINS, TIES = range(2)


@cache
def types_of_combos(game: Game) -> I64:
    """`[suit, combo_id]`: the hand type when that suit can make a flush. Last is `NO_SUIT`."""
    types, combos = hand_types(game.hole_cards), card_sets(game.deck, game.hole_cards)
    return np.array([types.hand_of(combos, suit) for suit in (*range(len(SUITS)), None)])


def class_results(game: Game, board_cards: int, rank_rows: I64) -> I32:
    """`[class, WINS or TIES, hand type]` for one combo, on each class of each of these ranks.

    A hand that a class cannot meet has noise.
    """
    classes, types = board_classes(game, board_cards), hand_types(game.hole_cards)
    lister, sweep = Lister(game, classes), new_sweep(game)
    results = np.zeros((np.diff(classes.first)[rank_rows].sum(), 2, len(types.hands)), np.int32)

    def score(ranks: int, first: int, rows: I32) -> None:
        layout, levels = lister.layout, lister.lay_out(ranks, first, len(rows))
        meet_opponents(layout, levels, sweep)
        _keep_lanes(layout, levels, sweep.met, rows)

    done = 0
    for ranks in rank_rows.tolist():
        blind, end = classes.first[ranks : ranks + 2].tolist()
        rows, done = results[done : done + end - blind], done + end - blind
        score(ranks, blind, rows[:1])
        # With no flush possible, a suited card does as any other of its rank.
        rows[0] = rows[0].take(types.blind_hand, axis=1)
        for row in range(1, len(rows), LANES):
            score(ranks, blind + row, rows[row : row + LANES])
    return results


@kernel
def _keep_lanes(layout: Layout, levels: Records, met: I32, results: I32) -> None:
    """A hand may have several entries, each drawn in lanes of its own."""
    for lane in range(len(results)):
        wins, ties = results[lane, WINS], results[lane, TIES]
        for level in levels:
            before, after = met[BEFORE], met[AFTER if level.can_tie else BEFORE]
            for entry in range(level.first_entry, level.end_entry):
                hand, is_drawn = layout.hand[entry], layout.combos[entry, lane] > 0
                wins[hand] += before[entry, lane] * is_drawn
                ties[hand] += (after[entry, lane] - before[entry, lane]) * is_drawn
