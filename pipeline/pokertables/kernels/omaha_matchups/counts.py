"""The two counts that callers want: combos against a weighted range, and hands against hands."""

import numpy as np

from pokertables.kernels.jit import F64, I64
from pokertables.kernels.omaha_matchups.meeting import Opponent
from pokertables.kernels.omaha_matchups.sides import Side, side_of
from pokertables.kernels.omaha_matchups.totals import (
    add_by_hand,
    add_weighted,
    add_weighted_for_others,
)
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.combos import suit_classes
from pokertables.rules.game import Game

_MULTISETS_IN_TASK = 4


def against_range(
    game: Game, hero: Side, opponent: Side, weights: F64, dead: int, workers: Workers
) -> F64:
    """`[3, hero's combo]`: wins, ties and opposing combos, each times the opponent's `weights`.

    Both are in the order in which the sides' combos were given.
    """
    # The side with more multisets fills the lanes better.
    swapped = len(opponent.multisets) < len(hero.multisets)
    few, many = (opponent, hero) if swapped else (hero, opponent)
    add = add_weighted_for_others if swapped else add_weighted
    in_lanes, weights = Opponent(game, many, dead), weights[opponent.combos.places]

    def count(task: slice) -> F64:
        totals = np.zeros((len(hero.combos.places), 3))
        for own in range(task.start, task.stop):
            add(in_lanes.meet(few.multisets[own]), few.combos, own, many.combos, weights, totals)
        return totals

    results = np.empty((3, len(hero.combos.places)))
    tasks = slices(len(few.multisets), _MULTISETS_IN_TASK)
    results.T[hero.combos.places] = sum(workers.map(count, tasks))
    return results


class EveryHand:
    """Every combo as the opponent, counted by hand."""

    def __init__(self, game: Game) -> None:
        hand_of_combo, self._first_combos = suit_classes(game.deck, game.hole_cards)
        self._opponent = Opponent(game, side_of(game, np.arange(game.combos)))
        self._hands = hand_of_combo[self._opponent.side.combos.places].astype(np.uint16)

    def sums(self, hand_ids: I64) -> I64:
        """`[one combo of each of these hands, opponent's hand_id]`, which `unpacked` reads."""
        game, others = self._opponent.game, self._opponent.side.combos
        heroes = side_of(game, self._first_combos[hand_ids])
        sums = np.zeros((len(hand_ids), game.hands), np.int64)
        for own, multiset in enumerate(heroes.multisets):
            meeting = self._opponent.meet(multiset)
            add_by_hand(meeting, heroes.combos, own, others, self._hands, sums)
        return sums
