"""The combos that hold given cards, ranks or suits, as `combo_id`s."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations, permutations, product
from math import comb

import numpy as np
from numpy.typing import NDArray

from pokertables.rules.cards import CARD_COUNT, Deck
from pokertables.rules.combos import card_sets, hand_name, ids_of, suit_classes
from pokertables.rules.game import Game
from pokertables.rules.suit_shapes import SUIT_SHAPES

Ids = NDArray[np.int64]
Weights = NDArray[np.float64]
# `[combo, hole card]`, highest card first.
Cards = NDArray[np.uint8]
# In any order, perhaps with repeats. A list is a few combos, found with no look at the others.
ComboSet = list[int] | Ids

# `[place][card]`: what the card adds to a `combo_id`, as the lowest card, the next, and so on.
_ID_PARTS = [[comb(card, place) for card in range(CARD_COUNT)] for place in range(1, 6)]
_SUIT_ORDERS = np.array(list(permutations(range(4))))
# Up to this many, finding each combo's cards is quicker than listing a game's combos.
_FEW = 2_000


@cache
def every_combo(game: Game) -> Ids:
    ids = np.arange(game.combos)
    ids.flags.writeable = False
    return ids


def id_of(deck: Deck, cards: Iterable[int]) -> int:
    combo_id, lowest = 0, 4 * deck.lowest_rank
    for parts, card in zip(_ID_PARTS, sorted(cards), strict=False):
        combo_id += parts[card - lowest]
    return combo_id


def cards_of(game: Game, ids: Ids) -> Cards:
    if game.combos <= _FEW or len(ids) > _FEW:
        return card_sets(game.deck, game.hole_cards)[ids]
    cards = np.empty((len(ids), game.hole_cards), np.uint8)
    for column, parts in enumerate(np.array(_ID_PARTS[game.hole_cards - 1 :: -1])):
        highest = np.searchsorted(parts, ids, side="right") - 1
        cards[:, column], ids = highest + game.deck.cards.start, ids - parts[highest]
    return cards


def hand_names(game: Game, hand_ids: Ids) -> list[str]:
    _, first_combo = suit_classes(game.deck, game.hole_cards)
    return [hand_name(cards) for cards in cards_of(game, first_combo[hand_ids]).tolist()]


def in_any_suits(deck: Deck, cards: Sequence[int]) -> list[int]:
    """The combos of the hand that these cards are one of."""
    ranks, suits = np.divmod(cards, 4)
    return list(set(ids_of(deck, 4 * ranks + _SUIT_ORDERS[:, suits]).tolist()))


def holding(game: Game, ranks: Sequence[int], cards: Sequence[int] = (), shape: str = "") -> Ids:
    """The combos with at least these ranks, which include those of the `cards` that they hold."""
    counts = Counter(ranks)
    if len(ranks) == game.hole_cards:
        of_each = [combinations(range(4 * rank, 4 * rank + 4), n) for rank, n in counts.items()]
        held = np.array([sum(choice, ()) for choice in product(*of_each)], np.uint8)
        held = held.reshape(-1, game.hole_cards)
        ids = ids_of(game.deck, held)
    else:
        fits = np.ones(game.combos, bool)
        for rank, count in counts.items():
            fits &= _cards_of_rank(game.deck, game.hole_cards, rank) >= count
        ids = np.flatnonzero(fits)
        if not cards and not shape:
            return ids
        held = cards_of(game, ids)
    fits = np.ones(len(ids), bool)
    for card in cards:
        fits &= (held == card).any(axis=1)
    if shape:
        fits &= suffixes_of(held) == shape.lower()
    return ids[fits]


def without(game: Game, combos: ComboSet, exceptions: Iterable[ComboSet]) -> Ids:
    kept = np.zeros(game.combos, bool)
    kept[combos] = True
    for exception in exceptions:
        kept[exception] = False
    return np.flatnonzero(kept)


@cache
def _cards_of_rank(deck: Deck, size: int, rank: int) -> NDArray[np.uint8]:
    """By `combo_id`."""
    count = np.zeros(comb(deck.size, size), np.uint8)
    for column in card_sets(deck, size).T:
        count += column >> 2 == rank
    return count


def suffixes_of(cards: Cards) -> NDArray[np.str_]:
    """Each row's shape, such as `ds`."""
    suffixes: NDArray[np.str_] = _suffixes(cards.shape[1])[tuple(cards.T % 4)]
    return suffixes


@cache
def _suffixes(size: int) -> NDArray[np.str_]:
    """By the suit of each card."""
    counts = (sorted(Counter(suits).values()) for suits in product(range(4), repeat=size))
    return np.reshape([SUIT_SHAPES[tuple(count[::-1])][1] for count in counts], [4] * size)
