"""Equity against several random opponents: exact for a few, simulated beyond."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import polars as pl

from pokertables.kernels.jit import F64
from pokertables.kernels.sampling.multiway import HEROES_AT_ONCE, simulate_multiway
from pokertables.kernels.whole_tables import two_opponents
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.accuracy import exact_opponents, max_opponents
from pokertables.rules.combos import cards_of_masks, hand_masks
from pokertables.stages.frames import equity_rank, every_pair, hand_keys, top_shares
from pokertables.stages.job import Job

# Of the time, when two opponents are counted exactly.
_COUNTING_SHARE = 0.4


def multiway(job: Job) -> Iterator[pl.DataFrame]:
    """The hands are simulated in pieces, so that a stopped build resumes, and then ranked."""
    game, hands = job.game, job.inputs[f"{job.game.name}_hands"]
    parts, opponents = slices(game.hands, HEROES_AT_ONCE), max_opponents(game)
    pieces = [
        job.piece(number, partial(_figures, job, parts[number], workers))
        for number, workers in job.workers.in_turn(range(len(parts)))
    ]
    equities = np.concatenate([piece["equity"] for piece in pieces]).reshape(-1, opponents).T
    ranks = [pl.DataFrame({"equity": each}).select(equity_rank()) for each in equities]
    by_hand = {
        "equity_rank": np.hstack(ranks).astype(np.int64),
        "top_share": np.transpose([top_shares(e, hands["combos"].to_numpy()) for e in equities]),
    }
    numbers = pl.DataFrame({"opponents": range(1, opponents + 1)})
    is_exact = pl.col("opponents") <= exact_opponents(game)
    method = pl.when(is_exact).then(pl.lit("exact")).otherwise(pl.lit("simulated"))
    for part, piece in zip(parts, pieces, strict=True):
        ranked = {name: column[part].ravel() for name, column in by_hand.items()}
        rows = every_pair(hand_keys(hands[part]), numbers).hstack(piece)
        yield rows.with_columns(method=method, **ranked)


def _figures(job: Job, part: slice, workers: Workers) -> pl.DataFrame:
    """The columns of `Estimates`, for these hands."""
    game, hands = job.game, job.inputs[f"{job.game.name}_hands"][part]
    cards = cards_of_masks(hand_masks(game.deck, game.hole_cards)[part], game.hole_cards)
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
