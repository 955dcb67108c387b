"""How the deals of three hands end, with the hands in any seats."""

from collections.abc import Sequence
from functools import cached_property
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokertables.rules.finishing_orders import ORDERS, Order, reseated
from pokertables.solving.icm import Floats


class ThreeHands:
    """An order with the seats renamed is another order, so four cubes hold all 13."""

    def __init__(
        self, hands: int, triples: Sequence[NDArray[Any]], counts: Sequence[NDArray[Any]]
    ) -> None:
        """`triples` is `[seat][row]`, with each in one seating, and `counts` is `[order][row]`."""
        self.hands = hands
        # By an order that lists the best hand first: `[hand, hand, hand]`.
        self._cubes = {
            order: np.zeros((hands,) * 3) for order in ORDERS[3] if order == tuple(sorted(order))
        }
        for seats in permutations(range(3)):
            cells = np.ravel_multi_index([triples[seat] for seat in seats], (hands,) * 3)
            for column, number in zip(counts, reseated(seats), strict=True):
                if (cube := self._cubes.get(ORDERS[3][number])) is not None:
                    cube.ravel()[cells] = column

    def against(self, ranges: Floats) -> Floats:
        """`[range, first hand, order, second hand]`: deals, with each range in the third seat.

        `ranges` is `[range, hand]`, the weight of each of the hand's combos.
        """
        if ranges.min() < ranges.max():
            return self._against(ranges)
        return ranges[:, :1, None, None] * self._against_any_hand

    @cached_property
    def _against_any_hand(self) -> Floats:
        """Every solution starts here."""
        return self._against(np.ones((1, self.hands)))

    def _against(self, ranges: Floats) -> Floats:
        found = np.empty((len(ranges), self.hands, len(ORDERS[3]), self.hands))
        summed: dict[tuple[Order, int], Floats] = {}
        for number, order in enumerate(ORDERS[3]):
            best_first = tuple(sorted(order))
            # Hands that tie can change axes, and the middle one is the quickest to sum over.
            axis = 1 if best_first[1] == order[2] else best_first.index(order[2])
            if (best_first, axis) not in summed:
                # A product for each slice is too small for BLAS to start threads, which would spin.
                summed[best_first, axis] = ranges @ np.moveaxis(self._cubes[best_first], axis, 1)
            axes = (1, 0, 2) if order[0] <= order[1] else (1, 2, 0)
            found[:, :, number] = summed[best_first, axis].transpose(axes)
        return found
