"""Counts the finishing orders of triples of hands.

Triples with the same ranks share their counts with suits ignored, and what each pattern of suited
cards changes in them. Patterns share work too. They differ in the sets of suited ranks that they
leave for the board, so each run of sets is tallied apart, and a pattern adds up those it allows.

With `AsKs`, `QsQh` and `JdTd`, spades show the pattern A, K and one Q, so the board's spades can be
any set without those three. Diamonds show J and T, and allow the sets without those two.
"""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import I8, I16, I64, U8, U16, Flags, kernel, step
from pokertables.kernels.three_way.boards import (
    BLIND,
    FOUR_SUITED,
    MAX_RUNS,
    RANK_PAIRS,
    BoardLevels,
    Runs,
    board_levels,
)
from pokertables.kernels.three_way.tally import (
    EVENTS,
    EVENTS_TO_ORDERS,
    WIDTH,
    add_weighted,
    tally_events,
)
from pokertables.kernels.three_way.triples import CARDS, PATTERNS, Triples, grouped
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.cards import RANK_COUNT, SUITS
from pokertables.rules.game import Game

_EVENTS, _OTHER_SUITS = len(EVENTS), len(SUITS) - 1
_TALLY = _EVENTS * WIDTH
_GROUPS_PER_TASK = 500
# `[pattern]`: less its lone cards, which make no flush with three on the board.
_BOTH_SUITED = np.array([3 * (each & each >> 1 & 0b010101) for each in range(PATTERNS)])
_BY_BOTH_SUITED = np.argsort(_BOTH_SUITED, kind="stable")


class _GroupScratch(NamedTuple):
    # `[pattern]`: whether a triple of the group shows it, and the mask of its suited ranks.
    wanted: Flags
    suited: I64
    # `[pattern, event]`: boards. The last row is the count with suits ignored.
    changes: I64
    # `[pattern, block * WIDTH + lane]`, and `[row * WIDTH + lane]`: the ways to deal a lane.
    weights: I16
    blind_weights: I16
    # `[rank]`: cards that the hands hold outside the suit.
    held: I64
    # `[run, event * WIDTH + lane]`, with suits and without, and one such row for sums.
    tallies: U8
    blind_tallies: U8
    lanes: I16
    one_row: U16


def order_counts(game: Game, hands: U8, triples: I64, workers: Workers) -> tuple[I64, I64]:
    """For each triple, the ways to deal it, and `[triple, order]`: its deals that end so.

    `hands` is `[hand, 2]`, a combo of each, higher card first. `triples` is `[triple, seat]`.
    """
    boards, groups = board_levels(game), grouped(hands, triples)
    counts = np.zeros((len(triples), _EVENTS), np.int64)

    def run(some: slice) -> None:
        scratch = _GroupScratch(
            wanted=np.zeros(PATTERNS, bool),
            suited=np.zeros(PATTERNS, np.int64),
            changes=np.zeros((PATTERNS + 1, _EVENTS), np.int64),
            weights=np.zeros((PATTERNS, (FOUR_SUITED + 1) * WIDTH), np.int16),
            blind_weights=np.zeros(boards.ways.shape[-1], np.int16),
            held=np.zeros(RANK_COUNT, np.int64),
            tallies=np.zeros((MAX_RUNS, _TALLY), np.uint8),
            blind_tallies=np.zeros((MAX_RUNS, _TALLY), np.uint8),
            lanes=np.zeros(_TALLY, np.int16),
            one_row=np.zeros(1, np.uint16),
        )
        _count(some.start, some.stop, groups, boards, scratch, counts)

    list(workers.map(run, slices(len(groups.pairs), _GROUPS_PER_TASK)))
    return groups.combos[groups.shape], counts @ EVENTS_TO_ORDERS


@kernel
def _count(
    first: int,
    last: int,
    triples: Triples,
    boards: BoardLevels,
    scratch: _GroupScratch,
    counts: I64,
) -> None:
    """Fill in `counts[triple, event]` for the triples of groups `first` to `last`."""
    wanted, changes = scratch.wanted, scratch.changes
    for group in range(first, last):
        pairs = triples.pairs[group]
        members = triples.members[triples.start[group] : triples.start[group + 1]]
        for pattern in range(PATTERNS):
            wanted[pattern] = False
            for triple in members:
                wanted[pattern] |= triples.occurrences[triples.shape[triple], pattern] > 0
            scratch.suited[pattern] = _hold(pairs, pattern, scratch.held)
            _weigh_lanes(scratch.held, scratch.suited[pattern], scratch.weights[pattern])
        for pattern in range(PATTERNS + 1):
            for event in range(_EVENTS):
                changes[pattern, event] = 0

        _count_blind(pairs, boards, scratch)
        for block in range(FOUR_SUITED + 1):
            runs = boards.runs[int(block == FOUR_SUITED)]
            _count_changes(pairs, block, boards.levels[block], runs, scratch)

        # `changes` now has the suit-blind count, and what each pattern in the group changes.
        for triple in members:
            shape = triples.shape[triple]
            for event in range(_EVENTS):
                deals = triples.combos[shape] * changes[PATTERNS, event]
                for pattern in range(PATTERNS):
                    deals += triples.occurrences[shape, pattern] * changes[pattern, event]
                counts[triple, event] = deals


