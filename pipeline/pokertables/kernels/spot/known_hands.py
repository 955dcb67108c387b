"""Exact results of deals in which every player's cards are known.

Boards are not dealt one by one. A *runout* here is only the ranks of the cards to come, such as
9,J on a flop, and stands for all the boards that have them.

1. Each runout is settled as if there were no flushes.
2. For each set of ranks that can come in one suit, the boards with just those cards of the suit
   are taken from their runouts and settled again, with the flushes. Lows ignore suits.
3. The boards that are left have the outcome of step 1. Each outcome is then paid once.
"""

from collections.abc import Iterator
from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.five_cards import five_card_values
from pokertables.kernels.evaluating.pair_tables import pair_tables
from pokertables.kernels.jit import F64, I32, I64, U8, U16, Whole, count_bits, inlined, kernel, step
from pokertables.kernels.spot.flush_pairs import Flushes, FlushPairs, list_flush_pairs, show_flushes
from pokertables.kernels.spot.outcomes import (
    OutcomeCounts,
    add_outcome,
    challenge,
    outcome_count,
    pay_and_clear,
)
from pokertables.kernels.spot.runouts import Runouts, count_ways, extend_board, runouts
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.cards import BOARD_CARDS, RANK_COUNT, SUITS
from pokertables.rules.game import Game
from pokertables.rules.pot import figures_of

_SUITS, _FLUSH = len(SUITS), 5
_SECONDS_PER_TASK, _MOST_IN_TASK = 0.05, 200_000


class Deals(NamedTuple):
    # `[deal, seat, hole card]` and `[deal, board card]`.
    hole: U8
    board: U8
    # `[deal]`: the mask of the cards that can still come.
    stub: I64


class _Values(NamedTuple):
    """The game's `PairTables`, laid out for one pair of hole cards on many boards."""

    add_rank: U16
    # `[rank, rank, rank row]`. A game with no low has no rows of it.
    high: U16
    low: U16
    flush_row: U16
    # `[rank or OFF_SUIT, rank or OFF_SUIT, flush row]`.
    flush: U16
    # The hole cards that a flush needs.
    fewest_suited: int
    # `[value of the first player's high]`: its row of the tally. All are 0 if that has only one.
    category: U8


class _ByRanks(NamedTuple):
    """What step 1 finds. Each is `[runout]`."""

    # The boards that have these ranks, less those that step 2 has taken.
    boards: I32
    # The best high, the first player's, and the outcome's bits for each half.
    best: U16
    first: U16
    high_winners: I32
    low_winners: I32


class _Count(NamedTuple):
    """All that the steps work on."""

    values: _Values
    runouts: Runouts
    by_ranks: _ByRanks
    pairs: FlushPairs
    # The deal's boards, by the first player's category and the outcome.
    boards: OutcomeCounts
    # `[rank]`: the cards left. `[draw]`: the ways to draw it from those, and the board's rank row.
    left: U8
    ways: I32
    rows: U16


def seconds_per_deal(game: Game, players: int, board_cards: int) -> float:
    """A fixed estimate, so that the choice of a method never depends on the clock."""
    to_come = BOARD_CARDS - board_cards
    multisets = comb(len(game.deck.ranks) + to_come - 1, to_come)
    pairs = players * comb(game.hole_cards, 2) * (1 + game.hi_lo)
    return 1e-7 + 1e-9 * multisets * (1.5 * pairs + (15 if board_cards else 30))


