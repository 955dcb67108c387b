"""How often each category comes: by hand and street, and over all deals."""

from itertools import pairwise
from math import comb

import numpy as np
import polars as pl

from pokertables.kernels.jit import I64
from pokertables.kernels.whole_tables.categories import count_categories, distinct_values
from pokertables.kernels.workers import Workers
from pokertables.rules.cards import STREETS
from pokertables.rules.deals import DEALS
from pokertables.rules.game import Game
from pokertables.stages.frames import every_pair, hand_keys
from pokertables.stages.job import Job, cards_of

# The share of the work that is done before the flop, and after each street.
_DONE_BY_STREET = (0, 0.05, 0.25, 1)


def categories(job: Job) -> pl.DataFrame:
    game = job.game
    by_street = [
        _boards(job, game, board_cards, job.workers.part(*done))
        for board_cards, done in zip(STREETS.values(), pairwise(_DONE_BY_STREET), strict=True)
    ]
    if "category_frequencies" in job.planned:
        for board_cards, counted in zip(STREETS.values(), by_street, strict=True):
            if (game.name, board_cards) in DEALS.values():
                job.shared[boards_key(game, board_cards)] = counted
    boards = np.stack(by_street, axis=1)
    streets = pl.DataFrame({"street": list(STREETS), "board_cards": list(STREETS.values())})
    keys = every_pair(every_pair(hand_keys(job.examples(game)), streets), category_keys(game))
    return keys.with_columns(
        boards=boards.ravel(), probability=(boards / boards.sum(axis=2, keepdims=True)).ravel()
    )


def category_frequencies(job: Job) -> pl.DataFrame:
    frames = []
    for done, (deal, (name, board_cards)) in enumerate(DEALS.items()):
        game = job.games[name]
        workers = job.workers.part(done / len(DEALS), (done + 1) / len(DEALS))
        boards = _boards(job, game, board_cards, workers)
        count = np.bincount(job.combos(game)["hand_id"].to_numpy()) @ boards
        if 0 in game.hole_cards_played:
            # Any cards play, so a set of cards was counted once for each choice of hole cards.
            count //= comb(game.hole_cards + board_cards, game.hole_cards)
        frames.append(
            category_keys(game).with_columns(
                deal=pl.lit(deal),
                count=count,
                probability=count / count.sum(),
                odds_against=(count.sum() - count) / count,
                distinct_values=distinct_values(game, board_cards),
            )
        )
    return pl.concat(frames)


def category_keys(game: Game) -> pl.DataFrame:
    names = game.order.categories
    return pl.DataFrame({"category": names, "category_rank": range(1, len(names) + 1)})


def boards_key(game: Game, board_cards: int) -> tuple[str, str, int]:
    """Where in `job.shared` a stage leaves boards by `[hand, category]` for a later one."""
    return "category_boards", game.name, board_cards


def _boards(job: Job, game: Game, board_cards: int, workers: Workers) -> I64:
    boards: I64 | None = job.shared.pop(boards_key(game, board_cards), None)
    if boards is None:
        return count_categories(game, board_cards, cards_of(job.examples(game)), workers)
    return boards
