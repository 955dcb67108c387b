"""Equity against several random opponents: exact for a few, simulated beyond."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import polars as pl

from pokertables.kernels.jit import F64, U8
from pokertables.kernels.sampling.multiway import pieces_of, simulate_multiway
from pokertables.kernels.sampling.multiway_estimates import no_estimates
from pokertables.kernels.whole_tables import two_opponents
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.accuracy import exact_opponents, max_opponents
from pokertables.rules.combos import cards_of_masks, hand_masks
from pokertables.stages.frames import equity_rank, every_pair, hand_keys, top_shares
from pokertables.stages.job import Job

# Of the time, when two opponents are counted exactly.
_COUNTING_SHARE = 0.4
_HANDS_PER_FRAME = 61_440


def multiway(job: Job) -> Iterator[pl.DataFrame]:
    """The hands are simulated in pieces, so that a stopped build resumes, and then ranked."""
    game, hands = job.game, job.inputs[f"{job.game.name}_hands"]
    cards = cards_of_masks(hand_masks(game.deck, game.hole_cards), game.hole_cards)
    # Each is `[hand, opponents - 1]`.
    columns, done = no_estimates(game, game.hands)._asdict(), 0
    for number, some in enumerate(pieces_of(game, cards)):
        workers = job.workers.part(done / game.hands, (done := done + len(some)) / game.hands)
        piece = job.piece(number, partial(_figures, job, hands[some], cards[some], workers))
        for name, column in columns.items():
            column[some] = piece[name].to_numpy().reshape(len(some), -1)

    equities, sizes = columns["equity"].T, hands["combos"].to_numpy()
    ranks = [pl.DataFrame({"equity": each}).select(equity_rank()) for each in equities]
    columns["equity_rank"] = np.hstack(ranks)
    columns["top_share"] = np.transpose([top_shares(each, sizes) for each in equities])
    opponents = pl.DataFrame({"opponents": range(1, max_opponents(game) + 1)})
    is_exact = pl.col("opponents") <= exact_opponents(game)
    for part in slices(game.hands, _HANDS_PER_FRAME):
        yield every_pair(hand_keys(hands[part]), opponents).with_columns(
            **{name: column[part].ravel() for name, column in columns.items()},
            method=pl.when(is_exact).then(pl.lit("exact")).otherwise(pl.lit("simulated")),
        )


def _figures(job: Job, hands: pl.DataFrame, cards: U8, workers: Workers) -> pl.DataFrame:
    """The columns of `Estimates`, for these hands."""
    game = job.game
    # One `[win, tie, equity]` by hand for each exact number of opponents.
    exact: list[F64] = [hands.select("win", "tie", "equity").to_numpy().T]
    if exact_opponents(game) == 2:
        counting, workers = workers.part(0, _COUNTING_SHARE), workers.part(_COUNTING_SHARE, 1)
        wins, two_way, three_way = two_opponents.against_two(game, cards, counting).T
        sixths = [6 * wins, 6 * (two_way + three_way), 6 * wins + 3 * two_way + 2 * three_way]
        exact.append(np.array(sixths) / (6 * game.deals(2)))

    effort, seed = job.parameters["effort"], int(job.parameters["seed"])
    rows = simulate_multiway(game, cards, exact[-1][2], effort, seed, workers)
    for column, figures in enumerate(exact):
        rows.win[:, column], rows.tie[:, column], rows.equity[:, column] = figures
    return pl.DataFrame({name: values.ravel() for name, values in rows._asdict().items()})
