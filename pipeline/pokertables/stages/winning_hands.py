"""The category of the best hand at the table: exact for two players, simulated beyond."""

import polars as pl

from pokertables.kernels.sampling.winning_hands import simulate_winning_hands
from pokertables.rules.accuracy import WINNING_HANDS_STD_ERROR, max_opponents
from pokertables.stages.categories import category_keys
from pokertables.stages.frames import every_pair
from pokertables.stages.job import Job

# Of one deal. No category wins more than 36% of them, in either game or at any size of table.
_MOST_VARIANCE = 0.36 * (1 - 0.36)


def winning_hands(job: Job) -> pl.DataFrame:
    game, seats = job.game, max_opponents(job.game) + 1
    deals = job.parameters["effort"] * _MOST_VARIANCE / WINNING_HANDS_STD_ERROR**2
    seed = int(job.parameters["seed"])
    chances, errors = simulate_winning_hands(game, seats, deals, seed, job.workers)

    # With two players, the best hand is either one's win, or else a tie. Python's integers hold it.
    combos = job.inputs[f"{game.name}_hands"]["combos"].to_numpy().astype(object)
    best = job.inputs[f"{game.name}_showdowns"].select(2 * pl.col("wins") + pl.col("ties"))
    counts = combos @ best.to_numpy().reshape(game.hands, -1).astype(object)
    chances[1], errors[1] = counts / (game.combos * game.deals()), 0

    players = pl.DataFrame({"players": range(2, seats + 1)})
    return every_pair(players, category_keys(game)).with_columns(
        probability=chances[1:].ravel(),
        method=pl.when(players=2).then(pl.lit("exact")).otherwise(pl.lit("simulated")),
        std_error=errors[1:].ravel(),
    )
