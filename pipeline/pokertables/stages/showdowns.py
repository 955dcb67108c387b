"""Heads-up results, split by the category that each side holds."""

import polars as pl

from pokertables.kernels.jit import I64
from pokertables.kernels.whole_tables import sweep
from pokertables.rules.cards import BOARD_CARDS
from pokertables.stages.categories import boards_key, category_keys
from pokertables.stages.frames import every_pair, hand_keys
from pokertables.stages.job import Job, cards_of


def showdowns(job: Job) -> pl.DataFrame:
    game = job.game
    left = job.shared.pop(("showdowns", game.name), None)
    counts = (_sweep(job) if left is None else left).reshape(-1, len(sweep.COLUMNS))
    wins, ties, beaten_by = counts[:, sweep.WINS], counts[:, sweep.TIES], counts[:, sweep.BEATEN_BY]
    deals = counts[:, sweep.BOARDS] * (game.deals() // game.boards())
    return every_pair(hand_keys(job.examples(game)), category_keys(game)).with_columns(
        wins=wins,
        ties=ties,
        losses=deals - wins - ties,
        beaten_by=beaten_by,
        beaten_by_probability=beaten_by / game.deals(),
    )


def sweep_for_later_tables(job: Job) -> I64:
    """`[hand, category, sweep column]`. The showdowns and the categories will not count again."""
    counts = job.shared["showdowns", job.game.name] = _sweep(job)
    job.shared[boards_key(job.game, BOARD_CARDS)] = counts[:, :, sweep.BOARDS]
    return counts


def _sweep(job: Job) -> I64:
    return sweep.showdowns_by_category(job.game, cards_of(job.examples(job.game)), job.workers)
