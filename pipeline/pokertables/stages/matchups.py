"""Heads-up matchups: combo against combo, and summed into hand against hand."""

from math import comb

import numpy as np
import polars as pl

from pokertables.kernels.whole_tables.matchups import win_matrix
from pokertables.rules.cards import BOARD_CARDS
from pokertables.stages.frames import with_equity
from pokertables.stages.job import Job, cards_of


def combo_matchups(job: Job) -> pl.DataFrame:
    game = job.game
    combos = job.combos(game)
    masks = combos["card_mask"].to_numpy()
    hero, opponent = np.nonzero(masks[:, None] & masks == 0)
    matrix = win_matrix(game, cards_of(combos), job.workers)
    wins, losses = matrix[hero, opponent], matrix[opponent, hero]
    boards = comb(game.deck.size - 2 * game.hole_cards, BOARD_CARDS)
    return pl.DataFrame(
        {
            "combo_id": hero,
            "opponent_combo_id": opponent,
            "combo": combos["combo"].gather(hero),
            "opponent_combo": combos["combo"].gather(opponent),
            "wins": wins,
            "ties": boards - wins - losses,
            "losses": losses,
            "equity": (boards + wins - losses) / (2 * boards),
        }
    )


def matchups(job: Job) -> pl.DataFrame:
    game = job.game
    hand_id, names = job.combos(game)["hand_id"], job.examples(game)["hand"]
    # Not every game keeps a table of its combos' matchups.
    kept = job.inputs.get(f"{game.name}_combo_matchups")
    pairs = combo_matchups(job) if kept is None else kept
    summed = (
        pairs.group_by(
            hand_id=hand_id.gather(pairs["combo_id"]),
            opponent_id=hand_id.gather(pairs["opponent_combo_id"]),
        )
        .agg(pl.col("wins", "ties", "losses").sum(), combo_pairs=pl.len())
        .sort("hand_id", "opponent_id")
    )
    return summed.with_columns(
        hand=names.gather(summed["hand_id"]),
        opponent=names.gather(summed["opponent_id"]),
        deals=pl.sum_horizontal("wins", "ties", "losses"),
    ).pipe(with_equity)
