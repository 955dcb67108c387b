"""Counts how often each of many hands ties or beats its opponents, with one bit for each deal.

A hand is worth its best pair of cards, so it beats the opponents on the deals where any of its
pairs does. With a set of deals as a row of bits, that is the OR of its pairs' rows. Say that of
four deals `AsKs` wins 1000, `AsQd` 1010 and `KsQd` 0001, and that the last deal holds the `Qd`.
Then `AsKsQd` wins 1011, less that blocked deal: two of the three that it can play.

A hand has a set for each *test*: `TIES` or better, `BEATS`, and in hi-lo the same for the low.
Its blocked deals are put in all of its sets, and are taken off each count at the end. That
lets one OR join both the pairs' wins and the cards' blocks, with no mask.
"""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import (
    I32,
    I64,
    U64,
    Whole,
    count_bits,
    inlined,
    kernel,
    lowest_bit,
    unrolled,
)
from pokertables.kernels.memory import aligned_zeros
from pokertables.kernels.sampling.dealer import Played
from pokertables.kernels.sampling.packed_cards import card_at
from pokertables.kernels.sampling.pair_bits import (
    BEATS,
    BEATS_LOW,
    BLOCK_DEALS,
    TIES,
    TIES_LOW,
    WORDS,
    find_pair_bits,
)
from pokertables.rules.cards import CARD_COUNT
from pokertables.rules.game import Game

# See `unrolled`.
_Bound = tuple[int, ...]


class Families(NamedTuple):
    """Hands in runs that share all but their lowest two cards, and so most of their pairs.

    Unlike a family of `whole_tables`, this has nothing to do with their strength.
    """

    # `[hand]`: its cards, and its row of the counts.
    masks: I64
    rows: I64
    # `[family + 1]`: its first hand.
    starts: I64
    # `[family]`: the mask of its hands' lowest two cards.
    last_cards: I64


class _Block(NamedTuple):
    """Sets of deals. The last axis of each is the word."""

    # `[card]`: the deals that hold it. Every card blocks the bits that no deal fills.
    holding: U64
    # `[higher card, lower card, test]`: those on which that pair passes.
    by_pair: U64
    # For one family at a time. `[test]`: those on which its shared cards pass, and then those that
    # they block. `[card, test]`: the same, with that one card more.
    shared: U64
    with_card: U64


def families_of(masks: I64, rows: I64) -> Families:
    """Of these `rows` of the masks. They should ascend, which puts each family's hands together."""
    masks = masks[rows]
    shared = masks & masks - 1
    shared &= shared - 1
    starts = np.flatnonzero(np.append(True, shared[1:] != shared[:-1]))
    last_cards = np.bitwise_or.reduceat(masks ^ shared, starts)
    return Families(masks, rows, np.append(starts, len(masks)), last_cards)


def new_counts(game: Game, hands: int) -> I32:
    """`[hand, low, high]`: the deals that it can play, and does at least so well on in each half.
    0 is any result, 1 a tie or better, and 2 a win. Only hi-lo has a `low` above 0."""
    return np.zeros((hands, 3 if game.hi_lo else 1, 3), np.int32)


def count_results(game: Game, families: Families, played: Played, deals: I64, counts: I32) -> None:
    """Adds these `deals` to `counts`."""
    shared, tests = unrolled(game.hole_cards - 2), unrolled(4 if game.hi_lo else 2)
    block = _Block(
        holding=aligned_zeros((CARD_COUNT, WORDS), np.uint64),
        by_pair=aligned_zeros((CARD_COUNT, CARD_COUNT, len(tests), WORDS), np.uint64),
        shared=aligned_zeros((len(tests) + 1, WORDS), np.uint64),
        with_card=aligned_zeros((CARD_COUNT, len(tests) + 1, WORDS), np.uint64),
    )
    for start in range(0, len(deals), BLOCK_DEALS):
        some = deals[start : start + BLOCK_DEALS]
        find_pair_bits(game, played, some, block.holding, block.by_pair)
        _play(block, families, shared, tests, counts)


