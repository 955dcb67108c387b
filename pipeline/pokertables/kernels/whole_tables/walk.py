"""Adds up a score over every board, for every hand at once.

A combo's total is its suit-blind score on all boards, plus, for each suit, what its true score
differs by on that suit's flush boards. Both terms depend only on the combo's hand type, so they
are tallied by type and handed to real combos at the end.

On the boards with ranks K-9-7-4-2, `AsQs8h8d` first scores as A-Q-8-8 on all of them. Spades then
add what the hand with a suited ace and queen gains where three or more are spades. Hearts and
diamonds each add the change for one suited eight, and clubs the change for no suited card.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from operator import iadd
from threading import get_ident
from typing import Any, NamedTuple

import numpy as np

from pokertables.kernels.indexing.boards import BoardClasses, board_classes
from pokertables.kernels.indexing.hand_types import cards_by_type, hand_types
from pokertables.kernels.jit import I32, I64, U8, U16, kernel, unrolled
from pokertables.kernels.lanes import LANES
from pokertables.kernels.whole_tables.lister import Lister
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
    # Whether a hand's score depends on the values of the opponents that beat it.
    needs_stronger: bool = False


def for_sweeps(game: Game, workers: Workers) -> Workers:
    """With two cards, the kernels return so soon that threads would only wait for each other."""
    return replace(workers, threads=1) if game.hole_cards == 2 else workers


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
    by_thread: dict[int, _Walk] = defaultdict(lambda: _Walk(game, classes, scorer))
    list(for_sweeps(game, workers).map(lambda rows: by_thread[get_ident()].add(rows), tasks))
    blind = reduce(iadd, (walk.blind for walk in by_thread.values()))
    by_suit = reduce(iadd, (walk.by_suit for walk in by_thread.values()))

    # A type's tally covers all its combos alike, so the divisions are exact.
    for tally, flush_suit in ((blind, False), (by_suit, True)):
        ways = types.ways(cards_by_type(game.deck, flush_suit))
        tally //= np.maximum(ways[: len(tally), None], 1)
    totals: I64 = blind[types.hand_of(combos, None)]
    for suit in range(len(SUITS)):
        totals[:, : by_suit.shape[1]] += by_suit[types.hand_of(combos, suit)]
    return totals


class _Walk:
    """One thread's tallies, each `[hand type, column]` over all of a type's combos."""

    def __init__(self, game: Game, classes: BoardClasses, scorer: Scorer) -> None:
        self._types, self._first, self._scorer = hand_types(game.hole_cards), classes.first, scorer
        self._lister, self._scratch = Lister(game, classes), scorer.new_scratch()
        # The suit-blind score on all boards, and what one suit changes on its flush boards.
        self.blind = np.zeros((self._types.blind_hands, scorer.columns), np.int64)
        changed = scorer.columns - scorer.blind_columns
        self.by_suit = np.zeros((len(self._types.hands), changed), np.int64)

    def add(self, multisets: I64) -> None:
        """Add every board with these ranks."""
        # One combo's suit-blind score on one board.
        blind_score = np.zeros_like(self.blind)
        credited, blind_hand = self._lister.credited, self._types.blind_hand
        # Two columns are quickest unrolled. More are left to a loop, which is vectorised.
        few = unrolled(2 if self.by_suit.shape[1] == self.blind.shape[1] == 2 else 0)
        for ranks in multisets.tolist():
            blind_class, end = self._first[ranks : ranks + 2].tolist()
            blind_score.fill(0)
            self._score(ranks, blind_class, 1, blind_score)
            _add_blind_score(self.blind, few, 1, credited, blind_score, blind_hand)
            for first in range(blind_class + 1, end, LANES):
                self._score(ranks, first, min(LANES, end - first), self.by_suit)
            # The flush boards are now in both tallies. Take their suit-blind score out of one.
            _add_blind_score(self.by_suit, few, -1, credited, blind_score, blind_hand)

    def _score(self, ranks: int, first: int, count: int, tally: I64) -> None:
        every_hand = self._scorer.needs_stronger or first == self._first[ranks]
        levels = self._lister.lay_out(ranks, first, count, every_hand)
        self._scorer.score(self._lister.layout, levels, ranks, self._scratch, tally)


@kernel
def _add_blind_score(
    tally: I64, few: tuple[int, ...], sign: int, credited: I32, score: I64, blind_hand: U16
) -> None:
    """Add each hand's suit-blind score times its credit, and clear the credit."""
    for hand in range(len(tally)):
        credit, credited[hand] = np.int32(sign * credited[hand]), 0
        totals, scores = tally[hand], score[blind_hand[hand]]
        if len(few) or credit:
            for column in range(len(few) or len(totals)):
                totals[column] += credit * np.int32(scores[column])
