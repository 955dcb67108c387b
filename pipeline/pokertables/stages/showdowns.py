"""Heads-up results, split by the category that each side holds."""

import polars as pl

from pokertables.kernels.jit import I64
from pokertables.kernels.whole_tables import sweep
from pokertables.stages.categories import categories, category_keys
from pokertables.stages.frames import every_pair, hand_keys
from pokertables.stages.hands import hands
from pokertables.stages.job import Job, cards_of


def hands_beside_showdowns(job: Job) -> pl.DataFrame:
    return hands(job, _by_category(job).sum(axis=1) if _showdowns_are_due(job) else None)


def categories_beside_showdowns(job: Job) -> pl.DataFrame:
    on_river = _by_category(job)[:, :, sweep.BOARDS] if _showdowns_are_due(job) else None
    return categories(job, on_river)


def showdowns(job: Job) -> pl.DataFrame:
    game, counts = job.game, _by_category(job).reshape(-1, len(sweep.COLUMNS))
    wins, ties, beaten_by = counts[:, sweep.WINS], counts[:, sweep.TIES], counts[:, sweep.BEATEN_BY]
    deals = counts[:, sweep.BOARDS] * (game.deals() // game.boards())
    return every_pair(hand_keys(job.examples(game)), category_keys(game)).with_columns(
        wins=wins,
        ties=ties,
        losses=deals - wins - ties,
        beaten_by=beaten_by,
        beaten_by_probability=beaten_by / game.deals(),
    )


def _showdowns_are_due(job: Job) -> bool:
    return f"{job.game.name}_showdowns" in job.due


def _by_category(job: Job) -> I64:
    """`[hand, category, sweep column]`. The first of the three tables to be built sweeps."""
    key = "showdowns by category", job.game
    if key not in job.kept:
        cards = cards_of(job.examples(job.game))
        job.kept[key] = sweep.showdowns_by_category(job.game, cards, job.workers)
    return job.kept[key]
