"""Any spot, by dealing at random."""

import numpy as np

from pokertables.engines.task import CannotBeDealtError, Offer, Outcomes, Task
from pokertables.kernels.workers import Workers

# Roughly, for one group.
_SECONDS = 0.1


def offer(task: Task) -> Offer:
    return Offer(_SECONDS, lambda workers: _simulate(task, workers))


def _simulate(task: Task, workers: Workers) -> Outcomes:
    """Several groups get only the first player's figures."""
    from pokertables.kernels.sampling.each_hand import simulate_groups
    from pokertables.kernels.sampling.spot_deals import DEFAULT_TRIALS, simulate_spot

    spot, groups = task.spot, task.grouped_by
    if groups is None or not groups.any():
        if found := simulate_spot(spot, task.trials, task.seed, workers):
            return Outcomes(found.figures[None], found.std_error[None], found.trials)
    else:
        first, error = simulate_groups(spot, groups, task.trials, task.seed, workers)
        figures = np.full((len(first), spot.contenders, first.shape[1]), np.nan)
        errors = np.full(figures.shape[:2], np.nan)
        figures[:, 0], errors[:, 0] = first, error
        if not np.isnan(error).all():
            return Outcomes(figures, errors, task.trials or DEFAULT_TRIALS)
    raise CannotBeDealtError("in a sample of deals, all or nearly all held some card twice")
