"""Push or fold for three seats or more, solved at each size of table, stack and ante."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

import numpy as np
import polars as pl

from pokertables.kernels.workers import Workers
from pokertables.rules.finishing_orders import PLACES
from pokertables.solving.betting import tree_of
from pokertables.solving.exact import solve_exactly
from pokertables.solving.folded_cards import ThirdHands
from pokertables.solving.full_table import FullTable
from pokertables.solving.stakes import EXACT_SEATS, Stakes, decision_name, parts_of
from pokertables.solving.three_hands import ThreeHands
from pokertables.solving.worths import Worths
from pokertables.stages.frames import every_pair, hand_keys
from pokertables.stages.job import Job


def push_fold_seats(job: Job, spots: Sequence[tuple[int, float, float]]) -> Iterator[pl.DataFrame]:
    """A spot is seats, a stack and the big blind's ante. A stopped build keeps those solved."""
    rows = job.inputs[f"{job.game.name}_three_way"]
    triples = [rows[f"hand{n}_id"].to_numpy() for n in (1, 2, 3)]
    counts = job.game.hands, triples, [rows[name].to_numpy() for name in PLACES]
    three_hands, third_hands = (
        cache(lambda: ThreeHands(*counts)),
        cache(lambda: ThirdHands(*counts)),
    )

    def solved(seats: int, stack: float, ante: float, workers: Workers) -> pl.DataFrame:
        stakes = Stakes((stack,) * seats, big_blind_ante=ante)
        tree = tree_of(stakes)
        worths = Worths(stakes, tree)
        if seats <= EXACT_SEATS:
            found = solve_exactly(stakes, tree, worths, three_hands(), {})
        else:
            seed, effort = int(job.parameters["seed"]), job.parameters["effort"]
            table = FullTable(job.game, stakes, tree, worths, third_hands(), {}, (), seed, effort)
            found = table.solve(workers)
        kept = np.flatnonzero([sum(history) < 2 for history in tree.histories])
        decisions = pl.DataFrame().select(
            seats=pl.lit(seats),
            stack=pl.lit(float(stack)),
            big_blind_ante=pl.lit(float(ante)),
            decision=pl.Series([decision_name(*parts_of(tree.decisions[at])) for at in kept]),
        )
        return every_pair(decisions, hand_keys(job.examples(job.game))).with_columns(
            frequency=found.frequencies[kept].ravel(),
            gain=found.gains[kept].ravel(),
            gain_std_error=found.gain_std_errors[kept].repeat(job.game.hands),
            exploitability=found.exploitability,
        )

    for number, (spot, workers) in enumerate(job.workers.in_turn(spots)):
        yield job.piece(number, partial(solved, *spot, workers))
