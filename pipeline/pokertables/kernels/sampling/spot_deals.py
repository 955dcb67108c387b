"""Simulates one spot: as a whole, split by what the first player holds, or by the next card.

Deals with unequal weights are worth fewer equal ones. A number of trials is met in that worth, so
that no few deals carry it.
"""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.five_cards import five_card_values
from pokertables.kernels.jit import F64, I64, Array, Flags
from pokertables.kernels.sampling.dealer import FIRST_HIGH, Dealer, Played, dealer_for
from pokertables.kernels.sampling.shuffle import new_state
from pokertables.kernels.sampling.sums import (
    DEFAULT_TRIALS,
    MAX_STD_ERROR,
    frequencies,
    means_and_errors,
    sums_of,
    worth_of,
)
from pokertables.kernels.spot.outcomes import outcome_count, payouts
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.cards import CARD_COUNT
from pokertables.rules.combos import masks_of
from pokertables.rules.pot import EQUITY, figures_of, on_both_boards
from pokertables.rules.spot import Spot

_BOARDS_PER_TASK, _SECONDS_PER_TASK = 50_000, 0.1
# A question is refused if the default error would take longer than this, by a fixed estimate.
MOST_SECONDS = 60
# Weighted deals are judged by a first pass of this share of them, and then given a margin.
_FIRST_PASS, _LATER_PASS, _MARGIN = 0.1, 0.95, 1.1
# A few weighted deals would miss the heavy ones, and so understate their error.
_LEAST_WORTH = 20_000
# A next card that is free this much less often than another is cheaper to simulate on its own.
_RARE_CARD = 0.25
# Keys below this are counted without a sort, which would cost half as much as the deals.
_FEW_KEYS = 2**16


class Sampling(NamedTuple):
    # None for as many as give the default error.
    trials: int | None
    seed: int
    workers: Workers


class Simulated(NamedTuple):
    # `[row, seat, figure]`, and NaN for a row that was not dealt. Several rows have only seat 0.
    figures: F64
    errors: F64
    trials: int
    # `[row]`: its share of the deals, where rows are parts of one spot.
    frequency: F64 | None = None
    frequency_errors: F64 | None = None


def simulate_spot(
    spot: Spot, sampling: Sampling, rescore: Callable[[F64], F64] = np.asarray
) -> Simulated | None:
    """None if the ranges can hardly ever be dealt together, here and below.

    `rescore` changes what is estimated. It is given `[showdown, seat, figure]`.
    """

    def tally(dealer: Dealer, played: Played) -> F64:
        rows = np.zeros(len(played.weights), np.int64)
        return _sums_by_row(dealer, played.outcomes, played.weights, rows, 1, rescore)

    dealt = _deal_enough(dealer_for(spot, range(len(spot.players))), tally, np.asarray, sampling)
    return dealt and _simulated(spot, *dealt)


def simulate_categories(spot: Spot, sampling: Sampling) -> Simulated | None:
    """A row for each category that the first player can have at the river."""
    category = five_card_values(spot.game.order).category
    each = np.eye(len(spot.game.order.categories), dtype=bool)
    return _in_parts(
        spot, lambda _, dealt: category[dealt.values[:, 0, FIRST_HIGH]], each, sampling
    )


def simulate_unions(spot: Spot, groups: I64, unions: Flags, sampling: Sampling) -> Simulated | None:
    """A row for each of `unions[row, group]`, where `groups` numbers the first player's combos."""

    def group_of(dealer: Dealer, played: Played) -> I64:
        size = spot.game.hole_cards
        held = played.cards[:, size * int(dealer.seats.argmin()) :][:, :size]
        return groups[np.searchsorted(spot.players[0].masks, masks_of(held))]

    return _in_parts(spot, group_of, unions, sampling)


def simulate_next_cards(spot: Spot, sampling: Sampling) -> Simulated | None:
    """A row for each card. It is NaN for one that the players hold too often to share their deals.

    All the cards that a deal of the hands leaves are dealt out, as separate runouts. A card is
    then in one runout of each deal at most, so its trials are independent.
    """
    held = len(spot.players) * spot.game.hole_cards
    runouts = (spot.unseen.bit_count() - held) // spot.to_come

    def tally(dealer: Dealer, played: Played) -> F64:
        outcomes = np.repeat(played.outcomes, spot.to_come)[:, None]
        weights, cards = np.repeat(played.weights, runouts * spot.to_come), played.cards[:, held:]
        return _sums_by_row(dealer, outcomes, weights, cards.ravel(), CARD_COUNT, _first_seat)

    def is_common(sums: F64) -> Flags:
        common: Flags = worth_of(sums) > _RARE_CARD * worth_of(sums).max()
        return common

    dealer = dealer_for(spot, range(len(spot.players)))
    dealer = dealer and dealer._replace(boards=[spot.board] * runouts)
    sampling = sampling._replace(trials=sampling.trials or DEFAULT_TRIALS)
    dealt = _deal_enough(dealer, tally, lambda sums: sums[is_common(sums)], sampling)
    return dealt and _simulated(spot, dealt[0] * is_common(dealt[0])[:, None, None], dealt[1])