@kernel
def _play(block: _Block, families: Families, shared: _Bound, tests: _Bound, counts: I32) -> None:
    """`shared` has an item for each card that a family shares, and `tests` one for each test."""
    masks, starts = families.masks, families.starts
    for family in range(len(starts) - 1):
        held, left = _shared_cards(masks[starts[family]], shared), families.last_cards[family]
        if not _find_blocked(block, held, shared, tests):
            continue
        _play_shared_cards(block, held, shared, tests)
        while left:
            _play_one_more(block, held, shared, tests, lowest_bit(left))
            left &= left - 1
        for hand in range(np.uint64(starts[family]), np.uint64(starts[family + 1])):
            mask, own = masks[hand], counts[np.uint64(families.rows[hand])]
            _count(block, lowest_bit(mask & mask - 1), lowest_bit(mask), tests, own)


@inlined
def _shared_cards(mask: Whole, shared: _Bound) -> Whole:
    """All but the lowest two, packed with the highest first."""
    held, mask = 0, mask & mask - 1
    for _ in range(len(shared)):
        mask &= mask - 1
        held = held << 8 | int(np.int64(lowest_bit(mask)))
    return held


@inlined
def _find_blocked(block: _Block, held: Whole, shared: _Bound, tests: _Bound) -> bool:
    """Fills the last set of `block.shared`, and says whether it leaves any deal to play."""
    free = np.uint64(0)
    for word in range(np.uint64(block.shared.shape[1])):
        holding = np.uint64(0)
        for i in range(len(shared)):
            holding |= block.holding[card_at(held, i), word]
        block.shared[len(tests), word], free = holding, free | ~holding
    return bool(free)


@inlined
def _play_shared_cards(block: _Block, held: Whole, shared: _Bound, tests: _Bound) -> None:
    """Fills the rest of `block.shared`, for the first cards that are `held`."""
    words, blocked = range(np.uint64(block.shared.shape[1])), block.shared[len(tests)]
    for test in range(len(tests)):
        for word in words:
            passed = blocked[word]
            for i in range(len(shared)):
                for higher in range(i):
                    passed |= block.by_pair[card_at(held, higher), card_at(held, i), test, word]
            block.shared[test, word] = passed


@inlined
def _play_one_more(block: _Block, held: Whole, shared: _Bound, tests: _Bound, card: Whole) -> None:
    """Fills `block.with_card[card]`: the shared cards' sets, with the deals that `card` blocks and
    the pairs that it makes."""
    holding, sets = block.holding[card], block.with_card[card]
    for word in range(np.uint64(len(holding))):
        sets[len(tests), word] = block.shared[len(tests), word] | holding[word]
    for test in range(len(tests)):
        for word in range(np.uint64(len(holding))):
            passed = block.shared[test, word] | holding[word]
            for i in range(len(shared)):
                passed |= block.by_pair[card_at(held, i), card, test, word]
            sets[test, word] = passed


@inlined
def _count(block: _Block, a: Whole, b: Whole, tests: _Bound, counts: I32) -> None:
    """For the shared cards with both `a` and `b`, whose own pair is the only one still to add."""
    with_a, with_b, pair = block.with_card[a], block.with_card[b], block.by_pair[a, b]
    blocked, has_lows = 0, len(tests) > TIES_LOW
    # Each is the deals with any high, with a tie or better, and with a win.
    any_low = tied_low = won_low = 0, 0, 0
    for word in range(WORDS):
        blocked += _size(with_a[len(tests), word] | with_b[len(tests), word])
        ties = with_a[TIES, word] | with_b[TIES, word] | pair[TIES, word]
        beats = with_a[BEATS, word] | with_b[BEATS, word] | pair[BEATS, word]
        any_low = _added(any_low, ~np.uint64(0), ties, beats)
        if has_lows:
            low = with_a[TIES_LOW, word] | with_b[TIES_LOW, word] | pair[TIES_LOW, word]
            tied_low = _added(tied_low, low, ties, beats)
            low = with_a[BEATS_LOW, word] | with_b[BEATS_LOW, word] | pair[BEATS_LOW, word]
            won_low = _added(won_low, low, ties, beats)
    for high in range(3):
        counts[0, high] += any_low[high] - blocked
        if has_lows:
            counts[1, high] += tied_low[high] - blocked
            counts[2, high] += won_low[high] - blocked


@inlined
def _added(
    counts: tuple[int, int, int], deals: Whole, ties: Whole, beats: Whole
) -> tuple[int, int, int]:
    return (
        counts[0] + _size(deals),
        counts[1] + _size(deals & ties),
        counts[2] + _size(deals & beats),
    )


@inlined
def _size(deals: Whole) -> int:
    return int(np.int64(count_bits(deals)))
