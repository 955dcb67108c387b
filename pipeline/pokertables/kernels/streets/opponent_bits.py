"""A few heroes' points against a wide range, on many boards, with one bit for each opponent.

The points are those of `matchup`, but no opponent is ever valued. A hand is worth its best pair, so
the opponents who beat a hero are those who hold any pair that does. On K-9-7-4-2, `KQJT` loses to
those with an ace and a king, with two aces, with a nine and a seven, and so on. Each of those sets
is the AND of two rows of bits, and one instruction takes hundreds of opponents.

The time follows the heroes times the opponents, so this pays only while the heroes are few.
"""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.five_cards import OFF_SUIT
from pokertables.kernels.evaluating.pair_tables import NO_SUIT, BoardRows, PairTables, pair_tables
from pokertables.kernels.jit import (
    F64,
    I64,
    U8,
    U16,
    U64,
    Whole,
    count_bits,
    inlined,
    kernel,
    lowest_bit,
    step,
    unrolled,
)
from pokertables.kernels.memory import aligned_zeros
from pokertables.kernels.streets.matchup import (
    BELOW_LOWS,
    LOW_HALF,
    NOTHING,
    class_rows,
    value_combos,
)
from pokertables.kernels.streets.places import VALUES, Levels, new_levels, place_of, set_levels
from pokertables.kernels.workers import slices
from pokertables.rules.cards import BOARD_CARDS, CARD_COUNT, RANK_COUNT, SUITS
from pokertables.rules.game import Game
from pokertables.rules.spot import Holding

# Opponents are taken in blocks that stay in the processor's cache, as whole vectors of words.
_BLOCK, _VECTOR_BITS = 16_384, 512
# The rows of `_Block.holding`: each card, each rank, each rank twice or more, and everyone.
_RANK, _PAIR, _EVERYONE = CARD_COUNT, CARD_COUNT + RANK_COUNT, CARD_COUNT + 2 * RANK_COUNT


class _Block(NamedTuple):
    """Opponents of one weight. The last axis of a set of them is the word."""

    weight: float
    holding: U64


class _Heroes(NamedTuple):
    # `[combo * hole cards]`, and `[combo]`.
    cards: U8
    masks: I64
    weights: F64


class _Sets(NamedTuple):
    """Scratch, for one block."""

    levels: Levels
    # `[hero]`: its value on the class in hand, and then that value's place.
    place: U16
    # `[place]`: the opponents who are at that place or below.
    up_to: U64
    # `[hero]`: those who hold none of its cards. One more row has the same for the board in hand.
    clear: U64


def seconds_per_board(game: Game, heroes: int, opponents: int, weights: int, share: float) -> float:
    """A fixed estimate, for opponents with so many `weights`. That `share` of the boards start a
    class."""
    blocks, vectors = opponents / _BLOCK + weights, opponents / _VECTOR_BITS + weights
    by_class = blocks * (6e-7 + 7e-10 * heroes * game.hole_cards**2) + vectors * 5e-8
    return share * by_class + blocks * (2e-8 + 5e-9 * heroes) + vectors * (2e-9 + 8e-10 * heroes)


class OpponentBits:
    def __init__(self, game: Game, heroes: Holding, opponents: Holding) -> None:
        self._game, self._heroes = game, _Heroes(heroes.cards.ravel(), heroes.masks, heroes.weights)
        order = np.argsort(opponents.weights, kind="stable")
        runs = np.split(order, np.flatnonzero(np.diff(opponents.weights[order])) + 1)
        self._blocks = [
            _Block(opponents.weights[run[0]], _holding(opponents.masks[run[part]]))
            for run in runs
            for part in slices(len(run), _BLOCK)
        ]

    def points(self, contested: int, classes: I64, boards: I64, apart: bool) -> F64:
        """As `Matchup.points`."""
        tables, hole = pair_tables(self._game, BOARD_CARDS), unrolled(self._game.hole_cards)
        heroes = len(self._heroes.masks)
        points = np.zeros((len(boards), heroes if apart else 1))
        for block in self._blocks:
            up_to, clear = (
                aligned_zeros((rows, block.holding.shape[1]), np.uint64)
                for rows in (2 * min(heroes, VALUES) + 1, heroes + 1)
            )
            sets = _Sets(new_levels(), np.empty(heroes, np.uint16), up_to, clear)
            _score(tables, contested, classes, boards, self._heroes, hole, block, sets, points)
        return points


