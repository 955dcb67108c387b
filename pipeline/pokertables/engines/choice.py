"""Chooses how to work out a spot. The choice follows from the spot, and never from the clock."""

from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokertables.engines import preflop_tables
from pokertables.errors import PokerTablesError
from pokertables.kernels.workers import Workers
from pokertables.ranges.range import Range
from pokertables.rules.games import OMAHA
from pokertables.rules.spot import Spot
from pokertables.store.folder import Folder

Floats = NDArray[np.float64]
Groups = NDArray[np.int64]


class Means(NamedTuple):
    """What a caller brings to the work."""

    workers: Workers
    tables: Folder
    # A number of trials asks for a simulation.
    trials: int | None = None
    seed: int = 0
    # Roughly the CPU time that an exact answer may take where a simulation would do.
    cheap_seconds: float = 2.0


class Counts(NamedTuple):
    """Weighted sums over deals, for each group of the first player's combos."""

    # `[group, seat, figure]`, and `[group]`.
    tally: Floats
    deals: Floats


class Priced(NamedTuple):
    # `[seat, figure]`, and the error of each seat's equity.
    figures: Floats
    std_error: Floats
    # 0 if it is exact.
    trials: int

    @property
    def method(self) -> str:
        return "simulated" if self.trials else "exact"


class CannotBeDealtError(PokerTablesError):
    def __init__(self, cause: str = "some card is held twice in every deal") -> None:
        super().__init__(
            f"These ranges cannot be dealt together: {cause}. Widen one, or take a player out."
        )


def price(spot: Spot, means: Means) -> Priced:
    if len(spot.players) == spot.contenders == 2 and _wider_first(spot) and not means.trials:
        # The tables answer for the first player against a random hand, and not the reverse.
        figures, errors, trials = price(spot._replace(players=spot.players[::-1]), means)
        return Priced(figures[::-1], errors[::-1], trials)
    if counts := count_exactly(spot, one_group(spot), means):
        return exactly(counts)
    from pokertables.kernels.sampling.spot_deals import simulate_spot

    if estimate := simulate_spot(spot, means.trials, means.seed, means.workers):
        return Priced(*estimate)
    raise CannotBeDealtError("in a sample of deals, all or nearly all held some card twice")


def _wider_first(spot: Spot) -> bool:
    return len(spot.players[0].masks) > len(spot.players[1].masks)


def one_group(spot: Spot) -> Groups:
    return np.zeros(len(spot.players[0].masks), np.int64)


def exactly(counts: Counts) -> Priced:
    [tally], [deals] = counts
    if not deals:
        raise CannotBeDealtError
    # Sums of weights that are not whole may round a certainty to just over 1.
    return Priced(np.minimum(tally / deals, 1), np.zeros(len(tally)), trials=0)


def count_exactly(spot: Spot, groups: Groups, means: Means) -> Counts | None:
    """None if the spot is to be simulated. `groups` numbers the first player's combos."""
    if means.trials:
        return None
    if all(len(player.masks) == 1 for player in spot.players):
        return _listed(spot, groups, means, inf)
    if counts := count_from_tables(spot, groups, means.tables):
        return counts
    if len(spot.players) == 2 and spot.board:
        from pokertables.kernels.spot.two_ranges import seconds_to_sweep, sweep_runouts

        listed = _listed(spot, groups, means, seconds_to_sweep(spot))
        return listed or Counts(*sweep_runouts(spot, groups, means.workers))
    if len(spot.players) == 2 and spot.game == OMAHA:
        from pokertables.engines.omaha_matchups import results_by_combo

        hero, opponent = (Range(OMAHA, player.combo_ids, player.weights) for player in spot.players)
        results = results_by_combo(hero, opponent, spot.dead, means.workers, means.tables)
        return _heads_up(spot, groups, *results)
    return _listed(spot, groups, means, means.cheap_seconds)


def count_from_tables(spot: Spot, groups: Groups, tables: Folder) -> Counts | None:
    if (chances := preflop_tables.against_one_random_hand(spot, tables)) is not None:
        return _by_group(spot, groups, chances, np.ones(len(chances)))
    results = preflop_tables.against_a_range(spot, tables)
    return results and _heads_up(spot, groups, *results)


def _listed(spot: Spot, groups: Groups, means: Means, most_seconds: float) -> Counts | None:
    from pokertables.kernels.spot.every_deal import count_listed, list_deals

    listing = list_deals(spot, most_seconds)
    return listing and Counts(*count_listed(spot.game, listing, groups, means.workers))


def _heads_up(spot: Spot, groups: Groups, wins: Floats, ties: Floats, deals: Floats) -> Counts:
    losses = np.maximum(deals - wins - ties, 0)
    seats = np.array([[wins, ties, wins + ties / 2], [losses, ties, losses + ties / 2]])
    return _by_group(spot, groups, np.moveaxis(seats, 2, 0), deals)


def _by_group(spot: Spot, groups: Groups, tally: Floats, deals: Floats) -> Counts:
    """From the same for each combo, before its own weight."""
    weights = spot.players[0].weights
    columns = np.column_stack([deals, tally.reshape(len(tally), -1)])
    sums = np.array([np.bincount(groups, weights * column) for column in columns.T], float).T
    return Counts(sums[:, 1:].reshape(-1, *tally.shape[1:]), sums[:, 0])
