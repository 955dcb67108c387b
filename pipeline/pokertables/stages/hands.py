"""Each hand's structure, and its exact result against one random hand."""

import numpy as np
import polars as pl

from pokertables.kernels.jit import I64, U8
from pokertables.kernels.whole_tables import hi_lo, sweep
from pokertables.rules.combos import cards_of_masks, hand_masks, hand_sizes, suits_reversed
from pokertables.stages.combos import hand_names, spell
from pokertables.stages.frames import equity_rank, top_shares
from pokertables.stages.job import Job
from pokertables.stages.structure import structure


def hands(job: Job, totals: I64 | None = None) -> pl.DataFrame:
    """`totals` is `[hand, sweep column]`, if the sweep has been made already."""
    game, deals = job.game, job.game.deals()
    masks = suits_reversed(hand_masks(game.deck, game.hole_cards))
    cards, combos = cards_of_masks(masks, game.hole_cards), hand_sizes(game.deck, game.hole_cards)
    counts, quarter_pots = (
        _hi_lo_results(job, cards) if game.hi_lo else _high_results(job, cards, totals)
    )
    return (
        structure(game, cards)
        .with_columns(
            hand_id=np.arange(game.hands),
            hand=hand_names(game),
            combo=spell(cards, "combo")["combo"],
            **counts,
            combos=combos,
            probability=combos / game.combos,
            deals=pl.lit(deals, pl.Int64),
            win=counts["wins"] / deals,
            tie=counts["ties"] / deals,
            equity=quarter_pots / (4 * deals),
            top_share=top_shares(quarter_pots, combos),
        )
        .with_columns(equity_rank())
    )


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
