"""The first player's outcomes on one board, by each feature or by the final category."""

import numpy as np

from pokertables.engines import every_flop
from pokertables.engines.choice import cheapest, outcomes_of
from pokertables.engines.task import Outcomes, Task, Wanted, in_unions
from pokertables.errors import PokerTablesError
from pokertables.kernels.workers import Workers
from pokertables.rules.features import FEATURE_BITS
from pokertables.rules.pot import HIGH_WIN

# With an opponent, the count is slower still, so one player alone is given longer.
_SECONDS_ALONE = 10.0


def each_feature(task: Task, names: list[str], workers: Workers) -> Outcomes:
    """A group for each of these features: on the board, or on the flop if there is none."""
    spot, bits = task.spot, np.array([FEATURE_BITS[name] for name in names])[:, None]
    if not spot.board:
        if task.trials:
            raise PokerTablesError(
                "With no board, equity by feature deals every flop once, exactly. Give a board, "
                "or drop trials."
            )
        words, chance, equity = every_flop.flopped_features(spot, workers)
        # Every figure stands for the equity, since no other is counted.
        figures = np.repeat(equity[:, None, None], HIGH_WIN, axis=2)
        return in_unions(Outcomes(figures, 0 * figures, frequency=chance), words & bits != 0)
    from pokertables.kernels.evaluating.hand_features import features_on

    # Combos with the very same features are one group, so one count serves every feature.
    spot = spot.listed(1)
    of_combo = features_on(spot.game, spot.players[0].cards, spot.board)
    words = np.unique(of_combo)
    groups, unions = np.searchsorted(words, of_combo), words & bits != 0
    task = task._replace(spot=spot, grouped_by=groups, unions=unions, wanted=Wanted.EQUITIES)
    found = outcomes_of(task, workers)
    # Whatever is dealt, the share of a feature that all combos have, or none, is certain.
    assert found.frequency_errors is not None
    found.frequency_errors[unions.all(axis=1) | ~unions.any(axis=1)] = 0
    return found


def each_category(task: Task, alone: bool, workers: Workers) -> Outcomes:
    """A player who is `alone` faces one random hand in the task, which changes no chance."""
    task = task._replace(by_category=True, wanted=Wanted.FIRST_PLAYER)
    spot = task.spot._replace(players=task.spot.players[:1], in_pot=1)
    if alone and (offer := cheapest(task._replace(spot=spot, exact_seconds=_SECONDS_ALONE))):
        return offer.run(workers)
    return outcomes_of(task, workers)
