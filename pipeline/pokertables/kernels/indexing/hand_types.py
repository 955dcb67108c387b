"""Cards and hands, reduced to what matters on a board where one suit can make a flush.

A card's type is its rank, plus `IN_SUIT` if it is in the flush suit. A hand's type is the multiset
of its cards' types. "Suit-blind" hands have no flush suit, so they use the lower types alone.
"""

from functools import cache
from itertools import pairwise
from math import comb
from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import I64, U8, U32
from pokertables.rules.cards import CARD_COUNT, RANK_COUNT, SUITS, Deck

IN_SUIT = RANK_COUNT
CARD_TYPES = 2 * RANK_COUNT
# The most cards of one type.
COPIES = len(SUITS)
# `[n, r]`: the ways to choose r of n.
CHOOSE = np.array([[comb(n, r) for r in range(COPIES + 1)] for n in range(COPIES + 1)], np.int32)

# Keys add up to a multiset's key.
_KEY = (COPIES + 1) ** np.arange(CARD_TYPES)


class TypeSets(NamedTuple):
    """Every multiset of up to a hand of card types, numbered by size. Set 0 is the empty one.

    Within a size they rise by their highest type, then by the next. So card type t alone is set
    `1 + t`, and the suit-blind hands come first among the hands. Indices are unsigned, which
    spares Numba its check for negative ones.
    """

    hole_cards: int
    first_hand: int
    # `[pair, 2]`: its card types, the lower first.
    pairs: U8
    # `[type, set smaller than a hand]`: the set with one more such card, or 0 if the deck has none.
    with_card: U32
    # `[set smaller than a hand, type]`: how many such cards it has.
    copies: U8
    # `[set]`: its highest type, and the set that is left without one such card.
    top: U8
    without_top: U32


class HandTypes:
    def __init__(self, hole_cards: int) -> None:
        # `[size][set, card]`: rising card types.
        self.by_size = [_multisets(size) for size in range(hole_cards + 1)]
        self.pairs, self.hands = self.by_size[2], self.by_size[-1]
        # `[size]`: its first set.
        self.first = np.cumsum([0, *map(len, self.by_size)]).tolist()
        self.sets = self._link(hole_cards)
        # `[size]`: how many of its sets are suit-blind. They come first.
        self.blind = [int((rows < IN_SUIT).all(axis=1).sum()) for rows in self.by_size]
        self.blind_hands = self.blind[-1]
        # `[hand]`: the hand of the same ranks with no card in the flush suit.
        self.blind_hand = (self.set_of(self.hands % IN_SUIT) - self.first[-2]).astype(np.uint16)

    def set_of(self, types: I64) -> I64:
        """The set of each row of card types."""
        sets = np.zeros(len(types), np.int64)
        for column in types.T:
            sets[:] = self.sets.with_card[column, sets]
        return sets

    def hand_of(self, cards: U8, flush_suit: int | None) -> I64:
        """The hand type of each row of cards."""
        ranks, suits = np.divmod(np.arange(CARD_COUNT), len(SUITS))
        types = (ranks + IN_SUIT * (suits == flush_suit)).astype(np.uint8)
        return self.set_of(types[cards]) - self.sets.first_hand

    def ways(self, cards: I64) -> I64:
        """How many combos of each hand type can be drawn, given the cards of each type."""
        ways = np.ones(self.first[-1], np.int64)
        for start, stop in pairwise(self.first[1:]):
            smaller, top = self.sets.without_top[start:stop], self.sets.top[start:stop]
            held = self.sets.copies[smaller, top]
            ways[start:stop] = ways[smaller] * (cards[top] - held) // (held + 1)
        return ways[self.sets.first_hand :]

    def _link(self, hole_cards: int) -> TypeSets:
        first_hand, count = self.first[-2:]
        sets = TypeSets(
            hole_cards=hole_cards,
            first_hand=first_hand,
            pairs=self.pairs.astype(np.uint8),
            with_card=np.zeros((CARD_TYPES, first_hand), np.uint32),
            copies=np.zeros((first_hand, CARD_TYPES), np.uint8),
            top=np.zeros(count, np.uint8),
            without_top=np.zeros(count, np.uint32),
        )
        smaller_keys = np.zeros(1, np.int64)
        for size, rows in enumerate(self.by_size[1:], 1):
            keys, numbers = _KEY[rows].sum(axis=1), np.arange(*self.first[size : size + 2])
            for card in rows.T:
                without = self.first[size - 1] + np.searchsorted(smaller_keys, keys - _KEY[card])
                sets.with_card[card, without] = numbers
                if size < hole_cards:
                    sets.copies[numbers, card] += 1
            # The highest card came last.
            sets.top[numbers], sets.without_top[numbers], smaller_keys = card, without, keys
        return sets


@cache
def hand_types(hole_cards: int) -> HandTypes:
    return HandTypes(hole_cards)


def cards_by_type(deck: Deck, flush_suit: bool) -> I64:
    """`[type]`: the deck's cards, with one suit set apart or with none."""
    dealt = np.isin(np.arange(RANK_COUNT), deck.ranks)
    return np.concatenate([dealt * (COPIES - flush_suit), dealt * int(flush_suit)])


@cache
def _multisets(size: int) -> I64:
    """`[set, size]`: rising rows of card types, in key order, that a deck can supply."""
    if size == 0:
        return np.zeros((1, 0), np.int64)
    smaller, sets = _multisets(size - 1), []
    for top in range(CARD_TYPES):
        # A type in the flush suit is one card, so it never comes twice.
        below = smaller[(smaller[:, -1:] < top + (top < IN_SUIT)).all(axis=1)]
        card_left = (below % IN_SUIT == top % IN_SUIT).sum(axis=1) < COPIES
        sets.append(np.insert(below[card_left], size - 1, top, axis=1))
    return np.concatenate(sets)
