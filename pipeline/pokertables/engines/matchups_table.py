"""Two ranges before the flop: from the game's table of every combo against every other."""

from itertools import count
from math import comb

import numpy as np

from pokertables.built.figures import stored_figures
from pokertables.engines.task import Floats, Offer, Outcomes, Task, heads_up
from pokertables.ranges.combo_sets import Ids
from pokertables.rules.cards import BOARD_CARDS
from pokertables.rules.combos import card_masks

_asked = count()


def offer(task: Task, _to_beat: float) -> Offer | None:
    spot, table = task.spot, f"{task.spot.game.name}_combo_matchups"
    if spot.game.hole_cards != 2 or len(spot.players) != 2 or not spot.is_plain_preflop:
        return None
    task = task.listed()
    heroes = task.spot.players[0].combo_ids
    # A command asks once, and reads its own rows. A program that asks again gets them all, once.
    first, last = (0, spot.game.combos - 1) if next(_asked) else (heroes[0], heroes[-1])
    # DuckDB keeps a table's rows in their order, which is that of its key.
    sql = f"""SELECT wins::INTEGER, ties::INTEGER FROM {table}
        WHERE combo_id BETWEEN {first} AND {last}"""
    rows = stored_figures(sql, [table], task.tables)
    return None if rows is None else Offer(0, lambda _: _answer(task, rows, heroes - first))


def _answer(task: Task, rows: Floats, places: Ids) -> Outcomes:
    game, (hero, opponent) = task.spot.game, task.spot.players
    weights = np.zeros(game.combos)
    weights[opponent.combo_ids] = opponent.weights
    # `[hero's combo, row]`: each combo has a row for every combo that shares no card with it.
    meets = hero.masks[:, None] & card_masks(game.deck, game.hole_cards) == 0
    met = np.broadcast_to(weights, meets.shape)[meets].reshape(len(meets), -1)
    wins, ties = ((met * column.reshape(-1, met.shape[1])[places]).sum(axis=1) for column in rows.T)
    boards = comb(game.deck.size - 2 * game.hole_cards, BOARD_CARDS)
    return heads_up(task, wins, ties, boards * met.sum(axis=1))
