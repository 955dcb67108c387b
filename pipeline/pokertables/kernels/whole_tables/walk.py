"""Adds up a score over every board, for every hand at once.

A combo's total is its suit-blind score on all boards, plus, for each suit, what its true score
differs by on that suit's flush boards. Both terms depend only on the combo's hand type, so they
are tallied by type and handed to real combos at the end.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from pokertables.kernels.indexing.boards import board_classes
from pokertables.kernels.indexing.hand_types import cards_by_type, hand_types
from pokertables.kernels.jit import I32, I64, U8, U16, kernel
from pokertables.kernels.lanes import LANES
from pokertables.kernels.whole_tables.layout import lay_out, new_layout
from pokertables.kernels.workers import Workers
from pokertables.rules.cards import SUITS
from pokertables.rules.game import Game

# Each task takes every so-manyth multiset of ranks, so all take about as long. A long count has
# more of them, one for so many cells of its tally, to keep the progress and Ctrl-C prompt.
_TASKS, _CELLS_PER_TASK = 16, 8_000


class Scorer(NamedTuple):
    """The kernel `score(layout, levels, ranks, scratch, tally)` adds to `tally[hand type, column]`.

    For each entry of the layout, it adds the credit times the score, summed over the lanes.
    `ranks` is the boards' row of `rank_multisets`.
    """

    score: Callable[..., None]
    new_scratch: Callable[[], Any]
    columns: int
    # So many of the last columns do not depend on suits. A flush class's `tally` lacks them.
    blind_columns: int = 0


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
    if multisets is None:
        multisets = np.flatnonzero(np.diff(classes.first))
    count = max(_TASKS, len(types.hands) * min(scorer.columns, 8) // _CELLS_PER_TASK)
    tasks = [multisets[task::count] for task in range(min(count, len(multisets)))]
    tallies = workers.map(lambda rows: _walk(game, board_cards, scorer, rows), tasks)
    blind, by_suit = next(tallies)
    for more_blind, more_by_suit in tallies:
        blind += more_blind
        by_suit += more_by_suit

    # A type's tally covers all its combos alike, so the divisions are exact.
    for tally, flush_suit in ((blind, False), (by_suit, True)):
        ways = types.ways(cards_by_type(game.deck, flush_suit))
        tally //= np.maximum(ways[: len(tally), None], 1)
    totals: I64 = blind[types.hand_of(combos, None)]
    for suit in range(len(SUITS)):
        totals[:, : by_suit.shape[1]] += by_suit[types.hand_of(combos, suit)]
    return totals


def _walk(game: Game, board_cards: int, scorer: Scorer, multisets: I64) -> tuple[I64, I64]:
    """`[hand type, column]`: the suit-blind score on these ranks, and what one suit changes."""
    classes, lattice = board_classes(game, board_cards), hand_types(game.hole_cards).lattice
    (layout, layout_scratch), scratch = new_layout(game), scorer.new_scratch()
    blind = np.zeros((lattice.blind_hands, scorer.columns), np.int64)
    by_suit = np.zeros((len(lattice.blind_hand), scorer.columns - scorer.blind_columns), np.int64)
    # One combo's suit-blind score on one board, and the combos times the boards to apply it to.
    blind_score, credited = np.zeros_like(blind), np.zeros(len(by_suit), np.int32)

    def score(ranks: int, first: int, count: int, tally: I64) -> None:
        levels = lay_out(classes, ranks, first, count, lattice, layout, layout_scratch, credited)
        scorer.score(layout, levels, ranks, scratch, tally)

    for ranks in multisets.tolist():
        blind_class, end = classes.first[ranks : ranks + 2].tolist()
        blind_score.fill(0)
        score(ranks, blind_class, 1, blind_score)
        _add_blind_score(blind, 1, credited, blind_score, lattice.blind_hand)
        for first in range(blind_class + 1, end, LANES):
            score(ranks, first, min(LANES, end - first), by_suit)
        # The flush boards are now in both tallies. Take their suit-blind score out of one.
        _add_blind_score(by_suit, -1, credited, blind_score, lattice.blind_hand)
    return blind, by_suit


@kernel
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
