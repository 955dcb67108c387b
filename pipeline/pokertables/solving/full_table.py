"""Push or fold for four seats or more.

It solves a quick model, deals real cards to see what the model missed, adds that in, and solves
again. The answer is then judged on fresh deals, of which no figure comes from the model.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np

from pokertables.kernels.push_fold.model import HANDS
from pokertables.kernels.push_fold.real_deals import GAINED, STEADY, TRIALS
from pokertables.kernels.workers import Workers
from pokertables.rules.combos import hand_sizes
from pokertables.rules.game import Game
from pokertables.solving.betting import Tree
from pokertables.solving.corrections import Corrections
from pokertables.solving.dealing import Dealer, Played, Trials
from pokertables.solving.folded_cards import ThirdHands
from pokertables.solving.icm import Floats
from pokertables.solving.model import Model
from pokertables.solving.outcome_payoffs import OutcomePayoffs
from pokertables.solving.payoffs import Payoffs
from pokertables.solving.responding import (
    DECIMALS,
    INDIFFERENT,
    Solution,
    given_up,
    improve,
    mistake_in,
    settle,
    worst_mistake,
)
from pokertables.solving.stakes import Stakes

# In shuffles of 47 deals: to find the decisions' chances, to correct the model roughly, and to
# correct it well. Checks are dealt in steps of half the last, until they show that it is solved.
_GLANCE, _ROUGH, _THOROUGH = 4_000, (4_000, 24_000), 160_000
_ATTEMPTS, _CHECKS = 3, 4
# A decision whose chance is c has this times the root of c trials a deal. That spreads them so
# that their errors cost least.
_TRIALS = 0.02
# A seat that could gain more than this many big blinds on the last rough deals gets more trials.
_ROUGHLY, _MOST_NEED = 0.01, 4
# A decision is shown if it arises this often. Rarer ones are settled too, since chances move.
_SHOWN, _SETTLED = 1e-4, 2e-5
_PACES = (0.3, 0.3, 0.1, 0.1, 0.03, 0.03)
# In big blinds: the error of `ev` that is aimed for, within so many shuffles.
_EV_ERROR, _MOST_SHUFFLES = 0.001, 3_000_000
# The error of taking the folds' effects on a showdown one at a time, as a share of the stack.
_FOLDS_ERROR = 0.001


class _Check(NamedTuple):
    """What the deals of one set of ranges have shown so far."""

    played: Played
    # `[decision, TRIALS GAINED or STEADY, hand]`
    sums: Floats


class FullTable:
    def __init__(
        self,
        holdem: Game,
        stakes: Stakes,
        tree: Tree,
        payoffs: Payoffs,
        third_hands: ThirdHands,
        fixed: Mapping[str, Floats],
        wanted: Collection[str] = (),
        seed: int = 0,
        effort: float = 1,
    ) -> None:
        """`effort` multiplies the deals. Under 1, it also aims that much less high."""
        self._tree, self._payoffs, self._third_hands = tree, payoffs, third_hands
        self._unit, self._thorough = stakes.big_blind_worth, 1 + int(_THOROUGH * effort)
        self._aim = stakes.tolerance / self._unit / min(effort, 1)
        self._stack = sorted(stakes.stacks)[-2] / stakes.blinds[1]
        self._combos = hand_sizes(holdem.deck, holdem.hole_cards)
        by_outcome = OutcomePayoffs(tree, payoffs, self._unit)
        self._model = Model(tree, by_outcome, *third_hands.matchups())
        self._dealer = Dealer(holdem, tree, by_outcome, seed)
        self._start, self._is_free = tree.starting(fixed, HANDS)
        self._corrections = Corrections(self._start.shape, self._stack)
        # Shown however rare: pushes, calls of one push, and decisions that are fixed or wanted.
        self._is_main = np.isin(tree.decisions, [*fixed, *wanted])
        self._is_main |= np.array([sum(each) < 2 for each in tree.histories], bool)
        # `[seat]`: its trials, as a multiple of the usual.
        self._need = np.ones(tree.seats)

    def solve(self, workers: Workers) -> Solution:
        """The last that was found, whether or not the deals showed it to be within the aim."""
        ranges = self._improved(self._start)
        for shuffles, part in zip(
            _ROUGH, (workers.part(0, 0.05), workers.part(0.05, 0.1)), strict=True
        ):
            gained = self._best_responses(ranges, self._deal(ranges, shuffles, part))
            ranges = self._improved(ranges)
        self._need = np.clip(gained / _ROUGHLY, 1, _MOST_NEED)
        self._deal(ranges, self._thorough, workers.part(0.1, 0.55))
        for _ in range(_ATTEMPTS):
            ranges = self._settled(self._improved(ranges))
            # Taken now, since the check's deals go into the next attempt's corrections.
            gains, errors = self._model.all_gains(), self._corrections.std_errors()
            check, exploitability = self._checked(ranges, workers.part(0.55, 0.9))
            shown = self._is_main | (self._chances(check.played) >= _SHOWN)
            mistake = worst_mistake(ranges[shown & self._is_free], gains[shown & self._is_free])
            if exploitability < self._aim and mistake < INDIFFERENT:
                break
        ev_change, ev_errors = self._payoffs_of(ranges, check.played, workers.part(0.9, 1))
        return Solution(
            frequencies=ranges,
            gains=gains * self._unit,
            gain_std_errors=np.hypot(errors, _FOLDS_ERROR * self._stack) * self._unit,
            chances=self._chances(check.played),
            shown=shown,
            ev_change=ev_change * self._unit,
            ev_std_errors=ev_errors * self._unit,
            exploitability=exploitability * self._unit,
            worst_mistake=mistake * self._unit,
        )

    def _improved(self, ranges: Floats) -> Floats:
        """Near the equilibrium of the model, with its latest corrections."""
        self._model.corrections[:] = self._corrections.mean()
        self._corrections.fade()
        return self._tidy(
            improve(self._model, ranges.astype(np.float32), self._tree.by_seat(self._is_free), 60)
        )

    def _settled(self, ranges: Floats) -> Floats:
        """With no hand wrong in the model, and as few decimals as allow that."""
        matters = self._is_main | (self._glance(ranges) >= _SETTLED)
        free, moving = self._tree.by_seat(self._is_free & matters), ranges.astype(np.float32)
        for pace in _PACES:
            moving = settle(self._model, moving, free, 300, pace)
            for decimals in DECIMALS:
                ranges = self._tidy(moving, decimals)
                if mistake_in(self._model, ranges, free) < INDIFFERENT:
                    return ranges
        return ranges

    def _tidy(self, ranges: Floats, decimals: int = DECIMALS[0]) -> Floats:
        """Rounded, but for the fixed ones. The model is left playing them."""
        tidy = np.where(self._is_free[:, None], ranges.astype(float).round(decimals), self._start)
        self._model.play(np.arange(len(tidy)), tidy)
        return tidy

    def _checked(self, ranges: Floats, workers: Workers) -> tuple[_Check, float]:
        """Luck adds to what a best response seems to gain, so more deals may show less."""
        check = None
        for done in range(_CHECKS):
            part = workers.part(1 - 0.5**done, 1 - 0.5 ** (done + 1))
            check = self._deal(ranges, 1 + self._thorough // 2 * (1 + done), part, check)
            if (most := self._best_responses(ranges, check).max()) < 0.9 * self._aim:
                break
        assert check
        return check, float(most)

    def _deal(
        self, ranges: Floats, shuffles: int, workers: Workers, so_far: _Check | None = None
    ) -> _Check:
        """Tries the ranges, which the model is playing, on new deals. The corrections learn too."""
        tree, chances = self._tree, self._glance(ranges)
        check = so_far or _Check(Played(tree.seats), np.zeros((len(ranges), 3, HANDS)))
        uncorrected = self._model.all_gains() - self._model.corrections
        heads_up = self._third_hands.heads_up_payoffs(tree, self._payoffs, ranges) / self._unit
        most = self._need.max()
        rates = _TRIALS * self._need[tree.seat_of] / most / np.sqrt(chances + 1e-12)
        trials = Trials(np.minimum(rates, 1), heads_up, ranges)
        for totals in self._dealer.deal(ranges, int(shuffles * most), trials, workers):
            sums = totals.gains[self._dealer.histories]
            check.played.add(totals)
            check.sums[:] += sums
            self._corrections.add(sums[:, TRIALS], sums[:, STEADY] - sums[:, TRIALS] * uncorrected)

        # To reach the rest, a seat that always does the same slips, half the time, with any hand.
        if (unreached := self._is_main & (chances == 0)).any():
            never_varies = (ranges.min(axis=1) == 1) | (ranges.max(axis=1) == 0)
            slipping = np.where(never_varies[:, None], 0.5, ranges)
            rates = unreached * np.minimum(_TRIALS / np.sqrt(self._glance(slipping) + 1e-12), 1)
            slips = Trials(rates, heads_up, slipping)
            for totals in self._dealer.deal(ranges, shuffles // 2, slips, Workers(workers.threads)):
                sums = totals.gains[self._dealer.histories]
                self._corrections.add(
                    sums[:, TRIALS], sums[:, STEADY] - sums[:, TRIALS] * uncorrected
                )
        return check

    def _best_responses(self, ranges: Floats, check: _Check) -> Floats:
        """`[seat]`: what it would have gained on those deals, had it known the best action."""
        trials = check.sums[:, TRIALS]
        lost = given_up(ranges, check.sums[:, GAINED]) @ self._combos
        lost *= self._is_free * self._chances(check.played) / np.maximum(trials @ self._combos, 1)
        return np.bincount(self._tree.seat_of, lost, self._tree.seats)

    def _payoffs_of(
        self, ranges: Floats, played: Played, workers: Workers
    ) -> tuple[Floats, Floats]:
        needed = played.shuffles * (played.payoffs()[1].max() / _EV_ERROR) ** 2
        more = int(min(needed, _MOST_SHUFFLES)) - played.shuffles
        for totals in self._dealer.deal(ranges, max(more, 0), None, workers):
            played.add(totals)
        return played.payoffs()

    def _glance(self, ranges: Floats) -> Floats:
        """`[decision]`: about how often it arises."""
        played = Played(self._tree.seats)
        for totals in self._dealer.deal(ranges, _GLANCE, None, Workers()):
            played.add(totals)
        return self._chances(played)

    def _chances(self, played: Played) -> Floats:
        return played.chances()[self._dealer.histories]
