"""A showdown's outcome is one number: a bit for each seat with the best high, then, in a hi-lo
game, a bit for each seat with the best low. Kernels count outcomes, and `pay` shares them out."""

import numpy as np

from pokertables.kernels.jit import F64, I64, Whole, count_bits, inlined, kernel, step
from pokertables.rules import pot
from pokertables.rules.game import Game


def outcome_count(game: Game, players: int) -> int:
    return 1 << players * (2 if game.hi_lo else 1)


@inlined
def challenge(best: int, holders: int, value: Whole, seat: Whole) -> tuple[int, int]:
    """The best value and the seats that hold it, once `seat` shows `value`. 0 is no hand."""
    joins = np.int64(value >= max(best, 1)) << seat
    return max(best, value), int(joins) | holders * (value <= best)


@step
def pay(outcome: Whole, weight: float, tally: F64) -> None:
    """Add to `tally[seat, figure]`."""
    players = len(tally)
    highs, lows = outcome & (1 << players) - 1, outcome >> players
    high_ways, low_ways = np.int64(count_bits(highs)), np.int64(count_bits(lows))
    for seat in range(players):
        high, low = highs >> seat & 1, lows >> seat & 1
        share = (high / high_ways + low / low_ways) / 2 if lows else high / high_ways
        tally[seat, pot.WIN] += weight * (share == 1)
        tally[seat, pot.TIE] += weight * (0 < share < 1)
        tally[seat, pot.EQUITY] += weight * share
        if tally.shape[1] > pot.HIGH_WIN:
            tally[seat, pot.HIGH_WIN if high_ways == 1 else pot.HIGH_TIE] += weight * high
            tally[seat, pot.LOW_WIN if low_ways == 1 else pot.LOW_TIE] += weight * low
            tally[seat, pot.QUARTERED] += weight * (0 < share <= 0.25)


def payouts(game: Game, players: int, outcomes: I64) -> F64:
    """`[outcome, seat, figure]`, for one showdown with each of the outcomes."""
    paid = np.zeros((len(outcomes), players, len(pot.figures_of(game))))
    _pay_each(outcomes, paid)
    return paid


@kernel
def _pay_each(outcomes: I64, paid: F64) -> None:
    for i in range(len(outcomes)):
        pay(outcomes[i], 1.0, paid[i])
