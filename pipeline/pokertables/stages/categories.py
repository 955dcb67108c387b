"""How often each category comes: by hand and street, and over all deals."""

from itertools import pairwise
from math import comb

import numpy as np
import polars as pl

from pokertables.kernels.whole_tables.categories import count_categories
from pokertables.rules.cards import STREETS
from pokertables.rules.deals import DEALS
from pokertables.stages.frames import category_keys, every_pair, hand_keys
from pokertables.stages.job import Job, cards_of

# The share of the work that is done before the flop, and after each street.
_DONE_BY_STREET = (0, 0.02, 0.15, 1)


def categories(job: Job) -> pl.DataFrame:
    game = job.game
    examples = job.examples(game)
    by_street = [
        count_categories(game, board_cards, cards_of(examples), job.workers.part(*done))[0]
        for board_cards, done in zip(STREETS.values(), pairwise(_DONE_BY_STREET), strict=True)
    ]
    boards = np.stack(by_street, axis=1)
    streets = pl.DataFrame({"street": list(STREETS), "board_cards": list(STREETS.values())})
    return every_pair(every_pair(hand_keys(examples), streets), category_keys()).with_columns(
        boards=boards.ravel(), probability=(boards / boards.sum(axis=2, keepdims=True)).ravel()
    )


def category_frequencies(job: Job) -> pl.DataFrame:
    frames = []
    for done, (deal, (name, board_cards)) in enumerate(DEALS.items()):
        game = job.games[name]
        examples = cards_of(job.examples(game))
        workers = job.workers.part(done / len(DEALS), (done + 1) / len(DEALS))
        boards, distinct = count_categories(game, board_cards, examples, workers)
        count = np.bincount(job.combos(game)["hand_id"].to_numpy()) @ boards
        if 0 in game.hole_cards_played:
            # Any cards play, so a set of cards was counted once for each choice of hole cards.
            count //= comb(game.hole_cards + board_cards, game.hole_cards)
        frames.append(
            category_keys().with_columns(
                deal=pl.lit(deal),
                count=count,
                probability=count / count.sum(),
                odds_against=(count.sum() - count) / count,
                distinct_values=distinct,
            )
        )
    return pl.concat(frames)
