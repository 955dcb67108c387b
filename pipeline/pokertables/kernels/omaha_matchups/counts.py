"""The two counts that callers want: combos against a weighted range, and hands against hands."""

from collections.abc import Sequence

import numpy as np

from pokertables.kernels.jit import F64, I64
from pokertables.kernels.omaha_matchups.blocks import BLOCK
from pokertables.kernels.omaha_matchups.meeting import Opponent
from pokertables.kernels.omaha_matchups.sides import (
    grouped_by_ranks,
    multiset_of_each,
    multisets_of,
)
from pokertables.kernels.omaha_matchups.totals import add_by_hand
from pokertables.kernels.omaha_matchups.weighted import add_heroes, add_others, new_totals
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.combos import suit_classes
from pokertables.rules.game import Game

_MULTISETS_IN_TASK = 4
# For two multisets, and for a combo and a multiset.
_SECONDS_TO_MEET, _SECONDS_TO_ADD = 1e-5, 2e-8


def against_range(
    game: Game, hero_ids: I64, opponent_ids: I64, weights: F64, dead: int, workers: Workers
) -> F64:
    """`[3, hero's combo]`: wins, ties and opposing combos, each times the opponent's `weights`."""
    # Two multisets that both sides hold meet once, for both ways to seat them.
    both = np.intersect1d(multisets_of(game, hero_ids), multisets_of(game, opponent_ids))
    hero, opponent = (
        grouped_by_ranks(game, hero_ids, both),
        grouped_by_ranks(game, opponent_ids, both),
    )
    # The side with more multisets fills the lanes better.
    few, many, add, add_mirrored = hero, opponent, add_heroes, add_others
    if len(opponent.multisets) < len(hero.multisets):
        few, many, add, add_mirrored = opponent, hero, add_mirrored, add
    in_lanes, weights = Opponent(game, many, dead), weights[opponent.combos.places]

    def first_met(own: int) -> int:
        return own if own < len(both) else 0

    def count(task: slice) -> F64:
        totals = new_totals(hero.combos, opponent.combos, weights)
        for own in range(task.start, task.stop):
            meeting = in_lanes.meet(few.multisets[own], first_met(own))
            add(meeting, own, first_met(own), len(many.multisets), totals)
            if own + 1 < len(both):
                add_mirrored(meeting, own, own + 1, len(both), totals)
        return totals.sums

    results = np.empty((3, len(hero_ids)))
    tasks = slices(len(few.multisets), _MULTISETS_IN_TASK)
    each_task = workers.map(
        count, tasks, lambda task: len(many.multisets) - first_met(task.start) + BLOCK
    )
    results.T[hero.combos.places] = sum(each_task)
    return results


def heaviest_first(game: Game, combo_ids: I64, weights: F64, shares: Sequence[float]) -> list[I64]:
    """Places in a range, cut where its weight reaches these shares. A multiset takes as long to
    meet whatever its weight, so the first parts are the quickest for theirs."""
    multisets = multiset_of_each(game, combo_ids)
    totals = np.bincount(multisets, weights)
    order = np.argsort(-totals, kind="stable")
    part_of = np.searchsorted(shares, np.cumsum(totals[order]) / totals.sum())
    parts = part_of[np.argsort(order)][multisets]
    return [np.flatnonzero(parts == part) for part in np.unique(parts)]


def seconds_to_count(game: Game, hero_ids: I64, opponent_ids: I64) -> float:
    """A fixed estimate for `against_range`, so that a choice never depends on the clock."""
    ours, theirs = multisets_of(game, hero_ids), multisets_of(game, opponent_ids)
    pairs = len(ours) * len(theirs) - len(np.intersect1d(ours, theirs)) ** 2 / 2
    pairs += BLOCK * min(len(ours), len(theirs))
    added = len(hero_ids) * len(theirs) + len(opponent_ids) * len(ours)
    return _SECONDS_TO_MEET * pairs + _SECONDS_TO_ADD * added


class EveryHand:
    """Every combo as the opponent, counted by hand."""

    def __init__(self, game: Game) -> None:
        hand_of_combo, self._first_combos = suit_classes(game.deck, game.hole_cards)
        self._opponent = Opponent(game, grouped_by_ranks(game, np.arange(game.combos)))
        self._hands = hand_of_combo[self._opponent.side.combos.places].astype(np.uint16)

    def sums(self, hand_ids: I64) -> I64:
        """`[one combo of each of these hands, opponent's hand_id]`, which `unpacked` reads."""
        game, others = self._opponent.game, self._opponent.side.combos
        heroes = grouped_by_ranks(game, self._first_combos[hand_ids])
        sums = np.zeros((len(hand_ids), game.hands), np.int64)
        for own, multiset in enumerate(heroes.multisets):
            meeting = self._opponent.meet(multiset)
            add_by_hand(meeting, heroes.combos, own, others, self._hands, sums)
        return sums