def _in_parts(
    spot: Spot, group_of: Callable[[Dealer, Played], Array], unions: Flags, sampling: Sampling
) -> Simulated | None:
    """The spot gets the deals that it would as a whole, so a rare part has a larger error."""

    def tally(dealer: Dealer, played: Played) -> F64:
        groups, count = group_of(dealer, played), unions.shape[1]
        return _sums_by_row(dealer, played.outcomes, played.weights, groups, count, _first_seat)

    dealer = dealer_for(spot, range(len(spot.players)))
    dealt = _deal_enough(dealer, tally, lambda sums: sums.sum(axis=0, keepdims=True), sampling)
    if dealt is None:
        return None
    sums, trials = dealt
    parts = np.array([sums[union].sum(axis=0) for union in unions])
    shares, errors = frequencies(parts, sums.sum(axis=0))
    return _simulated(spot, parts, trials)._replace(frequency=shares, frequency_errors=errors)


def _deal_enough(
    dealer: Dealer | None,
    tally: Callable[[Dealer, Played], F64],
    judged: Callable[[F64], F64],
    sampling: Sampling,
) -> tuple[F64, int] | None:
    """The sums of `tally`, and the trials. The rows that are `judged` are precise enough."""
    if dealer is None or _is_hopeless(dealer, 1 / dealer.worth):
        return None
    trials, seed, workers = sampling
    fewest = wanted = trials or DEFAULT_TRIALS
    # The share of the work that the next pass is expected to do, so progress never goes back.
    share, shown = 1.0, 0.0
    if dealer.worth < 1:
        wanted = ceil(max(_FIRST_PASS * fewest, _LEAST_WORTH / dealer.worth))
        share = min(wanted * dealer.worth / fewest, _LATER_PASS)

    def run(deals: range) -> F64:
        return tally(dealer, dealer.deal(len(deals), new_state(seed, 1, deals.start)))

    sums, done = np.zeros(1), 0
    per_task = min(_BOARDS_PER_TASK // len(dealer.boards), ceil(_SECONDS_PER_TASK / dealer.seconds))
    while wanted > done:
        start, shown = shown, shown + share * (1 - shown)
        tasks = [range(done, wanted)[part] for part in slices(wanted - done, per_task)]
        sums = sum(workers.part(start, shown).map(run, tasks), sums)
        done, share = wanted, _LATER_PASS
        worth = worth_of(judged(sums)).min()
        if done > fewest and _is_hopeless(dealer, done / worth):
            return None
        errors = means_and_errors(judged(sums))[1][:, EQUITY :: len(figures_of(dealer.game))]
        excess = trials / worth if trials else (errors.max() / MAX_STD_ERROR) ** 2
        wanted = max(fewest, ceil(_MARGIN * excess * done) if excess > 1 + 1e-9 else done)
    workers.on_progress(1)
    return sums, trials or done


def _is_hopeless(dealer: Dealer, deals_per_trial: float) -> bool:
    variance = (dealer.in_pot - 1) / dealer.in_pot**2
    return dealer.seconds * deals_per_trial * variance / MAX_STD_ERROR**2 > MOST_SECONDS


def _sums_by_row(
    dealer: Dealer,
    outcomes: I64,
    weights: F64,
    rows: Array,
    row_count: int,
    rescore: Callable[[F64], F64],
) -> F64:
    """`outcomes` is `[deal, one or two boards]`. Deals that end alike are paid out only once."""
    game, boards = dealer.game, outcomes.shape[1]
    sizes = row_count, *[outcome_count(game, dealer.in_pot)] * boards
    keys = rows.astype(np.int64)
    for ending in outcomes.T:
        keys = keys * sizes[1] + ending
    distinct, totals, squares = _weights_by_key(keys, weights)
    row, *endings = np.unravel_index(distinct, sizes)
    paid = [payouts(game, dealer.in_pot, ending) for ending in endings]
    figures = rescore(on_both_boards(*paid) if boards == 2 else paid[0]).reshape(len(row), -1)
    each = sums_of(figures, totals, squares)
    sums = np.zeros((row_count, *each.shape[1:]))
    seen, starts = np.unique(row, return_index=True)
    sums[seen] = np.add.reduceat(each, starts)
    return sums


def _weights_by_key(keys: I64, weights: F64) -> tuple[Array, Array, Array]:
    """The distinct keys, and the sums of their weights and of the squares."""
    distinct = np.arange(min(keys.max() + 1, _FEW_KEYS))
    if len(distinct) == _FEW_KEYS:
        distinct, keys = np.unique(keys, return_inverse=True)
    # Most deals weigh 1, and then one count serves for both.
    is_even = (weights == 1).all()
    totals = np.bincount(keys, None if is_even else weights).astype(float)
    squares = totals if is_even else np.bincount(keys, weights**2)
    return distinct[totals > 0], totals[totals > 0], squares[totals > 0]


def _first_seat(paid: F64) -> F64:
    return paid[:, :1]


def _simulated(spot: Spot, sums: F64, trials: int) -> Simulated:
    shape = len(sums), -1, len(figures_of(spot.game))
    figures, errors = means_and_errors(sums)
    return Simulated(figures.reshape(shape), errors.reshape(shape), trials)
