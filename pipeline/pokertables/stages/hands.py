"""Each hand's structure, and its exact result against one random hand."""

import numpy as np
import polars as pl

from pokertables.kernels.whole_tables import sweep
from pokertables.stages.combos import usual_spelling
from pokertables.stages.frames import equity_rank, with_equity
from pokertables.stages.job import Job, cards_of
from pokertables.stages.structure import structure


def hands(job: Job) -> pl.DataFrame:
    game = job.game
    examples = usual_spelling(job.combos(game), "hand_id")
    cards = cards_of(examples)
    combos = np.bincount(job.combos(game)["hand_id"].to_numpy())
    wins, ties = sweep.wins_and_ties(game, cards, job.workers).T
    _, level = np.unique(-(2 * wins + ties), return_inverse=True)
    as_good_or_better = np.cumsum(np.bincount(level, combos))[level]
    frame = examples.hstack(pl.DataFrame([structure(game, combo) for combo in cards.tolist()]))
    frame = frame.with_columns(
        combos=combos,
        probability=combos / game.combos,
        wins=wins,
        ties=ties,
        losses=game.deals() - wins - ties,
        deals=pl.lit(game.deals(), pl.Int64),
        top_share=as_good_or_better / game.combos,
    )
    return with_equity(frame).with_columns(equity_rank())
