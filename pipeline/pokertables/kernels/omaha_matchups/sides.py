"""A player's combos, grouped by their rank multiset.

The ranks that a combo holds in one suit are a *suiting*: a bit for each distinct rank of its
multiset, from the lowest. In `KK72`, a suit with the king and the deuce is 0b101.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.five_cards import five_card_values
from pokertables.kernels.evaluating.pair_tables import pair_tables
from pokertables.kernels.indexing.board_ranks import rank_counts, rank_multisets, rank_steps
from pokertables.kernels.jit import I64, U8, U16, inlined
from pokertables.kernels.omaha_matchups.blocks import BLOCK
from pokertables.rules.cards import BOARD_CARDS, RANK_COUNT, SUITS
from pokertables.rules.combos import card_masks, card_sets
from pokertables.rules.game import Game

HOLE_CARDS = 4
SUITINGS = 1 << HOLE_CARDS
# Pads the distinct ranks of a paired hand. No board has it.
NO_RANK = RANK_COUNT
# A value is how many of the 91 pairs of ranks it beats, plus this for a full house or better.
FULL_HOUSE = 128


class Combos(NamedTuple):
    """In order of multiset."""

    # `[multiset + 1]`: where each one's combos start.
    starts: I64
    # `[multiset, bit of a suiting]`: its rank.
    distinct: U8
    # `[combo]`: its place among those given, and its card mask.
    places: I64
    masks: I64
    # `[combo, suit]`
    suitings: U8


@inlined
def combos_of(combos: Combos, multiset: int) -> range:
    return range(np.uint64(combos.starts[multiset]), np.uint64(combos.starts[multiset + 1]))


class GroupedRange(NamedTuple):
    # The rows of `rank_multisets` that the side holds.
    multisets: I64
    combos: Combos


class Ranks(NamedTuple):
    """What the count needs of some multisets. The last axis is the lane, where there are lanes."""

    # `[rank]`: the cards held.
    held: U8
    # `[bit of a suiting]`: its rank.
    distinct: U8
    # `[river]`: the best high that ignores suits, on each of `rank_multisets(5)`.
    values: U8


def multiset_of_each(game: Game, combo_ids: I64) -> U16:
    return _every_combo(game)[0][combo_ids]


def multisets_of(game: Game, combo_ids: I64) -> I64:
    return np.flatnonzero(np.bincount(multiset_of_each(game, combo_ids)))


def grouped_by_ranks(game: Game, combo_ids: I64, first: I64 | None = None) -> GroupedRange:
    """The multisets `first` come first, and then the rest. Both are in `_alike_together` order."""
    (multiset_of, suitings), order = _every_combo(game), _alike_together()
    key = (np.argsort(order) + len(order)).astype(np.uint16)
    if first is not None:
        key[first] -= len(order)
    keys = key[multiset_of[combo_ids]]
    places = np.argsort(keys, kind="stable")
    sizes, ids = np.bincount(keys), combo_ids[places]
    starts = np.concatenate([[0], np.cumsum(sizes[sizes > 0])])
    multisets = order[np.flatnonzero(sizes) % len(order)]
    masks = card_masks(game.deck, HOLE_CARDS)[ids]
    distinct = _every_multiset()[1][multisets]
    return GroupedRange(multisets, Combos(starts, distinct, places, masks, suitings.take(ids, 0)))


@cache
def _alike_together() -> I64:
    """The multisets, by their sets of ranks in Gray's order, so that a block holds few ranks."""
    is_held = _every_multiset()[0] > 0
    return np.lexsort(np.logical_xor.accumulate(is_held[:, ::-1], axis=1).T[::-1])


def ranks_of(game: Game, multiset: int) -> Ranks:
    held, distinct = _every_multiset()
    return Ranks(held[multiset], distinct[multiset], _values(game, multiset))


def ranks_in_lanes(game: Game, multisets: I64) -> Ranks:
    """Each array is `[block, ..., lane]`. Spare lanes repeat earlier multisets."""
    blocks = np.resize(multisets, (-(-len(multisets) // BLOCK), BLOCK))
    held, distinct = (
        np.ascontiguousarray(each[blocks].swapaxes(1, 2)) for each in _every_multiset()
    )
    values = np.empty((len(blocks), len(rank_multisets(BOARD_CARDS)), BLOCK), np.uint8)
    for block, lanes in zip(values, blocks, strict=True):
        block[:] = _values(game, lanes).T
    return Ranks(held, distinct, values)


@cache
def suited_ranks() -> U16:
    """`[multiset, suiting]`: the mask of the ranks in the suit."""
    _, distinct = _every_multiset()
    in_suiting = np.arange(SUITINGS) >> np.arange(HOLE_CARDS)[:, None] & 1
    masks: I64 = np.where(distinct == NO_RANK, 0, 1 << distinct.astype(np.int64)) @ in_suiting
    return masks.astype(np.uint16)


def _values(game: Game, multisets: int | I64) -> U8:
    """`[..., river]`: a hand is worth the best of its six pairs."""
    ranks, (first, second) = rank_multisets(HOLE_CARDS)[multisets], np.triu_indices(HOLE_CARDS, 1)
    best: U8 = _pair_values(game)[ranks[..., first], ranks[..., second]].max(axis=-2)
    return best


@cache
def _pair_values(game: Game) -> U8:
    """`[rank, rank, river]`"""
    highs = np.ascontiguousarray(pair_tables(game, BOARD_CARDS).plain.transpose(1, 2, 0))
    is_full = five_card_values(game.order).category >= game.order.categories.index("full_house")
    values: U8 = is_full[highs] * np.uint8(FULL_HOUSE)
    for other in highs[np.triu_indices(RANK_COUNT)]:
        values += highs > other
    return values


@cache
def _every_multiset() -> tuple[U8, U8]:
    """`[multiset, rank]`: the cards held. `[multiset, bit]`: the rank."""
    held = rank_counts(rank_multisets(HOLE_CARDS))
    distinct = np.sort(np.where(held, np.arange(RANK_COUNT), NO_RANK))[:, :HOLE_CARDS]
    return held.astype(np.uint8), distinct.astype(np.uint8)


@cache
def _every_combo(game: Game) -> tuple[U16, U8]:
    """`[combo_id]`: its multiset. `[combo_id, suit]`: its suiting."""
    rising = card_sets(game.deck, HOLE_CARDS).T[::-1]
    ranks, suits = np.divmod(rising, np.uint8(len(SUITS)))
    multiset, add_rank = np.zeros(game.combos, np.uint16), rank_steps(HOLE_CARDS)
    bit, suitings = np.zeros(game.combos, np.uint8), np.zeros((len(SUITS), game.combos), np.uint8)
    for card in range(HOLE_CARDS):
        multiset = add_rank[multiset, ranks[card]]
        bit += ranks[card] != ranks[max(card - 1, 0)]
        suitings |= (suits[card] == np.arange(len(SUITS), dtype=np.uint8)[:, None]) << bit
    return multiset, np.ascontiguousarray(suitings.T)
