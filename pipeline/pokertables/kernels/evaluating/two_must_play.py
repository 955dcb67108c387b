"""The values of many hands of which exactly two hole cards play, each on its own board.

A batch of hands is laid out with a row for each of their cards. Each step is then a short loop
along the hands, which the compiler turns into vector instructions or at least keeps free of
branches. Few hands make a flush, so all are valued by their ranks, and those few again.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.pair_tables import (
    PairTables,
    pair_flush,
    pair_tables,
    rank_row,
    read_board,
)
from pokertables.kernels.jit import I64, U8, U16, U32, Array, count_bits, inlined, kernel, unrolled
from pokertables.kernels.memory import prefetch
from pokertables.rules.cards import RANK_COUNT
from pokertables.rules.game import MAX_HOLE_CARDS, Game

# See `unrolled`.
_Size = tuple[int, ...]
_BATCH = 256
# `[pair of hole cards]`: the place of each.
_ONE, _OTHER = np.array(np.tril_indices(MAX_HOLE_CARDS, -1), np.uint8)
_RANK_PAIRS = RANK_COUNT * (RANK_COUNT + 1) // 2
# What any number outside the deck becomes.
_NO_CARD = 63


class _Batch(NamedTuple):
    # `[place, hand]`: the hole cards, and then the board's.
    cards: U8
    # The rest are `[hand]`. Where its board's row starts in `by_ranks`; then one pair's place in
    # that, the pair's value, and the best value so far.
    row: U32
    place: U32
    value: U16
    best: U16
    is_good: U16
    makes_flush: U16


def value_hands(game: Game, hole: Array, board: Array, low: bool, values: I64) -> int:
    """Fill `values`. The result is the first row that cannot be dealt, or else their number."""
    held, shown = hole.shape[1], board.shape[1]
    words, shorts = np.empty((2, _BATCH), np.uint32), np.empty((4, _BATCH), np.uint16)
    batch = _Batch(np.empty((held + shown, _BATCH), np.uint8), *words, *shorts)
    tables = _by_ranks(game, shown, low), pair_tables(game, shown)
    sizes = unrolled(held), unrolled(shown)
    return _value(*tables, game.deck.mask, not low, hole, board, *sizes, batch, values)


@cache
def _by_ranks(game: Game, board_cards: int, low: bool) -> U16:
    """`[rank row * _RANK_PAIRS + pair of ranks]`. With each pair once, most of it stays cached."""
    tables = pair_tables(game, board_cards)
    by_pair = (tables.low if low else tables.plain)[:, *np.tril_indices(RANK_COUNT)]
    return by_pair.astype(np.uint16).ravel()


@kernel
def _value(
    by_ranks: U16,
    tables: PairTables,
    deck: int,
    flushes_count: bool,
    hole: Array,
    board: Array,
    hole_size: _Size,
    board_size: _Size,
    batch: _Batch,
    values: I64,
) -> int:
    pairs = len(hole_size) * (len(hole_size) - 1) // 2
    for start in range(0, len(values), _BATCH):
        holes, boards, found = hole[start:], board[start:], values[start : start + _BATCH]
        count = len(found)
        _lay_out(holes, hole_size, batch.cards, 0, count)
        _lay_out(boards, board_size, batch.cards, len(hole_size), count)
        if _check(batch, hole_size, board_size, deck, count) < count:
            for i in range(count):
                if not batch.is_good[i]:
                    return start + i
        for i in range(count):
            row = rank_row(tables, batch.cards[:, i], len(hole_size), len(board_size))
            batch.row[i], batch.best[i] = _RANK_PAIRS * row, 0
            _send_for(holes, i + _BATCH)
            _send_for(boards, i + _BATCH)
        for pair in range(pairs):
            _try_pair(by_ranks, batch.cards[_ONE[pair]], batch.cards[_OTHER[pair]], batch, count)
        for i in range(count):
            found[i] = batch.best[i]
        for i in batch.makes_flush[: _listed(batch.makes_flush, count) * flushes_count]:
            held, rows = holes[i], read_board(tables, boards[i], 0, len(board_size))
            for pair in range(pairs):
                flush = pair_flush(tables, rows, held[_ONE[pair]], held[_OTHER[pair]])
                found[i] = max(found[i], flush)
    return len(values)


@inlined
def _lay_out(rows: Array, size: _Size, cards: U8, first: int, count: int) -> None:
    for i in range(count):
        for place in range(len(size)):
            cards[first + place, i] = min(np.uint64(rows[i, place]), np.uint64(_NO_CARD))


@inlined
def _check(batch: _Batch, hole_size: _Size, board_size: _Size, deck: int, count: int) -> int:
    """Fill `is_good` and `makes_flush`. The result is how many can be dealt."""
    good, cards = 0, len(hole_size) + len(board_size)
    for i in range(count):
        # The counts of each suit are hexadecimal digits.
        mask = held = shown = 0
        for place in range(cards):
            card = batch.cards[place, i] & 63
            mask |= 1 << card
            held += (place < len(hole_size)) << 4 * (card & 3)
            shown += (place >= len(hole_size)) << 4 * (card & 3)
        is_good = np.int64(count_bits(mask & deck)) == cards
        batch.is_good[i], good = is_good, good + is_good
        # A digit's top bit is then set by two hole cards, and by three on the board.
        batch.makes_flush[i] = held + 0x6666 & shown + 0x5555 & 0x8888 != 0
    return good


@inlined
def _try_pair(by_ranks: U16, one: U8, other: U8, batch: _Batch, count: int) -> None:
    """Afterwards, `best` is at least the value of these two cards' ranks."""
    for i in range(count):
        high, low = np.uint8(max(one[i], other[i]) >> 2), np.uint8(min(one[i], other[i]) >> 2)
        batch.place[i] = batch.row[i] + np.uint8(np.uint8(high * (high + 1)) >> 1) + low
    for i in range(count):
        batch.value[i] = by_ranks[batch.place[i]]
    for i in range(count):
        batch.best[i] = max(batch.best[i], batch.value[i])


@inlined
def _listed(flags: U16, count: int) -> int:
    """Write over the flags with the places of those that are set. The result is how many."""
    listed = np.uint64(0)
    for i in range(count):
        is_set = flags[i]
        flags[listed] = i
        listed += is_set
    return int(np.int64(listed))


@inlined
def _send_for(rows: Array, row: int) -> None:
    prefetch(rows, row * rows.strides[0] // rows.itemsize)
