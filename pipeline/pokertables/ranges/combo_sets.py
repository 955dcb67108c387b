"""The combos that hold given cards, ranks or suits, as `combo_id`s."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, reduce
from itertools import combinations, permutations, product
from math import comb

import numpy as np
from numpy.typing import NDArray

from pokertables.rules.cards import CARD_COUNT, Deck, cards_in, mask_of
from pokertables.rules.combos import (
    by_suit,
    card_sets,
    cards_of_masks,
    group_name,
    hand_ids_of,
    hand_masks,
    hand_name,
    ids_of,
    masks_of,
    suit_classes,
)
from pokertables.rules.game import MAX_HOLE_CARDS, Game
from pokertables.rules.suit_shapes import SUIT_SHAPES

Ids = NDArray[np.int64]
Weights = NDArray[np.float64]
# `[combo, hole card]`, highest card first.
Cards = NDArray[np.uint8]
# In any order, perhaps with repeats. A list is a few combos, found with no look at the others.
ComboSet = list[int] | Ids

# `[place][card]`: what the card adds to a `combo_id`, as the lowest card, the next, and so on.
_ID_PARTS = [
    [comb(card, place) for card in range(CARD_COUNT)] for place in range(1, MAX_HOLE_CARDS + 1)
]
_SUIT_ORDERS = np.array(list(permutations(range(4))))
SUFFIXES = sorted({suffix for _, suffix in SUIT_SHAPES.values()})
# By card. Summed over a hand, each octal digit counts a suit.
_SUIT_KEYS = (8 ** (np.arange(CARD_COUNT) % 4)).astype(np.uint16)
# Up to this many, or a twentieth of the game's, combos are quicker worked out than looked up.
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


def _are_few(game: Game, ids: Ids) -> bool:
    return game.combos > _FEW and len(ids) <= max(_FEW, game.combos // 20)


def cards_of(game: Game, ids: Ids) -> Cards:
    if not _are_few(game, ids):
        return card_sets(game.deck, game.hole_cards).take(ids, axis=0)
    cards = np.empty((len(ids), game.hole_cards), np.uint8)
    for column, parts in enumerate(np.array(_ID_PARTS[game.hole_cards - 1 :: -1])):
        highest = np.searchsorted(parts, ids, side="right") - 1
        cards[:, column], ids = highest + game.deck.cards.start, ids - parts[highest]
    return cards


def hands_of(game: Game, ids: Ids) -> Ids:
    """Each combo's `hand_id`."""
    if _are_few(game, ids):
        return hand_ids_of(game.deck, cards_of(game, ids))
    return suit_classes(game.deck, game.hole_cards)[0][ids]


def cards_of_hands(game: Game, hand_ids: Ids | slice = slice(None)) -> Cards:
    """Each hand's first combo."""
    return cards_of_masks(hand_masks(game.deck, game.hole_cards)[hand_ids], game.hole_cards)


