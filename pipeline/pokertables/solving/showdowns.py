"""What each ending is worth to each hand, given the ranges with which the others reach it.

`reach` is `[ending, seat, hand]`: how often the hand takes the action that leads to the ending.
A result is `[ending, hand]`. It is weighted by the chance of the deal and by the other players'
reach, so that a player's own reach times it adds up to an expectation.

No product here is large enough for BLAS to start threads, which would cost more than they save.
"""

from itertools import permutations
from typing import Protocol

import numpy as np

from pokertables.rules.finishing_orders import reseated
from pokertables.solving.betting import Floats


class Showdowns(Protocol):
    hands: int

    def anchor(self, reach: Floats) -> None:
        """Make `values` and `chances` exact at these ranges, and close near them."""

    def values(self, seat: int, reach: Floats) -> Floats:
        """The seat's payoff."""

    def chances(self, seat: int) -> Floats:
        """As `values` at the anchor, if every payoff were 1."""


class HeadsUp:
    """Exact at any ranges."""

    def __init__(self, counts: Floats, payoffs: Floats) -> None:
        """`counts` is `[order, first hand, second hand]`, and `payoffs` as in `Tree`."""
        self.hands, deals = counts.shape[1], counts.sum()
        self._dealt = counts.sum(axis=0) / deals
        self._payoffs = [
            np.einsum("eo,oij->eij", payoffs[:, reseated(seats), seats[0]] / deals, counts)
            for seats in permutations(range(2))
        ]

    def anchor(self, reach: Floats) -> None:
        self._anchor = reach

    def values(self, seat: int, reach: Floats) -> Floats:
        return _times(self._payoffs[seat], reach[:, 1 - seat])

    def chances(self, seat: int) -> Floats:
        return _times(self._dealt, self._anchor[:, 1 - seat])


def _times(matrices: Floats, vectors: Floats) -> Floats:
    """Row by row, so the sums are the same whatever threads BLAS has."""
    products: Floats = np.vecdot(matrices, vectors[..., None, :])
    return products