def _holding(masks: I64) -> U64:
    """`_Block.holding`, for the opponents with these masks."""
    cards = np.unpackbits(masks.astype("<i8").view("u1").reshape(-1, 8), 1, CARD_COUNT, "little").T
    copies = cards.reshape(RANK_COUNT, len(SUITS), -1).sum(axis=1, dtype=np.uint8)
    rows = np.packbits(np.vstack([cards, copies > 0, copies > 1, masks != 0]), axis=1)
    words = -(-len(masks) // _VECTOR_BITS) * _VECTOR_BITS // 64
    holding = aligned_zeros((len(rows), words), np.uint64)
    holding.view("u1")[:, : rows.shape[1]] = rows
    return holding


@kernel
def _score(
    tables: PairTables,
    contested: int,
    classes: I64,
    boards: I64,
    heroes: _Heroes,
    hole: tuple[int, ...],
    block: _Block,
    sets: _Sets,
    points: F64,
) -> None:
    live = sets.clear[len(heroes.masks)]
    for hero in range(len(heroes.masks)):
        _find_clear(block.holding, heroes.masks[hero], sets.clear[hero])
    for board in range(len(boards)):
        if board == 0 or classes[board] != classes[board - 1]:
            rows = class_rows(classes[board])
            value_combos(tables, contested, rows, heroes.cards, hole, sets.place)
            _place_opponents(tables, contested, rows, block.holding, sets)
        _find_clear(block.holding, boards[board], live)
        for hero in range(len(heroes.masks)):
            if not heroes.masks[hero] & boards[board]:
                met = _points_of(sets, hero, live)
                column = hero if points.shape[1] > 1 else 0
                points[board, column] += heroes.weights[hero] * block.weight * met


@step
def _find_clear(holding: U64, cards: Whole, clear: U64) -> None:
    """Fills `clear` with the opponents who hold none of the cards of this mask."""
    before = holding[_EVERYONE]
    while cards:
        held, cards = holding[lowest_bit(cards)], cards & cards - 1
        for word in range(np.uint64(len(clear))):
            clear[word] = before[word] & ~held[word]
        before = clear


@inlined
def _points_of(sets: _Sets, hero: int, live: U64) -> int:
    """One for each opponent that it can meet and does not lose to, and one more if it wins."""
    place, clear, points = sets.place[hero], sets.clear[hero], np.uint64(0)
    beaten, matched = sets.up_to[place - 1], sets.up_to[place]
    for word in range(np.uint64(len(live))):
        met = live[word] & clear[word]
        points += count_bits(met & beaten[word]) + count_bits(met & matched[word])
    return int(np.int64(points))


@step
def _place_opponents(
    tables: PairTables, contested: int, rows: BoardRows, holding: U64, sets: _Sets
) -> None:
    """Turns the heroes' values into places, and fills `sets.up_to`."""
    top, up_to = set_levels(sets.levels, sets.place), sets.up_to
    for hero in range(len(sets.place)):
        sets.place[hero] = place_of(sets.levels, sets.place[hero])
    # At first, row p has those with a pair at place p + 1, who are not up to p.
    for place in range(top):
        for word in range(np.uint64(up_to.shape[1])):
            up_to[place, word] = 0
    for a in range(RANK_COUNT):
        for b in range(a + 1):
            value = np.int64(tables.plain[rows.ranks, a, b]) * (contested != NOTHING)
            if contested == LOW_HALF and tables.low[rows.ranks, a, b]:
                value = BELOW_LOWS + np.int64(tables.low[rows.ranks, a, b])
            _add_holders(sets, value, holding[_RANK + a], holding[(_PAIR if a == b else _RANK) + b])
    if rows.suit != NO_SUIT and contested != NOTHING:
        for a in range(OFF_SUIT + 1):
            for b in range(a + 1):
                one, other = holding[_suited(a, rows.suit)], holding[_suited(b, rows.suit)]
                _add_holders(sets, tables.flush[rows.flush, a, b], one, other)
    # From the top down, those who are up to a place are those up to the next, less its own.
    above = holding[_EVERYONE]
    for place in range(top - 1, -1, -1):
        for word in range(np.uint64(len(above))):
            up_to[place, word] = above[word] & ~up_to[place, word]
        above = up_to[place]


@inlined
def _suited(rank: int, suit: int) -> int:
    """The row of those who hold that card. Any card can stand in for one that is `OFF_SUIT`."""
    return _EVERYONE if rank == OFF_SUIT else len(SUITS) * rank + suit


@inlined
def _add_holders(sets: _Sets, value: Whole, one: U64, other: U64) -> None:
    """Those in both sets have this value or more. Below every hero, it changes nothing."""
    place = place_of(sets.levels, value)
    if place:
        holders = sets.up_to[place - 1]
        for word in range(np.uint64(len(holders))):
            holders[word] |= one[word] & other[word]
