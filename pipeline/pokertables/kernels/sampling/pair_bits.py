"""Finds the deals on which each pair of hole cards ties or beats the opponents, a bit for each.

There are 1,326 pairs, but on a board a pair is worth only what its ranks make, or its ranks in the
flush suit. So a deal's bit is first set in a *mark* for each two ranks that pass, and each pair of
cards then joins its own marks, for a whole block of deals at once.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.pair_tables import NO_SUIT, RANK_IN_SUIT, pair_tables
from pokertables.kernels.jit import I64, U16, U64, Array, Flags, Whole, inlined, kernel
from pokertables.kernels.memory import prefetch
from pokertables.kernels.sampling.dealer import BEST_HIGH, BEST_LOW, Played
from pokertables.rules.cards import BOARD_CARDS, CARD_COUNT, SUITS
from pokertables.rules.game import Game

# A block's sets have a fixed length, so that loops over them become a few vector instructions.
_BITS, WORDS = 64, 32
BLOCK_DEALS = _BITS * WORDS
# The tests that a pair can pass on a deal: a tie or better, and a win, for each half.
TIES, BEATS, TIES_LOW, BEATS_LOW = range(4)
# The pairs of ranks, each once, and those where either may be `OFF_SUIT`. Both are rounded up to
# whole vectors.
_RANK_PAIRS, _SUITED_PAIRS = 96, 112
# Where the marks of each sort start. The flushes have a run for each suit.
_HIGHS, _FLUSHES, _LOWS = 0, _RANK_PAIRS, _RANK_PAIRS + len(SUITS) * _SUITED_PAIRS
_DEALS_AHEAD, _VALUES_IN_CACHE_LINE = 8, 32


class _Values(NamedTuple):
    """As in `PairTables`, but each is `[row, pair of ranks]`. See `_pair_number`."""

    plain: U16
    low: U16
    flush: U16
    # `[pair of ranks]`: whether any board gives it a flush.
    can_flush: Flags


def find_pair_bits(game: Game, played: Played, deals: I64, holding: U64, by_pair: U64) -> None:
    """For a block of `deals`, fills `holding[card, word]` with those that hold the card, and
    `by_pair[higher card, lower card, test, word]` with those on which the pair passes.

    Every card holds the bits that no deal fills, so no hand plays them.
    """
    values = _values(game)
    marks = np.zeros((WORDS, 2, _LOWS + game.hi_lo * _RANK_PAIRS), np.uint64)
    holding[:] = ~np.uint64(0)
    _mark(values, played, deals, marks, holding)
    _join_marks(np.ascontiguousarray(marks.T), values.can_flush, by_pair)


@cache
def _values(game: Game) -> _Values:
    def each_pair_once(table: Array, width: int) -> U16:
        rows = table[:, *np.tril_indices(table.shape[1])]
        return np.pad(rows, [(0, 0), (0, width - rows.shape[1])]).astype(np.uint16, order="C")

    tables = pair_tables(game, BOARD_CARDS)
    plain, low = (each_pair_once(table, _RANK_PAIRS) for table in (tables.plain, tables.low))
    flush = each_pair_once(tables.flush, _SUITED_PAIRS)
    return _Values(plain, low, flush, np.asarray(flush.any(axis=0)))


@inlined
def _pair_number(a: int, b: int) -> int:
    return max(a, b) * (max(a, b) + 1) // 2 + min(a, b)


@kernel
def _mark(values: _Values, played: Played, deals: I64, marks: U64, holding: U64) -> None:
    """Sets each deal's bit in `marks[word, TIES or BEATS, mark]`. `holding` starts with all its
    bits set, and keeps a deal's only for the cards that the deal holds."""
    for place in range(len(deals)):
        _send_for(values, played, deals, place)
        deal, word, bit = deals[place], place // _BITS, np.uint64(1) << np.uint64(place % _BITS)
        if place % _BITS == 0:
            filled = min(len(deals) - place, _BITS)
            holding[:, word] = ~(~np.uint64(0) >> np.uint64(_BITS - filled))
        for i in range(played.cards.shape[1]):
            holding[played.cards[deal, i], word] |= bit
        board, best, own = played.boards[deal, 0], played.values[deal, 0], marks[word]
        ranks, flush, suit = board[0], board[1], board[2]
        _mark_values(values.plain[ranks], _RANK_PAIRS, best[BEST_HIGH], bit, own, _HIGHS)
        if suit != NO_SUIT:
            first = _FLUSHES + suit * _SUITED_PAIRS
            _mark_values(values.flush[flush], _SUITED_PAIRS, best[BEST_HIGH], bit, own, first)
        if len(values.low):
            _mark_values(values.low[ranks], _RANK_PAIRS, best[BEST_LOW], bit, own, _LOWS)


@inlined
def _send_for(values: _Values, played: Played, deals: I64, place: int) -> None:
    """Neither the deals nor their boards' values are in order. So a deal is fetched well before
    its turn, and its values once it has come."""
    later = deals[min(place + 2 * _DEALS_AHEAD, len(deals) - 1)]
    soon = deals[min(place + _DEALS_AHEAD, len(deals) - 1)]
    prefetch(played.cards, later * played.cards.shape[1])
    prefetch(played.boards, later * played.boards.shape[2])
    prefetch(played.values, later * played.values.shape[2])
    for pair in range(0, _RANK_PAIRS, _VALUES_IN_CACHE_LINE):
        prefetch(values.plain, np.int64(played.boards[soon, 0, 0]) * _RANK_PAIRS + pair)


@inlined
def _mark_values(values: U16, count: int, best: Whole, bit: Whole, marks: U64, first: int) -> None:
    """A value of 0 is no hand, and ties nothing."""
    least = max(best, np.uint16(1))
    for pair in range(np.uint64(count)):
        mark = np.uint64(first) + pair
        marks[TIES, mark] |= bit if values[pair] >= least else np.uint64(0)
        marks[BEATS, mark] |= bit if values[pair] > best else np.uint64(0)


@kernel
def _join_marks(marks: U64, can_flush: Flags, by_pair: U64) -> None:
    """A pair passes by its ranks, or by a flush in any suit: in Hold'em it may be the board's.
    `marks` is now `[mark, TIES or BEATS, word]`."""
    for a in range(CARD_COUNT):
        for b in range(a):
            for test in range(by_pair.shape[2]):
                is_high, side, sets = test < TIES_LOW, test % 2, by_pair[a, b, test]
                passed = marks[(_HIGHS if is_high else _LOWS) + _pair_number(a >> 2, b >> 2), side]
                for word in range(np.uint64(len(sets))):
                    sets[word] = passed[word]
                for suit in range(NO_SUIT if is_high else 0):
                    suited = _pair_number(RANK_IN_SUIT[suit, a], RANK_IN_SUIT[suit, b])
                    if can_flush[suited]:
                        passed = marks[_FLUSHES + suit * _SUITED_PAIRS + suited, side]
                        for word in range(np.uint64(len(sets))):
                            sets[word] |= passed[word]
