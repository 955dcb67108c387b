"""Every three hands, with the deals that end in each order."""

import numpy as np
import polars as pl

from pokertables.kernels.three_way.counts import order_counts
from pokertables.rules.finishing_orders import ORDERS, PLACES, winners
from pokertables.stages.job import Job, cards_of

_SEATS = range(3)
# `[seat, order]`: sixths of the pot, which are whole.
_SIXTHS = np.array(
    [
        [6 * (order[seat] == 1) // len(winners(order, _SEATS)) for order in ORDERS[3]]
        for seat in _SEATS
    ]
)


def three_way(job: Job) -> pl.DataFrame:
    examples = job.examples(job.game)
    first, second, third = np.ogrid[(slice(len(examples)),) * 3]
    triples = np.argwhere((first <= second) & (second <= third))
    combos, counts = order_counts(job.game, cards_of(examples), triples, job.workers)
    columns = {"combos": combos, **dict(zip(PLACES, counts.T, strict=True))}
    deals = np.maximum(counts.sum(axis=1), 1)
    for seat, hand in enumerate(triples.T):
        columns[f"hand{seat + 1}_id"] = hand
        columns[f"equity{seat + 1}"] = counts @ _SIXTHS[seat] / (6 * deals)
    names = {f"hand{n}": pl.lit(examples["hand"]).gather(f"hand{n}_id") for n in (1, 2, 3)}
    return pl.DataFrame(columns).filter(pl.col("combos") > 0).with_columns(**names)
