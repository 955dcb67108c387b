"""Push or fold for two or three seats, where every gain is counted exactly."""

from collections.abc import Mapping

import numpy as np

from pokertables.rules.finishing_orders import ORDERS
from pokertables.solving.betting import Numbers, Tree
from pokertables.solving.icm import Floats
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
from pokertables.solving.showdowns import HeadsUp, Showdowns, ThreeHanded
from pokertables.solving.stakes import Stakes
from pokertables.solving.three_hands import ThreeHands
from pokertables.solving.worths import Worths

# Every action is taken this often at least, so a decision that play never reaches has an answer.
_SLIP = 1e-30
# Each attempt starts from the last one's answer: its rounds, and the share of the tolerance at
# which it may stop. The early ones ask for more than is promised, which settles the close hands.
_ATTEMPTS = ((60, 0.02), (60, 0.1), (120, 0.1), (240, 0.3), *[(500, 1.0)] * 3, *[(2000, 1.0)] * 3)
# The paces at which an attempt's hands are settled, in turn, until none is wrong.
_PACES = (0.3, 0.1, 0.03)


def solve_exactly(
    stakes: Stakes,
    tree: Tree,
    worths: Worths,
    counts: Floats | ThreeHands,
    fixed: Mapping[str, Floats],
) -> Solution:
    """The best that was found. For two seats, `counts` are `HeadsUp`'s matchups."""
    by_order, unit = payoffs_by_order(tree, worths), stakes.big_blind_worth
    showdowns = (
        ThreeHanded(counts, by_order)
        if isinstance(counts, ThreeHands)
        else HeadsUp(counts, by_order)
    )
    # In a big field the whole hand may be worth less than the tolerance.
    aim = stakes.tolerance * float(np.clip(1e-5 * np.ptp(by_order) / stakes.tolerance, 1e-6, 1))
    game = _ExactGame(tree, showdowns, unit, fixed)
    last, found = game.measure(game.start), list[Solution]()
    for rounds, share in _ATTEMPTS:
        improved = improve(game, last.frequencies, game.free, rounds)
        game.play(np.arange(len(improved)), improved)
        # Measuring is the slow part. After the first attempt, the game is close enough without it.
        if found and mistake_in(game, improved, game.free) >= INDIFFERENT:
            improved = settle(game, improved, game.free, 400, _PACES[0])
        last = game.rounded(improved, share * aim)
        is_near = last.exploitability <= (share * aim if share < 1 else stakes.tolerance)
        for pace in _PACES if is_near else ():
            if last.worst_mistake >= INDIFFERENT * unit:
                settled = settle(game, last.frequencies, game.free, 400, pace)
                last = game.rounded(settled, share * aim)
        if last.exploitability <= share * aim and last.worst_mistake < INDIFFERENT * unit:
            return last
        found.append(last)
    return min(
        found,
        key=lambda each: (
            each.exploitability >= stakes.tolerance or each.worst_mistake >= INDIFFERENT * unit,
            each.exploitability,
        ),
    )


def payoffs_by_order(tree: Tree, worths: Worths) -> Floats:
    """`[ending, order, seat]`. The order ranks folded hands too."""
    strengths, endings = tree.seats - np.array(ORDERS[tree.seats]), len(tree.stays)
    each = worths.of(np.arange(endings).repeat(len(strengths)), np.tile(strengths, (endings, 1)))
    return each.reshape(endings, *strengths.shape)


class _ExactGame:
    """It is exact at the frequencies that were last measured, and close near them."""

    def __init__(
        self, tree: Tree, showdowns: Showdowns, big_blind_worth: float, fixed: Mapping[str, Floats]
    ) -> None:
        self._tree, self._showdowns, self._unit = tree, showdowns, big_blind_worth
        count, any_hand = len(tree.decisions), np.ones((1, showdowns.hands))
        self.start, self._is_free = tree.starting(fixed, showdowns.hands)
        self.free = tree.by_seat(self._is_free)
        # `[decision, ending]`: 1 where it went all in, -1 where it folded, and else 0.
        arose = tree.faced.T[tree.seat_of] == np.arange(count)[:, None]
        self._action = arose * np.where(tree.stays.T[tree.seat_of], 1.0, -1.0)
        # The frequencies, then those of folding, then any hand. `[ending, seat]`: a row of them.
        self._taken = np.concatenate([self.start, 1 - self.start, any_hand])
        self._row = np.where(tree.faced < 0, 2 * count, tree.faced + count * ~tree.stays)
        # `[decision, hand]`: the chance that it arises, as last measured.
        self._chances = np.ones_like(self.start)

    def play(self, decisions: Numbers, frequencies: Floats) -> None:
        self._taken[decisions] = frequencies + _SLIP
        self._taken[decisions + len(self.start)] = 1 - frequencies + _SLIP

    def gains(self, seat: int, decisions: Numbers) -> Floats:
        values = self._showdowns.values(seat, self._taken[self._row])
        gains: Floats = self._action[decisions] @ values / (self._chances[decisions] * self._unit)
        return gains

    def measure(self, frequencies: Floats) -> Solution:
        self.play(np.arange(len(frequencies)), frequencies)
        reach, gains, ev_change = self._taken[self._row], np.zeros_like(frequencies), []
        self._showdowns.centre_on(reach)
        for seat, own in enumerate(self._tree.by_seat(np.ones(len(frequencies), bool))):
            self._chances[own] = np.maximum(self._action[own], 0) @ self._showdowns.chances(seat)
            gains[own] = self.gains(seat, own) * self._unit
            ev_change.append(np.sum(self._showdowns.values(seat, reach) * reach[:, seat]))
        return Solution(
            frequencies=frequencies,
            gains=gains,
            gain_std_errors=np.zeros(len(gains)),
            chances=self._chances.sum(axis=1),
            shown=np.ones(len(gains), bool),
            ev_change=np.array(ev_change),
            ev_std_errors=np.zeros(len(ev_change)),
            exploitability=self._exploitability(frequencies),
            worst_mistake=worst_mistake(frequencies[self._is_free], gains[self._is_free]),
        )

    def rounded(self, frequencies: Floats, within: float) -> Solution:
        """To the fewest decimals that cost little. Fixed ranges are kept as they were given."""
        allowed = max(within, 2 * self._exploitability(frequencies))
        was_settled = mistake_in(self, frequencies, self.free) < INDIFFERENT
        for decimals in DECIMALS:
            tidy = np.where(self._is_free[:, None], frequencies.round(decimals), self.start)
            costs_little = self._exploitability(tidy) <= allowed
            if costs_little and not (
                was_settled and mistake_in(self, tidy, self.free) >= INDIFFERENT
            ):
                break
        return self.measure(tidy)

    def _exploitability(self, frequencies: Floats) -> float:
        """It leaves the game playing them."""
        self.play(np.arange(len(frequencies)), frequencies)
        return self._unit * max(
            float(np.sum(given_up(frequencies[own], self.gains(seat, own)) * self._chances[own]))
            for seat, own in enumerate(self.free)
        )
