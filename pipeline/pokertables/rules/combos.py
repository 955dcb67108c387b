"""Numbers a game's combos and hands as the tables do, with no tables.

Combos are numbered in ascending card mask, and hands in order of their lowest combo.
"""

from functools import cache
from itertools import pairwise
from math import comb, factorial

import numpy as np
from numpy.typing import NDArray

from pokertables.rules.cards import CARD_COUNT, RANK_COUNT, RANKS, SUITS, Deck
from pokertables.rules.game import MAX_HOLE_CARDS

# `[n, r]`: the ways to choose r of n.
_CHOOSE = np.array([[comb(n, r) for r in range(MAX_HOLE_CARDS + 1)] for n in range(CARD_COUNT + 1)])


@cache
def card_sets(deck: Deck, size: int) -> NDArray[np.uint8]:
    """`[combo_id, size]`: every set of that many cards, highest card first. It is read-only."""
    if size == 0:
        return np.zeros((1, 0), np.uint8)
    # The sets below a card are the first so many of the smaller sets.
    counts, smaller = _CHOOSE[: deck.size, size - 1], card_sets(deck, size - 1)
    highest = np.repeat(np.array(deck.cards, np.uint8), counts)
    sets = np.column_stack([highest, np.concatenate([smaller[:count] for count in counts])])
    sets.flags.writeable = False
    return sets


@cache
def card_masks(deck: Deck, size: int) -> NDArray[np.int64]:
    """The mask of each of `card_sets`, so ascending. It is read-only."""
    if size == 0:
        return np.zeros(1, np.int64)
    masks, smaller = np.empty(comb(deck.size, size), np.int64), card_masks(deck, size - 1)
    for card, (start, stop) in zip(deck.cards, pairwise(_CHOOSE[:, size]), strict=False):
        np.bitwise_or(smaller[: stop - start], 1 << card, out=masks[start:stop])
    masks.flags.writeable = False
    return masks


def masks_of(cards: NDArray[np.integer]) -> NDArray[np.int64]:
    masks = np.zeros(len(cards), np.int64)
    for column in cards.T:
        masks |= np.int64(1) << column.astype(np.int64)
    return masks


def ids_of(deck: Deck, cards: NDArray[np.integer]) -> NDArray[np.int64]:
    """The `combo_id` of each row of different cards, in any order."""
    rising = np.sort(cards, axis=1).astype(np.int64) - deck.cards.start
    ids: NDArray[np.int64] = _CHOOSE[rising, np.arange(1, cards.shape[1] + 1)].sum(axis=1)
    return ids


def cards_of_masks(masks: NDArray[np.int64], size: int) -> NDArray[np.uint8]:
    """`[row, size]`, highest card first."""
    cards = np.empty((len(masks), size), np.uint8)
    for column in reversed(range(size)):
        lowest = masks & -masks
        cards[:, column], masks = np.bitwise_count(lowest - 1), masks ^ lowest
    return cards


def by_suit(masks: NDArray[np.int64]) -> list[NDArray[np.int64]]:
    """Each suit's cards, moved to the first suit. In a hand's first combo they fall."""
    return [masks >> suit & int("1" * RANK_COUNT, 16) for suit in range(len(SUITS))]


def _suits_sorted(masks: NDArray[np.int64]) -> NDArray[np.int64]:
    """Each hand's first combo: the suits renamed so that the first holds the highest ranks."""
    a, b, c, d = by_suit(masks)
    # Five exchanges sort four values, and are far quicker than sorting each row.
    a, b, c, d = np.maximum(a, b), np.minimum(a, b), np.maximum(c, d), np.minimum(c, d)
    a, b, c, d = np.maximum(a, c), np.maximum(b, d), np.minimum(a, c), np.minimum(b, d)
    renamed: NDArray[np.int64] = a | np.maximum(b, c) << 1 | np.minimum(b, c) << 2 | d << 3
    return renamed


def suits_reversed(masks: NDArray[np.int64]) -> NDArray[np.int64]:
    """From a hand's first combo to its last, which takes its suits in the order s, h, d, c."""
    a, b, c, d = by_suit(masks)
    renamed: NDArray[np.int64] = d | c << 1 | b << 2 | a << 3
    return renamed


