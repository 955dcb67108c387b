"""Boards, reduced to what matters at showdown.

At most one suit can make a flush. So a board is its ranks and, if one suit has three cards or
more, the ranks in that suit.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.five_cards import OFF_SUIT, five_card_values
from pokertables.kernels.evaluating.pair_tables import pair_tables
from pokertables.kernels.indexing.board_ranks import flush_rank_sets, rank_counts, rank_multisets
from pokertables.kernels.indexing.hand_types import CHOOSE, IN_SUIT, cards_by_type, hand_types
from pokertables.kernels.jit import I32, I64, U8, U16, Flags
from pokertables.rules.cards import RANK_COUNT
from pokertables.rules.game import Game


class BoardClasses(NamedTuple):
    """Classes `first[r]` to `first[r + 1]` have the ranks in row `r` of `rank_multisets`.

    The first of them is suit-blind, and stands for every board of those ranks. Each of the
    others stands for the boards with certain ranks in one given flush suit. Ranks that the deck
    lacks have no classes.
    """

    first: I64
    # `[class]`: the boards it stands for, and its row of `flush`.
    boards: I32
    flush_row: U16
    # `[class, card type]`: the cards that are not on the board.
    left: U8
    # `[rank multiset, pair]` and `[flush row, pair]`: a pair of card types has the larger of these
    # values. Flushes have the values of `top_card_flushes`.
    plain: U16
    flush: U16


@cache
def board_classes(game: Game, cards: int) -> BoardClasses:
    tables, ranks = pair_tables(game, cards), rank_multisets(cards)
    # Any choice of a board's cards can be those in the suit. Under three ranks, it gives row 0.
    choices = np.arange(1 << cards) >> np.arange(cards)[:, None] & 1
    suited = np.bitwise_or.reduce((1 << ranks)[:, :, None] * choices, axis=1)
    rows = np.sort(tables.flush_row[suited])
    is_class = (np.diff(rows, prepend=-1) > 0) & (ranks[:, :1] >= game.deck.lowest_rank)
    rank_row, flush_row = np.nonzero(is_class)[0], rows[is_class]

    in_suit = rank_counts(flush_rank_sets(cards)).astype(np.uint8)[flush_row]
    dealt = np.hstack([rank_counts(ranks).astype(np.uint8)[rank_row] - in_suit, in_suit])
    decks = np.array([cards_by_type(game.deck, False), cards_by_type(game.deck, True)], np.uint8)
    deck, pairs = decks[np.sign(flush_row)], hand_types(game.hole_cards).pairs.T
    return BoardClasses(
        first=np.searchsorted(rank_row, np.arange(len(ranks) + 1)),
        boards=CHOOSE[deck, dealt].prod(axis=1, dtype=np.int32),
        flush_row=flush_row,
        left=deck - dealt,
        plain=np.ascontiguousarray(tables.plain[:, *pairs % IN_SUIT]),
        flush=np.ascontiguousarray(_flush_values(game, cards, pairs)),
    )


def top_card_flushes(game: Game) -> range:
    """The values that stand for flushes, by the rank of the best hole card that plays.

    That card alone decides between two players, so no two with such a value tie. And unlike a
    flush's true value, it is the same on every board. A flush that is all on the board has the
    value below these.
    """
    category = five_card_values(game.order).category
    lowest = int(np.argmax(category == game.order.categories.index("flush")))
    return range(lowest + 1, lowest + 1 + RANK_COUNT)


def can_tie(game: Game) -> Flags:
    """`[value]`: whether two players can both have it."""
    values = np.arange(len(five_card_values(game.order).category))
    return ~np.isin(values, top_card_flushes(game))


def _flush_values(game: Game, cards: int, pairs: I64) -> U16:
    """`[flush row, pair]`. A straight flush keeps its true value."""
    by_rank = pair_tables(game, cards).flush
    true = by_rank[:, *np.where(pairs >= IN_SUIT, pairs - IN_SUIT, OFF_SUIT)]
    category, by_top_card = five_card_values(game.order).category, top_card_flushes(game)
    board_plays = true == by_rank[:, OFF_SUIT, OFF_SUIT, None]
    by_top = (by_top_card.start + pairs[-1] - IN_SUIT).astype(np.uint16)
    simpler = np.where(board_plays, by_top_card.start - 1, by_top)
    return np.where(category[true] == category[by_top_card.start], simpler, true)
