"""The runouts of a board, by their ranks, and what each combo is worth on them.

The runouts of one class differ only in suits. Each has a *lane*: a digit for each card's suit. A
combo has one value in all of a class's lanes, except where it makes a flush. A *view* is one way
to value combos: view 0 ignores suits, and each other is a suit and which cards to come are of it.
"""

from functools import reduce
from itertools import combinations, combinations_with_replacement, product
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.five_cards import OFF_SUIT
from pokertables.kernels.evaluating.hand_features import combo_rows
from pokertables.kernels.evaluating.pair_tables import pair_tables
from pokertables.kernels.jit import I64, U8, U16, Array
from pokertables.rules.cards import BOARD_CARDS, CARD_COUNT, SUITS
from pokertables.rules.spot import Spot

_FLUSH_ON_BOARD = 3


class Classes(NamedTuple):
    """Sets of lanes are bit masks."""

    # `[class, view]`: the lanes that it applies to. `[class, card]`: those that hold the card.
    lanes: U16
    holding: U16
    # `[class, type]`: the place of its high among the class's, and of its low. 0 is no hand.
    highs: U16
    lows: U16

    def only(self, some: slice) -> "Classes":
        return Classes(*(each[some] for each in self))


def flush_views(spot: Spot) -> list[tuple[int, tuple[bool, ...]]]:
    """Each suit that can make a flush, with each choice of which cards to come are of it."""
    suits = [card % len(SUITS) for card in spot.board]
    return [
        (suit, suited)
        for suit in range(len(SUITS))
        for suited in product((False, True), repeat=spot.to_come)
        if suits.count(suit) + sum(suited) >= _FLUSH_ON_BOARD
    ]


def classes_of(spot: Spot, cards: U8) -> tuple[Classes, U16]:
    """Also `[combo, view]`: the type of each of `cards`. Combos of a type have one value."""
    tables, size = pair_tables(spot.game, BOARD_CARDS), spot.to_come
    ranks = np.array(list(combinations_with_replacement(spot.game.deck.ranks, size)), np.int64)
    suits = np.array(list(product(range(len(SUITS)), repeat=size)), np.int64)
    # `[class, lane, card to come]`. Two cards of one rank come in one order.
    runouts = len(SUITS) * ranks[:, None] + suits
    possible = (spot.unseen >> runouts & 1).all(axis=2) & (np.diff(runouts) > 0).all(axis=2)
    bits: I64 = possible * (1 << np.arange(len(suits)))
    ranks, runouts, bits = (each[bits.any(axis=1)] for each in (ranks, runouts, bits))
    holding = np.zeros((len(ranks), CARD_COUNT), np.int64)
    np.add.at(holding, (np.arange(len(ranks))[:, None, None], runouts), bits[:, :, None])

    shown = [divmod(card, len(SUITS)) for card in spot.board]
    steps = [*(rank for rank, _ in shown), *ranks.T]
    rows = reduce(lambda row, rank: tables.add_rank[row, rank], steps, np.zeros(len(ranks), int))
    by_combo = combo_rows(cards)
    types, examples = _types(by_combo[:, len(SUITS)], cards)
    lanes, highs = [bits.sum(axis=1)], [_best(tables.plain[rows], examples >> 2)]
    lows = _best(tables.low[rows], examples >> 2) if spot.game.hi_lo else np.zeros_like(highs[0])
    by_view = [types]
    for suit, suited in flush_views(spot):
        on_board = sum(1 << rank for rank, its in shown if its == suit)
        rows = tables.flush_row[
            on_board | np.bitwise_or.reduce((1 << ranks) * suited, axis=1, dtype=int, initial=0)
        ]
        types, examples = _types(by_combo[:, suit], cards)
        by_view.append(types + np.uint16(sum(each.shape[1] for each in highs)))
        lanes.append(bits @ ((suits == suit) == suited).all(axis=1))
        highs.append(
            _best(tables.flush[rows], np.where(examples & 3 == suit, examples >> 2, OFF_SUIT))
        )
    classes = Classes(
        lanes=np.column_stack(lanes).astype(np.uint16),
        holding=holding.astype(np.uint16),
        highs=_places(np.hstack(highs)),
        lows=_places(lows) if spot.game.hi_lo else np.ascontiguousarray(lows),
    )
    return classes, np.column_stack(by_view)


def _types(rows: U16, cards: U8) -> tuple[U16, U8]:
    """Numbers the rows that occur, and gives a combo for each."""
    example = np.full(int(rows.max()) + 1, -1)
    example[rows] = np.arange(len(rows))
    return (np.cumsum(example >= 0) - 1).astype(np.uint16)[rows], cards[example[example >= 0]]


def _best(by_pair: Array, ranks: U8 | I64) -> U16:
    """`[class, type]`, from `[class, rank, rank]` and `[type, hole card]`."""
    best: Array = reduce(np.maximum, (by_pair[:, a, b] for a, b in combinations(ranks.T, 2)))
    return best.astype(np.uint16)


def _places(values: U16) -> U16:
    """Each row's values renumbered without gaps. 0 stays 0."""
    for_all = np.zeros(int(values.max()) + 1, np.uint16)
    for_all[values], for_all[0] = 1, 0
    values = np.cumsum(for_all, dtype=np.uint16)[values]
    rows, occurs = np.arange(len(values))[:, None], np.zeros((len(values), values.max() + 1), bool)
    occurs[rows, values], occurs[:, 0] = True, False
    return np.ascontiguousarray(np.cumsum(occurs, axis=1, dtype=np.uint16)[rows, values])
