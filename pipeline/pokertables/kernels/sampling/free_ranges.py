"""Deals ranges that leave each other room. Each player draws a combo by weight, and a clash
abandons the whole deal, so all the deals that are made count equally."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import F64, I64, U32, U64, Whole, inlined, kernel
from pokertables.kernels.sampling.shuffle import random_bits
from pokertables.rules.spot import Holding

_SECONDS_PER_DRAW = 2e-8


class Draws(NamedTuple):
    # `[player + 1]`: where each one's combos start in the arrays below.
    first: I64
    masks: I64
    # A draw u in 0..1 picks the first combo whose `cumulative` weight is above it. `guide` has,
    # for each equal slice of 0..1, the combo to start looking from.
    cumulative: F64
    guide: U32

    @property
    def seconds_per_attempt(self) -> float:
        """Half the players have drawn, or so, by the time of a clash."""
        return len(self.first) / 2 * _SECONDS_PER_DRAW

    def deal(self, state: U64, attempts: int, hands: I64, weights: F64) -> tuple[int, int]:
        """Fills `hands[deal, player]` and `weights[deal]`. Returns the deals made and begun."""
        weights[:] = 1
        return _deal(self, state, attempts, hands)


def draws_of(ranges: Sequence[Holding]) -> Draws:
    first = np.cumsum([0, *(len(held.masks) for held in ranges)])
    draws = Draws(first, *(np.empty(first[-1], kind) for kind in (np.int64, float, np.uint32)))
    for held, start, stop in zip(ranges, first, first[1:], strict=False):
        totals, count = np.cumsum(held.weights), stop - start
        draws.masks[start:stop], draws.cumulative[start:stop] = held.masks, totals / totals[-1]
        guide = np.searchsorted(draws.cumulative[start:stop], np.arange(count) / count)
        draws.guide[start:stop] = start + guide
    return draws


@inlined
def share_of(bits: Whole) -> float:
    """From 64 random bits, a number from 0 up to but not 1."""
    return float(np.int64(bits >> np.uint64(12))) * 2.0**-52


@kernel
def _deal(draws: Draws, state: U64, attempts: int, hands: I64) -> tuple[int, int]:
    counter, made, begun = state[0], 0, 0
    while made < len(hands) and begun < attempts:
        taken, fits = 0, True
        for player in range(hands.shape[1]):
            counter, bits = random_bits(counter)
            first, share = draws.first[player], share_of(bits)
            place = first + int(share * (draws.first[player + 1] - first))
            combo = np.uint64(draws.guide[np.uint64(place)])
            while draws.cumulative[combo] <= share:
                combo += np.uint64(1)
            mask = hands[made, player] = draws.masks[combo]
            fits, taken = taken & mask == 0, taken | mask
            if not fits:
                break
        made += fits
        begun += 1
    state[0] = counter
    return made, begun
