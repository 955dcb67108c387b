"""The first player's outcomes, for each hand of the range or for each next card."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from pokertables.engines import listed_deals
from pokertables.engines.board_sweep import by_next_card
from pokertables.engines.choice import outcomes_of
from pokertables.engines.task import CannotBeDealtError, Floats, Outcomes, Task, Wanted
from pokertables.errors import PokerTablesError
from pokertables.kernels.workers import Workers
from pokertables.ranges.by_hand import weights_by_hand
from pokertables.ranges.combo_sets import Ids, hand_names
from pokertables.ranges.range import Range
from pokertables.rules.cards import CARDS, cards_in
from pokertables.rules.pot import EQUITY, figures_of
from pokertables.rules.spot import Spot


class Line(NamedTuple):
    # The hand, or the card.
    name: str
    combos: int
    # In the order of `pot.FIGURES`.
    figures: list[float]
    std_error: float


class Ranking(NamedTuple):
    """The hands that can be dealt, best first, and in order of name where they are level."""

    hand_ids: Ids
    combos: Ids
    # `[hand, figure]`
    figures: Floats
    std_error: Floats
    notes: tuple[str, ...] = ()


def each_hand(task: Task, workers: Workers) -> tuple[list[Line], tuple[str, ...]]:
    """Best first, without the hands that cannot be dealt; and the engine's notes."""
    hand_ids, *columns, notes = ranked_hands(task, workers)
    names = hand_names(task.spot.game, hand_ids)
    return list(map(Line, names, *(column.tolist() for column in columns))), notes


def ranked_hands(task: Task, workers: Workers) -> Ranking:
    spot, by_hand = task.spot, _is_every_hand_alike_in_suits(task.spot)
    spot = spot.first_listed_by_hand() if by_hand else spot.listed(1)
    hand_of_combo = np.arange(spot.game.hands) if by_hand else spot.first_players_hands
    sizes = np.bincount(hand_of_combo, spot.players[0].weights if by_hand else None).astype(int)
    hands, groups = np.flatnonzero(sizes), (np.cumsum(sizes > 0) - 1)[hand_of_combo]
    task = task._replace(spot=spot, grouped_by=groups, wanted=Wanted.FIRST_PLAYER)
    found, combos = outcomes_of(task, workers), sizes[hands]
    if found.trials and not task.trials:
        listed_deals.count_cheap_groups(task, found)
    equity = found.figures[:, 0, EQUITY]
    order = np.argsort(-equity)[: np.count_nonzero(~np.isnan(equity))]
    # Naming a million hands takes seconds, so only those that are level with another are named.
    level = np.flatnonzero(np.diff(equity[order]) == 0)
    level = np.union1d(level, level + 1)
    names = hand_names(spot.game, hands[order[level]])
    order[level] = order[level][np.lexsort([np.array(names, str), -equity[order[level]]])]
    figures, errors = found.figures[order, 0], found.std_error[order, 0]
    return Ranking(hands[order], combos[order], figures, errors, found.notes)


def _is_every_hand_alike_in_suits(spot: Spot) -> bool:
    """Then one combo of each will do. With two cards, listing them all costs nothing."""
    if not (spot.is_random(0) and spot.is_plain_preflop and spot.game.hole_cards > 2):
        return False
    ranges = (Range(spot.game, p.combo_ids, p.weights) for p in spot.players if len(p.weights))
    return all(weights_by_hand(held) is not None for held in ranges)


def each_card(task: Task, workers: Workers) -> list[Line]:
    """Best first, without the cards that cannot come."""
    found = by_next_card(task, workers) or _card_by_card(task, workers)
    lines = [
        Line(CARDS[card], 1, found.figures[card, 0].tolist(), float(found.std_error[card, 0]))
        for card in cards_in(task.spot.unseen)
        if not np.isnan(found.figures[card, 0, EQUITY])
    ]
    if not lines:
        raise CannotBeDealtError
    return sorted(lines, key=lambda line: -round(line.figures[EQUITY], 12))


def _card_by_card(task: Task, workers: Workers) -> Outcomes:
    spot, cards = task.spot, cards_in(task.spot.unseen)
    figures = np.full((len(CARDS), 1, len(figures_of(spot.game))), np.nan)
    errors = np.zeros(figures.shape)
    task = task._replace(wanted=Wanted.FIRST_PLAYER).one_of(len(cards))
    for card, own in workers.in_turn(cards):
        try:
            after = spot._replace(board=(*spot.board, card)).without_blocked_combos()
        except PokerTablesError:
            continue
        with suppress(CannotBeDealtError):
            found = outcomes_of(task._replace(spot=after), own)
            figures[card], errors[card] = found.figures[0, 0], found.errors[0, 0]
    return Outcomes(figures, errors)
