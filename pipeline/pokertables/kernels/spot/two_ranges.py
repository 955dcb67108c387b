"""Exact results of one range against another on a board: one sweep for each class of runouts."""

from collections.abc import Callable
from functools import reduce
from math import ceil, comb

import numpy as np

from pokertables.kernels.jit import F64, I64
from pokertables.kernels.lanes import LANES
from pokertables.kernels.spot.outcomes import outcome_count, payouts
from pokertables.kernels.spot.range_sweep import BOTH, HERO, OPPONENT, Side, Weights, sweep
from pokertables.kernels.spot.runout_classes import Classes, classes_of, flush_views
from pokertables.kernels.spot.subsets import shared_subsets
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.spot import Spot

# A lane holds a whole number below 2 ** 31, and the opponents' total weight is kept to 62 bits.
_LANE_BITS, _WEIGHT_BITS = 31, 62
_MOST_UNITS = 1000
_SECONDS_PER_TASK = 0.1


def seconds_to_sweep(spot: Spot) -> float:
    """A fixed estimate, so that the choice of a method never depends on the clock."""
    game, sizes = spot.game, [spot.combos(0), spot.combos(1)]
    classes = comb(len(game.deck.ranks) + spot.to_come - 1, spot.to_come)
    entries = classes * (1 + len(flush_views(spot)) / 4) * (1 + 2 * game.hi_lo)
    subsets = 2 if min(sizes) == 1 else 1 << game.hole_cards
    return 1e-3 + sum(sizes) * (entries * (2e-8 + 4e-9 * subsets) + 1e-7 + 1e-8 * subsets)


def sweep_runouts(spot: Spot, groups: I64, workers: Workers) -> tuple[F64, F64]:
    """`[group, seat, figure]` and the deals by group. `groups` numbers the hero's combos."""
    classes, run = _prepare(spot, groups)
    tally: F64 = reduce(np.add, workers.map(run, _tasks(spot, classes)))
    # On a runout that holds no card, and on which all are level, each pair of combos meets once.
    level = Classes(*(np.zeros_like(each[:1]) for each in classes))
    level.lanes[0, 0] = 1
    runouts = comb(spot.unseen.bit_count() - 2 * spot.game.hole_cards, spot.to_come)
    deals = run(level)[:, BOTH] * runouts
    tally[:, OPPONENT] = np.maximum(deals - tally.sum(axis=1), 0)
    return _paid(spot, tally), deals


def sweep_next_cards(spot: Spot, workers: Workers) -> tuple[F64, F64]:
    """`[card, seat, figure]` and the deals by card, over the runouts that hold the card."""
    classes, run = _prepare(spot, None)
    by_lane = np.concatenate(list(workers.map(run, _tasks(spot, classes))))
    holds = classes.holding.T[:, :, None] >> np.arange(2 * LANES) & 1
    # Each result for the high has gathered those before it, in the order in which they are asked.
    tally = (holds.reshape(len(holds), -1) @ by_lane).reshape(len(holds), -1, 4)
    asked = [HERO, BOTH, OPPONENT]
    deals = tally[:, :, OPPONENT].sum(axis=1)
    tally[:, :, asked] = np.diff(tally[:, :, asked], prepend=0).clip(min=0)
    return _paid(spot, tally.reshape(len(holds), -1)), deals


def _prepare(spot: Spot, groups: I64 | None) -> tuple[Classes, Callable[[Classes], F64]]:
    """The classes, and what sweeps some to `[group, outcome]`. With no groups, it is by lane."""
    game, (hero, opponent) = spot.game, spot.players
    classes, types = classes_of(spot, np.concatenate([hero.cards, opponent.cards]))
    ours, theirs, rows = shared_subsets(hero.masks, opponent.masks, game.hole_cards)
    sides = (
        Side(np.array(hero.cards), types[: len(ours)], ours),
        Side(np.array(opponent.cards), types[len(ours) :], theirs),
    )
    weights = _weights(spot, np.zeros(0, np.int64) if groups is None else groups)

    def run(some: Classes) -> F64:
        size = 2 * LANES * len(some.lanes) if groups is None else groups.max() + 1
        tally = np.zeros((size, outcome_count(game, 2)))
        sweep(some, *sides, weights, rows, tally)
        return tally

    return classes, run


def _tasks(spot: Spot, classes: Classes) -> list[Classes]:
    per_task = ceil(len(classes.lanes) * _SECONDS_PER_TASK / seconds_to_sweep(spot))
    return [classes.only(part) for part in slices(len(classes.lanes), per_task)]


def _paid(spot: Spot, tally: F64) -> F64:
    outcomes = np.flatnonzero(tally.any(axis=0))
    return np.tensordot(tally[:, outcomes], payouts(spot.game, 2, outcomes), 1)


def _weights(spot: Spot, groups: I64) -> Weights:
    hero, opponent = spot.players
    spare = len(opponent.weights).bit_length()
    width, top = _LANE_BITS - spare, _WEIGHT_BITS - spare
    unit = _common_unit(opponent.weights) or opponent.weights.max() / 2.0 ** (top - 1)
    whole = np.maximum(np.rint(opponent.weights / unit), 1).astype(np.int64)
    shifts = range(0, int(whole.max()).bit_length(), width)
    digits = np.array([whole >> shift & (1 << width) - 1 for shift in shifts], np.int32)
    same = np.searchsorted(opponent.masks, hero.masks).clip(max=len(whole) - 1)
    twin = digits[:, same] * (opponent.masks[same] == hero.masks) * (-1) ** spot.game.hole_cards
    scale = unit * 2.0 ** np.array(shifts)
    return Weights(
        digits, np.ascontiguousarray(twin), scale, np.array(hero.weights), np.array(groups)
    )


def _common_unit(weights: F64) -> float | None:
    """What all the weights are small multiples of, as typed ones are. They then need one digit."""
    shares, units = np.unique(weights) / weights.max(), np.arange(1, _MOST_UNITS + 1)
    for share in shares[:-1]:
        units = units[abs(share * units - np.rint(share * units)) < 1e-14 * share * units]
        if not len(units):
            return None
    return float(weights.max() / units[0])
