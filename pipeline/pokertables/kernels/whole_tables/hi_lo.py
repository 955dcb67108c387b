"""Scores every hand against one random opponent, when the best low takes half the pot.

The sweep goes up by high value, as in `sweep`, but keeps its counts once for each low that the
board allows: those of the opponents with that low or a better one. A hand can then ask how its low
compares among the opponents that it beats for high, those that it does not lose to, and all.
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.pair_tables import pair_tables
from pokertables.kernels.indexing.hand_types import IN_SUIT, hand_types
from pokertables.kernels.jit import I32, I64, U8, U16, Whole, kernel, step
from pokertables.kernels.lanes import dot, load, new_lanes, store
from pokertables.kernels.whole_tables.blockers import (
    Blockers,
    add_opponents,
    new_blockers,
    opponents,
    set_shares,
)
from pokertables.kernels.whole_tables.layout import Layout, credit_of
from pokertables.kernels.whole_tables.walk import Scorer, total_over_boards
from pokertables.kernels.workers import Workers
from pokertables.rules.cards import BOARD_CARDS
from pokertables.rules.game import Game
from pokertables.rules.hand_order import LOWS

# The tally is `[whether the hero has a low, opponent's high, opponent's low]`, flattened.
_SHAPE = (2, 3, 3)
_HIGH_WORSE, _HIGH_NO_BETTER, _ANY_HIGH = range(3)
_ANY_LOW, _LOW_NO_WORSE, _LOW_BETTER = range(3)
# Quarters of the pot that a half is worth to the hero, if the opponent is worse, equal or better.
_QUARTERS = np.array([2, 1, 0])


class HiLoCounts(NamedTuple):
    """Each is `[combo]`, and all but `low_boards` count deals."""

    wins: I64
    three_quarters: I64
    halves: I64
    quarters: I64
    losses: I64
    high_wins: I64
    high_ties: I64
    low_wins: I64
    low_ties: I64
    low_losses: I64
    low_boards: I64


class _Scratch(NamedTuple):
    # `[rank multiset, suit-blind hand]`: its low's place among those on the board, or 0 for none.
    low: U8
    # `[rank multiset]`: the best such place. `[hand type]`: as in `Lattice`.
    best_low: U8
    blind_hand: U16
    blockers: Blockers
    # `[low, set, lane]`.
    held: I32


def hi_lo_counts(game: Game, combos: U8, workers: Workers) -> HiLoCounts:
    return split_pots(game, total_over_boards(game, BOARD_CARDS, scorer(game), combos, workers))


def split_pots(game: Game, tally: I64) -> HiLoCounts:
    """What the totals of `scorer` come to."""
    # Differences make the opponent worse, equal or better, in each half.
    by_high = np.diff(tally.reshape(-1, *_SHAPE), axis=2, prepend=0)
    deals = -np.diff(by_high, axis=3, append=0)
    without_low, with_low = deals[:, 0], deals[:, 1]
    share = np.stack([_QUARTERS[:, None] + _QUARTERS] * 2)
    # Where neither has a low, the high takes all.
    share[0, :, 1] = 2 * _QUARTERS
    losses, quarters, halves, three_quarters, wins = (
        deals[:, share == taken].sum(axis=1) for taken in range(5)
    )
    high_wins, high_ties, _ = (without_low + with_low).sum(axis=2).T
    low_wins, low_ties, _ = with_low.sum(axis=1).T
    return HiLoCounts(
        wins=wins,
        three_quarters=three_quarters,
        halves=halves,
        quarters=quarters,
        losses=losses,
        high_wins=high_wins,
        high_ties=high_ties,
        low_wins=low_wins,
        low_ties=low_ties,
        low_losses=deals[..., 2].sum(axis=(1, 2)),
        low_boards=with_low.sum(axis=(1, 2)) // (game.deals() // game.boards()),
    )


def scorer(game: Game) -> Scorer:
    lattice, low = hand_types(game.hole_cards).lattice, _low_places(game)
    best_low = low.max(axis=1)

    def new_scratch() -> _Scratch:
        held = new_lanes(int(best_low.max()) + 1, lattice.first_hand)
        return _Scratch(low, best_low, lattice.blind_hand, new_blockers(game), held)

    return Scorer(_sweep, new_scratch, int(np.prod(_SHAPE)))


def _low_places(game: Game) -> U8:
    by_pair = pair_tables(game, BOARD_CARDS).low
    boards = np.arange(len(by_pair))[:, None, None]
    possible = np.zeros((len(by_pair), len(LOWS) + 1), np.uint8)
    possible[boards, by_pair] = by_pair > 0
    places = possible.cumsum(axis=1, dtype=np.uint8)[boards, by_pair]
    hands = hand_types(game.hole_cards).hands
    ranks = hands[hands[:, -1] < IN_SUIT].T
    best = np.zeros((len(by_pair), ranks.shape[1]), np.uint8)
    for a, b in combinations(ranks, 2):
        np.maximum(best, places[:, a, b], out=best)
    return best


@kernel
def _sweep(layout: Layout, levels: int, ranks: int, scratch: _Scratch, tally: I64) -> None:
    set_shares(scratch.blockers, layout.ways)
    for low in range(scratch.best_low[ranks] + 1):
        for s in range(len(layout.ways)):
            store(scratch.held[low], s, 0)

    for level in range(levels):
        start, end = layout.start[level], layout.start[level + 1]
        _tally(layout, start, end, ranks, np.int64(_HIGH_WORSE), scratch, tally)
        for i in range(start, end):
            entry = layout.order[i]
            hand, combos = layout.hand[entry], load(layout.combos, entry)
            for low in range(scratch.low[ranks, scratch.blind_hand[hand]] + 1):
                add_opponents(scratch.held[low], scratch.blockers, hand, combos)
        _tally(layout, start, end, ranks, np.int64(_HIGH_NO_BETTER), scratch, tally)
    _tally(
        layout, layout.start[0], layout.start[levels], ranks, np.int64(_ANY_HIGH), scratch, tally
    )


@step
def _tally(
    layout: Layout, start: int, end: int, ranks: int, high: Whole, scratch: _Scratch, tally: I64
) -> None:
    held, blockers = scratch.held, scratch.blockers
    own_term = 0 if high == _HIGH_WORSE else blockers.own_term
    for i in range(start, end):
        entry = layout.order[i]
        hand, credit = layout.hand[entry], credit_of(layout, entry)
        low = scratch.low[ranks, scratch.blind_hand[hand]]
        column = ((low > 0) * _SHAPE[1] + high) * _SHAPE[2]
        deals = dot(credit, opponents(held[0], blockers, hand) + own_term)
        tally[hand, column + _ANY_LOW] += deals
        if low:
            deals = dot(credit, opponents(held[low], blockers, hand) + own_term)
        tally[hand, column + _LOW_NO_WORSE] += deals
        if low < scratch.best_low[ranks]:
            better = opponents(held[low + 1], blockers, hand)
            tally[hand, column + _LOW_BETTER] += dot(credit, better)
