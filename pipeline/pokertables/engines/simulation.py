"""Any spot, by dealing at random."""

from collections.abc import Callable
from math import prod
from typing import TYPE_CHECKING

import numpy as np

from pokertables.engines.task import CannotBeDealtError, Floats, Offer, Outcomes, Task
from pokertables.errors import PokerTablesError
from pokertables.kernels.workers import Workers
from pokertables.rules.accuracy import max_opponents
from pokertables.rules.spot import Spot

if TYPE_CHECKING:
    from pokertables.kernels.sampling.spot_deals import Sampling, Simulated

# Roughly, for one group.
_SECONDS = 0.1
# With more deals of three or more hands than this, no next card can be counted exactly.
_TOO_MANY_TO_LIST = 1e8


def offer(task: Task) -> Offer:
    return Offer(_SECONDS, lambda workers: simulate(task, workers))


def by_next_card(task: Task, workers: Workers) -> Outcomes | None:
    """`[card]`, for the first player, on shared deals. A card that is NaN is still to be asked for
    on its own, and with None they all are."""
    spot = task.spot
    deals = prod(map(spot.combos, range(len(spot.players))))
    if not (task.trials or (len(spot.players) > 2 and deals > _TOO_MANY_TO_LIST)):
        return None
    from pokertables.kernels.sampling.spot_deals import Sampling, simulate_next_cards

    found = simulate_next_cards(spot, Sampling(task.trials, task.seed, workers))
    return found and Outcomes(found.figures, found.errors, found.trials)


def multiway_table_for(spot: Spot) -> str | None:
    """The table that has this spot, if it is a range against several random hands, preflop."""
    opponents = range(1, len(spot.players))
    is_tabled = 1 < len(opponents) <= max_opponents(spot.game) and spot.is_plain_preflop
    return (
        f"{spot.game.name}_multiway" if is_tabled and all(map(spot.is_random, opponents)) else None
    )


def simulate(
    task: Task, workers: Workers, rescore: Callable[[Floats], Floats] = np.asarray
) -> Outcomes:
    """Several groups get only the first player's figures. `rescore` is `simulate_spot`'s."""
    from pokertables.kernels.sampling import spot_deals

    spot, groups = task.spot, task.grouped_by
    sampling = spot_deals.Sampling(task.trials, task.seed, workers)
    if task.by_category:
        found = spot_deals.simulate_categories(spot, sampling)
    elif task.unions is not None:
        found = spot_deals.simulate_unions(spot, task.groups, task.unions, sampling)
    elif groups is None or not groups.any():
        found = spot_deals.simulate_spot(spot, sampling, rescore)
    else:
        found = _each_group(task, sampling)
    if found is None or np.isnan(found.figures).all():
        raise CannotBeDealtError("in a sample of deals, all or nearly all held some card twice")
    others = (0, 0), (0, spot.in_pot - found.figures.shape[1]), (0, 0)
    figures, errors = (np.pad(each, others, constant_values=np.nan) for each in found[:2])
    return Outcomes(figures, errors, found.trials, (), found.frequency, found.frequency_errors)


def _each_group(task: Task, sampling: "Sampling") -> "Simulated | None":
    from pokertables.catalog.costs import duration, not_built
    from pokertables.kernels.sampling.each_hand import plan_groups, simulate_groups
    from pokertables.kernels.sampling.spot_deals import MOST_SECONDS
    from pokertables.kernels.sampling.sums import DEFAULT_TRIALS

    plan = plan_groups(task.spot, task.groups, sampling, task.leaders, task.worst)
    if plan is None:
        return None
    seconds = plan.seconds_shared + plan.seconds_alone
    # More trials than the default are the user's own choice of a longer wait.
    if seconds > MOST_SECONDS * max((sampling.trials or 0) / DEFAULT_TRIALS, 1):
        table = None if sampling.trials else multiway_table_for(task.spot)
        raise PokerTablesError(
            f"Simulating {plan.is_wanted.sum():,} hands against these opponents would take about "
            f"{duration(seconds)}. {f'{not_built(table)} Or narrow' if table else 'Narrow'} the "
            "first range, take a player out, or ask for fewer --trials."
        )
    return simulate_groups(plan, sampling)
