"""Exact results against two random opponents, for games with two hole cards.

Hands are edges between cards. Among m edges, the ordered pairs that share no card number
m * (m - 1), less d * (d - 1) for each card that d of the edges meet.
"""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.five_cards import five_card_values
from pokertables.kernels.indexing.hand_types import CARD_TYPES, Lattice, hand_types
from pokertables.kernels.jit import Array, step
from pokertables.kernels.whole_tables.walk import Board, Scorer, total_over_boards
from pokertables.kernels.workers import Workers
from pokertables.rules.cards import BOARD_CARDS
from pokertables.rules.game import Game
from pokertables.rules.hand_order import USUAL_ORDER

CATEGORY_OF_VALUE = five_card_values(USUAL_ORDER).category
WINS, TWO_WAY_TIES, THREE_WAY_TIES = range(3)
_VALUES = len(CATEGORY_OF_VALUE)


class _Scratch(NamedTuple):
    pairs: Array
    # A level is a value's place among those on this board, from 1.
    level_of_value: Array
    level: Array
    # `[k, t]`: the hands up to level k that hold one given card of type t.
    degree: Array


def against_two(game: Game, combos: Array, workers: Workers) -> Array:
    """`[combo, column]`, over all boards and ordered pairs of opposing combos."""
    return total_over_boards(game, BOARD_CARDS, scorer(game), combos, workers)[:, 0]


def scorer(game: Game) -> Scorer:
    pairs = hand_types(game.hole_cards).hands.astype(np.uint8)

    def new_scratch() -> _Scratch:
        return _Scratch(
            pairs=pairs,
            level_of_value=np.zeros(_VALUES, np.uint16),
            level=np.zeros((CARD_TYPES, CARD_TYPES), np.uint16),
            degree=np.zeros((len(pairs) + 1, CARD_TYPES), np.int32),
        )

    return Scorer(_score, new_scratch, groups=1, columns=3)


@step
def _score(board: Board, hands: int, lattice: Lattice, scratch: _Scratch, tally: Array) -> None:
    pairs, level_of_value, level, degree = scratch
    left = board.left
    value, ways = board.value[lattice.first_hand :], board.ways[lattice.first_hand :]

    for hand in range(hands):
        level_of_value[value[hand]] = 1
    levels = 0
    for v in range(_VALUES):
        if level_of_value[v]:
            levels += 1
            level_of_value[v] = levels
            for t in range(CARD_TYPES):
                degree[levels, t] = 0
    for hand in range(hands):
        a, b = pairs[hand, 0], pairs[hand, 1]
        level[a, b] = level[b, a] = k = level_of_value[value[hand]]
        if a == b:
            degree[k, a] += left[a] - 1
        else:
            degree[k, a] += left[b]
            degree[k, b] += left[a]
    for hand in range(hands):
        level_of_value[value[hand]] = 0
    for k in range(1, levels + 1):
        for t in range(CARD_TYPES):
            degree[k, t] += degree[k - 1, t]

    for hand in range(hands):
        if ways[hand] == 0:
            continue
        a, b = pairs[hand, 0], pairs[hand, 1]
        k = level[a, b]
        # Sums of degrees and of their squares, without the hero's cards, among the hands that
        # are weaker, level with the hero, and either.
        weak = tied = weak_squares = tied_squares = either_squares = 0
        for t in range(CARD_TYPES):
            cards = np.int64(left[t]) - (t == a) - (t == b)
            w = degree[k - 1, t] - (level[a, t] < k) - (level[b, t] < k)
            e = degree[k, t] - (level[a, t] <= k) - (level[b, t] <= k)
            weak += cards * w
            tied += cards * (e - w)
            weak_squares += cards * w * w
            tied_squares += cards * (e - w) * (e - w)
            either_squares += cards * e * e
        wins = _disjoint_pairs(weak, weak_squares)
        three_way = _disjoint_pairs(tied, tied_squares)
        unbeaten = _disjoint_pairs(weak + tied, either_squares)
        tally[0, hand, WINS] += board.credit[hand] * wins
        tally[0, hand, TWO_WAY_TIES] += board.credit[hand] * (unbeaten - wins - three_way)
        tally[0, hand, THREE_WAY_TIES] += board.credit[hand] * three_way


@step
def _disjoint_pairs(degrees: int, squared_degrees: int) -> int:
    edges = degrees // 2
    return edges * (edges - 1) - (squared_degrees - degrees)
