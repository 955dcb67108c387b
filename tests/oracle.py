"""Poker the plain way, on phevaluator. It shares no code with the pipeline."""

from bisect import bisect_left
from collections import Counter
from itertools import combinations, product
from math import prod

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
    if len(hand) > 2:
        return "".join(f"({group})" if len(group) > 1 else group for group in groups)
    return "".join(groups) + ("s" if len(groups) == 1 else "" if groups[0] == groups[1] else "o")


# Other games' rules, written out from their definitions.


def _high_of_five(five, short_deck, trips_beat_straights):
    ranks = sorted((card // 4 for card in five), reverse=True)
    shape = sorted(((ranks.count(r), r) for r in set(ranks)), reverse=True)
    counts, deciding = [n for n, _ in shape], [r for _, r in shape]
    flush, lowest = len({card % 4 for card in five}) == 1, 4 if short_deck else 0
    wheel = ranks == [12, *range(lowest + 3, lowest - 1, -1)]
    if straight := wheel or (len(shape) == 5 and ranks[0] - ranks[4] == 4):
        deciding = [ranks[wheel]]
    made = {
        8: straight and flush,
        7: counts[0] == 4,
        5 if short_deck else 6: counts == [3, 2],
        6 if short_deck else 5: flush,
        3 if trips_beat_straights else 4: straight,
        4 if trips_beat_straights else 3: counts[0] == 3,
        2: counts[:2] == [2, 2],
        1: counts[0] == 2,
        0: True,
    }
    return max(level for level in made if made[level]), *deciding


def high(game, hole, board):
    """Comparable within a game: larger is better."""
    if game.startswith("short_deck"):
        fives = combinations([*hole, *board], 5)
        return max(_high_of_five(five, True, game.endswith("trips")) for five in fives)
    if len(hole) > 4:
        return max(strength(four, board) for four in combinations(hole, 4))
    return strength(hole, board)


def low(game, hole, board):
    """Comparable, and larger is better. () is no low."""
    lows = [()]
    for two, three in omaha_choices(hole, board) if game.endswith("hilo") else ():
        pips = {1 if card // 4 == 12 else card // 4 + 2 for card in (*two, *three)}
        if len(pips) == 5 and max(pips) <= 8:
            lows.append(tuple(-pip for pip in sorted(pips, reverse=True)))
    return max(lows)


def deck_of(game):
    return range(16 if game.startswith("short_deck") else 0, 52)


def settle(game, holes, board):
    """For each player: win, tie, equity, high win and tie, low win and tie, and quartered."""
    highs, lows = ([rule(game, hole, board) for hole in holes] for rule in (high, low))
    figures = []
    for mine, my_low in zip(highs, lows, strict=True):
        top = (mine == max(highs)) / highs.count(max(highs))
        bottom = (my_low == max(lows) != ()) / lows.count(max(lows))
        share = (top + bottom) / 2 if max(lows) else top
        halves = [top == 1, 0 < top < 1, bottom == 1, 0 < bottom < 1]
        figures.append([share == 1, 0 < share < 1, share, *halves, 0 < share <= 0.25])
    return np.array(figures, float)


def spot_figures(game, ranges, board, dead=(), in_pot=None):
    """`settle`, averaged over every deal. A range is a mapping from cards to weight."""
    total = deals = 0
    for holes in product(*ranges):
        used = [*board, *dead, *(card for hole in holes for card in hole)]
        if len(set(used)) == len(used):
            weight = prod(held[hole] for held, hole in zip(ranges, holes, strict=True))
            stub = [card for card in deck_of(game) if card not in used]
            for runout in combinations(stub, 5 - len(board)):
                total += weight * settle(game, holes[:in_pot], [*board, *runout])
                deals += weight
    return total / deals if deals else None


def two_board_figures(game, ranges, board, board2, dead=(), in_pot=None):
    """As `spot_figures`, with every runout of one board beside every runout of the other."""
    total = deals = 0
    for holes in product(*ranges):
        used = [*{*board, *board2}, *dead, *(card for hole in holes for card in hole)]
        if len(set(used)) < len(used):
            continue
        weight = prod(held[hole] for held, hole in zip(ranges, holes, strict=True))
        stub = [card for card in deck_of(game) if card not in used]
        first, second = (
            {
                runout: settle(game, holes[:in_pot], [*cards, *runout])
                for runout in combinations(stub, 5 - len(cards))
            }
            for cards in (board, board2)
        )
        both = (
            np.array([first[a] + second[b] for a in first for b in second if not set(a) & set(b)])
            / 2
        )
        share = both[:, :, 2].round(12)
        both[:, :, 0], both[:, :, 1] = share == 1, (share > 0) & (share < 1)
        both[:, :, 7] = (share > 0) & (share <= 0.25)
        total, deals = total + weight * both.sum(axis=0), deals + weight * len(both)
    return total / deals


def weighted(held):
    """A parsed range, as a mapping from cards to weight."""
    return dict(zip(map(tuple, held.cards.tolist()), held.combo_weights.tolist(), strict=True))
