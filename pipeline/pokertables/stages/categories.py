"""How often each category comes: by hand and street, and over all deals."""

from itertools import pairwise
from math import comb

import numpy as np
import polars as pl

from pokertables.kernels.jit import I64
from pokertables.kernels.whole_tables.categories import count_categories, distinct_values
from pokertables.rules.cards import BOARD_CARDS, STREETS
from pokertables.rules.deals import DEALS
from pokertables.rules.game import Game
from pokertables.stages.frames import every_pair, hand_keys
from pokertables.stages.job import Job, cards_of

# The share of the work that is done before the flop, and after each street.
_DONE_BY_STREET = (0, 0.05, 0.25, 1)


def categories(job: Job, on_river: I64 | None = None) -> pl.DataFrame:
    """`on_river` is the boards by `[hand, category]`, if they have been counted already."""
    game, cards = job.game, cards_of(job.examples(job.game))
    by_street = [
        on_river
        if board_cards == BOARD_CARDS and on_river is not None
        else count_categories(game, board_cards, cards, job.workers.part(*done))
        for board_cards, done in zip(STREETS.values(), pairwise(_DONE_BY_STREET), strict=True)
    ]
    boards = np.stack(by_street, axis=1)
    streets = pl.DataFrame({"street": list(STREETS), "board_cards": list(STREETS.values())})
    keys = every_pair(every_pair(hand_keys(job.examples(game)), streets), category_keys(game))
    return keys.with_columns(
        boards=boards.ravel(), probability=(boards / boards.sum(axis=2, keepdims=True)).ravel()
    )


def category_frequencies(job: Job) -> pl.DataFrame:
    frames = []
    for deal, (name, board_cards) in DEALS.items():
        game = job.games[name]
        on_street = job.inputs[f"{name}_categories"].filter(board_cards=board_cards)
        boards = on_street["boards"].to_numpy().reshape(game.hands, -1)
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
