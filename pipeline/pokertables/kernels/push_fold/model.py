"""Gains in a simpler game, which is quick enough to be solved by playing it many times over.

In it, only the hero's cards are out of the deck, so the others act independently. And the hero's
odds against several players are the sum of the odds against each: one who is 1 to 1 against a
first range and 2 to 1 against a second is 3 to 1 against both.
"""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import F32, I64, Flags, inlined, kernel

# A constant, so that the compiler unrolls the loops over them.
HANDS = 169
# An ending that follows a decision less often than this does not change its gains.
_NEGLIGIBLE = 3e-6


class Endings(NamedTuple):
    # `[ending, seat]`: the decision faced on the way, or -1 for none, and whether the seat is in.
    faced: I64
    stays: Flags
    # `[decision]`: its first ending, and the one after its last.
    first: I64
    stop: I64
    biggest_first: I64
    # `[ending, hero, opponent]`: what the hero gains by beating that opponent, having beaten all
    # the bigger ones. In the hero's own place is the payoff for beating nobody, or for folding.
    payoffs: F32


class ModelRanges(NamedTuple):
    """`[decision, hero's hand]`, of the range that goes all in. The last row is of any hand."""

    # The chance that the seat holds it, and the odds against the hero's beating it.
    held: F32
    odds: F32
    # `[decision]`: about the mean of `held`.
    width: F32


@kernel
def sum_over_ranges(frequencies: F32, by_hand: F32, sums: F32) -> None:
    """`sums = frequencies @ by_hand`, in a fixed order, and quickly where most hands fold."""
    for row in range(len(frequencies)):
        total = sums[row]
        total[:] = 0
        for hand in range(HANDS):
            frequency, figures = frequencies[row, hand], by_hand[hand]
            if frequency:
                for column in range(len(total)):
                    total[column] += frequency * figures[column]


@kernel
def model_gains(
    endings: Endings, ranges: ModelRanges, hero: int, decisions: I64, scratch: F32, gains: F32
) -> None:
    """Fills `gains`, `[place in decisions, hand]`. `scratch` is `[3, hand]`."""
    chance, payoff, odds = scratch[0], scratch[1], scratch[2]
    for place in range(len(decisions)):
        gain = gains[place]
        gain[:] = 0
        for ending in range(endings.first[decisions[place]], endings.stop[decisions[place]]):
            if _rough_chance(endings, ranges, ending, hero) > _NEGLIGIBLE:
                _chance_by_hand(endings, ranges, ending, hero, chance)
                _payoff_by_hand(endings, ranges, ending, hero, payoff, odds)
                sign = np.float32(1 if endings.stays[ending, hero] else -1)
                for hand in range(HANDS):
                    gain[hand] += sign * chance[hand] * payoff[hand]


@inlined
def _rough_chance(endings: Endings, ranges: ModelRanges, ending: int, hero: int) -> float:
    """That the seats behind the hero act as in this ending."""
    chance = 1.0
    for seat in range(hero + 1, len(endings.biggest_first)):
        width = ranges.width[endings.faced[ending, seat]]
        chance *= width if endings.stays[ending, seat] else 1 - width
    return chance


@inlined
def _chance_by_hand(
    endings: Endings, ranges: ModelRanges, ending: int, hero: int, chance: F32
) -> None:
    """As `_rough_chance`, with the hero's cards out of the deck."""
    chance[:] = 1
    for seat in range(hero + 1, len(endings.biggest_first)):
        held = ranges.held[endings.faced[ending, seat]]
        folds = np.float32(not endings.stays[ending, seat])
        for hand in range(HANDS):
            chance[hand] *= abs(folds - held[hand])


@inlined
def _payoff_by_hand(
    endings: Endings, ranges: ModelRanges, ending: int, hero: int, payoff: F32, odds: F32
) -> None:
    payoff[:], odds[:] = endings.payoffs[ending, hero, hero], 1
    if not endings.stays[ending, hero]:
        return
    for seat in endings.biggest_first:
        if seat != hero and endings.stays[ending, seat]:
            against = ranges.odds[endings.faced[ending, seat]]
            more = endings.payoffs[ending, hero, seat]
            # After this, `1 / odds` is the chance of beating this seat and all the bigger ones.
            for hand in range(HANDS):
                odds[hand] += against[hand]
                payoff[hand] += more / odds[hand]
