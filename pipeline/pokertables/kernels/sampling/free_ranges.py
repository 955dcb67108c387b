"""Deals ranges that leave each other room. Each player draws a combo by weight, and a clash
abandons the whole deal, so all the deals that are made count equally."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import F64, I64, U32, U64, Flags, kernel
from pokertables.kernels.memory import prefetch
from pokertables.kernels.sampling.shuffle import random_share
from pokertables.rules.spot import Holding

_SECONDS_PER_DRAW = 1e-8
# A wide range is far larger than the processor's cache, so its combos are sent for early.
_ATTEMPTS_AHEAD = 32


class Draws(NamedTuple):
    # `[player + 1]`: where each one's combos start in the arrays below.
    first: I64
    masks: I64
    # `[player]`. The last two arrays are unset for one whose combos all weigh the same.
    is_weighted: Flags
    # A draw u in 0..1 picks the first combo whose `cumulative` weight is above it. `guide` has,
    # for each equal slice of 0..1, the combo to start looking from.
    cumulative: F64
    guide: U32

    @property
    def seconds_per_attempt(self) -> float:
        return (len(self.first) - 1) * _SECONDS_PER_DRAW

    def deal(self, state: U64, attempts: int, hands: I64, weights: F64) -> tuple[int, int]:
        """Fills `hands[deal, player]` and `weights[deal]`. Returns the deals made and begun."""
        weights[:] = 1
        return _deal(self, state, attempts, hands)


def draws_of(ranges: Sequence[Holding]) -> Draws:
    first = np.cumsum([0, *(len(held.masks) for held in ranges)])
    masks, cumulative, guide = (np.empty(first[-1], kind) for kind in (np.int64, float, np.uint32))
    is_weighted = np.array([np.ptp(held.weights) > 0 for held in ranges], bool)
    for held, start, stop, weighted in zip(ranges, first, first[1:], is_weighted, strict=False):
        masks[start:stop] = held.masks
        if weighted:
            totals, slices = np.cumsum(held.weights), np.arange(stop - start) / (stop - start)
            cumulative[start:stop] = totals / totals[-1]
            guide[start:stop] = start + np.searchsorted(cumulative[start:stop], slices)
    return Draws(first, masks, is_weighted, cumulative, guide)


@kernel
def _deal(draws: Draws, state: U64, attempts: int, hands: I64) -> tuple[int, int]:
    counter, ahead, made, begun = state[0], state[0], 0, 0
    for _ in range(_ATTEMPTS_AHEAD * hands.shape[1]):
        ahead = random_share(ahead)[0]
    while made < len(hands) and begun < attempts:
        # Drawing on after a clash costs less than the branch that would stop there.
        taken = clashes = 0
        for player in range(hands.shape[1]):
            first, size = draws.first[player], draws.first[player + 1] - draws.first[player]
            ahead, share = random_share(ahead)
            prefetch(draws.masks, first + int(share * size))
            counter, share = random_share(counter)
            combo = np.uint64(first + int(share * size))
            if draws.is_weighted[player]:
                combo = np.uint64(draws.guide[combo])
                while draws.cumulative[combo] <= share:
                    combo += np.uint64(1)
            mask = hands[made, player] = draws.masks[combo]
            clashes, taken = clashes | taken & mask, taken | mask
        made += clashes == 0
        begun += 1
    state[0] = counter
    return made, begun
