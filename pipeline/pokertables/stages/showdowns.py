"""Heads-up results, split by the category that each side holds."""

from dataclasses import replace

import polars as pl

from pokertables.kernels.jit import I64
from pokertables.kernels.whole_tables import sweep
from pokertables.stages.categories import categories, category_keys
from pokertables.stages.frames import every_pair, hand_keys
from pokertables.stages.hands import hands
from pokertables.stages.job import Job, cards_of

# Of the time, when the categories on the flop and the turn are counted too.
_SWEEP_SHARE = 0.9


def heads_up(job: Job) -> dict[str, pl.DataFrame]:
    """The hands, the categories and the showdowns. The sweep for the last counts for all three."""
    name, made = job.game.name, {}
    totals = on_river = None
    if f"{name}_showdowns" in job.wanted:
        cards, sweeping = cards_of(job.examples(job.game)), job.workers.part(0, _SWEEP_SHARE)
        counts = sweep.showdowns_by_category(job.game, cards, sweeping)
        made[f"{name}_showdowns"] = _showdowns(job, counts.reshape(-1, len(sweep.COLUMNS)))
        totals, on_river = counts.sum(axis=1), counts[:, :, sweep.BOARDS]
        job = replace(job, workers=job.workers.part(_SWEEP_SHARE, 1))
    if f"{name}_hands" in job.wanted:
        made[f"{name}_hands"] = hands(job, totals)
        job = replace(job, workers=job.workers.part(1, 1)) if totals is None else job
    if f"{name}_categories" in job.wanted:
        made[f"{name}_categories"] = categories(job, on_river)
    return made


def _showdowns(job: Job, counts: I64) -> pl.DataFrame:
    """`counts` is `[hand and category, sweep column]`."""
    game = job.game
    wins, ties, beaten_by = counts[:, sweep.WINS], counts[:, sweep.TIES], counts[:, sweep.BEATEN_BY]
    deals = counts[:, sweep.BOARDS] * (game.deals() // game.boards())
    return every_pair(hand_keys(job.examples(game)), category_keys(game)).with_columns(
        wins=wins,
        ties=ties,
        losses=deals - wins - ties,
        beaten_by=beaten_by,
        beaten_by_probability=beaten_by / game.deals(),
    )