@step
def _hold(pairs: I64, pattern: int, held: I64) -> int:
    """Counts the cards outside the suit into `held`, and returns the mask of the ranks in it."""
    for rank in range(RANK_COUNT):
        held[rank] = 0
    suited = 0
    for card in range(CARDS):
        rank, in_suit = RANK_PAIRS[pairs[card // 2], card % 2], pattern >> card & 1
        suited |= in_suit << rank
        held[rank] += 1 - in_suit
    return suited


@step
def _weigh_lanes(held: I64, suited: int, weights: I16) -> None:
    """The ways to deal each lane's cards, as `boards` orders the lanes."""
    for lane in range(len(RANK_PAIRS)):
        a, b = RANK_PAIRS[lane, 0], RANK_PAIRS[lane, 1]
        left_a, left_b = _OTHER_SUITS - held[a], _OTHER_SUITS - held[b]
        weights[lane] = left_a * (left_a - 1) >> 1 if a == b else left_a * left_b
    for rank in range(RANK_COUNT):
        weights[FOUR_SUITED * WIDTH + rank] = _OTHER_SUITS - held[rank]
        weights[FOUR_SUITED * WIDTH + RANK_COUNT + rank] = 1 - (suited >> rank & 1)


@step
def _count_blind(pairs: I64, boards: BoardLevels, scratch: _GroupScratch) -> None:
    """Add every board, as if there were no flushes, to the last row of `changes`."""
    held, weights, tally = scratch.held, scratch.blind_weights, scratch.tallies[0]
    _hold(pairs, 0, held)
    for board in range(len(weights)):
        weights[board] = 1
    for rank in range(RANK_COUNT):
        # Five cards of a rank cannot be dealt, and such a triple has no combos.
        ways = boards.ways[rank, min(held[rank], len(SUITS))]
        for board in range(len(weights)):
            weights[board] *= ways[board]
    levels = boards.blind_levels
    for row in range(levels.shape[1]):
        scratch.one_row[0] = row
        tally_events(levels[pairs[0]], levels[pairs[1]], levels[pairs[2]], scratch.one_row, tally)
        add_weighted(tally, weights[row * WIDTH :], scratch.changes[PATTERNS])


@step
def _count_changes(pairs: I64, block: int, levels: I8, runs: Runs, scratch: _GroupScratch) -> None:
    """Add to `changes` the block's boards with each pattern's flushes, less those without."""
    ranks, tallied = scratch.suited[PATTERNS - 1], -1
    rows, start, holds = (
        runs.rows[ranks],
        runs.start[ranks],
        runs.holds[ranks, : runs.how_many[ranks]],
    )
    a, b, c = levels[pairs[0]], levels[pairs[1]], levels[pairs[2]]
    tallies, blind_tallies, lanes = scratch.tallies, scratch.blind_tallies, scratch.lanes
    for run in range(len(holds)):
        sets = rows[start[run] : start[run + 1]]
        tally_events(a[BLIND], b[BLIND], c[BLIND], sets, blind_tallies[run])

    # `flushing` is the pattern's cards that can make a flush here. `tallies` is for `tallied`, so
    # neighbours with the same such cards share it.
    for pattern in _BY_BOTH_SUITED:
        flushing = pattern if block == FOUR_SUITED else _BOTH_SUITED[pattern]
        if not scratch.wanted[pattern] or (block != FOUR_SUITED and flushing == 0):
            continue
        if flushing != tallied:
            tallied = flushing
            first, second, third = a[flushing & 3], b[flushing >> 2 & 3], c[flushing >> 4]
            for run in range(len(holds)):
                if holds[run] & scratch.suited[flushing] == 0:
                    sets = rows[start[run] : start[run + 1]]
                    tally_events(first, second, third, sets, tallies[run])
        # The board can have only the runs with none of the pattern's suited ranks.
        for lane in range(_TALLY):
            lanes[lane] = 0
        for run in range(len(holds)):
            if holds[run] & scratch.suited[pattern] == 0:
                with_suits, without = tallies[run], blind_tallies[run]
                for lane in range(_TALLY):
                    lanes[lane] += np.int16(with_suits[lane]) - np.int16(without[lane])
        add_weighted(lanes, scratch.weights[pattern, block * WIDTH :], scratch.changes[pattern])
