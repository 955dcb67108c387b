"""Plans the multiway simulation, and turns its counts into equities with standard errors.

A hero faces more opponents than a row asks for, so a trial scores its average over every k of them.
From the last exact equity, each further opponent multiplies by a simulated ratio: the share
against k over the share against k - 1, on the same deals. The luck common to both cancels.
"""

from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import F64, I64, U8, U16
from pokertables.kernels.sampling.outcomes import (
    HIGH,
    OTHER_HALF,
    SIZES,
    TOGETHER,
    outcomes,
    payoffs,
)
from pokertables.kernels.sampling.shared_deals import BLOCK, MAX_BLOCKS, count_outcomes
from pokertables.kernels.sampling.shuffle import new_state
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.accuracy import exact_opponents, max_opponents, max_std_error
from pokertables.rules.game import Game

# Deals come in rounds. Each is seeded by its number, and is short enough for a prompt Ctrl-C.
# One round would meet the target if a deal had this variance. Most hands have 5 to 25 times more.
_ROUND_VARIANCE = 0.008
# Every hand plays these rounds, about a quarter of the work, to learn how many more it needs.
_FIRST_ROUNDS, _FIRST_SHARE = 4, 0.25
# Room for the noise in those errors.
_VARIANCE_MARGIN = 1.02
# A hand that has won fewer pots than this plays every round, since its error is poorly known.
_FEW_POTS = 100
# Dealing costs about as much as scoring this many heroes.
_DEAL_COST = 100
# Hands to estimate at once, so that their arrays stay in the cache.
_HANDS_AT_ONCE = 256
# Hands to simulate at once, so that their counts fit in memory. All get the same deals.
_HEROES_AT_ONCE = 17_000


class Estimates(NamedTuple):
    """Each is `[hand, opponents - 1]`, and is 0 up to the game's exact number of opponents."""

    win: F64
    tie: F64
    equity: F64
    std_error: F64
    trials: I64


def simulate_multiway(
    game: Game, cards: U8, exact_equity: F64, effort: float, seed: int, workers: Workers
) -> Estimates:
    """`cards` is a combo of each hand, and `exact_equity` is against `exact_opponents(game)`."""
    found = [
        _simulate(game, cards[part], exact_equity[part], effort, seed, its_workers)
        for part, its_workers in workers.in_turn(slices(len(cards), _HEROES_AT_ONCE))
    ]
    return Estimates(*map(np.concatenate, zip(*found, strict=True)))


def _simulate(
    game: Game, cards: U8, exact_equity: F64, effort: float, seed: int, workers: Workers
) -> Estimates:
    usual_blocks = min(_ROUND_VARIANCE / max_std_error(game) ** 2 / BLOCK, MAX_BLOCKS)
    blocks = ceil(usual_blocks * min(effort, 1))
    counts = np.zeros((len(cards), len(outcomes(game).faced)), np.int64)
    estimates = _no_estimates(game, len(cards))

    def play(rounds: I64, first: int, workers: Workers) -> None:
        """Give each hand so many more rounds, numbered from `first`, and estimate it again."""
        # In this order, the heroes of each round are the first so many hands.
        hands = np.argsort(-rounds, kind="stable")[: np.count_nonzero(rounds)]
        heroes = len(rounds) - np.bincount(rounds).cumsum()[:-1]
        totals = counts[hands]

        def run(number: int) -> U16:
            state = new_state(seed, game.hole_cards, first + number)
            return count_outcomes(game, cards[hands[: heroes[number]]], blocks, state)

        def estimate(part: slice) -> Estimates:
            return _estimate(game, totals[part], exact_equity[hands[part]])

        for more in workers.map(run, range(len(heroes)), lambda n: _DEAL_COST + int(heroes[n])):
            totals[: len(more)] += more
        counts[hands] = totals
        parts = slices(len(hands), _HANDS_AT_ONCE)
        for part, found in zip(parts, workers.part(1, 1).map(estimate, parts), strict=True):
            for column, figures in zip(estimates, found, strict=True):
                column[hands[part]] = figures

    rounds, played, dealt = np.full(len(cards), _FIRST_ROUNDS), np.zeros(len(cards)), 0
    start, end = 0.0, _FIRST_SHARE / max(effort, 1)
    # The second pass is nearly all the rest. By chance it leaves a few hands just over the target.
    while rounds.any():
        play(rounds, dealt, workers.part(start, end))
        played, dealt, start, end = played + rounds, dealt + int(rounds.max()), end, 1.0
        rounds = _rounds_needed(estimates, played, max_std_error(game) / sqrt(effort))
    return estimates


