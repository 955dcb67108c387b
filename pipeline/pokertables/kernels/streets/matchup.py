"""One range's points against another on many boards, each by itself.

Boards of one class put the combos in one order, so they are valued and sorted once for the class.
On each board, the opponents that it leaves are swept from the weakest up. `held[s]` is the weight
swept so far that holds the set of cards `s`, so that which shares no card with a hero is a signed
sum over the hero's subsets. Asked before and after the hero's own value, that gives two points for
each opponent beaten and one for each tied.

Only sets that both sides hold are kept. Against a known hand there are none, and a board is one
vectorised sum.
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.pair_tables import (
    BoardRows,
    PairTables,
    high_value,
    low_value,
    pair_tables,
)
from pokertables.kernels.jit import F64, I64, U8, U16, U32, Whole, inlined, kernel, step, unrolled
from pokertables.kernels.streets.levels import (
    VALUES,
    Levels,
    Queue,
    line_up,
    new_levels,
    new_queue,
    set_levels,
    slot_of,
    whole_weights,
)
from pokertables.rules.cards import BOARD_CARDS
from pokertables.rules.combos import masks_of
from pokertables.rules.game import Game
from pokertables.rules.hand_order import LOWS
from pokertables.rules.spot import Holding

# What is contested. The low half goes to the best low, or to the best high if neither has one.
# In `NOTHING` every pair ties, so the points are the weight of the pairs that a board leaves.
HIGH, LOW_HALF, NOTHING = range(3)
_BELOW_LOWS = VALUES - len(LOWS) - 1
# See `unrolled`.
_Size = tuple[int, ...]


class _Side(NamedTuple):
    # `[combo * hole cards]`, and `[combo]`.
    cards: U8
    masks: I64
    numbers: U32


class _Sides(NamedTuple):
    hero: _Side
    opponent: _Side
    hero_weight: F64
    opponent_weight: I64
    # `[hero, subset]`: rows of `held`. Row 0 stays empty, for the sets that no opponent holds.
    hero_sets: U32
    # `[term]`: an opponent, a set of its cards that some hero holds, and its weight, negated for
    # a set of odd size.
    owner: U32
    row: U32
    signed_weight: I64


class _Scratch(NamedTuple):
    # `[combo]`: its value, and then its slot.
    hero_slot: U16
    opponent_slot: U16
    levels: Levels
    heroes: Queue
    opponents: Queue
    terms: Queue
    # In the order of `opponents`.
    masks: I64
    weights: I64
    held: I64


class Matchup:
    """It is quickest with the smaller range as the hero."""

    def __init__(self, game: Game, hero: Holding, opponent: Holding) -> None:
        places = range(game.hole_cards)
        chosen = [list(each) for size in places for each in combinations(places, size + 1)]
        ours = np.column_stack([masks_of(hero.cards[:, each]) for each in chosen])
        weights, distinct, terms = whole_weights(opponent.weights), np.unique(ours), []
        for each in chosen:
            theirs = masks_of(opponent.cards[:, each])
            owners = np.flatnonzero(np.isin(theirs, distinct))
            terms.append([owners, theirs[owners], weights[owners] * (-1) ** len(each)])
        owner, sets, signed_weight = np.hstack(terms)
        shared = np.union1d([0], sets)
        self._game, self._rows = game, len(shared)
        self._sides = _Sides(
            hero=_side(hero),
            opponent=_side(opponent),
            hero_weight=hero.weights / hero.weights.max(),
            opponent_weight=weights,
            hero_sets=(np.searchsorted(shared, ours) * np.isin(ours, shared)).astype(np.uint32),
            owner=owner.astype(np.uint32),
            row=np.searchsorted(shared, sets).astype(np.uint32),
            signed_weight=signed_weight,
        )

    def points(self, contested: int, classes: I64, boards: I64) -> F64:
        """`[board]`, from each board's `class_key` and mask. Equal keys should be neighbours."""
        game, sides = self._game, self._sides
        heroes, opponents = len(sides.hero.masks), len(sides.opponent.masks)
        scratch = _Scratch(
            hero_slot=np.empty(heroes, np.uint16),
            opponent_slot=np.empty(opponents, np.uint16),
            levels=new_levels(),
            heroes=new_queue(heroes),
            opponents=new_queue(opponents),
            terms=new_queue(len(sides.owner)),
            masks=np.empty(opponents, np.int64),
            weights=np.empty(opponents, np.int64),
            held=np.empty(self._rows, np.int64),
        )
        tables, points = pair_tables(game, BOARD_CARDS), np.empty(len(boards))
        sizes = unrolled(game.hole_cards), unrolled(sides.hero_sets.shape[1])
        _score(tables, contested, classes, boards, sides, *sizes, scratch, points)
        return points


