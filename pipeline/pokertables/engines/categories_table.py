"""The first player's final categories, before the flop: alone, or against one random hand."""

import numpy as np

from pokertables.built.figures import stored_figures
from pokertables.engines.task import Offer, Task, exact_outcomes


def offer(task: Task, _to_beat: float) -> Offer | None:
    spot, game = task.spot, task.spot.game
    if not spot.is_plain_preflop:
        return None
    if len(spot.players) == 1:
        table = f"{game.dealt_as if game.hi_lo else game.name}_categories"
        counts = f"0, 0, boards FROM {table} WHERE street = 'river'"
    elif len(spot.players) == 2 and spot.is_random(1):
        table = f"{game.name}_showdowns"
        counts = f"wins, ties, wins + ties + losses FROM {table}"
    else:
        return None
    sql = f"SELECT {counts} ORDER BY hand_id, category_rank"
    if (by_hand := stored_figures(sql, [table], task.tables)) is None:
        return None
    weights = np.bincount(spot.first_players_hands, spot.players[0].weights, game.hands)
    wins, ties, deals = np.einsum("h,hcn->nc", weights, by_hand.reshape(game.hands, -1, 3))
    tally = np.transpose([wins, ties, wins + ties / 2])[:, None]
    return Offer(0, lambda _: exact_outcomes(tally, deals))
