"""Counts how often each of many hands ties or beats its opponents, with one bit for each deal.

A hand is worth its best pair of cards, so it beats the opponents on the deals where any of its
pairs does. With a set of deals as a row of bits, that is the OR of its pairs' rows. Say that of
four deals `AsKs` wins 1000, `AsQd` 1010 and `KsQd` 0001, and that the last deal holds the `Qd`.
Then `AsKsQd` wins 1011, less that blocked deal: two of the three that it can play.

A hand has a set for each *test*: `_TIES` or better, `_BEATS`, and in hi-lo the same for the low.
Its blocked deals are put in all of its sets, and are taken off each count at the end. That
lets one OR join both the pairs' wins and the cards' blocks, with no mask.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.five_cards import OFF_SUIT
from pokertables.kernels.evaluating.pair_tables import NO_SUIT, PairTables, pair_tables
from pokertables.kernels.jit import (
    I32,
    I64,
    U8,
    U64,
    Array,
    Whole,
    count_bits,
    inlined,
    kernel,
    lowest_bit,
    unrolled,
)
from pokertables.kernels.memory import aligned_zeros
from pokertables.kernels.sampling.dealer import BEST_HIGH, BEST_LOW, Played
from pokertables.kernels.sampling.packed_cards import card_at, packed
from pokertables.rules.cards import BOARD_CARDS, CARD_COUNT, RANK_COUNT, SUITS
from pokertables.rules.game import Game

# A block's sets have a fixed length, so that loops over them become a few vector instructions.
_BITS, _WORDS = 64, 64
BLOCK_DEALS = _BITS * _WORDS
_TIES, _BEATS, _TIES_LOW, _BEATS_LOW = range(4)
# Deals are first marked by what a pair can make. Where the marks of each sort start: two ranks for
# the high, two for the low, and for each suit two ranks or `OFF_SUIT`.
_RANK_PAIRS, _SUITED_PAIRS = RANK_COUNT**2, (OFF_SUIT + 1) ** 2
_HIGHS, _LOWS, _FLUSHES = 0, _RANK_PAIRS, 2 * _RANK_PAIRS
_MARKS = _FLUSHES + len(SUITS) * _SUITED_PAIRS
# See `unrolled`.
_Bound = tuple[int, ...]


class Families(NamedTuple):
    """Hands in runs that share all but their last two cards, and so most of their pairs.

    Unlike a family of `whole_tables`, this has nothing to do with their strength.
    """

    # `[hand]`: its packed cards, highest first.
    hands: I64
    # `[family + 1]`: its first hand.
    starts: I64
    # `[family]`: the mask of its hands' last two cards.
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


def families_of(cards: U8, masks: I64) -> Families:
    """The masks should ascend, which puts each family's hands together."""
    shared = masks & masks - 1
    shared &= shared - 1
    starts = np.flatnonzero(np.diff(shared, prepend=-1))
    last_cards = np.bitwise_or.reduceat(masks ^ shared, starts)
    return Families(packed(cards), np.append(starts, len(cards)), last_cards)


def count_results(game: Game, families: Families, played: Played, deals: I64) -> I32:
    """`[hand, low, high]`: how many of these `deals` it can play, and does at least so well on in
    each half. 0 is any result, 1 a tie or better, and 2 a win. Only hi-lo has a `low` above 0."""
    shared, tests = unrolled(game.hole_cards - 2), unrolled(4 if game.hi_lo else 2)
    block = _Block(
        holding=aligned_zeros((CARD_COUNT, _WORDS), np.uint64),
        by_pair=aligned_zeros((CARD_COUNT, CARD_COUNT, len(tests), _WORDS), np.uint64),
        shared=aligned_zeros((len(tests) + 1, _WORDS), np.uint64),
        with_card=aligned_zeros((CARD_COUNT, len(tests) + 1, _WORDS), np.uint64),
    )
    counts = np.zeros((len(families.hands), 3 if game.hi_lo else 1, 3), np.int32)
    for start in range(0, len(deals), BLOCK_DEALS):
        marks, block.holding[:] = np.zeros((_WORDS, 2, _MARKS), np.uint64), ~np.uint64(0)
        _mark(_tables(game), played, deals[start : start + BLOCK_DEALS], marks, block.holding)
        _join_marks(np.ascontiguousarray(marks.T), block.by_pair)
        _play(block, families, shared, tests, counts)
    return counts


@cache
def _tables(game: Game) -> PairTables:
    """With a board's values for every two ranks in one row."""
    tables = pair_tables(game, BOARD_CARDS)
    return tables._replace(
        plain=tables.plain.reshape(-1, _RANK_PAIRS),
        low=tables.low.reshape(-1, _RANK_PAIRS),
        flush=tables.flush.reshape(-1, _SUITED_PAIRS),
    )


