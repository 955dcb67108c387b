"""Known hands and narrow ranges, in any spot: each deal is counted on its own."""

from math import inf, prod

import numpy as np
from numpy.typing import NDArray

from pokertables.engines.task import Floats, Offer, Outcomes, Task, counted
from pokertables.kernels.workers import Workers
from pokertables.rules.game import Game
from pokertables.rules.pot import EQUITY

# Clashes and like suits seldom divide the deals to count by more than this.
_MOST_SAVED = 100
# Going through more groups one by one would take longer than any count.
_MOST_GROUPS = 20_000


def offer(task: Task, to_beat: float) -> Offer | None:
    from pokertables.kernels.spot.every_deal import count_listed, list_deals

    spot = task.spot
    listing = list_deals(spot, to_beat if to_beat < inf or spot.is_known else task.patience)
    return listing and Offer(
        len(listing.distinct.stub) * seconds_for_one(spot.game, spot.contenders, len(spot.board)),
        lambda workers: counted(*count_listed(spot.game, listing, task.grouped_by, workers)),
    )


def count_cheap_groups(task: Task, found: Outcomes) -> None:
    """Puts exact figures in place of simulated ones, for each group that is quick on its own."""
    spot, groups = task.spot, task.groups
    sizes = np.bincount(groups)
    each = task._replace(grouped_by=None, patience=task.patience / len(sizes))
    seconds = sizes * seconds_for_one(spot.game, spot.contenders, len(spot.board))
    seconds *= float(prod(map(spot.combos, range(1, len(spot.players)))))
    may_be_quick = (seconds < _MOST_SAVED * each.patience) & ~np.isnan(found.std_error[:, 0])
    members, ends = np.argsort(groups, kind="stable"), np.cumsum(sizes)
    for group in np.flatnonzero(may_be_quick) if len(sizes) <= _MOST_GROUPS else ():
        hero = spot.players[0].only(members[ends[group] - sizes[group] : ends[group]])
        alone = spot._replace(players=(hero, *spot.players[1:]))
        if quick := offer(each._replace(spot=alone), inf):
            found.figures[group], found.std_error[group] = quick.run(Workers()).figures[0], 0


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
