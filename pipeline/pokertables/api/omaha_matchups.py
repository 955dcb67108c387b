"""Exact heads-up preflop Omaha, between any two ranges."""

from math import comb

import numpy as np

from pokertables.kernels.jit import F64
from pokertables.kernels.omaha_matchups.counts import against_range
from pokertables.kernels.omaha_matchups.sides import side_of
from pokertables.kernels.workers import Workers
from pokertables.ranges.range import Range
from pokertables.rules.cards import BOARD_CARDS
from pokertables.rules.combos import suit_classes
from pokertables.store.folder import Folder


def results_by_combo(
    hero: Range, opponent: Range, dead: int, workers: Workers, tables: Folder
) -> tuple[F64, F64, F64]:
    """Wins, ties and deals for each of `hero.combo_ids`, by the opponent's weights alone.

    The game is four-card Omaha high. `dead` is a card mask, and no combo holds one of its cards.
    """
    game = hero.game
    if not (len(hero) and len(opponent)):
        return np.zeros(len(hero)), np.zeros(len(hero)), np.zeros(len(hero))
    combo_ids, alike = hero.combo_ids, np.arange(len(hero))
    if not dead and len(hero) > 1 and _weights_by_hand(opponent) is not None:
        # Nothing tells the suits apart, so one combo stands for each hand.
        hand_of_combo, first_combos = suit_classes(game.deck, game.hole_cards)
        hand_ids, alike = np.unique(hand_of_combo[combo_ids], return_inverse=True)
        combo_ids = first_combos[hand_ids]
    ours, theirs = side_of(game, combo_ids), side_of(game, opponent.combo_ids)
    results = against_range(game, ours, theirs, opponent.combo_weights, dead, workers)
    wins, ties, combos = results[:, alike]
    cards_left = game.deck.size - dead.bit_count() - 2 * game.hole_cards
    return wins, ties, combos * comb(cards_left, BOARD_CARDS)


def _weights_by_hand(held: Range) -> F64 | None:
    """None if the range weights some hand's combos unequally."""
    hand_of_combo, first_combos = suit_classes(held.game.deck, held.game.hole_cards)
    weights = held.weights
    by_hand = weights[first_combos]
    return by_hand if np.array_equal(by_hand[hand_of_combo], weights) else None
