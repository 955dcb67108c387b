"""Simulates the category of the best hand at a table of random hands."""

from math import ceil

import numpy as np

from pokertables.kernels.evaluating.five_cards import five_card_values
from pokertables.kernels.jit import F64, I64, U8, U16, kernel
from pokertables.kernels.sampling.seated_deals import BLOCK, HIGH_HALF, deal_block, new_seated
from pokertables.kernels.sampling.shuffle import new_state
from pokertables.kernels.sampling.sums import means_and_errors, sums_of
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.game import Game

_BLOCKS_PER_TASK = 256


def simulate_winning_hands(
    game: Game, seats: int, deals: float, seed: int, workers: Workers
) -> tuple[F64, F64]:
    """`[players - 1, category]`: the chance that the best hand is of it, and its standard error.

    A deal serves every size of table, since its first so many seats are a table too.
    """
    category, shape = five_card_values(game.order).category, (seats, len(game.order.categories))

    def run(blocks: slice) -> I64:
        seated, counts = new_seated(game, seats), np.zeros(shape, np.int64)
        state = new_state(seed, 4, game.hole_cards, blocks.start)
        for _ in range(blocks.start, blocks.stop):
            deal_block(game, seated, state)
            _count_best(seated.values[HIGH_HALF], category, counts)
        return counts

    counts = sum(workers.map(run, slices(ceil(deals / BLOCK), _BLOCKS_PER_TASK)), np.zeros(shape))
    return means_and_errors(sums_of(np.eye(shape[1]), counts, counts).sum(axis=1))


@kernel
def _count_best(values: U16, category: U8, counts: I64) -> None:
    for deal in range(BLOCK):
        best = np.uint16(0)
        for seat in range(len(values)):
            best = max(best, values[seat, deal])
            counts[seat, category[best]] += 1
