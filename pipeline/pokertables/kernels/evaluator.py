"""The hand evaluator. A value is 1 (7-5-4-3-2) to 7,462 (a royal flush); 0 is no hand.

Five cards are looked up by their ranks, in any order: in `FLUSH` if they share a suit, and
otherwise in `PLAIN`.
"""

from collections import Counter
from functools import reduce
from itertools import combinations, combinations_with_replacement

import numpy as np

from pokertables.cards import CATEGORIES
from pokertables.games import Game
from pokertables.kernels.jit import Array, kernel

# Stands in `FLUSH` for the rank of a card outside the suit, and makes the value 0.
OFF_SUIT = 13

_ACE = 12
_WHEEL = (_ACE, 3, 2, 1, 0)
_CATEGORY_OF_REPEATS = {
    (2, 1, 1, 1): "one_pair",
    (2, 2, 1): "two_pair",
    (3, 1, 1): "three_of_a_kind",
    (3, 2): "full_house",
    (4, 1): "four_of_a_kind",
}


def _strength(ranks: tuple[int, ...], suited: bool) -> tuple[int, tuple[int, ...]]:
    """The category, then the ranks that break ties within it. `ranks` is descending."""
    repeats, deciding = zip(*((n, rank) for rank, n in Counter(ranks).most_common()), strict=True)
    if len(deciding) < 5:
        category = _CATEGORY_OF_REPEATS[repeats]
    elif ranks == _WHEEL or ranks[0] - ranks[4] == 4:
        deciding = ranks[1:2] if ranks == _WHEEL else ranks[:1]
        category = "straight_flush" if suited else "straight"
        if suited and deciding == (_ACE,):
            category = "royal_flush"
    else:
        category = "flush" if suited else "high_card"
    return CATEGORIES.index(category), deciding


def _lookup_table(values: dict[tuple[int, ...], int], symbols: int) -> Array:
    """Spread values keyed by sorted ranks over every order of those ranks."""
    rank_key = 6 ** np.arange(symbols)
    keys = rank_key[np.array(list(values))].sum(axis=1)
    order = np.argsort(keys)
    wanted = reduce(np.add.outer, [rank_key] * 5)
    nearest = order[np.searchsorted(keys[order], wanted).clip(max=len(keys) - 1)]
    found = np.array(list(values.values()))[nearest]
    return np.where(keys[nearest] == wanted, found, 0).astype(np.uint16)


def _build_tables() -> tuple[Array, Array, Array]:
    descending = range(_ACE, -1, -1)
    hands = [(r, False) for r in combinations_with_replacement(descending, 5) if r[0] != r[4]]
    hands += [(ranks, True) for ranks in combinations(descending, 5)]
    values: dict[bool, dict[tuple[int, ...], int]] = {False: {}, True: {}}
    categories = [0]
    for (category, _), (ranks, suited) in sorted((_strength(*hand), hand) for hand in hands):
        values[suited][ranks] = len(categories)
        categories.append(category)
    plain, flush = _lookup_table(values[False], 13), _lookup_table(values[True], OFF_SUIT + 1)
    return plain, flush, np.array(categories, np.uint8)


PLAIN, FLUSH, CATEGORY_OF_VALUE = _build_tables()


def five_card_choices(game: Game, board_cards: int) -> Array:
    """Every legal five-card hand, as positions in the hole cards followed by the board."""
    hole = range(game.hole_cards)
    board = range(game.hole_cards, game.hole_cards + board_cards)
    choices = [
        from_hole + from_board
        for played in game.hole_cards_played
        for from_hole in combinations(hole, played)
        for from_board in combinations(board, 5 - played)
    ]
    return np.array(choices, np.uint8)


@kernel
def best_value(cards: Array, choices: Array, plain: Array, flush: Array) -> int:
    """The best of the five-card hands that `choices` picks from `cards`."""
    best = 0
    for i in range(len(choices)):
        a, b, c = cards[choices[i, 0]], cards[choices[i, 1]], cards[choices[i, 2]]
        d, e = cards[choices[i, 3]], cards[choices[i, 4]]
        if ((a ^ b) | (a ^ c) | (a ^ d) | (a ^ e)) & 3:
            best = max(best, plain[a >> 2, b >> 2, c >> 2, d >> 2, e >> 2])
        else:
            best = max(best, flush[a >> 2, b >> 2, c >> 2, d >> 2, e >> 2])
    return best


def pair_values(table: Array, boards: Array, game: Game) -> Array:
    """For each row of board ranks, the best value in `table` for each two hole ranks."""
    symbols = len(table)
    best = np.zeros((len(boards), symbols, symbols), np.uint16)
    for played in game.hole_cards_played:
        for columns in combinations(boards.T, 5 - played):
            values = table[columns].reshape(len(boards), symbols if played else 1, -1)
            np.maximum(best, values, out=best)
    # Where one hole card plays, it may be either.
    either: Array = np.maximum(best, best.transpose(0, 2, 1))
    return either
