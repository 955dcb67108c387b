"""What the real deals of one set of ranges have come to, in big blinds."""

import numpy as np
from numpy.typing import NDArray

from pokertables.kernels.push_fold.model import HANDS
from pokertables.kernels.push_fold.real_deals import GAINED, STEADY, TRIALS, DealTotals
from pokertables.kernels.push_fold.shuffles import DEALS
from pokertables.rules.cards import FULL_DECK
from pokertables.rules.combos import hand_sizes
from pokertables.solving.betting import Numbers, Tree
from pokertables.solving.icm import Floats
from pokertables.solving.responding import given_up


class PlayedDeals:
    def __init__(self, tree: Tree, histories: Numbers) -> None:
        """`histories` is `[decision]`, as the kernels number them."""
        self._tree, self._histories, self.shuffles = tree, histories, 0
        self._payoffs, self._endings = np.zeros((2, tree.seats)), np.zeros(2 << tree.seats)
        # `[half of the batches, decision, TRIALS GAINED or STEADY, hand]`
        self._halves, self._batches = np.zeros((2, len(histories), 3, HANDS)), 0

    def add(self, totals: DealTotals) -> None:
        self._payoffs += totals.payoffs
        self._endings += totals.endings
        self._halves[self._batches % 2] += totals.gains[self._histories]
        self._batches += 1
        self.shuffles += int(totals.endings.sum()) // DEALS

    def payoffs(self) -> tuple[Floats, Floats]:
        """`[seat]`: the mean, and its standard error. Shuffles are independent; deals are not."""
        mean, square = self._payoffs / self.shuffles
        return mean / DEALS, np.sqrt(np.maximum(square - mean**2, 0) / self.shuffles) / DEALS

    def chances(self) -> Floats:
        """`[decision]`: that it arises."""
        reached = self._endings.copy()
        for history in range(len(reached) // 2 - 1, 0, -1):
            reached[history] = reached[2 * history] + reached[2 * history + 1]
        return reached[self._histories] / (self.shuffles * DEALS)

    def best_responses(self, ranges: Floats, is_free: NDArray[np.bool_]) -> Floats:
        """`[seat]`: what it would have gained on these deals, had it known each best action."""
        return self._by_seat(given_up(ranges, self._halves[:, :, GAINED].sum(axis=0)), is_free)

    def luck(self, is_free: NDArray[np.bool_]) -> Floats:
        """`[seat]`: about how much of that is luck, from where the two halves disagree."""
        first, second = self._halves[:, :, GAINED]
        # Each half's best action is scored on itself, and then on the other half.
        return self._by_seat((first * second < 0) * abs(first - second) / 4, is_free)

    def distances(self, gains: Floats) -> Floats:
        """`[decision]`: how far a typical hand's gain is from what these deals show, luck apart.

        The halves' luck is independent, so it drops out of the product of their distances.
        """
        trials = self._halves[:, :, TRIALS]
        missed = self._halves[:, :, STEADY] - trials * gains
        squares = np.vecdot(*missed) / np.maximum(np.vecdot(*trials), 1)
        distances: Floats = np.sqrt(np.maximum(squares, 0))
        return distances

    def _by_seat(self, sums: Floats, is_free: NDArray[np.bool_]) -> Floats:
        """From sums over the trials, `[decision, hand]`, to the mean over all deals."""
        combos = hand_sizes(FULL_DECK, 2)
        trials = np.vecdot(self._halves[:, :, TRIALS].sum(axis=0), combos)
        means = np.vecdot(sums, combos) / np.maximum(trials, 1)
        weighted = means * is_free * self.chances()
        return np.bincount(self._tree.seat_of, weighted, self._tree.seats).astype(float)
