"""Exact results of one range against another on a board: one sweep for each class of runouts.

Each function gives `[row, seat, figure]` summed over the deals, and `[row]`, the deals themselves.
A deal is two combos and a runout, and counts by the product of the combos' weights.
"""

from collections.abc import Iterator
from math import ceil, comb

import numpy as np

from pokertables.kernels.jit import F64, I32, I64
from pokertables.kernels.lanes import WIDE_LANES
from pokertables.kernels.shared_subsets import number_subsets
from pokertables.kernels.spot.line_up import SweptRange
from pokertables.kernels.spot.low_blocks import BOTH, HERO, LOW_RESULTS, NO_LOW, OPPONENT
from pokertables.kernels.spot.outcomes import payouts
from pokertables.kernels.spot.range_sweep import (
    ALL,
    BY_CATEGORY,
    BY_GROUP,
    BY_RUNOUT,
    COUNTS,
    NO_STRONGER,
    Tally,
    sweep,
)
from pokertables.kernels.spot.runout_classes import BY_RANKS, RunoutClasses, classes_of, flush_ways
from pokertables.kernels.whole_weights import whole_weights
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.spot import Holding, Spot

# A lane holds a whole number below 2 ** 31.
_LANE_BITS = 31
# By `seconds_to_sweep`. Each task makes its own scratch, which takes as long as a class or two.
_SECONDS_PER_TASK = 4
_NO_GROUPS = np.zeros(0, np.int64)
# `[low result, count]`: the outcome of the showdowns that a count adds to the one before it.
_OUTCOMES = np.array([HERO, BOTH, OPPONENT]) | np.array(LOW_RESULTS)[:, None] << 2


def seconds_to_sweep(spot: Spot) -> float:
    """A fixed estimate, so that the choice of a method never depends on the clock."""
    game, sizes = spot.game, [spot.combos(0), spot.combos(1)]
    classes = comb(len(game.deck.ranks) + spot.to_come - 1, spot.to_come)
    entries = classes * (1 + len(flush_ways(spot)) / 4) * (1 + 2 * game.hi_lo)
    subsets = 2 if min(sizes) == 1 else 1 << game.hole_cards
    return 1e-3 + sum(sizes) * (entries * (2e-8 + 4e-9 * subsets) + 1e-7 + 1e-8 * subsets)


class TwoRanges:
    def __init__(self, spot: Spot) -> None:
        hero, opponent = spot.players
        classes, kinds = classes_of(spot, np.concatenate([hero.cards, opponent.cards]))
        sets = number_subsets(hero.masks, opponent.masks, spot.game.hole_cards - 1)
        self._spot, self._classes, self._sets = spot, classes, sets
        ours = np.array(hero.cards), kinds[: len(hero.cards)], np.array(sets.masks[0])
        theirs = np.array(opponent.cards), kinds[len(hero.cards) :], np.array(sets.masks[1])
        self._by_digit = [
            (SweptRange(*ours, same_combo), SweptRange(*theirs, digit), hero.weights * unit)
            for same_combo, digit, unit in _digits(hero, opponent)
        ]
        self.seconds = seconds_to_sweep(spot) * len(self._by_digit)

    def by_group(self, groups: I64, workers: Workers) -> tuple[F64, F64]:
        """`groups` numbers the hero's combos."""
        spot, rows = self._spot, int(groups.max()) + 1
        counts = self._sweep_all(BY_GROUP, rows, groups, workers)
        # On a runout that holds no card, and on which all tie, each pair of combos meets once.
        blank = RunoutClasses._make(np.zeros_like(each[:1]) for each in self._classes)
        blank.lanes[0, BY_RANKS], blank.can_tie[:] = 1, True
        pairs = self._sweep(blank, BY_GROUP, rows, groups)[:, NO_LOW, NO_STRONGER]
        deals = pairs * comb(spot.unseen.bit_count() - 2 * spot.game.hole_cards, spot.to_come)
        counts[:, NO_LOW, ALL] = deals - counts[:, :, ALL].sum(axis=1)
        return self._paid(counts)[0], deals

    def by_category(self, workers: Workers) -> tuple[F64, F64]:
        """Of the hero's high on the river."""
        rows = len(self._spot.game.order.categories)
        return self._paid(self._sweep_all(BY_CATEGORY, rows, _NO_GROUPS, workers))

    def by_next_card(self, workers: Workers) -> tuple[F64, F64]:
        """For each card of the deck, over the runouts that hold it."""

        def run(some: RunoutClasses) -> F64:
            by_runout = self._sweep(some, BY_RUNOUT, WIDE_LANES * len(some.lanes), _NO_GROUPS)
            holds = some.lanes_with.T[:, :, None] >> np.arange(WIDE_LANES) & 1
            return np.tensordot(holds.reshape(len(holds), -1), by_runout, 1)

        return self._paid(np.asarray(sum(workers.map(run, self._tasks()))))

    def _sweep_all(self, rows_by: int, rows: int, groups: I64, workers: Workers) -> F64:
        each = workers.map(lambda some: self._sweep(some, rows_by, rows, groups), self._tasks())
        return np.asarray(sum(each))

    def _tasks(self) -> list[RunoutClasses]:
        count = len(self._classes.lanes)
        per_task = ceil(count * _SECONDS_PER_TASK / seconds_to_sweep(self._spot))
        return [self._classes.only(part) for part in slices(count, per_task)]

    def _sweep(self, classes: RunoutClasses, rows_by: int, rows: int, groups: I64) -> F64:
        """`Tally.showdowns`, on these classes."""
        low_results = len(LOW_RESULTS) if self._spot.game.hi_lo else 1
        showdowns = np.zeros((rows, low_results, len(COUNTS)))
        for hero, opponent, weights in self._by_digit:
            tally = Tally(showdowns, rows_by, np.require(groups, np.int64, ["C", "W"]), weights)
            sweep(classes, hero, opponent, self._sets, tally)
        return showdowns

    def _paid(self, counts: F64) -> tuple[F64, F64]:
        """From `Tally.showdowns`. Each count has those before it, so a difference is one result."""
        showdowns = np.diff(counts, prepend=0).clip(min=0).reshape(len(counts), -1)
        paid = payouts(self._spot.game, 2, _OUTCOMES[: counts.shape[1]].ravel())
        # `tensordot` would wake BLAS's threads, which costs more than the sum.
        by_row = np.einsum("or,osf->sfr", showdowns.T.copy(), paid).transpose(2, 0, 1)
        return by_row, counts[:, :, ALL].sum(axis=1)


def _digits(hero: Holding, opponent: Holding) -> Iterator[tuple[I32, I32, float]]:
    """Each range's `SweptRange.whole`, and the weight that 1 stands for.

    The sum of the opponent's whole weights may be too long for a lane. They are then cut into
    digits, each with its own sweep. Weights that were typed, such as 0.25, need only one.
    """
    whole, unit = whole_weights(opponent.weights)
    digit_bits = _LANE_BITS - len(whole).bit_length()
    same = np.searchsorted(opponent.masks, hero.masks).clip(max=len(whole) - 1)
    sign = (opponent.masks[same] == hero.masks) * np.int32((-1) ** hero.cards.shape[1])
    for shift in range(0, int(whole.max()).bit_length(), digit_bits):
        digit = (whole >> shift & (1 << digit_bits) - 1).astype(np.int32)
        yield digit[same] * sign, digit, unit * 2.0**shift
