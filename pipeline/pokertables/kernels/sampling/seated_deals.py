"""Deals a board and a table of random hands, a block of deals at a time.

The deal is the last axis of each array, so that loops over a block compile to vector instructions.

In hi-lo a hand has a value for each half. For the second, any low is worth more than every high,
and a hand with no low has its high. So the best value takes that half, even if nobody has a low.
"""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.pair_tables import (
    BoardRows,
    PairTables,
    high_value,
    low_value,
    pair_tables,
    read_board,
)
from pokertables.kernels.jit import U8, U16, U64, Whole, inlined, kernel, unrolled
from pokertables.kernels.memory import aligned_zeros
from pokertables.kernels.sampling.shuffle import draw
from pokertables.rules.cards import BOARD_CARDS, CARD_COUNT
from pokertables.rules.game import Game

# Deals in a block. It is whole vectors, but no power of two, whose rows would collide in the cache.
BLOCK = 896
HIGH_HALF, OTHER_HALF = range(2)
_ABOVE_EVERY_HIGH = 8192
ON_THE_BOARD = 0xFFFF


class Seated(NamedTuple):
    # `[deal, field of BoardRows]`.
    boards: U16
    # `[half, seat, deal]`.
    values: U16
    # `[card, deal]`: the bit of its seat, or above those the bit of a spare card. It is
    # `ON_THE_BOARD`, with every bit set, or 0 for a card that is not dealt.
    places: U16
    # `[half, spare, card, deal]`: the value of that card's seat, with the spare in its place.
    with_spare: U16


def new_seated(game: Game, seats: int, spares: int = 0) -> Seated:
    halves = 2 if game.hi_lo else 1
    return Seated(
        boards=np.zeros((BLOCK, len(BoardRows._fields)), np.uint16),
        values=aligned_zeros((halves, seats, BLOCK), np.uint16),
        places=aligned_zeros((CARD_COUNT, BLOCK), np.uint16),
        with_spare=aligned_zeros((halves, spares, CARD_COUNT, BLOCK), np.uint16),
    )


def deal_block(game: Game, seated: Seated, state: U64) -> U8:
    """Fills `seated`, and returns `[deal, card]`: the board, each seat, and then the spares."""
    dealt = BOARD_CARDS + seated.values.shape[1] * game.hole_cards + seated.with_spare.shape[1]
    deck, cards = np.array(game.deck.cards, np.uint8), np.empty((BLOCK, dealt), np.uint8)
    seated.places[:] = 0
    _deal(pair_tables(game, BOARD_CARDS), deck, unrolled(game.hole_cards), state, cards, seated)
    return cards


@inlined
def other_half(high: Whole, low: Whole) -> np.uint16:
    return np.uint16(_ABOVE_EVERY_HIGH + low if low else high)


@kernel
def _deal(
    tables: PairTables, deck: U8, hole: tuple[int, ...], state: U64, dealt: U8, seated: Seated
) -> None:
    seats, spares = seated.values.shape[1], seated.with_spare.shape[1]
    for deal in range(BLOCK):
        cards = dealt[deal]
        draw(deck, 0, cards, state)
        board, spare_cards = read_board(tables, cards, 0, BOARD_CARDS), cards[len(cards) - spares :]
        seated.boards[deal, 0], seated.boards[deal, 1], seated.boards[deal, 2] = board
        for i in range(BOARD_CARDS):
            seated.places[cards[i], deal] = ON_THE_BOARD
        for spare in range(spares):
            seated.places[spare_cards[spare], deal] = 1 << seats + spare
        for seat in range(seats):
            held = cards[BOARD_CARDS + seat * len(hole) :]
            _value(tables, board, held, hole, seated.values[:, seat, deal])
            for i in range(len(hole)):
                card = held[i]
                seated.places[card, deal] = 1 << seat
                for spare in range(spares):
                    held[i] = spare_cards[spare]
                    _value(tables, board, held, hole, seated.with_spare[:, spare, card, deal])
                held[i] = card


@inlined
def _value(
    tables: PairTables, board: BoardRows, held: U8, hole: tuple[int, ...], by_half: U16
) -> None:
    high = by_half[HIGH_HALF] = high_value(tables, board, held, 0, len(hole))
    if len(tables.low):
        by_half[OTHER_HALF] = other_half(high, low_value(tables, board, held, 0, len(hole)))
