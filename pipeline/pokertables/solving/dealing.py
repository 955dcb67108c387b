"""Real deals of a full table: what given ranges are worth, and what each hand gains."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.pair_tables import pair_tables
from pokertables.kernels.jit import I32, U16, U64
from pokertables.kernels.push_fold.model import HANDS
from pokertables.kernels.push_fold.real_deals import (
    FINISHED,
    DealTotals,
    Situation,
    count_shuffles,
    new_totals,
    new_trial,
)
from pokertables.kernels.push_fold.shuffles import CARD_BITS, CERTAIN, HandValues, new_shuffle
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.cards import BOARD_CARDS, CARD_COUNT
from pokertables.rules.combos import card_sets, suit_classes
from pokertables.rules.game import Game
from pokertables.solving.betting import Tree
from pokertables.solving.icm import Floats
from pokertables.solving.outcome_payoffs import OutcomePayoffs

# Shuffles are counted in batches, whose spread gives the gains' errors.
_FEWEST_BATCHES, _LARGEST_BATCH = 8, 10_000


class TrialPlan(NamedTuple):
    # `[decision]`: the chance of a trial, each time that it arises.
    rates: Floats
    # As in `Situation`, in big blinds.
    heads_up: Floats
    # `[decision, hand]`: how the seats before the hero play.
    before: Floats


class TableDealer:
    def __init__(self, holdem: Game, tree: Tree, payoffs: OutcomePayoffs, seed: int) -> None:
        self._hands, self._tree, self._payoffs = _hands(holdem), tree, payoffs
        self._random = np.random.default_rng(seed)
        # `[decision]`: its history, as the kernels number them.
        self.histories = np.array(
            [sum(bit << at for at, bit in enumerate([*h[::-1], 1])) for h in tree.histories], int
        )

    def deal(
        self, frequencies: Floats, shuffles: int, trials: TrialPlan | None, workers: Workers
    ) -> Iterator[DealTotals]:
        """Each batch's totals. No shuffle is ever dealt by two calls."""
        seats, behind = self._tree.seats, self._by_history(frequencies, CERTAIN)
        situation = Situation(
            before=self._by_history(trials.before, CERTAIN) if trials else behind,
            behind=behind,
            tried=self._by_history(trials.rates if trials else 0 * self.histories, 0),
            biggest_first=self._tree.biggest_first,
            payoffs=self._payoffs.known,
            wanted=self._payoffs.wanted,
            heads_up=(trials.heads_up if trials else np.zeros((1, 1, HANDS))).astype(np.float32),
        )

        def count(batch: tuple[U64, I32]) -> DealTotals:
            totals, scratch = new_totals(seats), (new_shuffle(seats), new_trial(seats))
            count_shuffles(self._hands, situation, *batch, trials is not None, *scratch, totals)
            return totals

        seeds = self._random.integers(2**64, size=shuffles, dtype=np.uint64)
        progress = np.zeros(shuffles, np.int32)
        size = min(_LARGEST_BATCH, 1 + shuffles // _FEWEST_BATCHES)
        # Payoffs are only added between the two passes, so threads cannot change what each counts.
        for share in workers.part(0, 0.9), workers.part(0.9, 1):
            yield from share.map(count, [(seeds[s], progress[s]) for s in slices(len(seeds), size)])
            self._payoffs.work_out(np.zeros(0, int))
            seeds, progress = seeds[progress != FINISHED], progress[progress != FINISHED]

    def _by_history(self, chances: Floats, where_none: int) -> U16:
        found = np.full((1 << self._tree.seats, *chances.shape[1:]), where_none, np.uint16)
        found[self.histories] = np.rint(chances * CERTAIN)
        return found


@cache
def _hands(holdem: Game) -> HandValues:
    combos = card_sets(holdem.deck, holdem.hole_cards)
    hand_of_combo, first = suit_classes(holdem.deck, holdem.hole_cards)
    hand_of = np.zeros((CARD_COUNT, CARD_COUNT), np.uint8)
    hand_of[*combos.T] = hand_of[*combos.T[::-1]] = hand_of_combo
    bits = CARD_BITS[combos[first]].sum(axis=1, dtype=np.int32)
    return HandValues(pair_tables(holdem, BOARD_CARDS), hand_of, combos[first], bits)
