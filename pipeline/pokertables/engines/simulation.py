"""Any spot, by dealing at random."""

from contextlib import suppress

import numpy as np

from pokertables.engines.task import CannotBeDealtError, Offer, Outcomes, Task
from pokertables.errors import PokerTablesError
from pokertables.kernels.workers import Workers
from pokertables.rules.pot import figures_of

_SECONDS = 0.05


def offer(task: Task) -> Offer:
    return Offer(_SECONDS * (task.groups.max() + 1), lambda workers: _simulate(task, workers))


def _simulate(task: Task, workers: Workers) -> Outcomes:
    from pokertables.kernels.sampling.spot_deals import simulate_spot

    spot, groups, trials = task.spot, task.groups, 0
    figures = np.full((groups.max() + 1, spot.contenders, len(figures_of(spot.game))), np.nan)
    errors = np.zeros(figures.shape[:2])
    # A few deals show at once if no group can be dealt.
    if len(figures) == 1 or simulate_spot(spot, 100, task.seed, Workers()):
        for group, own in workers.in_turn(range(len(figures))):
            players = spot.players[0].only(groups == group), *spot.players[1:]
            with suppress(PokerTablesError):
                narrowed = spot._replace(players=players).without_blocked_combos()
                if estimate := simulate_spot(narrowed, task.trials, task.seed, own):
                    figures[group], errors[group], trials = estimate
    if not trials:
        raise CannotBeDealtError("in a sample of deals, all or nearly all held some card twice")
    return Outcomes(figures, errors, trials)
