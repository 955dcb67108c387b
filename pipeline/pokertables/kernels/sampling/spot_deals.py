"""Simulates one spot, for all its players.

Deals with unequal weights are worth fewer equal ones: the square of their weights' sum, over the
sum of their squares. A number of trials is met in that worth, so that no few deals carry it.
"""

from math import ceil
from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import F64
from pokertables.kernels.sampling.dealer import Dealer, dealer_for
from pokertables.kernels.sampling.shuffle import new_state
from pokertables.kernels.spot.outcomes import outcome_count, payouts
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.pot import EQUITY
from pokertables.rules.spot import Spot

MAX_STD_ERROR = 0.001
# A share's variance is at most 1/4, so this many equal trials are always enough.
DEFAULT_TRIALS = 300_000
_DEALS_PER_TASK, _SECONDS_PER_TASK = 50_000, 0.1
# Ranges are refused if the default error would take longer than this, by a fixed estimate.
_MOST_SECONDS = 60
# Weighted deals are judged by a first pass of this share of them, and then given a margin.
_FIRST_PASS, _LATER_PASS, _MARGIN = 0.1, 0.95, 1.1
# A few weighted deals would miss the heavy ones, and so understate their error.
_LEAST_WORTH = 2000
# A player who has won, or lost, few pots is not known to do so that rarely.
_POTS_ALLOWED_FOR = 2


class Estimate(NamedTuple):
    # `[seat, figure]`, and the error of each seat's equity.
    figures: F64
    std_error: F64
    trials: int


def simulate_spot(spot: Spot, trials: int | None, seed: int, workers: Workers) -> Estimate | None:
    """None if the ranges can hardly ever be dealt together."""
    dealer = dealer_for(spot, range(len(spot.players)))
    if dealer is None or _is_hopeless(spot, dealer.seconds / dealer.worth):
        return None
    fewest = wanted = trials or DEFAULT_TRIALS
    # The share of the work that the next pass is expected to do, so progress never goes back.
    share, shown = 1.0, 0.0
    if dealer.worth < 1:
        wanted = ceil(max(_FIRST_PASS * fewest, _LEAST_WORTH / dealer.worth))
        share = min(wanted * dealer.worth / fewest, _LATER_PASS)
    sums, done = np.zeros((2, outcome_count(spot.game, spot.contenders))), 0
    while wanted > done:
        start, shown = shown, shown + share * (1 - shown)
        sums += _tally(dealer, range(done, wanted), seed, workers.part(start, shown))
        done, share = wanted, _LATER_PASS
        figures, errors = _estimate(spot, sums)
        worth = sums[0].sum() ** 2 / sums[1].sum()
        if done > fewest and _is_hopeless(spot, dealer.seconds * done / worth):
            return None
        excess = trials / worth if trials else (errors.max() / MAX_STD_ERROR) ** 2
        wanted = max(fewest, ceil(_MARGIN * excess * done) if excess > 1 + 1e-9 else done)
    workers.on_progress(1)
    return Estimate(figures, errors, trials or done)


def std_error(residuals: F64, equity: F64, weight: F64, squares: F64) -> F64:
    """Of a weighted mean share. The sums are of (weight * residual) ** 2, weights and squares."""
    doubt = _POTS_ALLOWED_FOR * (equity**2 + (1 - equity) ** 2) * (squares / weight) ** 2
    return np.sqrt(residuals + doubt) / weight


def _is_hopeless(spot: Spot, seconds_per_trial: float) -> bool:
    variance = (spot.contenders - 1) / spot.contenders**2
    return seconds_per_trial * variance / MAX_STD_ERROR**2 > _MOST_SECONDS


def _tally(dealer: Dealer, deals: range, seed: int, workers: Workers) -> F64:
    """`[2, outcome]`: the deals' weights, and their squares."""
    size = outcome_count(dealer.game, dealer.table.contenders)

    def run(part: slice) -> F64:
        dealt = dealer.deal(part.stop - part.start, new_state(seed, 1, deals[part.start]))
        weights = dealt.weights
        return np.array([np.bincount(dealt.outcomes, w, size) for w in (weights, weights**2)])

    per_task = min(_DEALS_PER_TASK, ceil(_SECONDS_PER_TASK / dealer.seconds))
    return np.asarray(sum(workers.map(run, slices(len(deals), per_task))))


def _estimate(spot: Spot, sums: F64) -> tuple[F64, F64]:
    outcomes = np.flatnonzero(sums[0])
    (weight, squares), paid = sums[:, outcomes], payouts(spot.game, spot.contenders, outcomes)
    figures = np.tensordot(weight, paid, 1) / weight.sum()
    residuals = squares @ (paid[:, :, EQUITY] - figures[:, EQUITY]) ** 2
    return figures, std_error(residuals, figures[:, EQUITY], weight.sum(), squares.sum())
