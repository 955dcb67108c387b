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
    pair_high,
    pair_tables,
    read_board,
)
from pokertables.kernels.jit import U8, U16, U64, Whole, inlined, kernel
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
    seated.values[:] = 0
    _deal(
        pair_tables(game, BOARD_CARDS), game.hole_cards, state, seated, np.empty(BLOCK, np.uint16)
    )


@inlined
def pair_value(tables: PairTables, board: BoardRows, half: int, a: Whole, b: Whole) -> np.uint16:
    high = pair_high(tables, board, a, b)
    if half == HIGH_HALF:
        return high
    low = tables.low[board.ranks, np.uint8(a >> 2), np.uint8(b >> 2)]
    return np.uint16(max(high, (low > 0) * (_ABOVE_EVERY_HIGH + low)))


@inlined
def board_of(seated: Seated, deal: int) -> BoardRows:
    return BoardRows(seated.boards[deal, 0], seated.boards[deal, 1], seated.boards[deal, 2])


@kernel
def _deal(tables: PairTables, hole_cards: int, state: U64, seated: Seated, pair: U16) -> None:
    cards, boards = seated.cards, seated.boards
    for deal in range(BLOCK):
        draw(seated.deck, 0, cards[deal], state)
    for deal in range(BLOCK):
        board = read_board(tables, cards[deal], 0, BOARD_CARDS)
        boards[deal, 0], boards[deal, 1], boards[deal, 2] = board
    for half in range(len(seated.values)):
        for seat in range(seated.values.shape[1]):
            first, best = BOARD_CARDS + seat * hole_cards, seated.values[half, seat]
            for i in range(np.uint64(first), np.uint64(first + hole_cards)):
                for j in range(np.uint64(first), i):
                    for deal in range(BLOCK):
                        a, b = cards[deal, i], cards[deal, j]
                        pair[deal] = pair_value(tables, board_of(seated, deal), half, a, b)
                    # Apart, this is vectorised. Above, it would be a branch that often mispredicts.
                    for deal in range(BLOCK):
                        best[deal] = max(best[deal], pair[deal])
