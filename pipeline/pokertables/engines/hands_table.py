"""Any range against one random hand, before the flop: from the game's table of hands."""

import numpy as np

from pokertables.built.figures import stored_figures
from pokertables.engines.task import Offer, Task, by_group, exact_outcomes
from pokertables.rules.games import GAMES

# Each seat's figures, in the order of `pot.FIGURES`. In hi-lo, `high` is the same hand in the
# game with no low.
_HIGH = ("h.win, h.tie, h.equity", "h.losses / h.deals, h.tie, 1 - h.equity")
_HALVES = (
    "high.win, high.tie, low_wins / h.deals, low_ties / h.deals, quarters / h.deals",
    """high.losses / h.deals, high.tie, low_losses / h.deals, low_ties / h.deals,
        three_quarters / h.deals""",
)


def offer(task: Task, _to_beat: float) -> Offer | None:
    spot, game = task.spot, task.spot.game
    if not (len(spot.players) == 2 and spot.is_plain_preflop and spot.is_random(1)):
        return None
    needs, source, columns = [f"{game.name}_hands"], f"{game.name}_hands h", ", ".join(_HIGH)
    if game.hi_lo:
        needs.append(f"{GAMES[game.dealt_as].name}_hands")
        source += f" JOIN {needs[1]} high USING (hand_id)"
        columns = ", ".join([_HIGH[0], _HALVES[0], _HIGH[1], _HALVES[1]])
    by_hand = stored_figures(f"SELECT {columns} FROM {source} ORDER BY hand_id", needs, task.tables)
    if by_hand is None:
        return None
    chances = by_hand.reshape(game.hands, 2, -1)[spot.first_players_hands]
    return Offer(
        0, lambda _: exact_outcomes(by_group(task, chances), by_group(task, np.ones(len(chances))))
    )
