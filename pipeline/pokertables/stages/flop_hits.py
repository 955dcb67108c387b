"""How often each hand hits the flop."""

import polars as pl

from pokertables.kernels.whole_tables.flop_hits import count_flop_hits
from pokertables.rules.cards import STREETS
from pokertables.rules.features import FLOP_FEATURES
from pokertables.stages.frames import every_pair, hand_keys
from pokertables.stages.job import Job, cards_of


def flop_hits(job: Job) -> pl.DataFrame:
    game = job.game
    combos, distinct = job.combos(game), job.inputs["flops"]
    hits = count_flop_hits(
        game,
        cards_of(combos),
        combos["hand_id"].to_numpy(),
        cards_of(distinct),
        distinct["combos"].to_numpy(),
        job.workers,
    ).ravel()
    features = pl.DataFrame({"feature": list(FLOP_FEATURES)})
    return every_pair(hand_keys(job.examples(game)), features).with_columns(
        flops=hits, probability=hits / game.boards(STREETS["flop"])
    )
