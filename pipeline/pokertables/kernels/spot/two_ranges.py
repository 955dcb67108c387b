"""Exact results of one range against another on a board: one sweep for each runout.

Both sides' combos are taken from the weakest high up. `held[s]` is the signed weight of the swept
opponents that hold the set of cards `s`, so those that share no card with a hero are a sum over
the hero's subsets. Asked before and after the hero's own value, that gives the opponents who are
weaker and level. In hi-lo, `held[s]` is a row by low: the weight with that low or a worse one.
"""

from collections.abc import Callable
from functools import cache, reduce
from itertools import combinations
from math import comb, frexp
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.pair_tables import (
    BoardRows,
    PairTables,
    high_value,
    low_value,
    pair_tables,
    read_board,
)
from pokertables.kernels.jit import (
    F64,
    I32,
    I64,
    U8,
    U32,
    U64,
    count_bits,
    inlined,
    kernel,
    lowest_bit,
    unrolled,
)
from pokertables.kernels.spot.outcomes import outcome_count, payouts
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.cards import BOARD_CARDS, CARD_COUNT, FULL_DECK, RANK_COUNT
from pokertables.rules.combos import card_masks, card_sets, ids_of
from pokertables.rules.game import Game
from pokertables.rules.hand_order import LOW_RANKS, ranked_hands
from pokertables.rules.spot import Holding, Spot

# An outcome's bits for the hero alone, the opponent alone, and both.
_HERO, _OPPONENT, _BOTH = 1, 2, 3
# A board allows a low for each two low ranks, and none. Column 0 of `held` stays empty.
_LOW_COLUMNS = comb(len(LOW_RANKS), 2) + 2
_NO_LOW = 1
_END = -1
_SECONDS_PER_TASK = 0.1


class _Side(NamedTuple):
    # `[combo * hole cards]`, and `[combo]`.
    cards: U8
    masks: I64
    # `[combo, subset]`: rows of `held`, for every subset but the whole combo.
    subsets: U32


class _Sides(NamedTuple):
    hero: _Side
    opponent: _Side
    # `[subset]`: (-1) ** its size.
    signs: I64
    # The opponent's weights are whole numbers, so that the signed sums cancel exactly. `twin`
    # is, for each hero, the signed weight of the opponent who holds the very same cards.
    opponent_weight: I64
    twin: I64
    hero_weight: F64
    hero_group: I64


class _Queue(NamedTuple):
    """One side's live combos, as a linked list for each value, with each one's column of `held`."""

    head: I32
    next: I32
    low_column: U8


class _Scratch(NamedTuple):
    heroes: _Queue
    opponents: _Queue
    # A bit for each value that either side has.
    values: U64
    held: I64
    # `[hero, 3]`: the opponents settled so far. All, then those with a worse low and no better.
    counted: I64


def seconds_to_sweep(spot: Spot) -> float:
    """A fixed estimate, so that the choice of a method never depends on the clock."""
    combos = sum(len(player.masks) for player in spot.players)
    runouts = comb(spot.unseen.bit_count(), spot.to_come)
    return (
        2.5e-9 * (1 + 2 * spot.game.hi_lo) * (1 << spot.game.hole_cards) * combos * (runouts + 10)
    )


