"""What one player alone makes by the river, from before the flop: from the table of categories."""

import numpy as np

from pokertables.built.figures import stored_figures
from pokertables.engines.task import Offer, Task, exact_outcomes
from pokertables.rules.pot import figures_of


def offer(task: Task, _to_beat: float) -> Offer | None:
    spot, game = task.spot, task.spot.game
    if len(spot.players) != 1 or not spot.is_plain_preflop:
        return None
    table = f"{game.dealt_as if game.hi_lo else game.name}_categories"
    sql = f"SELECT boards FROM {table} WHERE street = 'river' ORDER BY hand_id, category_rank"
    if (boards := stored_figures(sql, [table], task.tables)) is None:
        return None
    weights = np.bincount(spot.first_players_hands, spot.players[0].weights, game.hands)
    deals = np.einsum("h,hc->c", weights, boards.reshape(game.hands, -1))
    # With nobody to beat, only the chance of each category means anything.
    unscored = np.zeros((len(deals), 1, len(figures_of(game))))
    return Offer(0, lambda _: exact_outcomes(unscored, deals))
