"""Counts the flops on which each hand has each made hand or draw."""

import numpy as np

from pokertables.kernels.evaluating.hand_features import board_facts, find_features, rank_rows_of
from pokertables.kernels.jit import I64, U8, U32, kernel
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.features import FLOP_FEATURES
from pokertables.rules.game import Game

_FLOPS_PER_TASK = 256
_COMBOS_AT_A_TIME = 256


def count_flop_hits(
    game: Game, combos: U8, hand_of_combo: I64, flops: U8, weights: I64, workers: Workers
) -> I64:
    """`[hand, feature]`, for one combo. Each row of `flops` stands for `weights` flops.

    Every flop of one suit has the same suit.
    """
    # A copy, since Numba would compile again for an array that is read-only.
    hand_of_combo = hand_of_combo.copy()
    held, combos_of_hand = rank_rows_of(combos), np.bincount(hand_of_combo)

    def run(some_flops: slice) -> I64:
        facts, weight = (
            board_facts(game, held, flops[some_flops]),
            weights[some_flops].astype(np.uint32),
        )
        tally = np.zeros((len(combos_of_hand), len(FLOP_FEATURES)), np.int64)
        features = np.empty((_COMBOS_AT_A_TIME, len(weight)), np.uint32)
        values = np.empty(features.shape, np.uint16)
        for some_combos in slices(len(combos), _COMBOS_AT_A_TIME):
            find_features(held.rows[some_combos], facts, features, values)
            _add_up(features, weight, hand_of_combo[some_combos], tally)
        return tally

    totals = sum(workers.map(run, slices(len(flops), _FLOPS_PER_TASK)))
    # Every combo of a hand hits equally many flops, so the division is exact.
    hits: I64 = totals // combos_of_hand[:, None]
    return hits


@kernel
def _add_up(features: U32, weights: U32, hand_of_combo: I64, tally: I64) -> None:
    """`features` is `[combo, flop]`, and `tally` is `[hand, feature]`."""
    for combo in range(len(hand_of_combo)):
        for bit in range(tally.shape[1]):
            flops, feature = np.uint32(0), np.uint32(1 << bit)
            for flop in range(len(weights)):
                flops = np.uint32(flops + weights[flop] * (features[combo, flop] & feature != 0))
            tally[hand_of_combo[combo], bit] += flops
