"""Every Hold'em combo's equity on every distinct flop."""

from collections.abc import Iterator
from math import comb

import polars as pl

from pokertables.kernels.whole_tables.flop_equity import flop_results
from pokertables.rules.cards import BOARD_CARDS, STREETS
from pokertables.stages.job import Job, cards_of


def flop_equity(job: Job) -> Iterator[pl.DataFrame]:
    game, flops = job.game, job.inputs["flops"]
    combos, categories = job.combos(game), pl.Series(game.order.categories)
    to_come, unseen = BOARD_CARDS - STREETS["flop"], game.deck.size - game.hole_cards
    runouts = comb(unseen - STREETS["flop"], to_come)
    opponents_now = comb(unseen - STREETS["flop"], game.hole_cards)
    opponents_on_river = comb(unseen - BOARD_CARDS, game.hole_cards)
    deals = runouts * opponents_on_river
    for rows in flop_results(game, cards_of(flops), job.workers):
        yield pl.DataFrame(
            {
                "flop_id": rows.flop,
                "flop": flops["flop"].gather(rows.flop),
                "combo_id": rows.combo_id,
                "combo": combos["combo"].gather(rows.combo_id),
                "hand": combos["hand"].gather(rows.combo_id),
                "category": categories.gather(rows.category),
                "category_rank": rows.category + 1,
                "wins": rows.wins,
                "ties": rows.ties,
                "losses": deals - rows.wins - rows.ties,
                "equity": (rows.wins + rows.ties / 2) / deals,
                "strength": rows.points_now / (2 * opponents_now),
                "mean_square_strength": rows.squared_points
                / (runouts * (2 * opponents_on_river) ** 2),
            }
        )
