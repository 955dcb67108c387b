"""Known hands and narrow ranges, in any spot: each deal is counted on its own."""

from math import inf, prod

import numpy as np
from numpy.typing import NDArray

from pokertables.engines.task import Floats, Offer, Outcomes, Task, exact_outcomes
from pokertables.kernels.workers import Workers
from pokertables.rules.game import Game
from pokertables.rules.games import HOLDEM, OMAHA
from pokertables.rules.pot import EQUITY

# Clashes and like suits seldom divide the deals to count by more than this.
_MOST_SAVED = 100
# Going through more groups one by one would take longer than any count.
_MOST_GROUPS = 20_000
_LONGER_BY_CATEGORY = 4


def offer(task: Task, to_beat: float) -> Offer | None:
    spot = task.spot
    each = seconds_for_one(spot.game, spot.in_pot, len(spot.board))
    if spot.is_known:
        return Offer(each, lambda workers: _count_one(task, workers))
    from pokertables.kernels.spot.every_deal import count_listed, list_deals

    # Other engines make these exact, but know no categories, so a longer count takes their place.
    is_only_count = task.by_category and spot.game in (HOLDEM, OMAHA) and len(spot.players) == 2
    allowed = task.exact_seconds * (_LONGER_BY_CATEGORY if is_only_count else 1)
    listed = list_deals(spot, to_beat if to_beat < inf else allowed)
    return listed and Offer(
        len(listed.distinct.stub) * each,
        lambda workers: exact_outcomes(
            *count_listed(spot.game, listed, task.grouped_by, workers, task.by_category)
        ),
    )


def _count_one(task: Task, workers: Workers) -> Outcomes:
    """Listing the one deal of known hands would take longer than counting it."""
    from pokertables.kernels.spot.known_hands import Deals, count_deals

    spot = task.spot
    hole = np.concatenate([player.cards for player in spot.players[: spot.in_pot]])
    stub = spot.unseen & ~sum(player.masks.item() for player in spot.players)
    deal = Deals(hole[None], np.array([spot.board], np.uint8), np.array([stub]))
    [[tally]] = count_deals(spot.game, deal, workers, task.by_category)
    return exact_outcomes(tally[:, :, :-1], tally[:, 0, -1])


def count_cheap_groups(task: Task, found: Outcomes) -> None:
    """Puts exact figures in place of simulated ones, for each group that is quick on its own."""
    spot, groups = task.spot, task.groups
    sizes = np.bincount(groups)
    each = task._replace(grouped_by=None).one_of(len(sizes))
    seconds = sizes * seconds_for_one(spot.game, spot.in_pot, len(spot.board))
    seconds *= float(prod(map(spot.combos, range(1, len(spot.players)))))
    may_be_quick = (seconds < _MOST_SAVED * each.exact_seconds) & ~np.isnan(found.std_error[:, 0])
    members, ends = np.argsort(groups, kind="stable"), np.cumsum(sizes)
    for group in np.flatnonzero(may_be_quick) if len(sizes) <= _MOST_GROUPS else ():
        hero = spot.players[0].only(members[ends[group] - sizes[group] : ends[group]])
        alone = spot._replace(players=(hero, *spot.players[1:]))
        if quick := offer(each._replace(spot=alone), inf):
            found.figures[group], found.errors[group] = quick.run(Workers()).figures[0], 0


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
    parts = count_deals(game, distinct, workers)
    return np.concatenate([each[:, 0, :, EQUITY] / each[:, 0, :, -1] for each in parts])[which]
