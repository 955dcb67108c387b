"""What each ending is worth to each hand, given the ranges with which the others reach it.

`reach` is `[ending, seat, hand]`: how often the hand takes the action that leads to the ending.
A result is `[ending, hand]`. It is weighted by the chance of the deal and by the other players'
reach, so that a player's own reach times it adds up to an expectation. `payoffs` is
`[ending, order, seat]`.
"""

from itertools import permutations
from math import comb, isqrt
from typing import Protocol

import numpy as np

from pokertables.rules.cards import FULL_DECK
from pokertables.rules.combos import hand_sizes
from pokertables.rules.finishing_orders import reseated
from pokertables.solving.icm import Floats
from pokertables.solving.three_hands import ThreeHands

# By seat: the next player, and the one after.
_OPPONENTS = ([1, 2], [2, 0], [0, 1])
# Three combos and a board.
_DEALS = float(comb(52, 2) * comb(50, 2) * comb(48, 2) * comb(46, 5))


class Showdowns(Protocol):
    hands: int

    def centre_on(self, reach: Floats) -> None:
        """Make `values` and `chances` exact at these ranges, and close near them."""

    def values(self, seat: int, reach: Floats) -> Floats:
        """The seat's payoff."""

    def chances(self, seat: int) -> Floats:
        """As `values` at the centre, if every payoff were 1."""


class HeadsUp:
    """Exact at any ranges."""

    def __init__(self, matchups: Floats, payoffs: Floats) -> None:
        """`matchups` is `[first hand * hands + second hand, order]`."""
        self.hands, deals = isqrt(len(matchups)), matchups.sum()
        counts = np.ascontiguousarray(matchups.T, float).reshape(-1, self.hands, self.hands)
        self._dealt = counts.sum(axis=0) / deals
        self._payoffs = [
            np.einsum("eo,oij->eij", payoffs[:, reseated(seats), seats[0]] / deals, counts)
            for seats in permutations(range(2))
        ]

    def centre_on(self, reach: Floats) -> None:
        self._centre = reach

    def values(self, seat: int, reach: Floats) -> Floats:
        return _times(self._payoffs[seat], reach[:, 1 - seat])

    def chances(self, seat: int) -> Floats:
        return _times(self._dealt, self._centre[:, 1 - seat])


class ThreeHanded:
    """Exact while either opponent keeps the shape of its range at the centre, at any width.

    What it leaves out is the product of two changes of shape. In return a round reads matrices,
    not cubes, and each new centre leaves less out.
    """

    def __init__(self, counts: ThreeHands, payoffs: Floats) -> None:
        self.hands, self._counts, self._payoffs = counts.hands, counts, payoffs
        combos = hand_sizes(FULL_DECK, 2)
        self._share_of_hand = combos / combos.sum()
        endings = len(payoffs)
        # `[seat, ending, opponent, hand, opponent's hand]`, with the third player at the centre.
        self._matrices = np.zeros((3, endings, 2, self.hands, self.hands))
        # `[seat, ending, hand]`, with both opponents there. Ranges are scaled to a width of 1.
        self._at_centre, self._dealt = np.zeros((2, 3, endings, self.hands))
        self._widths = np.ones((endings, 3))

    def centre_on(self, reach: Floats) -> None:
        self._widths = reach @ self._share_of_hand
        shapes = reach / self._widths[:, :, None]
        distinct = {shape.tobytes(): shape for shape in shapes.reshape(-1, self.hands)}
        counts = self._counts.against(np.array(list(distinct.values())) / _DEALS)
        against = dict(zip(distinct, counts, strict=True))
        for ending, payoffs in enumerate(self._payoffs):
            for first, second, third in ((0, 1, 2), (1, 2, 0), (2, 0, 1)):
                amounts = np.ones((3, len(payoffs)))
                amounts[:2, reseated((first, second, third))] = payoffs.T[[first, second]]
                sums = amounts @ against[shapes[ending, third].tobytes()]
                self._matrices[first, ending, 0] = sums[:, 0]
                self._matrices[second, ending, 1] = sums[:, 1].T
                self._at_centre[first, ending] = _times(sums[:, 0], shapes[ending, second])
                self._dealt[first, ending] = _times(sums[:, 2], shapes[ending, second])

    def values(self, seat: int, reach: Floats) -> Floats:
        ranges = reach[:, _OPPONENTS[seat]]
        widths = (ranges @ self._share_of_hand)[:, :, None]
        one_changed = _times(self._matrices[seat], ranges) * widths[:, ::-1]
        values: Floats = one_changed.sum(axis=1) - self._at_centre[seat] * widths.prod(axis=1)
        return values

    def chances(self, seat: int) -> Floats:
        chances: Floats = self._dealt[seat] * self._widths[:, _OPPONENTS[seat], None].prod(axis=1)
        return chances


def _times(matrices: Floats, vectors: Floats) -> Floats:
    """Row by row, so the sums are the same whatever threads BLAS has."""
    products: Floats = np.vecdot(matrices, vectors[..., None, :])
    return products