@kernel
def _mark(tables: PairTables, played: Played, deals: I64, marks: U64, holding: U64) -> None:
    """Sets each deal's bit in `marks[word, _TIES or _BEATS, mark]`. `holding` starts with all its
    bits set, and keeps a deal's only for the cards that the deal holds."""
    for place in range(len(deals)):
        deal, word, bit = deals[place], place // _BITS, np.uint64(1) << np.uint64(place % _BITS)
        if place % _BITS == 0:
            filled = min(len(deals) - place, _BITS)
            holding[:, word] = ~(~np.uint64(0) >> np.uint64(_BITS - filled))
        for i in range(played.cards.shape[1]):
            holding[played.cards[deal, i], word] |= bit
        board, best = played.boards[deal, 0], played.values[deal, 0]
        ranks, flush, suit = board[0], board[1], board[2]
        _mark_values(tables.plain[ranks], best[BEST_HIGH], bit, marks[word], _HIGHS)
        if suit != NO_SUIT:
            first = _FLUSHES + suit * _SUITED_PAIRS
            _mark_values(tables.flush[flush], best[BEST_HIGH], bit, marks[word], first)
        if len(tables.low):
            _mark_values(tables.low[ranks], best[BEST_LOW], bit, marks[word], _LOWS)


@inlined
def _mark_values(values: Array, best: Whole, bit: Whole, marks: U64, first: int) -> None:
    """A value of 0 is no hand, and ties nothing."""
    least = max(best, np.uint16(1))
    for pair in range(np.uint64(len(values))):
        mark = np.uint64(first) + pair
        marks[_TIES, mark] |= bit if values[pair] >= least else np.uint64(0)
        marks[_BEATS, mark] |= bit if values[pair] > best else np.uint64(0)


@kernel
def _join_marks(marks: U64, by_pair: U64) -> None:
    """A pair passes by its ranks, or by a flush in any suit: in Hold'em it may be the board's.
    `marks` is now `[mark, _TIES or _BEATS, word]`."""
    for a in range(CARD_COUNT):
        for b in range(a):
            ranks = (a >> 2) * RANK_COUNT + (b >> 2)
            for test in range(by_pair.shape[2]):
                is_high, side = test < _TIES_LOW, test % 2
                passed = marks[(_HIGHS if is_high else _LOWS) + ranks, side]
                sets = by_pair[a, b, test]
                for word in range(np.uint64(len(sets))):
                    sets[word] = passed[word]
                for suit in range(NO_SUIT if is_high else 0):
                    passed = marks[_flush_mark(a, b, suit), side]
                    for word in range(np.uint64(len(sets))):
                        sets[word] |= passed[word]


@inlined
def _flush_mark(a: int, b: int, suit: int) -> int:
    rank_a, rank_b = a >> 2 if a & 3 == suit else OFF_SUIT, b >> 2 if b & 3 == suit else OFF_SUIT
    return _FLUSHES + suit * _SUITED_PAIRS + rank_a * (OFF_SUIT + 1) + rank_b


@kernel
def _play(block: _Block, families: Families, shared: _Bound, tests: _Bound, counts: I32) -> None:
    """`shared` has an item for each card that a family shares, and `tests` one for each test."""
    hands, starts, last = families.hands, families.starts, len(shared)
    for family in range(len(starts) - 1):
        held, left = hands[starts[family]], families.last_cards[family]
        if not _find_blocked(block, held, shared, tests):
            continue
        _play_shared_cards(block, held, shared, tests)
        while left:
            _play_one_more(block, held, shared, tests, lowest_bit(left))
            left &= left - 1
        for hand in range(np.uint64(starts[family]), np.uint64(starts[family + 1])):
            a, b = card_at(hands[hand], last), card_at(hands[hand], last + 1)
            _count(block, a, b, tests, counts[hand])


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
    blocked, has_lows = 0, len(tests) > _TIES_LOW
    # Each is the deals with any high, with a tie or better, and with a win.
    any_low = tied_low = won_low = 0, 0, 0
    for word in range(_WORDS):
        blocked += _size(with_a[len(tests), word] | with_b[len(tests), word])
        ties = with_a[_TIES, word] | with_b[_TIES, word] | pair[_TIES, word]
        beats = with_a[_BEATS, word] | with_b[_BEATS, word] | pair[_BEATS, word]
        any_low = _added(any_low, ~np.uint64(0), ties, beats)
        if has_lows:
            low = with_a[_TIES_LOW, word] | with_b[_TIES_LOW, word] | pair[_TIES_LOW, word]
            tied_low = _added(tied_low, low, ties, beats)
            low = with_a[_BEATS_LOW, word] | with_b[_BEATS_LOW, word] | pair[_BEATS_LOW, word]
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
