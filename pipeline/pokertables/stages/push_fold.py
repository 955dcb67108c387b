"""Heads-up push or fold, solved at each stack and ante."""

from collections.abc import Sequence
from itertools import product

import numpy as np
import polars as pl

from pokertables.solving.betting import tree_of
from pokertables.solving.exact import solve_exactly
from pokertables.solving.stakes import Stakes
from pokertables.solving.worths import Worths
from pokertables.stages.frames import every_pair
from pokertables.stages.job import Job


def push_fold(job: Job, stacks: Sequence[float], antes: Sequence[float]) -> pl.DataFrame:
    matchups = job.inputs[f"{job.game.name}_matchups"]
    counts = matchups.select("wins", "ties", "losses").to_numpy().astype(float, order="F")
    spots, solutions = [], []
    # The steps are too small for threads to help.
    for (stack, ante), _ in job.workers.in_turn(list(product(stacks, antes))):
        stakes = Stakes((stack, stack), ante)
        tree = tree_of(stakes)
        solutions.append(solve_exactly(stakes, tree, Worths(stakes, tree), counts, {}))
        spots += [(stack, ante, decision) for decision in tree.decisions]
    return every_pair(
        pl.DataFrame(spots, {"stack": float, "ante": float, "decision": str}, orient="row"),
        matchups.select("hand_id", "hand").unique(maintain_order=True),
    ).with_columns(
        frequency=np.ravel([solution.frequencies for solution in solutions]),
        gain=np.ravel([solution.gains for solution in solutions]),
    )
