"""The runouts of a board, by their ranks, and what each combo is worth on them.

The runouts of a *class* differ only in suits. On the flop Ks7s2d, a jack and a nine can come in 16
ways, and each of those is a *lane* of that class. A combo has one high in all of them, which its
ranks give, except where it makes a flush. So each *flush way* is valued as well: a suit, and which
cards to come are of it. Here those are the jack of spades, the nine, both, and two diamonds.
"""

from functools import cache, reduce
from itertools import combinations, combinations_with_replacement, product
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.five_cards import OFF_SUIT, five_card_values
from pokertables.kernels.evaluating.hand_features import rank_rows_of
from pokertables.kernels.evaluating.pair_tables import pair_tables
from pokertables.kernels.jit import I64, U8, U16, Array, Flags
from pokertables.rules.cards import BOARD_CARDS, CARD_COUNT, SUITS
from pokertables.rules.game import Game
from pokertables.rules.hand_order import SUITED_CATEGORIES
from pokertables.rules.spot import Spot

_FLUSH_ON_BOARD = 3
# The way that ignores suits. The flush ways follow it.
BY_RANKS = 0


class RunoutClasses(NamedTuple):
    """A set of lanes is a bit mask. A lane's number has a base-4 digit for each card's suit."""

    # `[class, way]`: the lanes that it applies to. `BY_RANKS` has all that can come.
    lanes: U16
    # `[class, card]`: the lanes in which the card comes.
    lanes_with: U16
    # `[class, kind of combo]`: the level of its high, and of its low, from 1. 0 is no hand.
    highs: U16
    lows: U16
    # `[class, level of high]`: its place among the game's categories, and whether two players can
    # both have it.
    category: U8
    can_tie: Flags

    def only(self, some: slice) -> "RunoutClasses":
        return RunoutClasses._make(each[some] for each in self)


class FlushWay(NamedTuple):
    suit: int
    # For each card to come, whether it is of the suit.
    suited: tuple[bool, ...]


def flush_ways(spot: Spot) -> list[FlushWay]:
    return _flush_ways(tuple(card % len(SUITS) for card in spot.board))


@cache
def _flush_ways(suits: tuple[int, ...]) -> list[FlushWay]:
    return [
        FlushWay(suit, suited)
        for suit in range(len(SUITS))
        for suited in product((False, True), repeat=BOARD_CARDS - len(suits))
        if suits.count(suit) + sum(suited) >= _FLUSH_ON_BOARD
    ]


def classes_of(spot: Spot, cards: U8) -> tuple[RunoutClasses, U16]:
    """Also `[combo, way]`: the kind of each of `cards`. Combos are of one kind `BY_RANKS` if they
    have the same ranks, and for a flush way if they have the same ranks in its suit."""
    game, tables, combos = spot.game, pair_tables(spot.game, BOARD_CARDS), rank_rows_of(cards)
    ranks, suits, lane_bits, lanes_with = _runouts(spot)
    shown = [divmod(card, len(SUITS)) for card in spot.board]

    on_board = [*(rank for rank, _ in shown), *ranks.T]
    rows = reduce(lambda row, rank: tables.add_rank[row, rank], on_board, np.zeros(len(ranks), int))
    lanes, kinds = [lane_bits.sum(axis=1)], [combos.rows[:, len(SUITS)]]
    highs = [_best_pair(tables.plain[rows], combos.ranks)]
    lows = _best_pair(tables.low[rows], combos.ranks) if game.hi_lo else np.zeros_like(highs[0])
    for suit, suited in flush_ways(spot):
        in_suit = np.bitwise_or.reduce((1 << ranks) * suited, axis=1, dtype=int, initial=0)
        in_suit |= sum(1 << rank for rank, its in shown if its == suit)
        lanes.append(lane_bits @ ((suits == suit) == suited).all(axis=1))
        kinds.append(combos.rows[:, suit] + np.uint16(sum(each.shape[1] for each in highs)))
        highs.append(_flushes(game, tables.flush[tables.flush_row[in_suit]], combos.suited))

    levels, values = _levels(np.hstack(highs))
    category = five_card_values(game.order).category[values]
    # Two players have the same flush only if the board's plays.
    can_tie = [
        name not in SUITED_CATEGORIES or 0 in game.hole_cards_played
        for name in game.order.categories
    ]
    classes = RunoutClasses(
        lanes=np.column_stack(lanes).astype(np.uint16),
        lanes_with=lanes_with,
        highs=levels,
        lows=_levels(lows)[0] if game.hi_lo else np.ascontiguousarray(lows),
        category=category,
        can_tie=np.array(can_tie)[category],
    )
    return classes, np.column_stack(kinds)


def _runouts(spot: Spot) -> tuple[I64, I64, I64, U16]:
    """`[class, card to come]` ranks; `[lane, card to come]` suits; `[class, lane]`, the lane's bit
    if its cards can come, else 0; and `RunoutClasses.lanes_with`."""
    size = spot.to_come
    ranks = np.array(list(combinations_with_replacement(spot.game.deck.ranks, size)), np.int64)
    suits = np.array(list(product(range(len(SUITS)), repeat=size)), np.int64)
    # `[class, lane, card to come]`. Two cards of one rank come in one order.
    cards = len(SUITS) * ranks[:, None] + suits
    can_come = (spot.unseen >> cards & 1).all(axis=2) & (np.diff(cards) > 0).all(axis=2)
    bits: I64 = can_come * (1 << np.arange(len(suits)))
    ranks, cards, bits = (each[bits.any(axis=1)] for each in (ranks, cards, bits))
    lanes_with = np.zeros((len(ranks), CARD_COUNT), np.int64)
    np.add.at(lanes_with, (np.arange(len(ranks))[:, None, None], cards), bits[:, :, None])
    return ranks, suits, bits, lanes_with.astype(np.uint16)


def _best_pair(by_pair: Array, ranks: I64) -> U16:
    """`[class, kind]`, from `[class, rank, rank]` and `[kind, hole card]`."""
    best: Array = reduce(np.maximum, (by_pair[:, a, b] for a, b in combinations(ranks.T, 2)))
    return best.astype(np.uint16)


def _flushes(game: Game, by_pair: Array, suited: I64) -> U16:
    """As `_best_pair`. Where two hole cards must play, the highest decides between two players'
    plain flushes. All those with one highest card are given one value, which makes fewer levels."""
    flushes = _best_pair(by_pair, suited)
    if 0 in game.hole_cards_played:
        return flushes
    is_plain = five_card_values(game.order).category == game.order.categories.index("flush")
    by_highest = is_plain.argmax() + (suited % OFF_SUIT).max(axis=1)
    return np.where(is_plain[flushes], by_highest.astype(np.uint16), flushes)


def _levels(values: U16) -> tuple[U16, U16]:
    """Each class's values numbered without gaps, where 0 stays 0; and `[class, level]` values."""
    # Numbering those of all classes first keeps the table of each class's small.
    in_any = np.zeros(int(values.max()) + 1, np.uint16)
    in_any[values], in_any[0] = 1, 0
    numbers, classes = np.cumsum(in_any, dtype=np.uint16)[values], np.arange(len(values))[:, None]
    occurs = np.zeros((len(values), numbers.max() + 1), bool)
    occurs[classes, numbers], occurs[:, 0] = True, False
    levels = np.ascontiguousarray(np.cumsum(occurs, axis=1, dtype=np.uint16)[classes, numbers])
    by_level = np.zeros((len(values), levels.max() + 1), np.uint16)
    by_level[classes, levels] = values
    return levels, by_level
