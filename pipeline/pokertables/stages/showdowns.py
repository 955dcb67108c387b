"""Heads-up results, split by the category that each side holds."""

import polars as pl

from pokertables.kernels.whole_tables import sweep
from pokertables.stages.frames import category_keys, every_pair, hand_keys
from pokertables.stages.job import Job, cards_of


def showdowns(job: Job) -> pl.DataFrame:
    game = job.game
    examples = job.examples(game)
    counts = sweep.showdowns_by_category(game, cards_of(examples), job.workers).reshape(-1, 4)
    return every_pair(hand_keys(examples), category_keys()).with_columns(
        wins=counts[:, sweep.WINS],
        ties=counts[:, sweep.TIES],
        losses=counts[:, sweep.LOSSES],
        beaten_by=counts[:, sweep.BEATEN_BY],
        beaten_by_probability=counts[:, sweep.BEATEN_BY] / game.deals(),
    )
