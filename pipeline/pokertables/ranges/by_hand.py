"""A range's hands, whatever their suits."""

import numpy as np

from pokertables.ranges.combo_sets import Ids, Weights, hands_of
from pokertables.ranges.range import Range
from pokertables.rules.combos import hand_sizes


def held_hands(held: Range) -> tuple[Ids, Weights]:
    """The `hand_id`s that it has combos of, rising, and each one's weight in all."""
    weights = np.bincount(hands_of(held.game, held.combo_ids), held.combo_weights)
    ids = np.flatnonzero(weights)
    return ids, weights[ids].astype(np.float64)


def weights_by_hand(held: Range) -> Weights | None:
    """By `hand_id`, the weight of each of its combos. None if the range tells suits apart."""
    game = held.game
    hands, weights = hands_of(game, held.combo_ids), np.zeros(game.hands)
    weights[hands] = held.combo_weights
    is_whole = hand_sizes(game.deck, game.hole_cards)[weights > 0].sum() == len(held)
    return weights if is_whole and np.array_equal(weights[hands], held.combo_weights) else None
