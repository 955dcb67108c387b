"""Any range against several random hands, before the flop: from the game's multiway table.

It has the first player's win, tie and equity. The opponents share the equity that is left, and
any other figure that is wanted is simulated.
"""

import numpy as np

from pokertables.built.figures import stored_figures
from pokertables.engines import simulation
from pokertables.engines.task import Floats, Offer, Outcomes, Task, Wanted, by_group
from pokertables.kernels.workers import Workers
from pokertables.rules.accuracy import max_opponents
from pokertables.rules.pot import EQUITY, HIGH_WIN, WIN, figures_of

# No deal is weighted, so a chance has a standard error of at most 0.5 over the root of this.
_TRIALS = 250_000
# Many hands get fewer each, or the halves would take minutes where the table takes none.
_MANY_HANDS, _TRIALS_OF_MANY = 200, 10_000


def offer(task: Task, _to_beat: float) -> Offer | None:
    spot, table = task.spot, f"{task.spot.game.name}_multiway"
    opponents = len(spot.players) - 1
    if not (1 < opponents <= max_opponents(spot.game) and spot.is_plain_preflop):
        return None
    if not all(map(spot.is_random, range(1, opponents + 1))):
        return None
    sql = f"""SELECT win, tie, equity, std_error FROM {table}
        WHERE opponents = {opponents} ORDER BY hand_id"""
    by_hand = stored_figures(sql, [table], task.tables)
    return None if by_hand is None else Offer(0, lambda workers: _answer(task, by_hand, workers))


def _answer(task: Task, by_hand: Floats, workers: Workers) -> Outcomes:
    game, hands, opponents = task.spot.game, task.spot.first_players_hands, task.spot.contenders - 1
    means = by_group(task, by_hand[hands]) / by_group(task, np.ones((len(hands), 1)))
    first, errors = means[:, :HIGH_WIN], means[:, HIGH_WIN:]
    figures = np.full((len(means), 1 + opponents, len(figures_of(game))), np.nan)
    notes = []
    if errors.any() and task.grouped_by is None and np.ptp(hands):
        notes.append("For several hands, the error is their average, which is an upper bound.")

    left = (1 - first[:, EQUITY, None]) / opponents
    lacking = ["the halves"] if game.hi_lo and task.wanted is not Wanted.EQUITIES else []
    lacking += ["the random hands' win and tie"] if task.wanted is Wanted.EVERYTHING else []
    if lacking:
        trials = _TRIALS_OF_MANY if len(means) > _MANY_HANDS else _TRIALS
        figures = simulation.offer(task._replace(trials=trials)).run(workers).figures
        figures[:, 1:] = figures[:, 1:].mean(axis=1, keepdims=True)
        # Only the part of their equity that comes from ties is taken from the deals.
        figures[:, 1:, WIN] = np.maximum(figures[:, 1:, WIN] + left - figures[:, 1:, EQUITY], 0)
        notes.append(
            f"No table has {' or '.join(lacking)}, so they are simulated, with a standard error "
            f"of at most ±{0.5 / trials**0.5:.1%}."
        )
    figures[:, 0, :HIGH_WIN], figures[:, 1:, EQUITY] = first, left
    return Outcomes(figures, errors / [1, *[opponents] * opponents], notes=tuple(notes))