def count_deals(
    game: Game, deals: Deals, workers: Workers, by_category: bool = False
) -> Iterator[F64]:
    """`[deal, the first player's category, seat, figure]`, summed over each deal's boards, for
    one run of the deals after another. One figure more, at the end, is the boards themselves.

    Unless it is `by_category`, all the boards are in one category.
    """
    (count, players, _), board_cards = deals.hole.shape, deals.board.shape[1]
    values, draws = _values(game, by_category), runouts(game.deck, BOARD_CARDS - board_cards)
    rows = len(game.order.categories) if by_category else 1

    def run(some: slice) -> F64:
        tally = np.zeros((some.stop - some.start, rows, players, len(figures_of(game)) + 1))
        work = _new_count(game, values, draws, players, rows)
        _count(work, deals.hole[some], deals.board[some], deals.stub[some], tally)
        return tally

    per_task = int(_SECONDS_PER_TASK / seconds_per_deal(game, players, board_cards)) + 1
    return workers.map(run, slices(count, min(per_task, _MOST_IN_TASK // rows)))


@cache
def _values(game: Game, by_category: bool) -> _Values:
    tables = pair_tables(game, BOARD_CARDS)
    return _Values(
        add_rank=tables.add_rank,
        high=np.ascontiguousarray(tables.plain.transpose(1, 2, 0)),
        low=np.ascontiguousarray(tables.low.transpose(1, 2, 0), np.uint16),
        flush_row=tables.flush_row,
        flush=np.ascontiguousarray(tables.flush.transpose(1, 2, 0)),
        fewest_suited=min(game.hole_cards_played),
        category=five_card_values(game.order).category * by_category,
    )


def _new_count(game: Game, values: _Values, runouts: Runouts, players: int, rows: int) -> _Count:
    draws, outcomes = len(runouts.top), outcome_count(game, players)
    words, shorts = np.zeros((4, draws), np.int32), np.empty((3, draws), np.uint16)
    pairs = np.empty((3, players * comb(game.hole_cards, 2)), np.uint8)
    return _Count(
        values,
        runouts,
        _ByRanks(words[0], shorts[0], shorts[1], words[1], words[2]),
        FlushPairs(pairs[0], pairs[1], pairs[2]),
        OutcomeCounts(
            np.zeros((rows, outcomes), np.int32), np.zeros(rows * outcomes + 1, np.int32)
        ),
        left=np.empty(RANK_COUNT, np.uint8),
        ways=words[3],
        rows=shorts[2],
    )


@kernel
def _count(work: _Count, holes: U8, boards: U8, stubs: I64, tally: F64) -> None:
    for deal in range(len(tally)):
        hole, board, stub = holes[deal], boards[deal], stubs[deal]
        runouts = _settle_by_ranks(work, hole, board, stub)
        for suit in range(_SUITS):
            _settle_flushes(work, hole, board, stub, suit)
        for runout in range(np.uint64(runouts)):
            _add_boards(work, runout, Flushes(0, 0, 0), work.by_ranks.boards[runout])
        pay_and_clear(work.boards, tally[deal])


@inlined
def _settle_by_ranks(work: _Count, hole: U8, board: U8, stub: int) -> int:
    """Fill `work.by_ranks`. The result is the number of runouts."""
    values, found, to_come = work.values, work.by_ranks, BOARD_CARDS - len(board)
    start, first = np.uint16(0), work.runouts.first[to_come]
    for card in board:
        start = values.add_rank[start, card >> 2]
    extend_board(work.runouts, values.add_rank, start, work.rows)
    for rank in range(RANK_COUNT):
        work.left[rank] = count_bits(stub >> _SUITS * rank & 15)
    count_ways(work.runouts, to_come, work.left, work.ways)
    rows, ways = work.rows[first:], work.ways[first:]
    for runout in range(len(rows)):
        found.boards[runout] = ways[runout]
    # The high goes last, so that `best` and `first` are left with it.
    if values.low.shape[2]:
        _show_hands(values.low, hole, rows, found.best, found.first, found.low_winners)
        for runout in range(len(rows)):
            found.low_winners[runout] <<= len(hole)
    _show_hands(values.high, hole, rows, found.best, found.first, found.high_winners)
    return len(rows)


@step
def _show_hands(by_pair: U16, hole: U8, rows: U16, best: U16, own: U16, winners: I32) -> None:
    """One half of the pot, on each runout. `winners` gets a bit for each seat with the `best`
    value. The last seat shows first, so `own` is left with the first player's value."""
    for runout in range(len(rows)):
        best[runout] = winners[runout] = 0
    for seat in range(len(hole) - 1, -1, -1):
        for runout in range(len(rows)):
            own[runout] = 0
        for i in range(hole.shape[1]):
            for j in range(i):
                of_pair = by_pair[hole[seat, i] >> 2, hole[seat, j] >> 2]
                for runout in range(len(rows)):
                    own[runout] = max(own[runout], of_pair[rows[runout]])
        for runout in range(len(rows)):
            best[runout], winners[runout] = challenge(
                best[runout], winners[runout], own[runout], seat
            )


@inlined
def _settle_flushes(work: _Count, hole: U8, board: U8, stub: int, suit: int) -> None:
    """Afterwards, `by_ranks.boards` has none on which a flush in this suit changes anything."""
    values, runouts, to_come = work.values, work.runouts, BOARD_CARDS - len(board)
    on_board = in_stub = 0
    for card in board:
        on_board |= (card & 3 == suit) << (card >> 2)
    pairs, most_suited = list_flush_pairs(hole, suit, values.fewest_suited, work.pairs)
    needed = _FLUSH - most_suited - int(np.int64(count_bits(on_board)))
    if not pairs or needed > to_come:
        return
    most_off_suit = to_come - max(needed, 0)
    for rank in range(RANK_COUNT):
        cards = stub >> _SUITS * rank & 15
        in_stub |= (cards >> suit & 1) << rank
        work.left[rank] = count_bits(cards & ~(1 << suit))
    count_ways(runouts, most_off_suit, work.left, work.ways)

    for off_suit in range(most_off_suit + 1):
        ways = work.ways[runouts.first[off_suit] : runouts.first[off_suit + 1]]
        for i in range(runouts.first_suited[off_suit], runouts.first_suited[off_suit + 1]):
            if not runouts.suited[i] & ~in_stub:
                start = runouts.first_joined[i]
                row = values.flush_row[np.uint16(on_board | runouts.suited[i])]
                flushes = show_flushes(values.flush, row, work.pairs, pairs)
                _take_boards(work, flushes, runouts.joined[start:], ways)


@inlined
def _take_boards(work: _Count, flushes: Flushes, runouts: U16, ways: I32) -> None:
    """The boards with one set of suited cards. Each draw of the other cards gives one of `runouts`,
    in so many `ways`."""
    found = work.by_ranks
    if work.values.low.shape[2] or len(work.boards.counts) > 1:
        for draw in range(len(ways)):
            found.boards[runouts[draw]] -= ways[draw]
            _add_boards(work, runouts[draw], flushes, ways[draw])
        return
    # With no low and no category to tell them apart, those that the flush wins have one outcome.
    won = 0
    for draw in range(len(ways)):
        taken = ways[draw] * (flushes.best > found.best[runouts[draw]])
        found.boards[runouts[draw]] -= taken
        won += taken
    add_outcome(work.boards, 0, flushes.winners, won)


@inlined
def _add_boards(work: _Count, runout: Whole, flushes: Flushes, boards: Whole) -> None:
    found = work.by_ranks
    high = flushes.winners if flushes.best > found.best[runout] else found.high_winners[runout]
    category = work.values.category[np.uint16(max(flushes.first, found.first[runout]))]
    add_outcome(work.boards, category, high | found.low_winners[runout], boards)
