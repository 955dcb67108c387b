"""Scores every hand against one random opponent, when the best low takes half the pot.

The sweep goes up by high value, as in `sweep`, but keeps its counts once for each low that the
board allows: those of the opponents with that low or a better one. A hand can then ask how its low
compares among the opponents that it beats for high, those that it does not lose to, and all.

Say a hero beats 700 opponents for high. If 250 of them have a low no worse than its own, and 200 a
better one, then it scoops against 450, takes three quarters against 50, and half against 200.
"""

from functools import cache
from itertools import combinations
from math import prod
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.pair_tables import pair_tables
from pokertables.kernels.indexing.hand_types import hand_types
from pokertables.kernels.jit import I64, U8, U16, Record, Records, Whole, kernel, step
from pokertables.kernels.lanes import dot, load, store
from pokertables.kernels.memory import prefetch
from pokertables.kernels.whole_tables.blockers import (
    Subsets,
    Swept,
    add_entry,
    add_pending,
    gather_terms,
    new_swept,
    opponents,
    subsets_of,
)
from pokertables.kernels.whole_tables.layout import AHEAD, Layout, credit_of
from pokertables.kernels.whole_tables.walk import Scorer, total_over_boards
from pokertables.kernels.workers import Workers
from pokertables.rules.cards import BOARD_CARDS, RANK_COUNT
from pokertables.rules.game import Game
from pokertables.rules.hand_order import LOWS

# The tally is `[opponent's high, whether the hero has a low, opponent's low]`, flattened.
_SHAPE = (3, 2, 3)
_BY_HIGH = _SHAPE[1] * _SHAPE[2]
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


class _LowSweep(NamedTuple):
    subsets: Subsets
    # Each array has a copy for each low, with the opponents who have that low or a better one.
    swept: Swept
    # `[hand type]`: as in `HandTypes`.
    blind_hand: U16


def hi_lo_counts(game: Game, combos: U8, workers: Workers) -> HiLoCounts:
    return split_pots(game, total_over_boards(game, BOARD_CARDS, scorer(game), combos, workers))


def split_pots(game: Game, tally: I64) -> HiLoCounts:
    """What the totals of `scorer` come to."""
    # Differences make the opponent worse, equal or better, in each half.
    by_high = np.diff(tally.reshape(-1, *_SHAPE).swapaxes(1, 2), axis=2, prepend=0)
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
    types, subsets = hand_types(game.hole_cards), subsets_of(game.hole_cards)
    places, ranks_held = _low_places(game), types.hands[: types.blind_hands]
    pairs_held = np.array([a * RANK_COUNT + b for a, b in combinations(ranks_held.T, 2)])

    def new_sweep() -> _LowSweep:
        return _LowSweep(subsets, new_swept(subsets, int(places.max()) + 1), types.blind_hand)

    @cache
    def lows_of_hands(by_pair: bytes) -> U8:
        """`[suit-blind hand]`. Boards with the same low ranks give the same."""
        best: U8 = np.frombuffer(by_pair, np.uint8)[pairs_held].max(axis=0)
        return best

    def score(layout: Layout, levels: Records, ranks: int, sweep: _LowSweep, tally: I64) -> None:
        best_low = int(places[ranks].max())
        sweep.swept.held[: best_low + 1] = 0
        _sweep(layout, levels, lows_of_hands(places[ranks].tobytes()), best_low, sweep, tally)

    # Suits change no low, so the counts for `_ANY_HIGH` are suit-blind.
    return Scorer(score, new_sweep, prod(_SHAPE), blind_columns=_BY_HIGH)


def _low_places(game: Game) -> U8:
    """`[rank multiset, rank, rank]`: the low's place among those on the board, or 0 for none."""
    by_pair = pair_tables(game, BOARD_CARDS).low
    boards = np.arange(len(by_pair))[:, None, None]
    possible = np.zeros((len(by_pair), len(LOWS) + 1), np.uint8)
    possible[boards, by_pair] = by_pair > 0
    places: U8 = possible.cumsum(axis=1, dtype=np.uint8)[boards, by_pair]
    return places


@kernel
def _sweep(
    layout: Layout, levels: Records, low_of: U8, best_low: int, sweep: _LowSweep, tally: I64
) -> None:
    """`low_of[suit-blind hand]` is the place of its low, up to `best_low`."""
    # Given plain constants, Numba would compile `_ask` once for each.
    for level in levels:
        _ask(layout, level, np.int64(_HIGH_WORSE), low_of, best_low, sweep, tally)
        _add(layout, level, low_of, best_low, sweep)
        if level.can_tie:
            _ask(layout, level, np.int64(_HIGH_NO_BETTER), low_of, best_low, sweep, tally)
    # Every opponent is now swept. A flush class's tally has no columns for this.
    if tally.shape[1] > _ANY_HIGH * _BY_HIGH:
        for level in levels:
            _ask(layout, level, np.int64(_ANY_HIGH), low_of, best_low, sweep, tally)


@step
def _add(layout: Layout, level: Record, low_of: U8, best_low: int, sweep: _LowSweep) -> None:
    """The level's hands become opponents, in the counts for their low and for each worse one."""
    subsets, (held, _, pending), blind_hand = sweep
    for family in layout.families[level.first_family : level.end_family]:
        a, b = family.a, family.b
        for entry in range(family.first_entry, family.end_entry):
            rest, combos = layout.rest[entry], load(layout.combos, entry)
            for low in range(low_of[blind_hand[layout.hand[entry]]] + 1):
                add_entry(held[low], pending[low], subsets, a, b, rest, combos)
                store(pending[low], 0, load(pending[low], 0) + combos)
        for low in range(best_low + 1):
            add_pending(held[low], pending[low], layout, subsets, family)


@step
def _ask(
    layout: Layout,
    level: Record,
    high: Whole,
    low_of: U8,
    best_low: int,
    sweep: _LowSweep,
    tally: I64,
) -> None:
    """Each hand of the level counts the swept opponents: all, those whose low is no worse than its
    own, and those whose low is better. `high` says who is swept, and so which columns to tally."""
    subsets, (held, terms, _), blind_hand = sweep
    own_term = 0 if high == _HIGH_WORSE else subsets.own_term
    # Hands that cannot tie share a card, so sweeping their level would change nothing for them.
    answers_both = high == _HIGH_WORSE and not level.can_tie
    for family in layout.families[level.first_family : level.end_family]:
        for low in range(best_low + 1):
            gather_terms(held[low], terms[low], layout, subsets, family)
        a, b = family.a, family.b
        for entry in range(family.first_entry, family.end_entry):
            ahead = layout.hand[entry + AHEAD] * tally.shape[1]
            prefetch(tally, ahead + high * _BY_HIGH + _BY_HIGH // 2)
            hand, deals = layout.hand[entry], 0
            credit = credit_of(layout.credits, load(layout.combos, entry))
            mine = low_of[blind_hand[hand]]
            for asked in range(_LOW_BETTER + (mine < best_low)):
                # With no low of its own, the hero's first two questions are one.
                if mine or asked != _LOW_NO_WORSE:
                    least = np.uint32((asked != _ANY_LOW) * mine + (asked == _LOW_BETTER))
                    count = opponents(held[least], terms[least], layout, subsets, a, b, entry)
                    deals = dot(credit, count + own_term * (asked != _LOW_BETTER))
                column = high * _BY_HIGH + (mine > 0) * _SHAPE[2] + asked
                tally[hand, np.uint32(column)] += deals
                if answers_both:
                    tally[hand, np.uint32(column + _BY_HIGH)] += deals
