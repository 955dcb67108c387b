"""What tournament chips are worth, by the independent chip model of Malmuth and Harville.

Each place goes to one of the players who are left, with a chance in proportion to their stack.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

# The work doubles with each player.
MAX_TOURNAMENT_PLAYERS = 20


def prizes(
    stacks: Sequence[float], payouts: Sequence[float], began_with: Sequence[float] | None = None
) -> NDArray[np.float64]:
    """Each player's expected prize. Payouts beyond the last player are already paid.

    Players with no chips take the last places, in the order of the stacks that they `began_with`.
    Equals share.
    """
    held = np.array(stacks, float)
    paid = np.array([*payouts, *[0] * len(held)][: len(held)], float)
    playing, found = held > 0, np.zeros(len(held))
    found[playing] = _race(held[playing], paid[: playing.sum()])
    before = held if began_with is None else np.array(began_with, float)
    for player in np.flatnonzero(~playing):
        above = np.sum(playing | (before > before[player]))
        level = np.sum(~playing & (before == before[player]))
        found[player] = paid[above : above + level].mean()
    return found


def _race(stacks: NDArray[np.float64], paid: NDArray[np.float64]) -> NDArray[np.float64]:
    """A set of players is a bit mask. The work is over sets, where orders would be far more."""
    chips = np.zeros(1)
    for stack in stacks:
        chips = np.concatenate([chips, chips + stack])
    chips_outside = chips[::-1]
    # For a set: the chance that it takes the top places, for each chip outside it.
    rate, found = np.zeros(len(chips)), np.zeros(len(stacks))
    rate[0] = 1 / chips_outside[0]
    for payout, sets in zip(paid[paid > 0], _sets_by_size(len(stacks))[1:], strict=False):
        chance = np.zeros(len(sets))
        for player, stack in enumerate(stacks):
            # Where the player is not in the set, this reads a larger set, which is still 0.
            takes_this_place = rate[sets ^ 1 << player] * stack
            found[player] += payout * takes_this_place.sum()
            chance += takes_this_place
        if len(sets) > 1:
            rate[sets] = chance / chips_outside[sets]
    return found


@lru_cache(2)
def _sets_by_size(players: int) -> list[NDArray[np.intp]]:
    sizes = np.bitwise_count(np.arange(1 << players))
    return np.split(np.argsort(sizes, kind="stable"), np.cumsum(np.bincount(sizes))[:-1])
