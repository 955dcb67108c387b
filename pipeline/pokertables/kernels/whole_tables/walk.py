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
from pokertables.kernels.indexing.hand_types import Lattice, cards_by_type, hand_types
from pokertables.kernels.jit import I32, I64, U8, U16, kernel, step
from pokertables.kernels.lanes import LANES
from pokertables.kernels.whole_tables.layout import Layout, LayoutScratch, lay_out, new_layout
from pokertables.kernels.workers import Workers
from pokertables.rules.cards import SUITS
from pokertables.rules.game import Game

# Each task takes every so-manyth multiset of ranks, so all take about as long.
_TASKS = 48


class Scorer(NamedTuple):
    """`score(layout, levels, ranks, scratch, tally)` adds to `tally[hand type, column]`.

    For each entry of the layout, it adds the credit times the score, summed over the lanes.
    `ranks` is the boards' row of `rank_multisets`.
    """

    score: Callable[..., None]
    new_scratch: Callable[[], Any]
    columns: int


class _Tallies(NamedTuple):
    # `[hand type, column]`: the suit-blind score on all boards, and what one suit changes in it.
    blind: I64
    by_suit: I64
    # For the ranks in hand. `[suit-blind hand, column]`: one combo's score on one board.
    blind_score: I64
    # `[hand type]`: its combos times the boards just laid out.
    credited: I32


def total_over_boards(
    game: Game,
    board_cards: int,
    scorer: Scorer,
    combos: U8,
    workers: Workers,
    multisets: I64 | None = None,
) -> I64:
    """The score of each row of cards in `combos`, as `[combo, column]`.

    It is over all boards, or only those whose rows of `rank_multisets` are given.
    """
    types, classes = hand_types(game.hole_cards), board_classes(game, board_cards)
    lattice, walk = types.lattice, _walker(scorer.score)
    if multisets is None:
        multisets = np.flatnonzero(np.diff(classes.first))

    def new_tallies() -> _Tallies:
        return _Tallies(
            blind=np.zeros((lattice.blind_hands, scorer.columns), np.int64),
            by_suit=np.zeros((len(types.hands), scorer.columns), np.int64),
            blind_score=np.zeros((lattice.blind_hands, scorer.columns), np.int64),
            credited=np.zeros(len(types.hands), np.int32),
        )

    def run(rows: I64) -> _Tallies:
        tallies = new_tallies()
        walk(rows, classes, lattice, *new_layout(game), scorer.new_scratch(), tallies)
        return tallies

    blind, by_suit, *_ = new_tallies()
    tasks = [multisets[task::_TASKS].copy() for task in range(min(_TASKS, len(multisets)))]
    for tallies in workers.map(run, tasks):
        blind += tallies.blind
        by_suit += tallies.by_suit

    # A type's tally covers all its combos alike, so the divisions are exact.
    for tally, flush_suit in ((blind, False), (by_suit, True)):
        ways = types.ways(cards_by_type(game.deck, flush_suit))
        tally //= np.maximum(ways[: len(tally), None], 1)
    changes = (by_suit[types.hand_of(combos, suit)] for suit in range(len(SUITS)))
    return sum(changes, blind[types.hand_of(combos, None)])


@cache
def _walker(score: Callable[..., None]) -> Callable[..., None]:
    """One kernel for each scorer, since a kernel that takes a function cannot be cached."""

    @kernel
    def walk(
        multisets: I64,
        classes: BoardClasses,
        lattice: Lattice,
        layout: Layout,
        layout_scratch: LayoutScratch,
        scratch: Any,
        tallies: _Tallies,
    ) -> None:
        blind, by_suit, blind_score, credited = tallies
        for ranks in multisets:
            first, end = classes.first[ranks], classes.first[ranks + 1]
            count, tally = 1, blind_score
            while first < end:
                levels = lay_out(
                    classes, ranks, first, count, lattice, layout, layout_scratch, credited
                )
                score(layout, levels, ranks, scratch, tally)
                if first == classes.first[ranks]:
                    _add_blind_score(blind, 1, credited, blind_score, lattice.blind_hand)
                first += count
                count, tally = min(LANES, end - first), by_suit

            # The flush boards are now in both tallies. Take their suit-blind score out of one.
            _add_blind_score(by_suit, -1, credited, blind_score, lattice.blind_hand)
            for hand in range(len(blind_score)):
                for column in range(blind_score.shape[1]):
                    blind_score[hand, column] = 0

    return walk


@step
def _add_blind_score(
    tally: I64, sign: int, credited: I32, blind_score: I64, blind_hand: U16
) -> None:
    """This uses up the credit."""
    for hand in range(len(tally)):
        if credited[hand]:
            credit, credited[hand] = np.int32(sign * credited[hand]), 0
            same_ranks = blind_hand[hand]
            for column in range(tally.shape[1]):
                tally[hand, column] += credit * np.int32(blind_score[same_ranks, column])
