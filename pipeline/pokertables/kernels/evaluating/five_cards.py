"""The plain evaluator. A value counts from 1 for the worst five cards; 0 is no hand.

Five cards are looked up by their ranks, in any order: in `flush` if they share a suit, and
otherwise in `plain`.
"""

from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import U8, U16, Array, kernel
from pokertables.rules.cards import RANK_COUNT
from pokertables.rules.game import Game
from pokertables.rules.hand_order import LOWS, SUITED_CATEGORIES, HandOrder, ranked_hands

# Stands in `flush` for the rank of a card outside the suit, and makes the value 0.
OFF_SUIT = RANK_COUNT


class FiveCardValues(NamedTuple):
    # `[rank] * 5`, and `[rank or OFF_SUIT] * 5`.
    plain: U16
    flush: U16
    # `[value]`: the category's place in the game's order.
    category: U8


@cache
def five_card_values(order: HandOrder) -> FiveCardValues:
    categories, ranks = zip(*ranked_hands(order), strict=True)
    place = {name: place for place, name in enumerate(order.categories)}
    category = np.array([0, *map(place.get, categories)], np.uint8)
    suited = np.isin(category[1:], [place[name] for name in SUITED_CATEGORIES])
    hands, values = np.array(ranks), np.arange(1, len(category))
    return FiveCardValues(
        plain=_in_every_order(hands[~suited], values[~suited], RANK_COUNT),
        flush=_in_every_order(hands[suited], values[suited], OFF_SUIT + 1),
        category=category,
    )


@cache
def low_values() -> U16:
    """`[rank] * 5`: 1 for 8-7-6-5-4 up to 56 for the wheel, and 0 for no low."""
    return _in_every_order(np.array(LOWS), np.arange(1, len(LOWS) + 1), RANK_COUNT)


def _in_every_order(hands: Array, values: Array, symbols: int) -> U16:
    table = np.zeros(symbols**5, np.uint16)
    strides = symbols ** np.array(list(permutations(range(5))))
    table[hands @ strides.T] = values[:, None]
    return table.reshape((symbols,) * 5)


def five_card_choices(game: Game, board_cards: int) -> U8:
    """`[choice, 5]`: every legal hand, as positions in the hole cards followed by the board."""
    hole = range(game.hole_cards)
    board = range(game.hole_cards, game.hole_cards + board_cards)
    return np.array(game.legal_hands(hole, board), np.uint8)


@kernel
def best_value(cards: U8, choices: U8, values: FiveCardValues) -> int:
    """The best of the five-card hands that `choices` picks from `cards`."""
    best = 0
    for i in range(len(choices)):
        a, b, c = cards[choices[i, 0]], cards[choices[i, 1]], cards[choices[i, 2]]
        d, e = cards[choices[i, 3]], cards[choices[i, 4]]
        if ((a ^ b) | (a ^ c) | (a ^ d) | (a ^ e)) & 3:
            best = max(best, values.plain[a >> 2, b >> 2, c >> 2, d >> 2, e >> 2])
        else:
            best = max(best, values.flush[a >> 2, b >> 2, c >> 2, d >> 2, e >> 2])
    return best


def pair_values(table: U16, boards: Array, game: Game) -> U16:
    """`[board, rank, rank]`: the best value in `table` of two hole ranks. A board is its ranks."""
    symbols = len(table)
    best = np.zeros((len(boards), symbols, symbols), np.uint16)
    for played in game.hole_cards_played:
        for columns in combinations(boards.T, 5 - played):
            values = table[columns].reshape(len(boards), symbols if played else 1, -1)
            np.maximum(best, values, out=best)
    # Where one hole card plays, it may be either.
    either: U16 = np.maximum(best, best.transpose(0, 2, 1))
    return either
