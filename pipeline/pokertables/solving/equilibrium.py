"""Finds frequencies that no player can gain much by leaving, and measures how much.

The method is CFR+, with the players updated in turn, the last regret as a prediction of the next,
and early regrets discounted. With three players or with prizes nothing guarantees that it
converges, so it stops on the measure.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokertables.solving.betting import Floats, Stakes, Tree
from pokertables.solving.showdowns import Showdowns

# Every action is taken this often at least, so a decision that play never reaches has an answer.
_TREMBLE = 1e-30
# Each attempt starts from the last one's answer: its rounds, and the share of the tolerance at
# which it may stop. The early ones ask for more than is promised, which settles the close hands.
_ATTEMPTS = ((60, 0.02), (60, 0.1), (120, 0.1), (240, 0.3), *[(500, 1.0)] * 3, *[(2000, 1.0)] * 3)
# Until that share is 1, no decision may lose over this many times as much, once it has arisen.
_RARE = 20
# Frequencies are whole percentages, unless that costs too much.
_DECIMALS = (2, 3, 4, 6)


class Solution(NamedTuple):
    # `[decision, hand]`: how often it goes all in, and what that gains over folding.
    frequencies: Floats
    gains: Floats
    # `[decision]`: the chance that it arises.
    chances: Floats
    # `[seat]`.
    ev_change: Floats
    # The most that one player gains by a best response.
    exploitability: float


def tolerance(stakes: Stakes) -> float:
    """The exploitability to get under: in big blinds, or else in the payouts' unit."""
    players = len(stakes.stacks) + len(stakes.other_stacks)
    return 1e-6 * sum(stakes.payouts[:players]) if stakes.payouts else 1e-4


def solve(tree: Tree, showdowns: Showdowns, fixed: Mapping[str, Floats], within: float) -> Solution:
    """The best that was found, whether or not it is `within` the tolerance."""
    # In a big field the whole hand may be worth less than the tolerance.
    aim = within * float(np.clip(1e-5 * np.ptp(tree.payoffs) / within, 1e-6, 1))
    game = _Game(tree, showdowns, fixed)
    last, found = game.measure(game.start), []
    for rounds, share in _ATTEMPTS:
        last = game.measure(game.rounded(game.improve(last.frequencies, rounds), share * aim))
        # A rare decision hardly counts in the exploitability, but its chart is shown too.
        settled = share == 1 or game.worst_decision(last) <= _RARE * share * aim
        if last.exploitability <= share * aim and settled:
            return last
        found.append(last)
    return min(found, key=lambda each: each.exploitability)


class _Game:
    def __init__(self, tree: Tree, showdowns: Showdowns, fixed: Mapping[str, Floats]) -> None:
        self.tree, self.showdowns = tree, showdowns
        count, seats = len(tree.decisions), range(len(tree.worth))
        self.start = np.full((count, showdowns.hands), 0.5)
        for name, frequencies in fixed.items():
            self.start[tree.decisions.index(name)] = frequencies
        free = np.array([name not in fixed for name in tree.decisions], bool)
        # By seat, the decisions that it may change.
        self.free = [np.flatnonzero(free & (tree.seat_of == seat)) for seat in seats]
        # `[decision, ending]`: 1 where it went all in, -1 where it folded, and else 0.
        arose = tree.faced.T[tree.seat_of] == np.arange(count)[:, None]
        self.action = arose * np.where(tree.stays.T[tree.seat_of], 1.0, -1.0)
        # `[ending, seat]`: a row of the frequencies, then those of folding, then a row of ones.
        self.row = np.where(tree.faced < 0, 2 * count, tree.faced + count * ~tree.stays)
        self.ones = np.ones((1, showdowns.hands))

    def reach(self, frequencies: Floats) -> Floats:
        rows = np.concatenate([frequencies, 1 - frequencies, self.ones]) + _TREMBLE
        reach: Floats = rows[self.row]
        return reach

    def gains(self, decisions: NDArray[np.intp], seat: int, reach: Floats) -> Floats:
        """All in, less folding, for some of the seat's decisions. Weighted as values are."""
        gains: Floats = self.action[decisions] @ self.showdowns.values(seat, reach)
        return gains

    def exploitability(self, frequencies: Floats) -> float:
        """A player acts once, so a best response takes the better action with each hand."""
        reach, most = self.reach(frequencies), 0.0
        for seat, own in enumerate(self.free):
            gains = self.gains(own, seat, reach)
            most = max(most, float(np.sum(np.maximum(gains, 0) - frequencies[own] * gains)))
        return most

    def measure(self, frequencies: Floats) -> Solution:
        reach, showdowns = self.reach(frequencies), self.showdowns
        showdowns.anchor(reach)
        gains, chances, ev_change = np.zeros_like(frequencies), np.zeros_like(frequencies), []
        for seat in range(len(self.free)):
            own, values = self.tree.seat_of == seat, showdowns.values(seat, reach)
            gains[own] = self.action[own] @ values
            chances[own] = np.maximum(self.action[own], 0) @ showdowns.chances(seat)
            ev_change.append(np.sum(values * reach[:, seat]))
        return Solution(
            frequencies,
            gains / chances,
            chances.sum(axis=1),
            np.array(ev_change),
            self.exploitability(frequencies),
        )

    def worst_decision(self, found: Solution) -> float:
        """What the average hand loses at a decision, however seldom that arises."""
        lost = np.maximum(found.gains, 0) - found.frequencies * found.gains
        return float(lost[np.concatenate(self.free)].mean(axis=1).max(initial=0))

    def improve(self, start: Floats, rounds: int) -> Floats:
        """The average of the later rounds, by when most hands have settled on one action."""
        now, total = start.copy(), np.zeros_like(start)
        # By seat, `[all in or fold, decision, hand]`.
        regrets = [np.zeros((2, *now[own].shape)) for own in self.free]
        weights = np.maximum(np.arange(rounds) - rounds // 2, 0)
        for done, weight in enumerate(weights):
            discount = done**2 / (done**2 + 20)
            for seat, (own, regret) in enumerate(zip(self.free, regrets, strict=True)):
                gains = self.gains(own, seat, self.reach(now))
                lost_by_folding = gains * now[own]
                latest = np.array([gains - lost_by_folding, -lost_by_folding])
                np.maximum(regret * discount + latest, 0, out=regret)
                all_in, fold = np.maximum(regret + latest, 0)
                either = all_in + fold
                # A hand with no regret stays as it is.
                now[own] = np.divide(all_in, either, out=now[own], where=either > 0)
            total += weight * now
        average: Floats = total / weights.sum()
        return average

    def rounded(self, frequencies: Floats, within: float) -> Floats:
        """To the fewest decimals that cost little. Fixed ranges are kept as they were given."""
        allowed = max(within, 2 * self.exploitability(frequencies))
        free, tidy = np.concatenate(self.free), self.start.copy()
        for decimals in _DECIMALS:
            tidy[free] = frequencies[free].round(decimals)
            if self.exploitability(tidy) <= allowed:
                break
        return tidy
