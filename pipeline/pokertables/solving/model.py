"""The simpler game that a full table is solved in, with corrections towards the real one."""

import numpy as np

from pokertables.kernels.jit import F32
from pokertables.kernels.push_fold.model import (
    HANDS,
    Endings,
    ModelRanges,
    model_gains,
    sum_over_ranges,
)
from pokertables.kernels.push_fold.outcomes import LEADS, TRAILS, outcomes_of
from pokertables.solving.betting import Numbers, Tree
from pokertables.solving.icm import Floats
from pokertables.solving.outcome_payoffs import OutcomePayoffs
from pokertables.solving.responding import ByHand

# Every hand goes all in at least this often, so calls of a push that never comes are solved.
_SLIP = 1e-9


class Model:
    def __init__(self, tree: Tree, payoffs: OutcomePayoffs, dealt: Floats, equity: Floats) -> None:
        """`dealt` and `equity` are as `ThirdHands.matchups` gives them."""
        count = len(tree.decisions)
        self._endings = _endings(tree, payoffs)
        self._by_seat = tree.by_seat(np.ones(count, bool))
        # `[opponent's hand, hero's hand twice]`: the chance of meeting it, and of losing to it.
        self._matchups = np.hstack([dealt.T, (dealt * equity).T]).astype(np.float32, order="C")
        self._any_hand = self._matchups.sum(axis=0) * _SLIP
        held, odds = np.ones((2, count + 1, HANDS), np.float32)
        self._ranges = ModelRanges(held, odds, np.ones(count + 1, np.float32))
        self._scratch = np.empty((3, HANDS), np.float32)
        # `[decision, hand]`: what is added to the simpler game's gains.
        self.corrections = np.zeros((count, HANDS), np.float32)
        self.play(np.array([count]), np.ones((1, HANDS)))

    def play(self, decisions: Numbers, frequencies: ByHand) -> None:
        sums = np.empty((len(decisions), 2 * HANDS), np.float32)
        sum_over_ranges(frequencies.astype(np.float32), self._matchups, sums)
        sums += self._any_hand
        held, lost = sums[:, :HANDS], sums[:, HANDS:]
        self._ranges.held[decisions], self._ranges.odds[decisions] = held, lost / (held - lost)
        self._ranges.width[decisions] = held.sum(axis=1) / HANDS

    def gains(self, seat: int, decisions: Numbers) -> ByHand:
        gains = np.empty((len(decisions), HANDS), np.float32)
        model_gains(self._endings, self._ranges, seat, decisions, self._scratch, gains)
        return gains + self.corrections[decisions]

    def all_gains(self) -> Floats:
        gains = np.empty(self.corrections.shape)
        for seat, decisions in enumerate(self._by_seat):
            gains[decisions] = self.gains(seat, decisions)
        return gains


def _endings(tree: Tree, payoffs: OutcomePayoffs) -> Endings:
    ending, seat = np.nonzero(tree.faced >= 0)
    first, stop = np.full(len(tree.decisions), len(tree.faced)), np.zeros(len(tree.decisions), int)
    np.minimum.at(first, tree.faced[ending, seat], ending)
    np.maximum.at(stop, tree.faced[ending, seat], ending + 1)
    return Endings(tree.faced, tree.stays, first, stop, tree.biggest_first, _steps(tree, payoffs))


def _steps(tree: Tree, payoffs: OutcomePayoffs) -> F32:
    """`Endings.payoffs`. Whoever is not said to lead trails, and those who trail tie."""
    seats, place = np.arange(tree.seats), np.argsort(tree.biggest_first)
    leads = outcomes_of((LEADS - TRAILS) * np.eye(tree.seats, dtype=int))
    # `[ending, hero, winner]`: the winner has the best hand, and a bigger hero has the next best.
    outcomes = outcomes_of(TRAILS * tree.stays)[:, None, None] + leads
    outcomes = outcomes + (tree.stays * leads)[:, :, None] * (place[:, None] < place)
    possible = np.broadcast_to(tree.stays[:, None], outcomes.shape)
    payoffs.work_out(outcomes[possible])
    if_won_by = np.where(possible, payoffs.known[outcomes * possible, seats[:, None]], 0)

    # From beating everybody, down through the opponents from the smallest, to beating nobody.
    steps, payoff = np.zeros(outcomes.shape, np.float32), if_won_by[:, seats, seats]
    for winner in tree.biggest_first[::-1]:
        lower = np.where(
            possible[:, :, winner] & (seats != winner), if_won_by[:, :, winner], payoff
        )
        steps[:, :, winner], payoff = payoff - lower, lower
    by_folding = if_won_by.sum(axis=2) / possible.sum(axis=2)
    steps[:, seats, seats] = np.where(tree.stays, payoff, by_folding)
    return steps
