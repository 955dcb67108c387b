"""Deals a board and a table of random hands, a block of deals at a time.

The deal is the last axis of each array, so that loops over a block compile to vector instructions.

In hi-lo a hand has a value for each half. For the second, any low is worth more than every high,
and a hand with no low has its high. So the best value takes that half, even if nobody has a low.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.pair_tables import (
    BoardRows,
    PairTables,
    high_value,
    low_value,
    pair_high,
    pair_tables,
    read_board,
)
from pokertables.kernels.jit import U8, U16, U64, Whole, inlined, kernel, unrolled
from pokertables.kernels.memory import aligned_zeros
from pokertables.kernels.sampling.shuffle import draw
from pokertables.rules.cards import BOARD_CARDS
from pokertables.rules.game import Game

# Deals in a block. It is whole vectors, but no power of two, whose rows would collide in the cache.
BLOCK = 896
HIGH_HALF, OTHER_HALF = range(2)
_ABOVE_EVERY_HIGH = 8192


class Seated(NamedTuple):
    deck: U8
    # `[deal, card]`: the board, each seat's cards, and then any spare ones.
    cards: U8
    # `[deal, field of BoardRows]`.
    boards: U16
    # `[half, seat, deal]`.
    values: U16


def new_seated(game: Game, seats: int, spares: int = 0, gone: Sequence[int] = ()) -> Seated:
    return Seated(
        deck=np.array([card for card in game.deck.cards if card not in gone], np.uint8),
        cards=np.zeros((BLOCK, BOARD_CARDS + seats * game.hole_cards + spares), np.uint8),
        boards=np.zeros((BLOCK, len(BoardRows._fields)), np.uint16),
        values=aligned_zeros((2 if game.hi_lo else 1, seats, BLOCK), np.uint16),
    )


def deal_block(game: Game, seated: Seated, state: U64) -> None:
    _deal(pair_tables(game, BOARD_CARDS), unrolled(game.hole_cards), state, seated)


@inlined
def pair_value(tables: PairTables, board: BoardRows, half: int, a: Whole, b: Whole) -> np.uint16:
    high = pair_high(tables, board, a, b)
    if half == HIGH_HALF:
        return high
    low = tables.low[board.ranks, np.uint8(a >> 2), np.uint8(b >> 2)]
    return np.uint16(max(high, (low > 0) * (_ABOVE_EVERY_HIGH + low)))


@kernel
def _deal(tables: PairTables, hole: tuple[int, ...], state: U64, seated: Seated) -> None:
    seats = seated.values.shape[1]
    for deal in range(BLOCK):
        cards = seated.cards[deal]
        draw(seated.deck, 0, cards, state)
        board = read_board(tables, cards, 0, BOARD_CARDS)
        seated.boards[deal, 0], seated.boards[deal, 1], seated.boards[deal, 2] = board
        for seat in range(seats):
            held = cards[BOARD_CARDS + seat * len(hole) :]
            seated.values[HIGH_HALF, seat, deal] = high_value(tables, board, held, 0, len(hole))
            if len(tables.low):
                low = low_value(tables, board, held, 0, len(hole))
                high = seated.values[HIGH_HALF, seat, deal]
                seated.values[OTHER_HALF, seat, deal] = _ABOVE_EVERY_HIGH + low if low else high
