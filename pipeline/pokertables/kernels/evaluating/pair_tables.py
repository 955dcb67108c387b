"""The quick evaluator. In every game, a hand is worth the best of its pairs of hole cards.

A board is read once, to a row for its ranks and a row for its flush suit. A pair of hole cards
then costs two lookups.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from pokertables.kernels.evaluating.five_cards import (
    OFF_SUIT,
    five_card_values,
    low_values,
    pair_values,
)
from pokertables.kernels.indexing.board_ranks import (
    flush_rank_sets,
    rank_masks,
    rank_multisets,
    rank_steps,
)
from pokertables.kernels.jit import U8, U16, Array, Whole, inlined, lowest_bit
from pokertables.rules.cards import CARD_COUNT, RANK_COUNT
from pokertables.rules.game import Game

NO_SUIT = 4
# `[suit, card]`. As a comparison, this would compile to a branch that cannot be predicted.
RANK_IN_SUIT = np.array(
    [
        [card // 4 if card % 4 == suit else OFF_SUIT for card in range(CARD_COUNT)]
        for suit in range(NO_SUIT + 1)
    ],
    np.uint8,
)


class PairTables(NamedTuple):
    """For one game and one size of board."""

    # `[row, rank]`: from the ranks so far to the next. See `rank_steps`.
    add_rank: U16
    # `[rank row, rank, rank]`: the best high that ignores suits, and the best low or 0. A game
    # with no low has no rows of it.
    plain: U16
    low: U8
    # `[mask of the board's ranks in one suit]`: a row of `flush`. It is 0 below three cards.
    flush_row: U16
    # `[flush row, rank or OFF_SUIT, rank or OFF_SUIT]`: the best flush or 0.
    flush: U16


@cache
def pair_tables(game: Game, board_cards: int) -> PairTables:
    values = five_card_values(game.order)
    ranks, flush_ranks = rank_multisets(board_cards), flush_rank_sets(board_cards)
    flush_row = np.zeros(1 << RANK_COUNT, np.uint16)
    flush_row[rank_masks(flush_ranks)] = np.arange(len(flush_ranks))
    low = np.zeros((0, RANK_COUNT, RANK_COUNT), np.uint8)
    return PairTables(
        add_rank=rank_steps(board_cards),
        plain=pair_values(values.plain, ranks, game),
        low=pair_values(low_values(), ranks, game).astype(np.uint8) if game.hi_lo else low,
        flush_row=flush_row,
        flush=pair_values(values.flush, flush_ranks, game),
    )


class BoardRows(NamedTuple):
    ranks: np.uint16
    flush: np.uint16
    # `NO_SUIT` if no suit has three cards.
    suit: int


@inlined
def rank_row(tables: PairTables, cards: Array, start: int, count: int) -> np.uint16:
    """The board is `cards[start : start + count]`."""
    row = np.uint16(0)
    for i in range(count):
        row = tables.add_rank[row, np.uint8(cards[np.uint64(start + i)] >> 2)]
    return row


@inlined
def read_board(tables: PairTables, cards: Array, start: int, count: int) -> BoardRows:
    ranks, by_suit, suit_counts = rank_row(tables, cards, start, count), 0, 0
    for i in range(count):
        card: Any = np.int64(cards[np.uint64(start + i)])
        by_suit |= 1 << (card >> 2) + 16 * (card & 3)
        suit_counts += 1 << 4 * (card & 3)
    # Adding five carries into a count's top bit when it is three or more, as at most one is.
    three = suit_counts + 0x5555 & 0x8888
    suit: Any = np.int64(lowest_bit(three | 8 << 4 * NO_SUIT)) >> 2
    return BoardRows(ranks, tables.flush_row[np.uint16(by_suit >> 16 * (suit & 3))], suit)


@inlined
def pair_flush(tables: PairTables, board: BoardRows, a: int, b: int) -> Whole:
    in_suit = RANK_IN_SUIT[np.uint8(board.suit)]
    return tables.flush[board.flush, in_suit[np.uint8(a)], in_suit[np.uint8(b)]]


@inlined
def pair_high(tables: PairTables, board: BoardRows, a: int, b: int) -> np.uint16:
    by_ranks = tables.plain[board.ranks, np.uint8(a >> 2), np.uint8(b >> 2)]
    return np.uint16(max(by_ranks, pair_flush(tables, board, a, b)))


@inlined
def high_value(
    tables: PairTables, board: BoardRows, cards: Array, start: int, count: int
) -> np.uint16:
    """The hole cards are `cards[start : start + count]`."""
    best = np.uint16(0)
    for i in range(1, count):
        for j in range(i):
            a, b = cards[np.uint64(start + i)], cards[np.uint64(start + j)]
            best = max(best, pair_high(tables, board, a, b))
    return best


@inlined
def low_value(
    tables: PairTables, board: BoardRows, cards: Array, start: int, count: int
) -> np.uint8:
    """As `high_value`, for a hi-lo game."""
    best = np.uint8(0)
    for i in range(1, count):
        for j in range(i):
            a, b = cards[np.uint64(start + i)], cards[np.uint64(start + j)]
            best = max(best, tables.low[board.ranks, np.uint8(a >> 2), np.uint8(b >> 2)])
    return best
