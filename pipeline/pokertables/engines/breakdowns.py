"""The first player's outcomes, for each hand of the range or for each next card."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from pokertables.engines.choice import outcomes_of
from pokertables.engines.task import CannotBeDealtError, Task, Wanted
from pokertables.errors import PokerTablesError
from pokertables.kernels.workers import Workers
from pokertables.ranges.by_hand import weights_by_hand
from pokertables.ranges.combo_sets import hand_names
from pokertables.ranges.range import Range
from pokertables.rules.cards import CARDS, cards_in
from pokertables.rules.pot import EQUITY
from pokertables.rules.spot import Spot


class Line(NamedTuple):
    # The hand, or the card.
    name: str
    combos: int
    # In the order of `pot.FIGURES`.
    figures: list[float]
    std_error: float


def each_hand(task: Task, workers: Workers) -> tuple[list[Line], tuple[str, ...]]:
    """Best first, without the hands that cannot be dealt; and the engine's notes."""
    spot, by_hand = task.spot, _is_every_hand_alike_in_suits(task.spot)
    spot = spot.first_listed_by_hand() if by_hand else spot.listed(1)
    hand_of_combo = np.arange(spot.game.hands) if by_hand else spot.first_players_hands
    sizes = np.bincount(hand_of_combo, spot.players[0].weights if by_hand else None).astype(int)
    hands, groups = np.flatnonzero(sizes), (np.cumsum(sizes > 0) - 1)[hand_of_combo]
    task = task._replace(spot=spot, grouped_by=groups, wanted=Wanted.FIRST_PLAYER)
    found, combos = outcomes_of(task, workers), sizes[hands]
    dealt = ~np.isnan(found.figures[:, 0, 0])
    columns = (
        each[dealt].tolist() for each in (combos, found.figures[:, 0], found.std_error[:, 0])
    )
    lines = map(Line, hand_names(task.spot.game, hands[dealt]), *columns)
    return sorted(lines, key=lambda line: (-line.figures[EQUITY], line.name)), found.notes


def _is_every_hand_alike_in_suits(spot: Spot) -> bool:
    """Then one combo of each will do. With two cards, listing them all costs nothing."""
    if not (spot.is_random(0) and spot.is_plain_preflop and spot.game.hole_cards > 2):
        return False
    ranges = (Range(spot.game, p.combo_ids, p.weights) for p in spot.players if len(p.weights))
    return all(weights_by_hand(held) is not None for held in ranges)


def each_card(task: Task, workers: Workers) -> list[Line]:
    """Best first, without the cards that cannot come."""
    spot, cards, lines = task.spot, cards_in(task.spot.unseen), []
    task = task._replace(wanted=Wanted.FIRST_PLAYER, patience=task.patience / len(cards))
    for card, own in workers.in_turn(cards):
        try:
            after = spot._replace(board=(*spot.board, card)).without_blocked_combos()
        except PokerTablesError:
            continue
        with suppress(CannotBeDealtError):
            found = outcomes_of(task._replace(spot=after), own)
            figures, error = found.figures[0, 0].tolist(), float(found.std_error[0, 0])
            lines.append(Line(CARDS[card], len(after.players[0].weights), figures, error))
    if not lines:
        raise CannotBeDealtError
    return sorted(lines, key=lambda line: -round(line.figures[EQUITY], 12))
