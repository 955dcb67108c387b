"""Cards and hands, reduced to what matters on a board where one suit can make a flush.

A card's type is its rank, plus 13 if it is in the flush suit. A hand's type is the multiset of
its cards' types. "Suit-blind" hands have no flush suit, so they use the first 13 types alone.
"""

from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb
from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import Array

CARD_TYPES = 26
BLIND_DECK = np.array([4] * 13 + [0] * 13)
SUITED_DECK = np.array([3] * 13 + [1] * 13)
CHOOSE = np.array([[comb(n, r) for r in range(5)] for n in range(5)], np.int32)

# Keys add up to a multiset's key, as no type occurs five times.
_KEY = 5 ** np.arange(CARD_TYPES)


class Lattice(NamedTuple):
    """Every multiset of up to a hand of card types, numbered by size. Set 0 is the empty one."""

    first_pair: int
    after_pairs: int
    first_hand: int
    # Hands come last, and the suit-blind ones first among them.
    blind_hands: int
    # A set is `copies` cards of its highest type `top`, added to the smaller set `stem`.
    top: Array
    copies: Array
    stem: Array
    # Three sets, each one card smaller, that between them hold every pair of the set.
    cover: Array
    # (-1) ** size, for inclusion-exclusion.
    sign: Array
    # For each hand: its subsets other than none and all, and its suit-blind hand.
    subsets: Array
    blind_hand: Array


class HandTypes:
    def __init__(self, hole_cards: int) -> None:
        self._by_size = [_multisets(size) for size in range(hole_cards + 1)]
        keys = np.concatenate([_KEY[sets].sum(axis=1) for sets in self._by_size])
        self._order = np.argsort(keys)
        self._sorted_keys = keys[self._order]
        self.pairs, self.hands = self._by_size[2], self._by_size[-1]
        self._first_hand = len(keys) - len(self.hands)
        self.lattice = self._link()

    def hand_of(self, card_types: Array) -> Array:
        """The hand type of each row of card types."""
        return self._set_of(_KEY[card_types].sum(axis=1)) - self._first_hand

    def ways(self, deck: Array) -> Array:
        """How many combos of each hand type can be drawn from `deck`."""
        held = (self.hands[:, :, None] == np.arange(CARD_TYPES)).sum(axis=1)
        ways: Array = CHOOSE[deck, held].prod(axis=1)
        return ways

    def _set_of(self, keys: Array) -> Array:
        return self._order[np.searchsorted(self._sorted_keys, keys)]

    def _link(self) -> Lattice:
        empty: Array = np.zeros(1, np.int64)
        top, copies, stem, cover = [empty], [empty], [empty], [np.tile(empty, (1, 3))]
        for sets in self._by_size[1:]:
            keys = _KEY[sets].sum(axis=1)
            top.append(sets[:, -1])
            copies.append((sets == sets[:, -1:]).sum(axis=1))
            stem.append(self._set_of(keys - _KEY[top[-1]] * copies[-1]))
            dropped = sets.take([0, 1, 2], axis=1, mode="clip")
            cover.append(self._set_of(keys[:, None] - _KEY[dropped]))
        sizes = [len(sets) for sets in self._by_size]
        positions = range(self.hands.shape[1])
        subsets = [
            self._set_of(_KEY[self.hands[:, chosen]].sum(axis=1))
            for size in positions[1:]
            for chosen in combinations(positions, size)
        ]
        # Unsigned indices spare Numba its check for negative ones.
        return Lattice(
            first_pair=sum(sizes[:2]),
            after_pairs=sum(sizes[:3]),
            first_hand=self._first_hand,
            blind_hands=int((self.hands[:, -1] < 13).sum()),
            top=np.concatenate(top).astype(np.uint8),
            copies=np.concatenate(copies).astype(np.uint8),
            stem=np.concatenate(stem).astype(np.uint16),
            cover=np.concatenate(cover).astype(np.uint16),
            sign=np.repeat((-1) ** np.arange(len(sizes)), sizes).astype(np.int8),
            subsets=np.stack(subsets, axis=1).astype(np.uint16),
            blind_hand=self.hand_of(self.hands % 13).astype(np.uint16),
        )


@cache
def hand_types(hole_cards: int) -> HandTypes:
    return HandTypes(hole_cards)


def card_types(cards: Array, flush_suit: int | None) -> Array:
    types: Array = cards // 4 + 13 * (cards % 4 == flush_suit)
    return types


def _multisets(size: int) -> Array:
    """Ascending rows of card types, in key order. A flush-suit type is one card, so never twice."""
    rows = [
        off_suit + in_suit
        for suited in range(size + 1)
        for in_suit in combinations(range(13, CARD_TYPES), suited)
        for off_suit in combinations_with_replacement(range(13), size - suited)
    ]
    sets = np.array(rows, np.int64).reshape(len(rows), size)
    return sets[np.argsort(_KEY[sets].sum(axis=1))]
