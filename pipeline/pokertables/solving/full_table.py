"""Push or fold for four seats or more.

It solves a quick model, deals real cards to see what the model missed, adds that in, and solves
again. The answer is then judged on fresh deals, of which no figure comes from the model.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokertables.kernels.push_fold.model import HANDS
from pokertables.kernels.push_fold.real_deals import STEADY, TRIALS, DealTotals
from pokertables.kernels.workers import Workers
from pokertables.rules.combos import hand_sizes
from pokertables.rules.game import Game
from pokertables.solving.betting import Tree
from pokertables.solving.corrections import Corrections
from pokertables.solving.dealing import TableDealer, TrialPlan
from pokertables.solving.folded_cards import ThirdHands
from pokertables.solving.icm import Floats
from pokertables.solving.model import Model
from pokertables.solving.outcome_payoffs import OutcomePayoffs
from pokertables.solving.played import PlayedDeals
from pokertables.solving.responding import (
    DECIMALS,
    INDIFFERENT,
    Solution,
    improve,
    mistake_in,
    settle,
    worst_mistake,
)
from pokertables.solving.stakes import Stakes
from pokertables.solving.worths import Worths

# In shuffles of 47 deals: to find the decisions' chances, to correct the model roughly, and to
# correct it well.
_GLANCE, _ROUGH, _THOROUGH = 4_000, (4_000, 24_000), 160_000
_ATTEMPTS, _CHECKS = 8, 4
# What a best response gains beyond luck must be under this share of the aim, to leave a margin.
_SURELY = 0.7
# A decision whose chance is c has this times the root of c trials a deal. That spreads them so
# that their errors cost least.
_TRIALS = 0.02
# A seat that luck alone makes seem to gain over this, on the last rough deals, gets more trials.
_ROUGH_LUCK, _MOST_NEED = 0.006, 4
# A decision is shown if it arises this often, or that often should one seat change its play.
_SHOWN, _BEHIND_A_SLIP = 1e-4, 1e-3
_PACES = (0.3, 0.3, 0.1, 0.1, 0.03, 0.03)
# In big blinds: the error of `ev` that is aimed for, within so many shuffles.
_EV_ERROR, _MOST_SHUFFLES = 0.001, 3_000_000
# The error of adding up the folds' effects on a showdown, as a share of the stack.
_FOLDS_ERROR = 0.0015


class _Attempt(NamedTuple):
    # Under 1 if it is solved.
    shortfall: float
    found: Solution
    played: PlayedDeals


class FullTable:
    """It works in big blinds, or in money at the same scale."""

    def __init__(
        self,
        holdem: Game,
        stakes: Stakes,
        tree: Tree,
        worths: Worths,
        third_hands: ThirdHands,
        fixed: Mapping[str, Floats],
        wanted: Collection[str] = (),
        seed: int = 0,
        effort: float = 1,
    ) -> None:
        """`effort` multiplies the deals. Under 1, it also aims that much less high."""
        self._tree, self._worths, self._third_hands = tree, worths, third_hands
        self._unit, self._thorough = stakes.big_blind_worth, 2 + int(_THOROUGH * effort)
        self._aim = stakes.tolerance / self._unit / min(effort, 1)
        self._stack = sorted(stakes.stacks)[-2] / stakes.blinds[1]
        self._combos = hand_sizes(holdem.deck, holdem.hole_cards)
        by_outcome = OutcomePayoffs(tree, worths, self._unit)
        self._model = Model(tree, by_outcome, *third_hands.matchups())
        self._dealer = TableDealer(holdem, tree, by_outcome, seed)
        self._start, self._is_free = tree.starting(fixed, HANDS)
        self._corrections = Corrections(self._start.shape, self._stack)
        # Shown however rare: pushes, calls of one push, and decisions that are fixed or wanted.
        self._is_main = np.isin(tree.decisions, [*fixed, *wanted])
        self._is_main |= np.array([sum(each) < 2 for each in tree.histories], bool)
        # `[seat]`: its trials, as a multiple of the usual.
        self._need = np.ones(tree.seats)

    def solve(self, workers: Workers) -> Solution:
        """The best that was found, whether or not the deals showed it to be within the aim."""
        ranges = self._improved(self._start)
        for shuffles, share in zip(_ROUGH, ((0, 0.03), (0.03, 0.1)), strict=True):
            self._deal(ranges, shuffles, workers.part(*share), played := self._new_played())
            self._correct()
            ranges = self._improved(ranges)
        self._need = np.clip(played.luck(self._is_free) / _ROUGH_LUCK, 1, _MOST_NEED)
        ranges = self._settled(ranges)
        self._deal(ranges, self._thorough, workers.part(0.1, 0.55), self._new_played())

        attempts = []
        for _ in range(_ATTEMPTS):
            self._correct()
            ranges = self._settled(ranges)
            attempts.append(self._checked(ranges, workers.part(0.55, 0.9)))
            if attempts[-1].shortfall < 1:
                break
        _, found, played = min(attempts, key=lambda attempt: attempt.shortfall)

        needed = played.shuffles * (played.payoffs()[1].max() / _EV_ERROR) ** 2
        more = max(int(min(needed, _MOST_SHUFFLES)) - played.shuffles, 0)
        for totals in self._dealer.deal(found.frequencies, more, None, workers.part(0.9, 1)):
            played.add(totals)
        ev_change, errors = played.payoffs()
        return found._replace(ev_change=ev_change * self._unit, ev_std_errors=errors * self._unit)

    def _needed(self, ranges: Floats, least: float) -> NDArray[np.bool_]:
        """The main decisions, and those on which a seat's best response depends."""
        widths = np.vecdot(ranges, self._combos) / self._combos.sum()
        return self._is_main | (self._tree.chances_after_a_slip(widths) >= least)

    def _correct(self) -> None:
        self._model.corrections[:] = self._corrections.mean()

    def _improved(self, ranges: Floats) -> Floats:
        free = self._tree.by_seat(self._is_free)
        return self._tidy(improve(self._model, ranges.astype(np.float32), free, 60))

    def _settled(self, ranges: Floats) -> Floats:
        """With no hand wrong in the model, and as few decimals as allow that."""
        # Rarer decisions than will be shown are settled too, since their chances move.
        matters = self._needed(ranges, _BEHIND_A_SLIP / 5) | (self._glance(ranges) >= _SHOWN / 5)
        free = self._tree.by_seat(self._is_free & matters)
        for pace in _PACES:
            settled = settle(self._model, ranges.astype(np.float32), free, 300, pace)
            for decimals in DECIMALS:
                ranges = self._tidy(settled, decimals)
                if (mistake := mistake_in(self._model, ranges, free)) < INDIFFERENT:
                    return ranges
            if mistake > 10 * INDIFFERENT:
                ranges = self._improved(ranges)
        return ranges

    def _tidy(self, ranges: Floats, decimals: int = DECIMALS[0]) -> Floats:
        """Rounded, but for the fixed ones. The model is left playing them."""
        tidy = np.where(self._is_free[:, None], ranges.astype(float).round(decimals), self._start)
        self._model.play(np.arange(len(tidy)), tidy)
        return tidy

    def _checked(self, ranges: Floats, workers: Workers) -> _Attempt:
        """Luck adds to what a best response seems to gain, so more deals may show less."""
        gains, errors = self._model.all_gains(), self._corrections.std_errors()
        played = self._new_played()
        for done in range(_CHECKS):
            share = workers.part(1 - 0.5**done, 1 - 0.5 ** (done + 1))
            self._deal(ranges, self._thorough // 2 * (1 + done), share, played)
            gained = played.best_responses(ranges, self._is_free) / self._aim
            beyond_luck = gained - played.luck(self._is_free) / self._aim
            if gained.max() < 1 or beyond_luck.max() > _SURELY:
                break
        shown = self._needed(ranges, _BEHIND_A_SLIP) | (played.chances() >= _SHOWN)
        # If the ranges have moved far since the corrections were dealt, the check shows it.
        errors, free = np.maximum(errors, played.distances(gains)), shown & self._is_free
        mistake = worst_mistake(ranges[free], gains[free])
        found = Solution(
            frequencies=ranges,
            gains=gains * self._unit,
            gain_std_errors=np.hypot(errors, _FOLDS_ERROR * self._stack) * self._unit,
            chances=played.chances(),
            shown=shown,
            ev_change=played.payoffs()[0] * self._unit,
            ev_std_errors=played.payoffs()[1] * self._unit,
            exploitability=float(gained.max()) * self._aim * self._unit,
            worst_mistake=mistake * self._unit,
        )
        shortfall = max(gained.max(), beyond_luck.max() / _SURELY, mistake / INDIFFERENT)
        return _Attempt(shortfall, found, played)

    def _deal(self, ranges: Floats, shuffles: int, workers: Workers, played: PlayedDeals) -> None:
        """Tries the ranges, which the model is playing, on new deals. The corrections learn too."""
        chances, most = self._glance(ranges), self._need.max()
        uncorrected = self._model.all_gains() - self._model.corrections
        heads_up = self._third_hands.heads_up_payoffs(self._tree, self._worths, ranges) / self._unit
        if not played.shuffles:
            self._corrections.fade()
        plan = TrialPlan(_rates(chances, self._need[self._tree.seat_of] / most), heads_up, ranges)
        for totals in self._dealer.deal(ranges, int(shuffles * most), plan, workers):
            played.add(totals)
            self._learn(totals, uncorrected)

        # To reach the rest, a seat that always does the same slips, half the time, with any hand.
        if (unreached := self._needed(ranges, _BEHIND_A_SLIP) & (chances == 0)).any():
            never_varies = (ranges.min(axis=1) == 1) | (ranges.max(axis=1) == 0)
            slipping = np.where(never_varies[:, None], 0.5, ranges)
            plan = TrialPlan(_rates(self._glance(slipping), 1.0 * unreached), heads_up, slipping)
            for totals in self._dealer.deal(ranges, shuffles // 2, plan, Workers(workers.threads)):
                self._learn(totals, uncorrected)

    def _learn(self, totals: DealTotals, uncorrected: Floats) -> None:
        sums = totals.gains[self._dealer.histories]
        self._corrections.add(sums[:, TRIALS], sums[:, STEADY] - sums[:, TRIALS] * uncorrected)

    def _glance(self, ranges: Floats) -> Floats:
        """`[decision]`: about how often it arises."""
        played = self._new_played()
        for totals in self._dealer.deal(ranges, _GLANCE, None, Workers()):
            played.add(totals)
        return played.chances()

    def _new_played(self) -> PlayedDeals:
        return PlayedDeals(self._tree, self._dealer.histories)


def _rates(chances: Floats, shares: Floats) -> Floats:
    """`[decision]`: the chance of a trial, each time that it arises."""
    rates: Floats = np.minimum(_TRIALS * shares / np.sqrt(chances + 1e-12), 1)
    return rates
