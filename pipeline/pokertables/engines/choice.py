"""Chooses the engine. The choice follows from the spot and the built tables, never the clock."""

from collections.abc import Callable
from contextlib import suppress
from math import inf

import numpy as np

from pokertables.engines import (
    board_sweep,
    categories_table,
    hands_table,
    listed_deals,
    matchups_table,
    multiway_table,
    omaha_preflop,
    simulation,
    three_way_table,
    two_boards,
    vs_ranges_table,
)
from pokertables.engines.task import CannotBeDealtError, Offer, Outcomes, Task, Wanted, in_unions
from pokertables.errors import PokerTablesError
from pokertables.kernels.workers import Workers
from pokertables.rules.cards import CARD_COUNT, cards_in
from pokertables.rules.pot import figures_of

# An engine offers to answer a task, or gives None. It is told the cost to beat, if there is one.
Engine = Callable[[Task, float], Offer | None]
# The tables come first: they cost nothing, so no kernel is imported once one has offered.
ENGINES: tuple[Engine, ...] = (
    hands_table.offer,
    three_way_table.offer,
    multiway_table.offer,
    matchups_table.offer,
    vs_ranges_table.offer,
    board_sweep.offer,
    omaha_preflop.offer,
    listed_deals.offer,
)
BOARD_ENGINES: tuple[Engine, ...] = (board_sweep.offer, listed_deals.offer)
# Those that know the first player's category.
CATEGORY_ENGINES = (categories_table.offer, *BOARD_ENGINES)


def choose(task: Task) -> Offer:
    return cheapest(task) or simulation.offer(task)


def cheapest(task: Task) -> Offer | None:
    """Of the engines that read or count. None if the task has to be simulated."""
    spot, best = task.spot, None
    if task.trials:
        return None
    if spot.board2 is not None:
        return two_boards.offer(task, cheapest)
    if spot.is_plain_preflop and all(map(spot.is_random, range(spot.in_pot))):
        # The tables answer for each hand of the first player.
        by_hand = spot.game.hole_cards > 2
        task = task._replace(spot=spot.first_listed_by_hand() if by_hand else spot.listed(1))
    engines = CATEGORY_ENGINES if task.by_category else ENGINES
    for engine in BOARD_ENGINES if spot.board else engines:
        to_beat = best.seconds if best else inf
        if to_beat and (offer := engine(task, to_beat)) and offer.seconds < to_beat:
            best = offer
    return best


def outcomes_of(task: Task, workers: Workers) -> Outcomes:
    """Engines see the narrowest range first, so the order of the seats changes no figure."""
    spot = task.spot
    if spot.board2 is not None and task.grouped_by is not None:
        return two_boards.of_groups(task, outcomes_of, workers)
    if spot.is_known and spot.board and not task.trials and task.unions is None:
        # The commonest question is one deal, which is always counted and needs no arranging.
        return choose(task).run(workers)
    seats = order = list(range(spot.in_pot))
    if task.grouped_by is None and not task.by_category:
        order = sorted(seats, key=lambda seat: spot.players[seat].order)
    if order != seats:
        players = (*(spot.players[seat] for seat in order), *spot.players[spot.in_pot :])
        task = task._replace(spot=spot._replace(players=players))
    if order[0] and task.wanted is Wanted.FIRST_PLAYER:
        task = task._replace(wanted=Wanted.EVERYTHING)
    found = choose(task).run(workers)
    if np.isnan(found.figures).all():
        raise CannotBeDealtError
    if task.unions is not None:
        return found if found.trials else in_unions(found, task.unions)
    if found.trials and not task.trials and task.grouped_by is not None:
        listed_deals.count_cheap_groups(task, found)
    if order == seats:
        return found
    back = np.argsort(order)
    return found._replace(figures=found.figures[:, back], errors=found.errors[:, back])


def outcomes_by_next_card(task: Task, workers: Workers) -> Outcomes:
    """The first player's, with a group for each card of the deck. Wide ranges get them all from one
    sweep or one simulation. Any other card is a task of its own."""
    if swept := board_sweep.by_next_card(task, workers):
        return swept
    spot, cards = task.spot, cards_in(task.spot.unseen)
    figures, errors = np.full((2, CARD_COUNT, 1, len(figures_of(spot.game))), np.nan)
    task = task._replace(wanted=Wanted.FIRST_PLAYER).one_of(len(cards))
    if dealt := simulation.by_next_card(task, workers.part(0, 0.9)):
        figures, errors, workers = dealt.figures, dealt.errors, workers.part(0.9, 1)
        cards = [card for card in cards if np.isnan(figures[card]).all()]
    for card, own in workers.in_turn(cards):
        try:
            after = spot._replace(board=(*spot.board, card)).without_blocked_combos()
        except PokerTablesError:
            continue
        with suppress(CannotBeDealtError):
            found = outcomes_of(task._replace(spot=after), own)
            figures[card], errors[card] = found.figures[0, 0], found.errors[0, 0]
    return Outcomes(figures, errors)
