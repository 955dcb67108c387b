"""Each hand type's wins and ties against one random hand, on each board class by itself.

This is the sweep of the whole tables, before anything is added up over boards.
"""

from functools import cache

import numpy as np

from pokertables.kernels.indexing.boards import board_classes
from pokertables.kernels.indexing.hand_types import hand_types
from pokertables.kernels.jit import I32, I64, U32, kernel
from pokertables.kernels.lanes import LANES
from pokertables.kernels.whole_tables.layout import lay_out, new_layout
from pokertables.kernels.whole_tables.sweep import meet_weaker, new_met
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
    lattice, (layout, layout_scratch) = types.lattice, new_layout(game)
    met, credited = new_met(game), np.zeros(len(types.hands), np.int32)
    results = np.zeros((np.diff(classes.first)[rank_rows].sum(), 2, len(types.hands)), np.int32)

    def score(ranks: int, first: int, rows: I32) -> None:
        count = len(rows)
        levels = lay_out(classes, ranks, first, count, lattice, layout, layout_scratch, credited)
        meet_weaker(layout, levels, met)
        hands = layout.hand[: layout.start[levels]]
        _keep_lanes(hands, layout.combos, met.weaker, met.no_stronger, rows)

    done = 0
    for ranks in rank_rows.tolist():
        blind, end = classes.first[ranks : ranks + 2].tolist()
        rows, done = results[done : done + end - blind], done + end - blind
        score(ranks, blind, rows[:1])
        # With no flush possible, a suited card does as any other of its rank.
        rows[0] = rows[0].take(lattice.blind_hand, axis=1)
        for row in range(1, len(rows), LANES):
            score(ranks, blind + row, rows[row : row + LANES])
    return results


@kernel
def _keep_lanes(hands: U32, combos: I32, weaker: I32, no_stronger: I32, results: I32) -> None:
    """A hand may have several entries, each drawn in lanes of its own."""
    for lane in range(len(results)):
        wins, ties = results[lane, WINS], results[lane, TIES]
        for entry in range(len(hands)):
            is_drawn = combos[entry, lane] > 0
            wins[hands[entry]] += weaker[entry, lane] * is_drawn
            ties[hands[entry]] += (no_stronger[entry, lane] - weaker[entry, lane]) * is_drawn
