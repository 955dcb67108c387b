"""Poker the plain way, on phevaluator. It shares no code with the pipeline."""

from bisect import bisect_left
from collections import Counter
from itertools import combinations

import numpy as np
from phevaluator import evaluate_cards, evaluate_omaha_cards

RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "cdhs"]
CATEGORIES = {
    "high_card": 1277,
    "one_pair": 2860,
    "two_pair": 858,
    "three_of_a_kind": 858,
    "straight": 10,
    "flush": 1277,
    "full_house": 156,
    "four_of_a_kind": 156,
    "straight_flush": 9,
    "royal_flush": 1,
}
_NAMES, _BEST_VALUES = list(CATEGORIES), np.cumsum(list(CATEGORIES.values())).tolist()


def cards(text):
    return [DECK.index(text[i : i + 2]) for i in range(0, len(text), 2)]


def spelled(hand):
    return "".join(DECK[card] for card in hand)


def mask(hand):
    return sum(1 << card for card in hand)


def unseen(*hands):
    return [card for card in range(52) if not any(card in hand for hand in hands)]


def strength(hole, board):
    """1 is the worst hand and 7,462 the best. Four hole cards play by Omaha's rule."""
    if len(hole) != 4:
        return 7463 - evaluate_cards(*hole, *board)
    if len(board) == 5:
        return 7463 - evaluate_omaha_cards(*board, *hole)
    return max(strength(two, three) for two, three in omaha_choices(hole, board))


def omaha_choices(hole, board):
    return [(two, three) for two in combinations(hole, 2) for three in combinations(board, 3)]


def category(value):
    return _NAMES[bisect_left(_BEST_VALUES, value)]


def categories_on(hole, board_cards):
    boards = combinations(unseen(hole), board_cards)
    return Counter(category(strength(hole, board)) for board in boards)


def hand_name(hand):
    by_suit = [sorted((c // 4 for c in hand if c % 4 == suit), reverse=True) for suit in range(4)]
    groups = ["".join(RANKS[r] for r in group) for group in sorted(by_suit, reverse=True) if group]
    if len(hand) == 4:
        return "".join(f"({group})" if len(group) > 1 else group for group in groups)
    return "".join(groups) + ("s" if len(groups) == 1 else "" if groups[0] == groups[1] else "o")
