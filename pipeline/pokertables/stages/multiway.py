"""Equity against several random opponents: exact for a few, simulated beyond."""

import numpy as np
import polars as pl

from pokertables.kernels.sampling.multiway import simulate_multiway
from pokertables.kernels.whole_tables import two_opponents
from pokertables.rules.accuracy import exact_opponents, max_opponents
from pokertables.rules.combos import cards_of_masks, hand_masks
from pokertables.stages.frames import equity_rank, every_pair, hand_keys, top_shares
from pokertables.stages.job import Job

# Of the time, when two opponents are counted exactly.
_COUNTING_SHARE = 0.4


def multiway(job: Job) -> pl.DataFrame:
    game = job.game
    hands = job.inputs[f"{game.name}_hands"]
    cards = cards_of_masks(hand_masks(game.deck, game.hole_cards), game.hole_cards)
    # One `[win, tie, equity]` by hand for each exact number of opponents.
    exact = [hands.select("win", "tie", "equity").to_numpy().T]
    workers = job.workers
    if exact_opponents(game) == 2:
        counting, workers = workers.part(0, _COUNTING_SHARE), workers.part(_COUNTING_SHARE, 1)
        wins, two_way, three_way = two_opponents.against_two(game, cards, counting).T
        sixths = np.array(
            [6 * wins, 6 * (two_way + three_way), 6 * wins + 3 * two_way + 2 * three_way]
        )
        exact.append(sixths / (6 * game.deals(2)))

    rows = simulate_multiway(
        game,
        cards,
        exact_equity=exact[-1][2],
        effort=job.parameters["effort"],
        seed=int(job.parameters["seed"]),
        workers=workers,
    )
    for column, figures in enumerate(exact):
        rows.win[:, column], rows.tie[:, column], rows.equity[:, column] = figures

    sizes = hands["combos"].to_numpy()
    top_share = np.column_stack([top_shares(equity, sizes) for equity in rows.equity.T])
    opponents = pl.DataFrame({"opponents": range(1, max_opponents(game) + 1)})
    is_exact = pl.col("opponents") <= exact_opponents(game)
    return (
        every_pair(hand_keys(hands), opponents)
        .with_columns(**{name: values.ravel() for name, values in rows._asdict().items()})
        .with_columns(
            equity_rank().over("opponents"),
            method=pl.when(is_exact).then(pl.lit("exact")).otherwise(pl.lit("simulated")),
            top_share=top_share.ravel(),
        )
    )
