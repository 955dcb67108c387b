"""Known hands and narrow ranges, in any spot: each deal is counted on its own."""

from math import inf

import numpy as np
from numpy.typing import NDArray

from pokertables.engines.task import Floats, Offer, Task, counted
from pokertables.kernels.workers import Workers
from pokertables.rules.game import Game
from pokertables.rules.pot import EQUITY


def offer(task: Task, to_beat: float) -> Offer | None:
    from pokertables.kernels.spot.every_deal import count_listed, list_deals

    spot = task.spot
    listing = list_deals(spot, to_beat if to_beat < inf or spot.is_known else task.patience)
    return listing and Offer(
        len(listing.distinct.stub) * seconds_for_one(spot.game, spot.contenders, len(spot.board)),
        lambda workers: counted(*count_listed(spot.game, listing, task.grouped_by, workers)),
    )


def seconds_for_one(game: Game, players: int, board_cards: int) -> float:
    from pokertables.kernels.spot.known_hands import seconds_per_deal

    return seconds_per_deal(game, players, board_cards)


def equities_of_many(
    game: Game,
    hole: NDArray[np.uint8],
    board: NDArray[np.uint8],
    gone: NDArray[np.int64],
    workers: Workers,
) -> Floats:
    """`[deal, seat]`, for known hands. `gone` is the mask of all the cards that cannot come."""
    from pokertables.kernels.spot.every_deal import fold_suits
    from pokertables.kernels.spot.known_hands import Deals, count_deals

    distinct, which = fold_suits(Deals(hole, board, game.deck.mask & ~gone))
    shares: Floats = count_deals(game, distinct, workers)[:, :, EQUITY] / distinct.boards[:, None]
    return shares[which]
