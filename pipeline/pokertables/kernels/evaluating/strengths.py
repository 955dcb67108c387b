"""The values of many hands, each on its own board."""

import numpy as np

from pokertables.kernels.evaluating.pair_tables import (
    PairTables,
    high_value,
    pair_tables,
    read_board,
)
from pokertables.kernels.evaluating.rank_sums import (
    CARD_KEYS,
    RankSums,
    has_flush,
    rank_sums,
    value_by_ranks,
)
from pokertables.kernels.evaluating.two_must_play import value_hands
from pokertables.kernels.jit import I64, Array, count_bits, inlined, kernel, unrolled
from pokertables.rules.game import Game

# See `unrolled`.
_Size = tuple[int, ...]


def values_of(game: Game, hole: Array, board: Array, low: bool) -> tuple[I64, int]:
    """Values by row, and the first row that cannot be dealt, or else the number of rows.

    `hole` is `[row, hole card]` and `board` is `[row, board card]`, of any whole numbers.
    """
    values = np.empty(len(hole), np.int64)
    if 0 not in game.hole_cards_played:
        return values, value_hands(game, hole, board, low, values)
    tables = rank_sums(game, board.shape[1]), pair_tables(game, board.shape[1])
    sizes = unrolled(hole.shape[1]), unrolled(board.shape[1])
    return values, _value_any_five(*tables, hole, board, *sizes, game.deck.mask, values)


@kernel
def _value_any_five(
    sums: RankSums,
    tables: PairTables,
    hole: Array,
    board: Array,
    hole_size: _Size,
    board_size: _Size,
    deck: int,
    values: I64,
) -> int:
    for row in range(len(values)):
        held, shown, key = hole[row], board[row], 0
        for i in range(len(hole_size)):
            key += CARD_KEYS[held[i] & 63]
        for i in range(len(board_size)):
            key += CARD_KEYS[shown[i] & 63]
        if not can_be_dealt(held, shown, hole_size, board_size, deck):
            return row
        if has_flush(key):
            rows = read_board(tables, shown, 0, len(board_size))
            values[row] = high_value(tables, rows, held, 0, len(hole_size))
        else:
            values[row] = value_by_ranks(sums, key)
    return len(values)


@inlined
def can_be_dealt(held: Array, shown: Array, hole_size: _Size, board_size: _Size, deck: int) -> bool:
    """A card out of range shows in the high bits or misses the deck. A repeat lowers the count."""
    mask = bits = 0
    for i in range(len(hole_size)):
        mask, bits = mask | 1 << (held[i] & 63), bits | held[i]
    for i in range(len(board_size)):
        mask, bits = mask | 1 << (shown[i] & 63), bits | shown[i]
    return bits >> 6 == 0 and count_bits(mask & deck) == len(hole_size) + len(board_size)
