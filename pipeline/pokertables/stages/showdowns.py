"""Heads-up results, split by the category that each side holds."""

import polars as pl

from pokertables.kernels.jit import I64
from pokertables.kernels.whole_tables import sweep
from pokertables.stages.categories import category_keys
from pokertables.stages.frames import every_pair, hand_keys
from pokertables.stages.job import Job, cards_of


def showdowns(job: Job) -> pl.DataFrame:
    game = job.game
    counts = counts_by_category(job).reshape(-1, len(sweep.COLUMNS))
    wins, ties, beaten_by = counts[:, sweep.WINS], counts[:, sweep.TIES], counts[:, sweep.BEATEN_BY]
    deals = counts[:, sweep.BOARDS] * (game.deals() // game.boards())
    return every_pair(hand_keys(job.examples(game)), category_keys(game)).with_columns(
        wins=wins,
        ties=ties,
        losses=deals - wins - ties,
        beaten_by=beaten_by,
        beaten_by_probability=beaten_by / game.deals(),
    )


def counts_by_category(job: Job) -> I64:
    """`[hand, category, sweep column]`, counted once in a build."""
    key = "showdowns", job.game.name
    if key not in job.shared:
        examples = cards_of(job.examples(job.game))
        job.shared[key] = sweep.showdowns_by_category(job.game, examples, job.workers)
    counts: I64 = job.shared[key]
    return counts
