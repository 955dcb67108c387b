"""Any range against several random hands, before the flop: from the game's multiway table.

It has the first player's win, tie and equity. The opponents share the equity that is left, and
any other figure that is wanted is simulated.
"""

import numpy as np

from pokertables.built.figures import stored_figures
from pokertables.built.multiway import multiway_rows
from pokertables.engines import simulation
from pokertables.engines.task import Floats, Offer, Outcomes, Task, Wanted, by_group
from pokertables.kernels.workers import Workers
from pokertables.rules.pot import EQUITY, HIGH_WIN, WIN, figures_of

# No deal is weighted, so a chance has a standard error of at most 0.5 over the root of this.
_TRIALS = 250_000
# Many hands get fewer each, or the halves would take minutes where the table takes none.
_MANY_HANDS, _TRIALS_OF_MANY = 200, 10_000


def offer(task: Task, _to_beat: float) -> Offer | None:
    table = simulation.multiway_table_for(task.spot)
    if table is None or task.unions is not None:
        return None
    sql = f"""SELECT win, tie, equity, coalesce(win_std_error, 'NaN'),
        coalesce(tie_std_error, 'NaN'), std_error
        FROM {multiway_rows(table, task.spot.in_pot - 1)} ORDER BY hand_id"""
    by_hand = stored_figures(sql, [table], task.tables)
    return None if by_hand is None else Offer(0, lambda workers: _answer(task, by_hand, workers))


def _answer(task: Task, by_hand: Floats, workers: Workers) -> Outcomes:
    game, hands, opponents = task.spot.game, task.spot.first_players_hands, task.spot.in_pot - 1
    weights = by_group(task, np.ones(len(hands)))
    means = np.transpose([by_group(task, column[hands]) / weights for column in by_hand.T])
    tabled, tabled_errors = np.hsplit(means, 2)
    notes = []
    if tabled_errors.any() and task.grouped_by is None and np.ptp(hands):
        notes.append("For several hands, the error is their average, which is an upper bound.")

    figures, errors = np.full((2, len(means), 1 + opponents, len(figures_of(game))), np.nan)
    lacking = ["the halves"] if game.hi_lo and task.wanted is not Wanted.EQUITIES else []
    lacking += ["the random hands' win and tie"] if task.wanted is Wanted.EVERYTHING else []
    if lacking:
        trials = _TRIALS_OF_MANY if len(means) > _MANY_HANDS else _TRIALS
        dealt = simulation.simulate(task._replace(trials=trials), workers, _pooled)
        figures, errors = dealt.figures, dealt.errors
        notes.append(f"No table has {' or '.join(lacking)}, so they are simulated.")
    figures[:, 0, :HIGH_WIN], errors[:, 0, :HIGH_WIN] = tabled, tabled_errors

    left, left_error = (1 - tabled[:, EQUITY:]) / opponents, tabled_errors[:, EQUITY:] / opponents
    figures[:, 1:, EQUITY], errors[:, 1:, EQUITY] = left, left_error
    figures[:, 1:, WIN] = np.maximum(left - figures[:, 1:, WIN], 0)
    errors[:, 1:, WIN] = np.hypot(left_error, errors[:, 1:, WIN])
    return Outcomes(figures, errors, notes=tuple(notes))


def _pooled(paid: Floats) -> Floats:
    """Each random hand gets the mean of them all. In place of its win is the part of its equity
    that comes from ties, which is all that the table's equity leaves to simulate."""
    paid[:, 1:] = paid[:, 1:].mean(axis=1, keepdims=True)
    paid[:, 1:, WIN] = paid[:, 1:, EQUITY] - paid[:, 1:, WIN]
    return paid
