"""From a hero's counts of outcomes, to its figures against each number of opponents.

The estimate starts from the last exact equity. Each further opponent multiplies it by a simulated
ratio: the share against k over the share against k - 1, on the same deals. The luck that both have
in common cancels. `win` and `tie` are scaled with the share.

An outcome's *influence* on a figure is how far one more such trial would move it. A hero's trials
are independent, so the figure's variance is the sum over them of the influence squared.
"""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import F64, I64, U32
from pokertables.kernels.sampling.hero_outcomes import (
    BOTH,
    SAT_OUT,
    hero_outcomes,
    outcomes_together,
    payoffs,
    seats_of,
)
from pokertables.rules.accuracy import exact_opponents, max_opponents
from pokertables.rules.game import Game
from pokertables.rules.pot import EQUITY


class Estimates(NamedTuple):
    """Each is `[hand, opponents - 1]`, and is 0 up to the game's exact number of opponents."""

    win: F64
    tie: F64
    equity: F64
    win_std_error: F64
    tie_std_error: F64
    std_error: F64
    trials: I64


def no_estimates(game: Game, hands: int) -> Estimates:
    shape = hands, max_opponents(game)
    return Estimates._make([*np.zeros((len(Estimates._fields) - 1, *shape)), np.zeros(shape, int)])


def estimate(game: Game, counts: U32, exact_equity: F64) -> Estimates:
    """`counts` is `[hand, outcome]`. Sums avoid BLAS, whose order can follow the core count."""
    found, faced = no_estimates(game, len(counts)), hero_outcomes(game).faced
    weights, together = np.split(counts[:, :-SAT_OUT].astype(float), [len(faced)], axis=1)
    # `[hand]` and `[hand, outcome]`: the equity against one opponent fewer, and its influences.
    equity, on_equity = exact_equity, np.zeros(weights.shape)
    for fewer in range(exact_opponents(game), max_opponents(game)):
        paid = payoffs(game, fewer + 1)
        # `[figure, outcome]`
        now, trial = np.array([paid.win, paid.tie, paid.share]), paid.trial
        before = (faced > fewer) * payoffs(game, fewer).share
        *totals, trials, pots_before = np.einsum("ho,po->ph", weights, [*now, trial, before])
        pots_before = np.where(pots_before > 0, pots_before, 1)
        scale, ratios = equity / pots_before, np.maximum(totals, 0) / pots_before
        on_scale = on_equity - scale[:, None] * before
        # A figure's influence is `ratios * on_scale + scale * now`. This is its square, expanded.
        weighted = weights * on_scale
        variance = (
            ratios**2 * np.einsum("ho,ho->h", weighted, on_scale)
            + 2 * ratios * scale * np.einsum("ho,fo->fh", weighted, now)
            + scale**2 * np.einsum("ho,fo->fh", weights, now**2)
        )
        if game.hi_lo:
            influence = ratios[:, :, None] * on_scale + scale[:, None] * now[:, None]
            variance += _covariance(game, weights, together, influence)
        # The error allows for one pot more: a hand that has won none is not known to win none.
        one_pot = np.maximum(equity / np.maximum(pots_before, 1), 1 / np.maximum(trials, 1))
        errors, figures = np.sqrt(np.maximum(variance, 0) + one_pot**2), equity * ratios
        for column, values in zip(found, [*figures, *errors, trials], strict=True):
            column[:, fewer] = values
        equity = figures[EQUITY]
        on_equity = ratios[EQUITY, :, None] * on_scale + scale[:, None] * paid.share
    return found


def _covariance(game: Game, weights: F64, together: F64, influence: F64) -> F64:
    """`[figure, hand]`: what the three tallies add to the variance by moving together.

    `together` counts the deals by how many opponents are matched in each. How many of those are
    tied it does not say, so a tally's influence is taken at its mean for that many matched.
    """
    (tally, faced, _, matched), base = hero_outcomes(game), seats_of(game) + 1
    kinds = (tally * base + faced) * base + matched
    order = np.argsort(kinds, kind="stable")
    distinct, starts = np.unique(kinds[order], return_index=True)
    trials = np.maximum(np.add.reduceat(weights[:, order], starts, axis=1), 1)
    means = np.add.reduceat((weights * influence).take(order, axis=2), starts, axis=2) / trials
    faced, *matched_in = outcomes_together(game).T
    high, other, both = (
        means.take(np.searchsorted(distinct, (tally * base + faced) * base + matched), axis=2)
        for tally, matched in zip(range(BOTH + 1), matched_in, strict=True)
    )
    products: F64 = np.einsum("ho,fho->fh", together, high * other + (high + other) * both)
    return 2 * products
