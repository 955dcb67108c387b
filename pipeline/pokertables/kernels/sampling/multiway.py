"""Plans the multiway simulation, and turns its sums into equities with standard errors.

The estimate is a ratio: the exact equity against the control number of opponents, times the
simulated share against more opponents over the simulated share against that number. The luck
the two have in common cancels, which about halves the variance.
"""

from math import comb, sqrt
from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import Array
from pokertables.kernels.sampling import shared_deals as deals
from pokertables.kernels.sampling.shuffle import new_state
from pokertables.kernels.workers import Workers
from pokertables.rules.accuracy import exact_opponents, max_opponents, max_std_error
from pokertables.rules.game import Game

# Work comes in rounds. Each is seeded by its number, and is short enough for a prompt Ctrl-C.
_BATCHES_PER_ROUND = 12
# Enough batches to estimate an error from, however low the effort.
_MIN_ROUNDS = 3
# Room for the noise in the estimated errors themselves.
_VARIANCE_MARGIN = 1.1
# A deal costs about as much as scoring this many heroes.
_DEAL_COST = 150


class Estimates(NamedTuple):
    """Each is `[hand, opponents - 1]`, and holds beyond the game's exact number of opponents."""

    win: Array
    tie: Array
    equity: Array
    std_error: Array
    trials: Array


def simulate_multiway(
    game: Game,
    combos: Array,
    hand_of_combo: Array,
    exact_equity: Array,
    effort: float,
    seed: int,
    workers: Workers,
) -> Estimates:
    """`exact_equity` is each hand's equity against `exact_opponents(game)`."""
    table = deals.SharedDeals(game, combos, hand_of_combo)
    target = max_std_error(game) / sqrt(effort)
    heroes, crowding = _heroes_per_deal(combos, hand_of_combo, table.stub_cards)
    # The ratio's variance per independent hero is p * (1 - p / exact), at most exact / 4.
    needed = _VARIANCE_MARGIN * exact_equity / 4 * crowding / (heroes * target**2)
    rounds = np.ceil(needed / (deals.DEALS_PER_BATCH * _BATCHES_PER_ROUND)).clip(min=_MIN_ROUNDS)

    sums = np.zeros((len(exact_equity), max_opponents(game), 6))
    batches = np.zeros(len(exact_equity))

    def play(first: int, rounds: Array, workers: Workers) -> int:
        """Give each hand its rounds, numbered from `first`. Returns the next free number."""

        def run(number: int) -> Array:
            state = new_state(seed, game.hole_cards, first + number)
            return table.run(rounds > number, _BATCHES_PER_ROUND, state)

        numbers = range(int(rounds.max()))
        results = workers.map(run, numbers, lambda n: _DEAL_COST + heroes[rounds > n].sum())
        for number, more in enumerate(results):
            sums[rounds > number] += more
        batches[:] += rounds * _BATCHES_PER_ROUND
        return first + len(numbers)

    played = play(0, rounds, workers)
    while True:
        estimates = _estimate(sums, batches, exact_equity, exact_opponents(game) - 1)
        excess = (estimates.std_error[:, exact_opponents(game) :].max(axis=1) / target) ** 2 - 1
        if excess.max() <= 0:
            return estimates
        # By chance a few hands are just over the target. Top them up.
        more_rounds = np.ceil(1.5 * excess.clip(min=0) * batches / _BATCHES_PER_ROUND)
        played = play(played, more_rounds, workers.part(1, 1))


def _heroes_per_deal(combos: Array, hand_of_combo: Array, stub: int) -> tuple[Array, Array]:
    """For each hand: its combos in an average stub, and in a stub known to hold one of them.

    Combos of one hand on one deal nearly always fare alike, so the second figure is about how
    many heroes count as one independent trial.
    """
    hole_cards = combos.shape[1]
    in_stub = np.array([comb(stub, n) / comb(52, n) for n in range(2 * hole_cards + 1)])
    masks = (1 << combos.astype(np.int64)).sum(axis=1)
    example = masks[np.unique(hand_of_combo, return_index=True)[1]]
    together = in_stub[np.bitwise_count(masks | example[hand_of_combo])] / in_stub[hole_cards]
    return np.bincount(hand_of_combo) * in_stub[hole_cards], np.bincount(hand_of_combo, together)


def _estimate(sums: Array, batches: Array, exact_equity: Array, control: int) -> Estimates:
    share, squares = sums[:, :, deals.SHARE], sums[:, :, deals.SHARE_SQUARED]
    ratio = share / share[:, [control]]
    # The sum over batches of (share - ratio * control share) squared.
    residuals = (
        squares - 2 * ratio * sums[:, :, deals.SHARE_BY_CONTROL] + ratio**2 * squares[:, [control]]
    )
    # A hand that has won no pot yet, such as 2222 at a full table, is not known to win none.
    residuals = np.maximum(residuals, deals.POT**2)
    scale = exact_equity[:, None] / share[:, [control]]
    return Estimates(
        win=scale * (deals.POT * sums[:, :, deals.WINS]),
        tie=scale * (deals.POT * sums[:, :, deals.TIES]),
        equity=scale * share,
        std_error=scale * np.sqrt(residuals * (batches / (batches - 1))[:, None]),
        trials=sums[:, :, deals.TRIALS].astype(np.int64),
    )