def _with_top_card(deck: Deck, size: int, rank: int) -> NDArray[np.int64]:
    """`[hand, suit]`: each hand of a card fewer that has no higher rank, given a card of `rank`."""
    smaller, cards = hand_masks(deck, size - 1), 1 << len(SUITS) * rank + np.arange(len(SUITS))
    return _suits_sorted(smaller[smaller < 2 * cards[-1], None] | cards)


@cache
def hand_masks(deck: Deck, size: int) -> NDArray[np.int64]:
    """`[hand_id]`: the mask of its first combo, so ascending. It lists no combos. Read-only."""
    if size == 0:
        return np.zeros(1, np.int64)
    grown = np.concatenate([_with_top_card(deck, size, rank).ravel() for rank in deck.ranks])
    grown.sort()
    is_new = np.diff(grown, prepend=0) > 0
    masks: NDArray[np.int64] = grown[is_new & (np.bitwise_count(grown) == size)]
    masks.flags.writeable = False
    return masks


def hand_ids_of(deck: Deck, cards: NDArray[np.integer]) -> NDArray[np.int64]:
    """The `hand_id` of each row of different cards, in any order. It lists no combos."""
    firsts = _suits_sorted(masks_of(cards))
    ids: NDArray[np.int64] = np.searchsorted(hand_masks(deck, cards.shape[1]), firsts)
    return ids


def hand_sizes(deck: Deck, size: int) -> NDArray[np.int64]:
    """`[hand_id]`: its combos. Suits that hold the same ranks can be exchanged to no effect."""
    suits = by_suit(hand_masks(deck, size))
    sizes: NDArray[np.int64] = np.array(factorial(len(SUITS)))
    for place, suit in enumerate(suits):
        sizes = sizes // sum(suit == earlier for earlier in suits[: place + 1])
    return sizes


@cache
def suit_classes(deck: Deck, size: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The `hand_id` of each combo, and the first `combo_id` of each hand. They are read-only.

    A combo is a top card on a smaller combo. Its hand follows from the smaller hand, the card's
    rank, and the name that the card's suit has in that hand's first combo.
    """
    if size == 0:
        return np.zeros(1, np.int64), np.zeros(1, np.int64)
    masks, hand_of_combo = hand_masks(deck, size), np.empty(comb(deck.size, size), np.int64)
    smaller = len(SUITS) * suit_classes(deck, size - 1)[0].astype(np.int32)
    suits = by_suit(card_masks(deck, size - 1))
    ways_in = [smaller + sum((other > suit).view(np.int8) for other in suits) for suit in suits]
    del suits
    for rank in deck.ranks:
        grown = np.searchsorted(masks, _with_top_card(deck, size, rank).ravel())
        for suit, way_in in enumerate(ways_in):
            below = len(SUITS) * (rank - deck.lowest_rank) + suit
            start, stop = _CHOOSE[below : below + 2, size]
            grown.take(way_in[: stop - start], out=hand_of_combo[start:stop], mode="clip")
    first = ids_of(deck, cards_of_masks(masks, size))
    hand_of_combo.flags.writeable = first.flags.writeable = False
    return hand_of_combo, first


def suit_groups(cards: list[int]) -> list[list[int]]:
    """The ranks held in each suit, as a name lists them. `cards` is descending."""
    groups: dict[int, list[int]] = {}
    for card in cards:
        groups.setdefault(card % 4, []).append(card // 4)
    return sorted(groups.values(), reverse=True)


def group_name(ranks: list[int]) -> str:
    """How a name of more than two cards writes the ranks held in one suit."""
    letters = "".join(RANKS[rank] for rank in ranks)
    return f"({letters})" if len(ranks) > 1 else letters


def hand_name(cards: list[int]) -> str:
    """`cards` is descending."""
    groups = suit_groups(cards)
    if len(cards) > 2:
        return "".join(map(group_name, groups))
    high, low = (RANKS[card // 4] for card in cards)
    return high + low + ("s" if len(groups) == 1 else "" if high == low else "o")
