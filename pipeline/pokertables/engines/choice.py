"""Chooses the engine. The choice follows from the spot and the built tables, never the clock."""

from collections.abc import Callable
from math import inf

import numpy as np

from pokertables.engines import (
    board_sweep,
    hands_table,
    listed_deals,
    matchups_table,
    multiway_table,
    omaha_preflop,
    simulation,
    three_way_table,
    vs_ranges_table,
)
from pokertables.engines.task import CannotBeDealtError, Offer, Outcomes, Task, Wanted
from pokertables.kernels.workers import Workers

# An engine offers to answer a task, or gives None. It is told the cost to beat, if there is one.
Engine = Callable[[Task, float], Offer | None]
TABLES: tuple[Engine, ...] = (
    hands_table.offer,
    three_way_table.offer,
    multiway_table.offer,
    matchups_table.offer,
    vs_ranges_table.offer,
)
COUNTS: tuple[Engine, ...] = (board_sweep.offer, omaha_preflop.offer, listed_deals.offer)
# The tables come first: they cost nothing, so no kernel is imported once one has offered.
ENGINES = TABLES + COUNTS


def choose(task: Task) -> Offer:
    """The cheapest engine that offers, and else a simulation."""
    best = None
    for engine in () if task.trials else COUNTS if task.by_category else ENGINES:
        to_beat = best.seconds if best else inf
        if to_beat and (offer := engine(task, to_beat)) and offer.seconds < to_beat:
            best = offer
    return best or simulation.offer(task)


def outcomes_of(task: Task, workers: Workers) -> Outcomes:
    """Engines see the narrowest range first, so the order of the seats changes no figure."""
    spot = task.spot
    order = list(range(spot.in_pot))
    if task.grouped_by is None and not task.by_category:
        order.sort(key=lambda seat: spot.players[seat].order)
    if order[0] and task.wanted is Wanted.FIRST_PLAYER:
        task = task._replace(wanted=Wanted.EVERYTHING)
    players = (*(spot.players[seat] for seat in order), *spot.players[spot.in_pot :])
    spot = spot._replace(players=players)
    if spot.is_random(0) and spot.is_plain_preflop:
        # Then all are random, and the tables answer for each hand of the first.
        spot = spot.first_listed_by_hand() if spot.game.hole_cards > 2 else spot.listed(1)
    found = choose(task._replace(spot=spot)).run(workers)
    if np.isnan(found.figures).all():
        raise CannotBeDealtError
    if found.errors.ndim == 2:
        errors = np.full(found.figures.shape, np.nan)
        errors[:, :, 2] = found.errors
        found = found._replace(errors=errors)
    if order == sorted(order):
        return found
    seats = np.argsort(order)
    return found._replace(figures=found.figures[:, seats], errors=found.errors[:, seats])
