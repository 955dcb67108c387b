"""A range by hands, for the tables that have summed over each hand's combos."""

import numpy as np

from pokertables.ranges.combo_sets import Ids, Weights
from pokertables.rules.combos import suit_classes
from pokertables.rules.game import Game


def whole_hands(game: Game, combo_ids: Ids, combo_weights: Weights) -> Weights | None:
    """By `hand_id`, the weight of each of its combos. None if those of some hand differ."""
    hand_of_combo, first_combo = suit_classes(game.deck, game.hole_cards)
    weights = np.zeros(game.combos)
    weights[combo_ids] = combo_weights
    by_hand = weights[first_combo]
    return by_hand if np.array_equal(by_hand[hand_of_combo], weights) else None
