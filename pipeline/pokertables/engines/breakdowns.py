"""The first player's outcomes, for each hand of the range or for each next card."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from pokertables.engines.choice import outcomes_of
from pokertables.engines.task import CannotBeDealtError, Task, Wanted
from pokertables.errors import PokerTablesError
from pokertables.kernels.workers import Workers
from pokertables.ranges.combo_sets import hand_names
from pokertables.rules.cards import CARDS, cards_in
from pokertables.rules.pot import EQUITY


class Line(NamedTuple):
    # The hand, or the card.
    name: str
    combos: int
    # In the order of `pot.FIGURES`.
    figures: list[float]
    std_error: float


def each_hand(task: Task, workers: Workers) -> tuple[list[Line], tuple[str, ...]]:
    """Best first, without the hands that cannot be dealt; and the engine's notes."""
    hands, groups, combos = np.unique(
        task.spot.first_players_hands, return_inverse=True, return_counts=True
    )
    found = outcomes_of(task._replace(grouped_by=groups, wanted=Wanted.FIRST_PLAYER), workers)
    dealt = ~np.isnan(found.figures[:, 0, 0])
    columns = (
        each[dealt].tolist() for each in (combos, found.figures[:, 0], found.std_error[:, 0])
    )
    lines = map(Line, hand_names(task.spot.game, hands[dealt]), *columns)
    return sorted(lines, key=lambda line: (-line.figures[EQUITY], line.name)), found.notes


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