def _side(player: Holding) -> _Side:
    return _Side(player.cards.ravel(), player.masks, np.arange(len(player.masks), dtype=np.uint32))


@inlined
def class_key(rows: BoardRows) -> int:
    """It has 28 bits."""
    return int(rows.ranks) << 15 | int(rows.flush) << 3 | rows.suit


@kernel
def _score(
    tables: PairTables,
    contested: int,
    classes: I64,
    boards: I64,
    sides: _Sides,
    hole: _Size,
    subsets: _Size,
    scratch: _Scratch,
    points: F64,
) -> None:
    slots = 0
    for board in range(len(boards)):
        key = classes[board]
        if board == 0 or key != classes[board - 1]:
            rows = BoardRows(np.uint16(key >> 15), np.uint16(key >> 3 & 0xFFF), key & 7)
            _value(tables, contested, rows, sides.hero.cards, hole, scratch.hero_slot)
            _value(tables, contested, rows, sides.opponent.cards, hole, scratch.opponent_slot)
            slots = _sort(sides, scratch)
        points[board] = _sweep(sides, subsets, scratch, slots, boards[board])


@step
def _value(
    tables: PairTables, contested: int, rows: BoardRows, cards: U8, hole: _Size, values: U16
) -> None:
    size = len(hole)
    for combo in range(len(values)):
        values[combo] = high_value(tables, rows, cards, combo * size, size) * (contested != NOTHING)
    if contested == LOW_HALF:
        for combo in range(len(values)):
            low = low_value(tables, rows, cards, combo * size, size)
            if low:
                values[combo] = _BELOW_LOWS + low


@step
def _sort(sides: _Sides, scratch: _Scratch) -> int:
    slots = set_levels(scratch.levels, scratch.hero_slot)
    for slot in scratch.hero_slot, scratch.opponent_slot:
        for combo in range(len(slot)):
            slot[combo] = slot_of(scratch.levels, slot[combo])
    line_up(scratch.heroes, slots, scratch.hero_slot, sides.hero.numbers)
    line_up(scratch.opponents, slots, scratch.opponent_slot, sides.opponent.numbers)
    line_up(scratch.terms, slots, scratch.opponent_slot, sides.owner)
    for place in range(scratch.opponents.start[slots]):
        opponent = scratch.opponents.order[place]
        scratch.masks[place] = sides.opponent.masks[opponent]
        scratch.weights[place] = sides.opponent_weight[opponent]
    return slots


@step
def _sweep(sides: _Sides, subsets: _Size, scratch: _Scratch, slots: int, board: Whole) -> float:
    heroes, opponents, terms, held = scratch.heroes, scratch.opponents, scratch.terms, scratch.held
    held[:] = 0
    points, swept = 0.0, 0
    for slot in range(slots):
        for place in range(opponents.start[slot], opponents.start[slot + 1]):
            swept += scratch.weights[place] * (scratch.masks[place] & board == 0)
        for place in range(terms.start[slot], terms.start[slot + 1]):
            term = terms.order[place]
            is_live = sides.opponent.masks[sides.owner[term]] & board == 0
            held[sides.row[term]] += sides.signed_weight[term] * is_live
        for place in range(heroes.start[slot | 1], heroes.start[(slot | 1) + 1]):
            hero, met = heroes.order[place], swept
            for i in range(len(subsets)):
                met += held[sides.hero_sets[hero, i]]
            points += sides.hero_weight[hero] * (met * (sides.hero.masks[hero] & board == 0))
    return points
