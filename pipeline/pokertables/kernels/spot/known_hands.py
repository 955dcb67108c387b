"""Exact results of deals in which every player's cards are known.

Boards are not dealt one by one. Each multiset of ranks is first settled as if there were no
flushes. Then, for each set of ranks in one suit, the best flush takes the boards on which it
beats that result. Lows ignore suits, so they stand.
"""

from math import comb
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.five_cards import OFF_SUIT
from pokertables.kernels.evaluating.pair_tables import PairTables, pair_tables
from pokertables.kernels.jit import F64, I32, I64, U8, U16, count_bits, inlined, kernel, step
from pokertables.kernels.spot.outcomes import challenge, outcome_count, pay, rounded
from pokertables.kernels.spot.runouts import Runouts, count_ways, extend_board, runouts
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.cards import BOARD_CARDS, CARD_COUNT, RANK_COUNT, SUITS
from pokertables.rules.game import Game
from pokertables.rules.pot import figures_of

_SUITS = len(SUITS)
_SECONDS_PER_TASK = 0.05


class Deals(NamedTuple):
    # `[deal, seat, hole card]` and `[deal, board card]`.
    hole: U8
    board: U8
    # `[deal]`: the mask of the cards that can still come.
    stub: I64

    @property
    def boards(self) -> I64:
        """How many boards each deal has."""
        ways = [comb(left, BOARD_CARDS - self.board.shape[1]) for left in range(CARD_COUNT + 1)]
        return np.array(ways)[np.bitwise_count(self.stub)]


class _Pairs(NamedTuple):
    """Pairs of hole cards. Each is `[pair]`."""

    seat: U8
    first: U8
    second: U8


class _Scratch(NamedTuple):
    pairs: _Pairs
    left: U8
    # By runout: the ways to draw it and the rank row it leads to; then the same, for the cards
    # outside a flush suit.
    ways: I32
    rows: U16
    offsuit_ways: I32
    offsuit_rows: U16
    # By rank row, ignoring suits: the best high, the outcome, and the boards no flush has taken.
    best: U16
    outcome: I32
    boards: I32
    # Boards by outcome, and a list of the outcomes that have any.
    counts: I32
    seen: I32


def seconds_per_deal(game: Game, players: int, board_cards: int) -> float:
    """A fixed estimate, so that the choice of a method never depends on the clock."""
    to_come = BOARD_CARDS - board_cards
    multisets = comb(len(game.deck.ranks) + to_come - 1, to_come)
    pairs = players * comb(game.hole_cards, 2) * (1 + game.hi_lo)
    return 1e-7 + 1e-9 * multisets * (1.5 * pairs + (15 if board_cards else 30))


def count_deals(game: Game, deals: Deals, workers: Workers) -> F64:
    """`[deal, seat, figure]`, summed over the boards of each deal."""
    count, players, _ = deals.hole.shape
    tables, all_runouts = pair_tables(game, BOARD_CARDS), runouts(game.deck)
    tally = np.zeros((count, players, len(figures_of(game))))

    def run(rows: slice) -> None:
        some = Deals(deals.hole[rows], deals.board[rows], deals.stub[rows])
        scratch = _new_scratch(game, players, len(all_runouts.top), len(tables.plain))
        _count(tables, all_runouts, min(game.hole_cards_played), some, scratch, tally[rows])

    per_task = _SECONDS_PER_TASK / seconds_per_deal(game, players, deals.board.shape[1])
    list(workers.map(run, slices(count, int(per_task) + 1)))
    return rounded(tally)


def is_loaded() -> bool:
    return bool(getattr(_count, "signatures", None))


def _new_scratch(game: Game, players: int, runouts: int, rows: int) -> _Scratch:
    return _Scratch(
        pairs=_Pairs(*np.empty((3, players * comb(game.hole_cards, 2)), np.uint8)),
        left=np.empty(RANK_COUNT, np.uint8),
        ways=np.empty(runouts, np.int32),
        rows=np.empty(runouts, np.uint16),
        offsuit_ways=np.empty(runouts, np.int32),
        offsuit_rows=np.empty(runouts, np.uint16),
        best=np.zeros(rows, np.uint16),
        outcome=np.zeros(rows, np.int32),
        boards=np.zeros(rows, np.int32),
        counts=np.zeros(outcome_count(game, players), np.int32),
        seen=np.empty(outcome_count(game, players), np.int32),
    )


@kernel
def _count(
    tables: PairTables,
    runouts: Runouts,
    fewest_played: int,
    deals: Deals,
    scratch: _Scratch,
    tally: F64,
) -> None:
    to_come = BOARD_CARDS - deals.board.shape[1]
    for deal in range(len(tally)):
        hole, board, stub = deals.hole[deal], deals.board[deal], deals.stub[deal]
        _settle_by_ranks(tables, runouts, hole, board, stub, scratch)
        seen = 0
        for suit in range(_SUITS):
            pairs, most_suited = _flush_pairs(hole, suit, fewest_played, scratch.pairs)
            if pairs:
                seen = _take_flush_boards(
                    tables, runouts, len(hole), board, stub, suit, pairs, most_suited, seen, scratch
                )
        for s in range(runouts.first[to_come], runouts.first[to_come + 1]):
            if scratch.ways[s]:
                row = scratch.rows[s]
                seen = _add(scratch.outcome[row], scratch.boards[row], seen, scratch)
        for outcome in scratch.seen[:seen]:
            pay(np.int64(outcome), float(scratch.counts[outcome]), tally[deal])
            scratch.counts[outcome] = 0


