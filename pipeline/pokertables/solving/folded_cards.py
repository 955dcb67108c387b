"""Showdowns between two players at a full table, with the folded cards out of the deck.

Players fold low cards, which leaves the board and the other hands rich in high ones. The table of
three hands says exactly what one fold does to a showdown. Here the folds' effects are added up.
"""

from collections.abc import Sequence
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokertables.kernels.jit import F32
from pokertables.kernels.push_fold.model import HANDS, sum_over_ranges
from pokertables.rules.finishing_orders import ORDERS
from pokertables.solving.betting import Tree
from pokertables.solving.icm import Floats
from pokertables.solving.worths import Worths

_DEALT, _WON = range(2)
# The cards that two hands leave.
_UNSEEN = 48
# Added to each frequency, so that an action that no hand takes is taken by any two cards.
_SLIP = 1e-3


class ThirdHands:
    def __init__(
        self, hands: int, triples: Sequence[NDArray[Any]], counts: Sequence[NDArray[Any]]
    ) -> None:
        """As for `ThreeHands`, with every hand."""
        # `[hand, third hand, _DEALT or _WON, opponent's hand]`: deals, and those that the hand
        # wins against the opponent's.
        self._deals = np.zeros((hands, hands, 2, hands), np.float32)
        dealt = sum(counts)
        for own, other, third in permutations(range(3)):
            cells = (triples[own] * hands + triples[third]) * 2 * hands + triples[other]
            won = sum(
                c for c, order in zip(counts, ORDERS[3], strict=True) if order[own] < order[other]
            )
            self._deals.ravel()[cells], self._deals.ravel()[cells + hands] = dealt, won
        self._any_third = self._deals.sum(axis=1, dtype=float)

    def matchups(self) -> tuple[Floats, Floats]:
        """`[hand, opponent's hand]`: the chance of the second given the first, and its equity."""
        dealt, won = self._any_third[:, _DEALT], self._any_third[:, _WON]
        return dealt / dealt.sum(axis=1, keepdims=True), (1 + (won.T - won) / dealt) / 2

    def heads_up_payoffs(self, tree: Tree, worths: Worths, frequencies: Floats) -> Floats:
        """`[hero, opponent, hand]`: what the hero expects, when only those two are in."""
        found = np.zeros((tree.seats, tree.seats, HANDS))
        endings = np.flatnonzero(tree.stays.sum(axis=1) == 2)
        stays, faced = tree.stays[endings], tree.faced[endings]
        folds, folders = np.unique(faced[~stays], return_inverse=True)
        dealt, won = self._after_folds(frequencies[folds], folders.reshape(-1, tree.seats - 2))
        # A seat with no decision, which is -1, stays in with any hand.
        ranges = np.vstack([frequencies, np.ones(HANDS)]) + _SLIP**3
        pairs = np.nonzero(stays)[1].reshape(-1, 2)
        for hero, opponent in pairs.T, pairs.T[::-1]:
            row = np.arange(len(endings))
            is_hero = (np.arange(tree.seats) == hero[:, None]).astype(np.intp)
            win, tie, loss = (
                worths.of(endings, 1 + result * is_hero)[row, hero, None] for result in (1, 0, -1)
            )
            met = dealt * ranges[faced[row, opponent], None].astype(np.float32)
            wins, losses = (np.vecdot(met, each) / met.sum(axis=2) for each in (won, won.mT))
            found[hero, opponent] = tie + wins * (win - tie) + losses * (loss - tie)
        return found

    def _after_folds(self, frequencies: Floats, folders: NDArray[np.intp]) -> tuple[F32, F32]:
        """`[ending, hand, opponent's hand]`: how often the two meet, and how often the first wins.

        `folders` is `[ending, seat that folded]`: a row of `frequencies`.
        """
        dealt, won = np.empty((2, len(folders), HANDS, HANDS), np.float32)
        # The table takes a fold's two cards from 48. Of n folds, the average one has n - 1 fewer
        # to take them from, and so changes what is left that much more.
        crowding = _UNSEEN / (_UNSEEN - (folders.shape[1] - 1))
        all_in = frequencies.astype(np.float32)
        gone = np.empty((len(all_in), 2 * HANDS), np.float32)
        for hand, any_third in enumerate(self._any_third.astype(np.float32)):
            sum_over_ranges(all_in, self._deals[hand].reshape(HANDS, -1), gone)
            folded = any_third * (1 + _SLIP) - gone.reshape(-1, 2, HANDS)
            wins = any_third[_WON] / any_third[_DEALT]
            folding = folded[:, _DEALT] / any_third[_DEALT]
            more_wins = folded[:, _WON] / folded[:, _DEALT] - wins
            dealt[:, hand] = any_third[_DEALT] * folding[folders].prod(axis=1) ** crowding
            won[:, hand] = wins + more_wins[folders].sum(axis=1) * crowding
        return dealt, won