def hand_names(game: Game, hand_ids: Ids) -> list[str]:
    if game.hole_cards == 2:
        return [hand_name(cards) for cards in cards_of_hands(game, hand_ids).tolist()]
    # A first combo's suits are in the order of its name, and few different sets of ranks fill them.
    suits = np.array(by_suit(hand_masks(game.deck, game.hole_cards)[hand_ids]))
    distinct, which = np.unique(suits, return_inverse=True)
    names = [group_name([card // 4 for card in cards_in(mask)]) for mask in distinct.tolist()]
    return list(np.array(names, object)[which.reshape(suits.shape)].sum(axis=0))


def in_any_suits(deck: Deck, cards: Sequence[int]) -> list[int]:
    """The combos of the hand that these cards are one of."""
    ranks, suits = np.divmod(cards, 4)
    return list(set(ids_of(deck, 4 * ranks + _SUIT_ORDERS[:, suits]).tolist()))


def holding(game: Game, ranks: Sequence[int], cards: Sequence[int] = (), shape: str = "") -> Ids:
    """The combos with at least these ranks, which include those of the `cards` that they hold."""
    counts = Counter(ranks)
    if len(ranks) < game.hole_cards:
        wanted = [(0b1111 << 4 * rank, count) for rank, count in counts.items()]
        ids = with_at_least(game, [*wanted, *[(mask_of(cards), len(cards))] * bool(cards)])
        if not shape:
            return ids
        fits = _every_shape(game)[ids] == SUFFIXES.index(shape)
    else:
        of_each = [combinations(range(4 * rank, 4 * rank + 4), n) for rank, n in counts.items()]
        held = np.array([sum(choice, ()) for choice in product(*of_each)], np.uint8)
        held = held.reshape(-1, game.hole_cards)
        ids = ids_of(game.deck, held)
        fits = shapes_of(held) == SUFFIXES.index(shape) if shape else np.ones(len(ids), bool)
        for card in cards:
            fits &= (held == card).any(axis=1)
    kept: Ids = ids[fits]
    return kept


def with_at_least(game: Game, wanted: Sequence[tuple[int, int]]) -> Ids:
    """The combos that hold, of each card mask, at least so many cards. They are in order."""
    if not wanted:
        return every_combo(game)
    bits = reduce(np.bitwise_and, (_at_least(game, mask, count) for mask, count in wanted))
    filled = np.flatnonzero(bits != 0)
    places = np.flatnonzero(np.unpackbits(bits[filled]).view(bool))
    # Each place moves on by the empty bytes before its own.
    places += (8 * (filled - np.arange(len(filled)))).repeat(np.bitwise_count(bits[filled]))
    return places


def holds_any(game: Game, ids: Ids, card_mask: int) -> NDArray[np.bool_]:
    if game.combos <= _FEW or len(ids) <= _FEW:
        return (masks_of(cards_of(game, ids)) & card_mask).astype(bool)
    return np.unpackbits(_at_least(game, card_mask, 1)).view(bool)[ids]


def without(game: Game, combos: ComboSet, exceptions: Iterable[ComboSet]) -> Ids:
    kept = np.zeros(game.combos, bool)
    kept[combos] = True
    for exception in exceptions:
        kept[exception] = False
    return np.flatnonzero(kept)


def shapes_of(cards: Cards) -> NDArray[np.uint8]:
    """Each row's place in `SUFFIXES`."""
    shapes: NDArray[np.uint8] = _shapes()[sum(_SUIT_KEYS[column] for column in cards.T)]
    return shapes


@cache
def _every_shape(game: Game) -> NDArray[np.uint8]:
    shapes: NDArray[np.uint8] = _shapes()[_summed(game, _SUIT_KEYS)]
    return shapes


@cache
def _shapes() -> NDArray[np.uint8]:
    """By the sum of a hand's `_SUIT_KEYS`."""
    shapes = np.zeros(8**4, np.uint8)
    for split, (_, suffix) in SUIT_SHAPES.items():
        shapes[_SUIT_KEYS[_SUIT_ORDERS[:, : len(split)]] @ split] = SUFFIXES.index(suffix)
    return shapes


@lru_cache(64)
def _at_least(game: Game, card_mask: int, count: int) -> NDArray[np.uint8]:
    """A bit for each `combo_id`."""
    is_counted = (card_mask >> np.arange(CARD_COUNT) & 1).astype(np.uint8)
    return np.packbits(_summed(game, is_counted) >= count)


def _summed(game: Game, values: NDArray[np.integer]) -> NDArray[np.integer]:
    """By `combo_id`, the sum of its cards' values. It lists no combos' cards."""
    sums = values = values[game.deck.cards.start :]
    for parts in _ID_PARTS[: game.hole_cards - 1]:
        # The sets under a top card are the first so many of the smaller sets.
        sums = np.concatenate([sums[:n] + top for n, top in zip(parts, values, strict=False)])
    return sums