@inlined
def _add(outcome: int, boards: int, seen: int, scratch: _Scratch) -> int:
    if boards and not scratch.counts[outcome]:
        scratch.seen[seen] = outcome
        seen += 1
    scratch.counts[outcome] += boards
    return seen


@step
def _settle_by_ranks(
    tables: PairTables, runouts: Runouts, hole: U8, board: U8, stub: int, scratch: _Scratch
) -> None:
    to_come, players = BOARD_CARDS - len(board), len(hole)
    start = np.uint16(0)
    for card in board:
        start = tables.add_rank[start, card >> 2]
    for rank in range(RANK_COUNT):
        scratch.left[rank] = count_bits(stub >> _SUITS * rank & 15)
    count_ways(runouts, to_come, scratch.left, scratch.ways)
    extend_board(runouts, to_come, tables.add_rank, start, scratch.rows)

    pairs, count = scratch.pairs, 0
    for seat in range(players):
        for i in range(hole.shape[1]):
            for j in range(i):
                pairs.seat[count] = seat
                pairs.first[count], pairs.second[count] = hole[seat, i] >> 2, hole[seat, j] >> 2
                count += 1
    for s in range(runouts.first[to_come], runouts.first[to_come + 1]):
        if scratch.ways[s]:
            row = scratch.rows[s]
            scratch.best[row], outcome = _best_of(tables.plain[row], pairs, count)
            if len(tables.low):
                outcome |= _best_of(tables.low[row], pairs, count)[1] << players
            scratch.outcome[row], scratch.boards[row] = outcome, scratch.ways[s]


@inlined
def _best_of(values: U16 | U8, pairs: _Pairs, count: int) -> tuple[int, int]:
    best = holders = 0
    for pair in range(np.uint64(count)):
        value = values[pairs.first[pair], pairs.second[pair]]
        best, holders = challenge(best, holders, value, pairs.seat[pair])
    return best, holders


@step
def _flush_pairs(hole: U8, suit: int, fewest_played: int, pairs: _Pairs) -> tuple[int, int]:
    """List the pairs that can make a flush. Returns how many, and the most suited cards in one."""
    count = most = 0
    for seat in range(len(hole)):
        for i in range(hole.shape[1]):
            for j in range(i):
                a, b = hole[seat, i], hole[seat, j]
                suited = (a & 3 == suit) + (b & 3 == suit)
                if suited >= fewest_played:
                    pairs.seat[count] = seat
                    pairs.first[count] = a >> 2 if a & 3 == suit else OFF_SUIT
                    pairs.second[count] = b >> 2 if b & 3 == suit else OFF_SUIT
                    count, most = count + 1, max(most, suited)
    return count, most


@step
def _take_flush_boards(
    tables: PairTables,
    runouts: Runouts,
    players: int,
    board: U8,
    stub: int,
    suit: int,
    pairs: int,
    most_suited: int,
    seen: int,
    scratch: _Scratch,
) -> int:
    to_come, on_board, in_stub = BOARD_CARDS - len(board), 0, 0
    for card in board:
        on_board |= (card & 3 == suit) << (card >> 2)
    fewest_to_come = max(0, 5 - most_suited - int(np.int64(count_bits(on_board))))
    if fewest_to_come > to_come:
        return seen
    for rank in range(RANK_COUNT):
        cards = stub >> _SUITS * rank & 15
        in_stub |= (cards >> suit & 1) << rank
        scratch.left[rank] = count_bits(cards & ~(1 << suit))
    count_ways(runouts, to_come - fewest_to_come, scratch.left, scratch.offsuit_ways)

    for size in range(fewest_to_come, to_come + 1):
        others = to_come - size
        for i in range(runouts.first_distinct[size], runouts.first_distinct[size + 1]):
            suited = runouts.distinct[i]
            if runouts.rank_mask[suited] & ~in_stub:
                continue
            flush_row = tables.flush_row[np.uint16(on_board | runouts.rank_mask[suited])]
            flush, holders = _best_of(tables.flush[flush_row], scratch.pairs, pairs)
            start = scratch.rows[suited]
            extend_board(runouts, others, tables.add_rank, start, scratch.offsuit_rows)
            without_low = 0
            for s in range(runouts.first[others], runouts.first[others + 1]):
                row = scratch.offsuit_rows[s]
                taken = scratch.offsuit_ways[s] * (flush > scratch.best[row])
                scratch.boards[row] -= taken
                if len(tables.low) and scratch.outcome[row] >> players:
                    lows = scratch.outcome[row] >> players << players
                    seen = _add(holders | lows, taken, seen, scratch)
                else:
                    without_low += taken
            seen = _add(holders, without_low, seen, scratch)
    return seen
