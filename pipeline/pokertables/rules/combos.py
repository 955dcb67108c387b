"""Numbers a game's combos and hands as the tables do, with no tables.

Combos are numbered in ascending card mask, and hands in order of their lowest combo.
"""

from functools import cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from pokertables.rules.cards import CARD_COUNT, RANK_COUNT, RANKS, SUITS, Deck

# `[n, r]`: the ways to choose r of n.
_CHOOSE = np.array([[comb(n, r) for r in range(6)] for n in range(CARD_COUNT + 1)])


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
    masks = masks_of(card_sets(deck, size))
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


def _suits_sorted(masks: NDArray[np.int64]) -> NDArray[np.int64]:
    """One spelling for each hand: the suits renamed so that the first holds the highest ranks."""
    one_suit = int("1" * RANK_COUNT, 16)
    a, b, c, d = (masks >> suit & one_suit for suit in range(len(SUITS)))
    # Five exchanges sort four values, and are far quicker than sorting each row.
    a, b, c, d = np.maximum(a, b), np.minimum(a, b), np.maximum(c, d), np.minimum(c, d)
    a, b, c, d = np.maximum(a, c), np.maximum(b, d), np.minimum(a, c), np.minimum(b, d)
    renamed: NDArray[np.int64] = a | np.maximum(b, c) << 1 | np.minimum(b, c) << 2 | d << 3
    return renamed


@cache
def suit_classes(deck: Deck, size: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The `hand_id` of each combo, and the first `combo_id` of each hand. They are read-only."""
    masks = card_masks(deck, size)
    keys = _suits_sorted(masks)
    # The key is one of the hand's combos, though not always its first.
    named = np.flatnonzero(keys == masks)
    by_key = np.searchsorted(masks[named], keys)
    first = np.full(len(named), len(masks))
    np.minimum.at(first, by_key, np.arange(len(masks)))
    hand_of_combo, first = np.argsort(np.argsort(first))[by_key], np.sort(first)
    hand_of_combo.flags.writeable = first.flags.writeable = False
    return hand_of_combo, first


def suit_groups(cards: list[int]) -> list[list[int]]:
    """The ranks held in each suit, as a name lists them. `cards` is descending."""
    groups: dict[int, list[int]] = {}
    for card in cards:
        groups.setdefault(card % 4, []).append(card // 4)
    return sorted(groups.values(), reverse=True)


def hand_name(cards: list[int]) -> str:
    """`cards` is descending."""
    groups = ["".join(RANKS[rank] for rank in group) for group in suit_groups(cards)]
    if len(cards) > 2:
        return "".join(group if len(group) == 1 else f"({group})" for group in groups)
    if len(groups) == 1:
        return groups[0] + "s"
    return "".join(groups) + ("" if groups[0] == groups[1] else "o")
