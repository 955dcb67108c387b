"""Plays many hands on one block of deals of their opponents, with a bit for each deal.

A hand is worth its best pair of cards, so it wins the deals that any of its pairs wins. Each pair
has *planes* of bits: the deals that hold one of its cards, those on which it at least ties the
best high, those on which it beats it, and the same two for the low. A hand's planes are the unions
of its pairs'. A blocked deal is set in every plane, and taken off each count.

Deals that pay alike are a *kind*: they have one weight, and as many opponents share the best high,
and the best low. Each kind has whole words of bits to itself.
"""

from collections.abc import Callable
from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.five_cards import OFF_SUIT
from pokertables.kernels.evaluating.pair_tables import NO_SUIT, PairTables, pair_tables
from pokertables.kernels.jit import (
    F64,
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
from pokertables.kernels.lanes import new_lanes
from pokertables.kernels.sampling.dealer import Dealer, Showdowns
from pokertables.kernels.spot.outcomes import payouts
from pokertables.rules.cards import BOARD_CARDS, CARD_COUNT, FULL_DECK, RANK_COUNT, SUITS
from pokertables.rules.combos import card_sets
from pokertables.rules.game import Game
from pokertables.rules.pot import EQUITY

# Bits in a word, and words in a vector.
WORD, _VECTOR = 64, 4
_BLOCKED, _TIES, _BEATS, _TIES_LOW, _BEATS_LOW = range(5)
# Deals are first marked by ranks. The rows of marks: two ranks for the high, the same for the low,
# two ranks or `OFF_SUIT` in each suit, and each card.
_RANK_PAIRS, _SUITED_PAIRS = RANK_COUNT**2, (OFF_SUIT + 1) ** 2
_LOWS, _FLUSHES = _RANK_PAIRS, 2 * _RANK_PAIRS
_CARDS = _FLUSHES + len(SUITS) * _SUITED_PAIRS
# After a game's figures, the sums of: weights, then their squares times the share to 0, 1 and 2.
WEIGHT, SQUARES, SQUARES_BY_SHARE, SQUARES_BY_SHARE_SQUARED = range(-4, 0)


class Block(NamedTuple):
    # `[pair, plane, word]`. Pairs are numbered as combos of two cards are.
    planes: U64
    # `[kind + 1]`: its first word.
    starts: U64
    # `[kind, 3 * low + high, sum]`: what a deal adds for being at least so good in each half,
    # where 0 is anything, 1 a tie and 2 a win.
    gains: F64


def deal_block(dealer: Dealer, count: int, state: U64) -> Block:
    game, seats = dealer.game, dealer.table.contenders
    dealt = dealer.deal(count, state)
    # Rounding each weight up to a power of two, and keeping that share of the deals, adds no bias.
    level = np.ceil(np.log2(dealt.weights)).clip(min=0).astype(np.int64)
    kept = np.flatnonzero(np.random.default_rng(state).random(count) * 2.0**level < dealt.weights)
    highs = np.bitwise_count(dealt.outcomes & (1 << seats) - 1)
    keys = ((level * seats + highs) * seats + np.bitwise_count(dealt.outcomes >> seats))[kept]
    order = np.argsort(keys.astype(np.uint16), kind="stable")
    kinds, sizes = np.flatnonzero(by_key := np.bincount(keys)), by_key[by_key > 0]
    starts = np.append(0, np.cumsum(-(-sizes // WORD)))
    starts[-1] += -starts[-1] % _VECTOR
    places = np.full(starts[-1] * WORD, -1)
    spare = starts[:-1] * WORD - (np.cumsum(sizes) - sizes)
    places[np.arange(len(kept)) + np.repeat(spare, sizes)] = kept[order]

    marks = np.zeros((starts[-1], 2, _CARDS + CARD_COUNT), np.uint64)
    _mark(_flattened(game), dealt, places, marks)
    shape = comb(CARD_COUNT, 2), 5 if game.hi_lo else 3
    planes = new_lanes(*shape, len(marks) // _VECTOR).view(np.uint64).reshape(*shape, -1)
    _join(np.ascontiguousarray(marks.T), _marks_of_pairs(), planes)

    level, ties = np.divmod(kinds, seats**2)
    gains = _gains(game, seats)[ties] * 2.0 ** level[:, None, None]
    gains[..., SQUARES:] *= 2.0 ** level[:, None, None]
    return Block(planes, starts.astype(np.uint64), gains)


def play_hands(game: Game, block: Block, cards: U8, playing: I64, sums: F64) -> None:
    """Add to `sums[hand]`, for the hands `playing`. `cards[hand]` descends, and neighbours should
    share all but the last card where they can."""
    shared = np.zeros(block.planes.shape[1:], np.uint64)
    _player(game.hi_lo)(block, cards, playing, unrolled(game.hole_cards - 1), shared, sums)


@cache
def _flattened(game: Game) -> PairTables:
    tables = pair_tables(game, BOARD_CARDS)
    return tables._replace(
        plain=tables.plain.reshape(-1, _RANK_PAIRS),
        low=tables.low.reshape(-1, _RANK_PAIRS),
        flush=tables.flush.reshape(-1, _SUITED_PAIRS),
    )


@cache
def _marks_of_pairs() -> I64:
    """`[pair, 6]`: the rows of its two cards, its ranks, its flush in each card's suit, its low."""
    cards = card_sets(FULL_DECK, 2).T.astype(np.int64)
    ranks, suits = np.divmod(cards, len(SUITS))
    in_suit = [np.where(suits == suit, ranks, OFF_SUIT) for suit in suits]
    flushes = _FLUSHES + suits * _SUITED_PAIRS + [a * (OFF_SUIT + 1) + b for a, b in in_suit]
    by_rank = ranks[0] * RANK_COUNT + ranks[1]
    return np.column_stack([*_CARDS + cards, by_rank, *flushes, _LOWS + by_rank])


@cache
def _gains(game: Game, seats: int) -> F64:
    """As in `Block`, by `[opponents with the best high * seats + those with the best low]`."""
    theirs = (1 << np.arange(seats)) - 1 << 1
    # `[opponents, lose or tie or win]`: the seats that take the half.
    takers = np.column_stack([theirs, theirs | 1, np.ones(seats, int)])
    # Some opponent always has the best high.
    highs, lows = np.maximum(takers, 1), takers * game.hi_lo
    outcomes = highs[:, None, None, :] | lows[None, :, :, None] << seats
    figures = payouts(game, seats, outcomes.ravel())[:, 0]
    shares = figures[:, EQUITY, None] ** np.array([0, 0, 1, 2])
    paid = np.hstack([figures, shares]).reshape(seats**2, 3, 3, -1)
    gains: F64 = np.diff(np.diff(paid, axis=1, prepend=0), axis=2, prepend=0)
    return gains.reshape(seats**2, 9, -1)


@inlined
def _compare(values: Array, best: Whole, bit: Whole, marks: U64, first: int) -> None:
    """A value of 0 is no hand, and ties nothing."""
    least = max(best, np.uint16(1))
    for pair in range(np.uint64(len(values))):
        row = np.uint64(first) + pair
        marks[0, row] |= bit if values[pair] >= least else np.uint64(0)
        marks[1, row] |= bit if values[pair] > best else np.uint64(0)


@kernel
def _mark(tables: PairTables, dealt: Showdowns, places: I64, marks: U64) -> None:
    """`marks[word, ties or beats, row]`. `places[bit]` is a deal, or -1 to block every card."""
    for place in range(len(places)):
        deal, word = places[place], marks[place // WORD]
        bit = np.uint64(1) << np.uint64(place % WORD)
        taken = dealt.taken[deal] if deal >= 0 else (1 << CARD_COUNT) - 1
        while taken:
            word[0, np.uint64(_CARDS) + lowest_bit(taken)] |= bit
            taken &= taken - 1
        ranks, flush, suit = dealt.boards[deal, 0], dealt.boards[deal, 1], dealt.boards[deal, 2]
        high = dealt.best_high[deal]
        _compare(tables.plain[ranks], high, bit, word, 0)
        if suit != NO_SUIT:
            _compare(tables.flush[flush], high, bit, word, _FLUSHES + suit * _SUITED_PAIRS)
        if len(tables.low):
            _compare(tables.low[ranks], dealt.best_low[deal], bit, word, _LOWS)


@kernel
def _join(marks: U64, rows: I64, planes: U64) -> None:
    """`marks` is `[row, ties or beats, word]`."""
    for pair in range(len(planes)):
        a, b, ranks = rows[pair, 0], rows[pair, 1], rows[pair, 2]
        first_suit, second_suit, low = rows[pair, 3], rows[pair, 4], rows[pair, 5]
        for word in range(planes.shape[2]):
            planes[pair, _BLOCKED, word] = marks[a, 0, word] | marks[b, 0, word]
        for plane in range(_TIES, planes.shape[1]):
            x, y, z = (ranks, first_suit, second_suit) if plane < _TIES_LOW else (low, low, low)
            side = (plane - _TIES) % 2
            for word in range(planes.shape[2]):
                made = marks[x, side, word] | marks[y, side, word] | marks[z, side, word]
                planes[pair, plane, word] = made | planes[pair, _BLOCKED, word]


@inlined
def _pair(higher: Whole, lower: Whole) -> Whole:
    return np.uint64(np.int64(higher) * (higher - 1) // 2 + lower)


@inlined
def _union(planes: U64, shared: U64, held: U8, others: int, plane: int, word: Whole) -> Whole:
    """`shared` has the pairs among the first `others` cards, and this adds those with the last."""
    bits = shared[plane, word]
    for i in range(others):
        bits |= planes[_pair(held[i], held[others]), plane, word]
    return bits


@inlined
def _bits(word: Whole) -> int:
    return int(np.int64(count_bits(word)))


@cache
def _player(hi_lo: bool) -> Callable[..., None]:
    """One kernel for each pot rule, so that a game with no low pays nothing for lows."""

    @kernel
    def play(
        block: Block, cards: U8, playing: I64, others: tuple[int, ...], shared: U64, sums: F64
    ) -> None:
        planes, starts, gains = block
        last, before = len(others), 0
        for hand in playing:
            held, first_cards = cards[hand], 0
            for i in range(last):
                first_cards |= 1 << held[i]
            if first_cards != before:
                before = first_cards
                for plane in range(len(shared)):
                    for word in range(np.uint64(shared.shape[1])):
                        bits = np.uint64(0)
                        for i in range(last):
                            for j in range(i):
                                bits |= planes[_pair(held[j], held[i]), plane, word]
                        shared[plane, word] = bits

            ends = _pair(held[0], held[last])
            for kind in range(len(gains)):
                # By low, then high.
                blocked = n01 = n02 = n10 = n11 = n12 = n20 = n21 = n22 = 0
                for word in range(starts[kind], starts[kind + 1]):
                    ties = _union(planes, shared, held, last, _TIES, word)
                    beats = _union(planes, shared, held, last, _BEATS, word)
                    blocked += _bits(shared[_BLOCKED, word] | planes[ends, _BLOCKED, word])
                    n01, n02 = n01 + _bits(ties), n02 + _bits(beats)
                    if hi_lo:
                        low = _union(planes, shared, held, last, _TIES_LOW, word)
                        n10 += _bits(low)
                        n11, n12 = n11 + _bits(low & ties), n12 + _bits(low & beats)
                        low = _union(planes, shared, held, last, _BEATS_LOW, word)
                        n20 += _bits(low)
                        n21, n22 = n21 + _bits(low & ties), n22 + _bits(low & beats)
                every = WORD * int(np.int64(starts[kind + 1] - starts[kind]))
                counts = every, n01, n02, n10, n11, n12, n20, n21, n22
                for column in range(sums.shape[1]):
                    gain = 0.0
                    for cell in range(9 if hi_lo else 3):
                        gain += gains[kind, cell, column] * (counts[cell] - blocked)
                    sums[hand, column] += gain

    return play