def sweep_runouts(spot: Spot, groups: I64, workers: Workers) -> tuple[F64, F64]:
    """`[group, seat, figure]` and the deals by group. `groups` numbers the hero's combos."""
    game, tables = spot.game, pair_tables(spot.game, BOARD_CARDS)
    sides, rows = _sides(game, spot.players[0], spot.players[1], groups)
    possible = card_masks(FULL_DECK, spot.to_come) & ~spot.unseen == 0
    to_come = card_sets(FULL_DECK, spot.to_come)[possible]
    boards = np.hstack([np.tile(np.array(spot.board, np.uint8), (len(to_come), 1)), to_come])
    values, sweep = len(ranked_hands(game.order)) + 1, _sweeper(game.hi_lo)
    sizes = unrolled(game.hole_cards), unrolled(len(sides.signs))

    def queue(side: _Side) -> _Queue:
        combos = len(side.masks)
        head = np.full(values, _END, np.int32)
        return _Queue(head, np.empty(combos, np.int32), np.zeros(combos, np.uint8))

    def run(some: slice) -> F64:
        scratch = _Scratch(
            heroes=queue(sides.hero),
            opponents=queue(sides.opponent),
            values=np.zeros(values // 64 + 1, np.uint64),
            held=np.zeros((rows, _LOW_COLUMNS if game.hi_lo else 1), np.int64),
            counted=np.zeros((len(groups), 3), np.int64),
        )
        tally = np.zeros((groups.max() + 1, outcome_count(game, 2)))
        sweep(tables, boards[some], sides, *sizes, scratch, tally)
        return tally

    per_task = int(len(boards) * _SECONDS_PER_TASK / seconds_to_sweep(spot)) + 1
    tally: F64 = reduce(np.add, workers.map(run, slices(len(boards), per_task)))
    outcomes = np.flatnonzero(tally.any(axis=0))
    return np.tensordot(tally[:, outcomes], payouts(game, 2, outcomes), 1), tally.sum(axis=1)


def _sides(game: Game, hero: Holding, opponent: Holding, groups: I64) -> tuple[_Sides, int]:
    """Also returns the number of rows that `held` needs."""
    sizes = range(game.hole_cards)
    chosen = [list(places) for size in sizes for places in combinations(range(len(sizes)), size)]
    first = np.cumsum([0, *(comb(CARD_COUNT, size) for size in sizes)])
    subsets = [np.empty((len(side.masks), len(chosen)), np.uint32) for side in (hero, opponent)]
    occurs = np.zeros((2, first[-1]), bool)
    for side, ids, has in zip((hero, opponent), subsets, occurs, strict=True):
        for column, places in enumerate(chosen):
            ids[:, column] = first[len(places)] + ids_of(FULL_DECK, side.cards[:, places])
        has[ids] = True
    # Subsets that only one side has share a spare row for that side.
    shared = occurs.all(axis=0)
    row = (np.cumsum(shared) + 1).astype(np.uint32)

    # The largest power of two that keeps the total within 62 bits.
    scale = 2.0 ** (62 - frexp(opponent.weights.sum())[1])
    weight = np.maximum(np.rint(opponent.weights * scale), 1).astype(np.int64)
    same = np.searchsorted(opponent.masks, hero.masks).clip(max=len(weight) - 1)
    sides = _Sides(
        hero=_Side(hero.cards.ravel(), hero.masks, np.where(shared, row, 0)[subsets[0]]),
        opponent=_Side(
            opponent.cards.ravel(), opponent.masks, np.where(shared, row, 1)[subsets[1]]
        ),
        signs=np.array([(-1) ** len(places) for places in chosen]),
        opponent_weight=weight,
        twin=weight[same] * (opponent.masks[same] == hero.masks) * (-1) ** game.hole_cards,
        hero_weight=hero.weights / scale,
        hero_group=groups,
    )
    return sides, int(row[-1]) + 1


@inlined
def _lows_on(tables: PairTables, board: BoardRows) -> int:
    """A bit for each low that the board allows, and bit 0 for none."""
    lows = 1
    for a in range(RANK_COUNT):
        for b in range(a):
            lows |= 1 << tables.low[board.ranks, a, b]
    return lows


@inlined
def _line_up(
    tables: PairTables,
    board: BoardRows,
    on_board: int,
    lows: int,
    side: _Side,
    hole_cards: int,
    queue: _Queue,
    values: U64,
) -> None:
    for combo in range(len(side.masks)):
        if side.masks[combo] & on_board == 0:
            value = high_value(tables, board, side.cards, combo * hole_cards, hole_cards)
            queue.next[combo], queue.head[value] = queue.head[value], combo
            values[np.uint16(value >> 6)] |= np.uint64(1) << np.uint64(value & 63)
            if lows:
                low = low_value(tables, board, side.cards, combo * hole_cards, hole_cards)
                queue.low_column[combo] = count_bits(lows & (2 << low) - 1)


@inlined
def _apart(held: I64, subsets: U32, hero: np.uint32, count: int, column: int) -> int:
    total = 0
    for i in range(count):
        total += held[subsets[hero, i], np.uint8(column)]
    return total


@cache
def _sweeper(hi_lo: bool) -> Callable[..., None]:
    """One kernel for each pot rule, so that a game with no low pays nothing for lows."""

    @inlined
    def credit(
        sides: _Sides,
        scratch: _Scratch,
        hero: np.uint32,
        size: int,
        last: int,
        highs: int,
        tally: F64,
    ) -> None:
        """Settle the hero with the opponents swept since it was last asked, all of one `highs`."""
        held, subsets, counted = scratch.held, sides.hero.subsets, scratch.counted[hero]
        weight, group = sides.hero_weight[hero], np.uint64(sides.hero_group[hero])
        # The twin has the hero's value, so it is swept after the weaker opponents.
        twin = 0 if highs == _HERO else sides.twin[hero]
        everyone = _apart(held, subsets, hero, size, last) + twin
        new = everyone - counted[0] * (highs != _HERO)
        counted[0] = everyone
        if not hi_lo:
            tally[group, highs] += weight * new
            return
        column = scratch.heroes.low_column[hero]
        worse = _apart(held, subsets, hero, size, column - 1)
        no_better = _apart(held, subsets, hero, size, column) + twin
        new_worse = worse - counted[1] * (highs != _HERO)
        new_no_better = no_better - counted[2] * (highs != _HERO)
        counted[1], counted[2] = worse, no_better
        level_lows = _BOTH if column > _NO_LOW else 0
        tally[group, highs | _HERO << 2] += weight * new_worse
        tally[group, highs | level_lows << 2] += weight * (new_no_better - new_worse)
        tally[group, highs | _OPPONENT << 2] += weight * (new - new_no_better)

    @inlined
    def credit_value(
        sides: _Sides, scratch: _Scratch, value: int, size: int, last: int, highs: int, tally: F64
    ) -> None:
        hero = scratch.heroes.head[value]
        while hero != _END:
            credit(sides, scratch, np.uint32(hero), size, last, highs, tally)
            hero = scratch.heroes.next[np.uint32(hero)]

    @inlined
    def sweep_value(sides: _Sides, scratch: _Scratch, value: int, size: int, last: int) -> None:
        queue, subsets = scratch.opponents, sides.opponent.subsets
        link = queue.head[value]
        while link != _END:
            opponent = np.uint32(link)
            for i in range(size):
                row, signed = subsets[opponent, i], sides.signs[i] * sides.opponent_weight[opponent]
                if hi_lo:
                    for column in range(queue.low_column[opponent], np.uint8(last + 1)):
                        scratch.held[row, column] += signed
                else:
                    scratch.held[row, 0] += signed
            link = queue.next[opponent]

    @kernel
    def sweep(
        tables: PairTables,
        boards: U8,
        sides: _Sides,
        hole: tuple[int, ...],
        subsets: tuple[int, ...],
        scratch: _Scratch,
        tally: F64,
    ) -> None:
        heroes, opponents, values, size = (
            scratch.heroes,
            scratch.opponents,
            scratch.values,
            len(subsets),
        )
        for cards in boards:
            board, on_board = read_board(tables, cards, 0, BOARD_CARDS), 0
            for card in cards:
                on_board |= 1 << card
            lows = _lows_on(tables, board) if hi_lo else 0
            last = int(np.int64(count_bits(lows)))
            scratch.held[:, : last + 1] = 0
            _line_up(tables, board, on_board, lows, sides.hero, len(hole), heroes, values)
            _line_up(tables, board, on_board, lows, sides.opponent, len(hole), opponents, values)
            for word in range(len(values)):
                while values[word]:
                    value = 64 * word + int(np.int64(lowest_bit(values[word])))
                    values[word] &= values[word] - np.uint64(1)
                    credit_value(sides, scratch, value, size, last, _HERO, tally)
                    sweep_value(sides, scratch, value, size, last)
                    credit_value(sides, scratch, value, size, last, _BOTH, tally)
                    heroes.head[value] = opponents.head[value] = _END
            for hero in range(np.uint32(len(sides.twin))):
                if sides.hero.masks[hero] & on_board == 0:
                    credit(sides, scratch, np.uint32(hero), size, last, _OPPONENT, tally)

    return sweep
