"""Scores every hand against one random opponent in a single sweep, weakest first.

`held[s]` counts the swept combos that hold one given set of cards of type `s`. The swept combos
that share no card with a hero are then an inclusion-exclusion sum over the hero's subsets.
Asked before the hero's own value is swept, that gives wins; asked after, wins and ties.
"""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.five_cards import five_card_values
from pokertables.kernels.indexing.hand_types import Lattice, hand_types
from pokertables.kernels.jit import Array, step, unrolled
from pokertables.kernels.whole_tables.walk import Board, Scorer, total_over_boards
from pokertables.kernels.workers import Workers
from pokertables.rules.cards import BOARD_CARDS
from pokertables.rules.game import Game
from pokertables.rules.hand_order import CATEGORIES, USUAL_ORDER

CATEGORY_OF_VALUE = five_card_values(USUAL_ORDER).category
WINS, TIES, LOSSES, BEATEN_BY = range(4)
_NO_HAND = np.uint16(0xFFFF)
_VALUES = len(CATEGORY_OF_VALUE)


class _Scratch(NamedTuple):
    subsets_of_hand: tuple[int, ...]
    # Counts are kept times `unit`, which the ways to draw any subset divide.
    unit: int
    # The term of the hero's own combo, once it is swept.
    own_term: int
    by_category: bool
    # Hands of one value form a linked list.
    head: Array
    next_hand: Array
    held: Array
    scale: Array
    # The hands in swept order, and for each the opponents accounted for so far.
    order: Array
    counted: Array


def wins_and_ties(game: Game, combos: Array, workers: Workers) -> Array:
    """`[combo, WINS or TIES]`, over all boards and opposing combos."""
    return total_over_boards(game, BOARD_CARDS, scorer(game, False), combos, workers)[:, 0]


def showdowns_by_category(game: Game, combos: Array, workers: Workers) -> Array:
    """`[combo, category, column]`. The category is the opponent's for `BEATEN_BY`."""
    return total_over_boards(game, BOARD_CARDS, scorer(game, True), combos, workers)


def scorer(game: Game, by_category: bool) -> Scorer:
    lattice = hand_types(game.hole_cards).lattice
    hands, subsets = lattice.subsets.shape
    unit = 12 ** (game.hole_cards - 1)

    def new_scratch() -> _Scratch:
        return _Scratch(
            subsets_of_hand=unrolled(subsets),
            unit=unit,
            own_term=unit * (-1) ** game.hole_cards,
            by_category=by_category,
            head=np.full(_VALUES, _NO_HAND),
            next_hand=np.zeros(hands, np.uint16),
            held=np.zeros(lattice.first_hand, np.int32),
            scale=np.zeros(lattice.first_hand, np.int32),
            order=np.zeros(hands, np.uint16),
            counted=np.zeros(hands, np.int32),
        )

    groups, columns = (len(CATEGORIES), 4) if by_category else (1, 2)
    return Scorer(_sweep, new_scratch, groups, columns, unit)


@step
def _overlap(held: Array, subsets: Array, hand: int, subsets_of_hand: tuple[int, ...]) -> int:
    total = 0
    for i in range(len(subsets_of_hand)):
        total += held[subsets[hand, i]]
    return total


@step
def _sweep(board: Board, hands: int, lattice: Lattice, scratch: _Scratch, tally: Array) -> None:
    width, unit, own_term, by_category, head, next_hand, held, scale, order, counted = scratch
    value, ways = board.value[lattice.first_hand :], board.ways[lattice.first_hand :]
    credit, subsets = board.credit, lattice.subsets

    for s in range(lattice.first_hand):
        held[s] = 0
        scale[s] = lattice.sign[s] * unit / max(board.ways[s], 1)
    # Hands that cannot be drawn go to value 0, which is never swept.
    for h in range(hands):
        level = value[h] * np.uint16(ways[h] != 0)
        next_hand[h] = head[level]
        head[level] = h

    swept, end, category_start, group = 0, np.uint64(0), np.uint64(0), 0
    for level in range(1, _VALUES):
        hand = head[level]
        if hand != _NO_HAND:
            head[level] = _NO_HAND
            start = end
            while hand != _NO_HAND:
                order[end] = hand
                counted[end] = swept + _overlap(held, subsets, hand, width)
                end += np.uint64(1)
                hand = next_hand[hand]
            for i in range(start, end):
                hand = order[i]
                combos = ways[hand]
                swept += unit * combos
                for j in range(len(width)):
                    s = subsets[hand, j]
                    held[s] += combos * scale[s]
            for i in range(start, end):
                hand, wins = order[i], counted[i]
                counted[i] = swept + own_term + _overlap(held, subsets, hand, width)
                tally[group, hand, WINS] += credit[hand] * wins
                tally[group, hand, TIES] += credit[hand] * (counted[i] - wins)

        if by_category and (level + 1 == _VALUES or CATEGORY_OF_VALUE[level + 1] != group):
            # Opponents swept since a hand was last asked beat it with this category.
            for i in range(end if end > category_start else np.uint64(0)):
                hand, before = order[i], counted[i]
                counted[i] = swept + own_term + _overlap(held, subsets, hand, width)
                lost = credit[hand] * (counted[i] - before)
                tally[group, hand, BEATEN_BY] += lost
                tally[CATEGORY_OF_VALUE[value[hand]], hand, LOSSES] += lost
            category_start = end
            group += 1