def _rounds_needed(estimates: Estimates, played: F64, target: float) -> I64:
    over = (estimates.std_error.max(axis=1) / target) ** 2
    rounds = np.where(over > 1, np.ceil(played * (_VARIANCE_MARGIN * over - 1)), 0).astype(np.int64)
    rounds[estimates.equity[:, -1] * estimates.trials[:, -1] < _FEW_POTS] = rounds.max()
    return rounds


def _no_estimates(game: Game, hands: int) -> Estimates:
    win, tie, equity, std_error = np.zeros((4, hands, max_opponents(game)))
    return Estimates(win, tie, equity, std_error, trials=np.zeros(win.shape, np.int64))


def _estimate(game: Game, counts: I64, exact_equity: F64) -> Estimates:
    """`counts` is `[hand, outcome]`. Sums avoid BLAS, whose order can follow the core count."""
    found, weights, equity = _no_estimates(game, len(counts)), counts.astype(float), exact_equity
    # `[hand, outcome]`: how far one more such trial would move the equity. A hand's trials are
    # independent, so the variance is the sum of the squares.
    influence = np.zeros(counts.shape)
    for fewer in range(exact_opponents(game), max_opponents(game)):
        now = payoffs(game, fewer + 1)
        before = (outcomes(game).faced > fewer) * payoffs(game, fewer).share
        trials, wins, ties, pots, pots_before = np.einsum("ho,po->ph", weights, [*now, before])
        # The error allows for one pot more: a hand that has won none is not known to win none.
        one_pot = np.maximum(equity / np.maximum(pots_before, 1), 1 / trials)
        pots_before[pots_before == 0] = 1
        ratio, scale = pots / pots_before, equity / pots_before
        influence -= scale[:, None] * before
        influence *= ratio[:, None]
        influence += scale[:, None] * now.share
        variance = np.einsum("ho,ho,ho->h", weights, influence, influence) + one_pot**2
        if game.hi_lo:
            variance += 2 * _covariance(game, weights, influence)
        equity = equity * ratio
        # In hi-lo, `ties` is a difference, which rounding can leave just under 0.
        figures = Estimates(
            scale * wins, scale * np.maximum(ties, 0), equity, np.sqrt(variance), trials
        )
        for column, values in zip(found, figures, strict=True):
            column[:, fewer] = values
    return found


def _covariance(game: Game, weights: F64, influence: F64) -> F64:
    """Of the two halves. Each is taken at its mean, given the opponents faced and matched."""
    view, faced, beaten, matched = outcomes(game)
    together = view == TOGETHER
    products = weights[:, together]
    for half, matched_there in (HIGH, beaten), (OTHER_HALF, matched):
        kinds, own = faced * SIZES + matched, np.flatnonzero(view == half)
        own = own[np.argsort(kinds[own], kind="stable")]
        distinct, starts = np.unique(kinds[own], return_index=True)
        trials = np.add.reduceat(weights[:, own], starts, axis=1)
        sums = np.add.reduceat(weights[:, own] * influence[:, own], starts, axis=1)
        kind = np.searchsorted(distinct, (faced * SIZES + matched_there)[together])
        products *= (sums / np.maximum(trials, 1))[:, kind]
    covariance: F64 = products.sum(axis=1)
    return covariance
