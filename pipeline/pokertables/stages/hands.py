"""Each hand's structure, and its exact result against one random hand."""

import numpy as np
import polars as pl

from pokertables.kernels.jit import I64, U8
from pokertables.kernels.whole_tables import hi_lo, sweep
from pokertables.stages.combos import usual_spelling
from pokertables.stages.frames import equity_rank, top_shares
from pokertables.stages.job import Job, cards_of
from pokertables.stages.structure import structure


def hands(job: Job, totals: I64 | None = None) -> pl.DataFrame:
    """`totals` is `[hand, sweep column]`, if the sweep has been made already."""
    game, deals = job.game, job.game.deals()
    examples = usual_spelling(job.combos(game), "hand_id")
    cards = cards_of(examples)
    combos = np.bincount(job.combos(game)["hand_id"].to_numpy())
    counts, quarter_pots = (
        _hi_lo_results(job, cards) if game.hi_lo else _high_results(job, cards, totals)
    )
    frame = examples.hstack(pl.DataFrame([structure(game, combo) for combo in cards.tolist()]))
    return frame.with_columns(
        **counts,
        combos=combos,
        probability=combos / game.combos,
        deals=pl.lit(deals, pl.Int64),
        win=counts["wins"] / deals,
        tie=counts["ties"] / deals,
        equity=quarter_pots / (4 * deals),
        top_share=top_shares(quarter_pots, combos),
    ).with_columns(equity_rank())


def _high_results(job: Job, cards: U8, totals: I64 | None) -> tuple[dict[str, I64], I64]:
    """The counts by column, and the quarters of a pot that they come to."""
    if totals is None:
        totals = sweep.wins_and_ties(job.game, cards, job.workers)
    wins, ties = totals[:, sweep.WINS], totals[:, sweep.TIES]
    losses = job.game.deals() - wins - ties
    return {"wins": wins, "ties": ties, "losses": losses}, 4 * wins + 2 * ties


def _hi_lo_results(job: Job, cards: U8) -> tuple[dict[str, I64], I64]:
    counts = hi_lo.hi_lo_counts(job.game, cards, job.workers)
    return (
        counts._asdict() | {"ties": counts.three_quarters + counts.halves + counts.quarters},
        4 * counts.wins + 3 * counts.three_quarters + 2 * counts.halves + counts.quarters,
    )
