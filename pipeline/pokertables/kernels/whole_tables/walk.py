"""Adds up a score over every board, for every hand at once.

A combo's total is its suit-blind score on all boards, plus, for each suit, what its true score
differs by on that suit's flush boards. Both terms depend only on the combo's hand type, so they
are tallied by type and handed to real combos at the end.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from pokertables.kernels.indexing.boards import BoardClasses, board_classes
from pokertables.kernels.indexing.hand_types import (
    BLIND_DECK,
    CARD_TYPES,
    CHOOSE,
    SUITED_DECK,
    Lattice,
    card_types,
    hand_types,
)
from pokertables.kernels.jit import Array, kernel, step
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.game import Game

_RANK_MULTISETS_PER_TASK = 64


class Board(NamedTuple):
    """One board class, as a scorer sees it."""

    # Cards left of each type.
    left: Array
    # For each set of the lattice: its value, and the ways to draw it.
    value: Array
    ways: Array
    # For each hand type: what its score is multiplied by.
    credit: Array


class Scorer(NamedTuple):
    """`score(board, hands, lattice, scratch, tally)` adds to `tally[group, hand, column]`.

    It adds `unit` times the credit times the score, for each of the first `hands` hand types
    that can be drawn.
    """

    score: Callable[..., None]
    new_scratch: Callable[[], Any]
    groups: int
    columns: int
    unit: int = 1


def total_over_boards(
    game: Game, board_cards: int, scorer: Scorer, combos: Array, workers: Workers
) -> Array:
    """The score of each row of cards in `combos`, as `[combo, group, column]`."""
    types, classes = hand_types(game.hole_cards), board_classes(game, board_cards)
    lattice, walk = types.lattice, _walker(scorer.score)

    def new_tally(hands: int) -> Array:
        return np.zeros((scorer.groups, hands, scorer.columns), np.int64)

    def run(rows: slice) -> tuple[Array, Array]:
        blind, by_suit = new_tally(lattice.blind_hands), new_tally(len(types.hands))
        walk(
            rows.start,
            rows.stop,
            classes,
            lattice,
            new_board(game),
            scorer.new_scratch(),
            new_tally(lattice.blind_hands),
            np.zeros(len(types.hands), np.int32),
            blind,
            by_suit,
        )
        return blind, by_suit

    blind, by_suit = new_tally(lattice.blind_hands), new_tally(len(types.hands))
    tasks = slices(len(classes.plain), _RANK_MULTISETS_PER_TASK)
    for more_blind, more_by_suit in workers.map(
        run, tasks, cost=lambda rows: classes.first[rows.stop] - classes.first[rows.start]
    ):
        blind += more_blind
        by_suit += more_by_suit

    def share(tally: Array, ways: Array, suit: int | None) -> Array:
        # A type's tally covers all its combos alike, so the division is exact.
        hand = types.hand_of(card_types(combos, suit))
        each: Array = tally[:, hand] // (scorer.unit * ways[hand, None])
        return each

    total, suited_ways = share(blind, types.ways(BLIND_DECK), None), types.ways(SUITED_DECK)
    for suit in range(4):
        total += share(by_suit, suited_ways, suit)
    return total.transpose(1, 0, 2)


def new_board(game: Game) -> Board:
    lattice = hand_types(game.hole_cards).lattice
    sets = len(lattice.stem)
    return Board(
        left=np.zeros(CARD_TYPES, np.uint8),
        value=np.zeros(sets, np.uint16),
        ways=np.ones(sets, np.uint16),
        credit=np.zeros(sets - lattice.first_hand, np.int32),
    )


@step
def lay_board(
    classes: BoardClasses, ranks: int, row: int, hands: int, lattice: Lattice, board: Board
) -> None:
    """Fill in the values and ways on class `row`. Each set builds on smaller ones."""
    left, value, ways, _ = board
    plain, flush, flush_row = classes.plain, classes.flush, classes.flush_row[row]
    top, copies, stem, cover = lattice.top, lattice.copies, lattice.stem, lattice.cover
    for card_type in range(CARD_TYPES):
        left[card_type] = classes.left[row, card_type]
    for pair in range(plain.shape[1]):
        value[lattice.first_pair + pair] = max(plain[ranks, pair], flush[flush_row, pair])
    end = np.uint32(lattice.first_hand + hands)
    for s in range(np.uint32(1), end):
        ways[s] = ways[stem[s]] * CHOOSE[left[top[s]], copies[s]]
    for s in range(np.uint32(lattice.after_pairs), end):
        value[s] = max(value[cover[s, 0]], value[cover[s, 1]], value[cover[s, 2]])


@cache
def _walker(score: Callable[..., None]) -> Callable[..., None]:
    """One kernel for each scorer, since a kernel that takes a function cannot be cached."""

    @kernel
    def walk(
        start: int,
        stop: int,
        classes: BoardClasses,
        lattice: Lattice,
        board: Board,
        scratch: Any,
        blind_score: Array,
        credited: Array,
        blind: Array,
        by_suit: Array,
    ) -> None:
        ways, credit, blind_hand = (
            board.ways[lattice.first_hand :],
            board.credit,
            lattice.blind_hand,
        )
        groups, all_hands, columns = by_suit.shape
        for ranks in range(start, stop):
            blind_row = classes.first[ranks]
            for row in range(blind_row, classes.first[ranks + 1]):
                hands = lattice.blind_hands if row == blind_row else all_hands
                boards = classes.boards[row]
                lay_board(classes, ranks, row, hands, lattice, board)
                if row == blind_row:
                    for hand in range(hands):
                        credit[hand] = 1
                else:
                    for hand in range(hands):
                        credit[hand] = boards * ways[hand]
                        credited[hand] += credit[hand]
                score(board, hands, lattice, scratch, blind_score if row == blind_row else by_suit)
                if row == blind_row:
                    for group in range(groups):
                        for hand in range(hands):
                            for column in range(columns):
                                each = blind_score[group, hand, column]
                                blind[group, hand, column] += boards * ways[hand] * each

            # The flush boards are now in both tallies. Take their suit-blind score out of one.
            for group in range(groups):
                for hand in range(all_hands):
                    for column in range(columns):
                        each = blind_score[group, blind_hand[hand], column]
                        by_suit[group, hand, column] -= credited[hand] * each
                for hand in range(lattice.blind_hands):
                    for column in range(columns):
                        blind_score[group, hand, column] = 0
            for hand in range(all_hands):
                credited[hand] = 0

    return walk
