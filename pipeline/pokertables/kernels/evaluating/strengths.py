"""The values of many hands, each on its own board."""

import numpy as np

from pokertables.kernels.evaluating.pair_tables import (
    PairTables,
    high_value,
    low_value,
    pair_tables,
    read_board,
)
from pokertables.kernels.jit import I64, Array, count_bits, kernel, unrolled
from pokertables.rules.game import Game


def values_of(game: Game, hole: Array, board: Array, low: bool) -> tuple[I64, int]:
    """Values by row, and how many rows were valued: it stops at one that cannot be dealt.

    `hole` is `[row, hole card]` and `board` is `[row, board card]`, of any whole numbers.
    """
    values = np.empty(len(hole), np.int64)
    sizes = unrolled(hole.shape[1]), unrolled(board.shape[1])
    tables = pair_tables(game, board.shape[1])
    return values, _value_rows(tables, hole, board, *sizes, game.deck.mask, low, values)


@kernel
def _value_rows(
    tables: PairTables,
    hole: Array,
    board: Array,
    hole_size: tuple[int, ...],
    board_size: tuple[int, ...],
    deck: int,
    low: bool,
    values: I64,
) -> int:
    for row in range(len(values)):
        held, shown = hole[row], board[row]
        # A card out of range shows in `high_bits` or misses the deck. A repeat shortens the count.
        mask = high_bits = 0
        for i in range(len(hole_size)):
            mask |= 1 << (held[i] & 63)
            high_bits |= held[i] >> 6
        for i in range(len(board_size)):
            mask |= 1 << (shown[i] & 63)
            high_bits |= shown[i] >> 6
        if high_bits or count_bits(mask & deck) != len(hole_size) + len(board_size):
            return row
        rows = read_board(tables, shown, 0, len(board_size))
        if low:
            values[row] = low_value(tables, rows, held, 0, len(hole_size))
        else:
            values[row] = high_value(tables, rows, held, 0, len(hole_size))
    return len(values)
