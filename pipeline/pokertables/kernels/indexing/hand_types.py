"""Cards and hands, reduced to what matters on a board where one suit can make a flush.

A card's type is its rank, plus `IN_SUIT` if it is in the flush suit. A hand's type is the multiset
of its cards' types. "Suit-blind" hands have no flush suit, so they use the lower types alone.
"""

from functools import cache
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import I64, U8, U16
from pokertables.rules.cards import RANK_COUNT, SUITS, Deck

IN_SUIT = RANK_COUNT
CARD_TYPES = 2 * RANK_COUNT
# The most cards of one type.
COPIES = len(SUITS)
# `[n, r]`: the ways to choose r of n.
CHOOSE = np.array([[comb(n, r) for r in range(COPIES + 1)] for n in range(COPIES + 1)], np.int32)

# Keys add up to a multiset's key.
_KEY = (COPIES + 1) ** np.arange(CARD_TYPES)


class Lattice(NamedTuple):
    """Every multiset of up to a hand of card types, numbered by size. Set 0 is the empty one.

    Hands come last, and the suit-blind ones first among them. Indices are unsigned, which spares
    Numba its check for negative ones.
    """

    first_pair: int
    after_pairs: int
    first_hand: int
    blind_hands: int
    # `[set]`: a set is some copies of its highest type, added to the smaller set `stem`. `top` is
    # that type times `COPIES`, plus one less than the copies.
    stem: U16
    top: U8
    # `[set, 3]`: sets that between them hold every pair of the set. They are smaller, or the pair.
    cover: U16
    # `[hand]`: the hand of the same ranks with no card in the flush suit.
    blind_hand: U16


class HandTypes:
    def __init__(self, hole_cards: int) -> None:
        self._by_size = [_multisets(size) for size in range(hole_cards + 1)]
        keys = np.concatenate([_KEY[sets].sum(axis=1) for sets in self._by_size])
        self._order = np.argsort(keys)
        self._sorted_keys = keys[self._order]
        # `[pair or hand, card]`: rising card types.
        self.pairs, self.hands = self._by_size[2], self._by_size[-1]
        self._first_hand = len(keys) - len(self.hands)
        # `[set]`: how many cards it has.
        self.sizes = np.repeat(range(hole_cards + 1), [len(sets) for sets in self._by_size])
        self.lattice = self._link()
        # `[hand, subset]`: a set for each choice of some of the hand's cards, but not all.
        self.subsets: U16 = np.stack(
            [
                self._set_of(_KEY[self.hands[:, chosen]].sum(axis=1)).astype(np.uint16)
                for size in range(1, hole_cards)
                for chosen in combinations(range(hole_cards), size)
            ],
            axis=1,
        )

    def hand_of(self, cards: U8, flush_suit: int | None) -> I64:
        """The hand type of each row of cards."""
        ranks, suits = np.divmod(cards, len(SUITS))
        keys = _KEY[ranks + IN_SUIT * (suits == flush_suit)].sum(axis=1)
        return self._set_of(keys) - self._first_hand

    def ways(self, cards: I64) -> I64:
        """How many combos of each hand type can be drawn, given the cards of each type."""
        held = (self.hands[:, :, None] == np.arange(CARD_TYPES)).sum(axis=1)
        ways: I64 = CHOOSE[cards, held].prod(axis=1)
        return ways

    def _set_of(self, keys: I64) -> I64:
        return self._order[np.searchsorted(self._sorted_keys, keys)]

    def _link(self) -> Lattice:
        stem, top, cover = [np.zeros(1, int)], [np.zeros(1, int)], [np.zeros((1, 3), int)]
        for sets in self._by_size[1:]:
            keys, highest = _KEY[sets].sum(axis=1), sets[:, -1]
            copies = (sets == highest[:, None]).sum(axis=1)
            stem.append(self._set_of(keys - _KEY[highest] * copies))
            top.append(highest * COPIES + copies - 1)
            dropped = _KEY[sets[:, :3]] if sets.shape[1] >= 3 else np.zeros(3, int)
            cover.append(self._set_of(keys[:, None] - dropped))
        ranks = self.hands % IN_SUIT
        return Lattice(
            first_pair=int((self.sizes < 2).sum()),
            after_pairs=int((self.sizes <= 2).sum()),
            first_hand=self._first_hand,
            blind_hands=int((self.hands[:, -1] < IN_SUIT).sum()),
            stem=np.concatenate(stem).astype(np.uint16),
            top=np.concatenate(top).astype(np.uint8),
            cover=np.concatenate(cover).astype(np.uint16),
            blind_hand=(self._set_of(_KEY[ranks].sum(axis=1)) - self._first_hand).astype(np.uint16),
        )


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
        below = (smaller < top + (top < IN_SUIT)).all(axis=1)
        card_left = (smaller % IN_SUIT == top % IN_SUIT).sum(axis=1) < COPIES
        sets.append(np.insert(smaller[below & card_left], size - 1, top, axis=1))
    return np.concatenate(sets)
