"""What each player is worth after a hand: chips, or else prizes and bounties."""

import numpy as np

from pokertables.solving.betting import Numbers, Tree
from pokertables.solving.icm import Floats, TournamentField
from pokertables.solving.stakes import Stakes


class Worths:
    def __init__(self, stakes: Stakes, tree: Tree) -> None:
        self._stakes, self._tree, posted = stakes, tree, tree.posted
        # Every bet is one of these amounts, so the chips between two of them are in one pot.
        self._bets = np.unique([0, *posted.put_in, *posted.all_in])
        self._bounties = np.array(stakes.bounties[: tree.seats] or [0] * tree.seats, float)
        stacks = np.array(stakes.stacks, float)
        if stakes.payouts:
            least = min([*np.diff(self._bets), *posted.behind[posted.behind > 0]])
            self._field = TournamentField(stakes.other_stacks, stakes.payouts, stacks, least)
        # `[seat]`: its worth before the hand.
        self.before: Floats = self._worth(stacks[None], np.zeros((1, tree.seats)))[0]

    def of(self, endings: Numbers, strengths: Numbers) -> Floats:
        """`[outcome, seat]`: the change in worth. Hands that are in have strengths of 0 or more."""
        return self._worth(*self._settle(endings, strengths)) - self.before

    def _settle(self, endings: Numbers, strengths: Numbers) -> tuple[Floats, Floats]:
        """The stacks after the hand, and the bounties that each seat has won."""
        posted, stays = self._tree.posted, self._tree.stays[endings]
        goes_all_in = stays & (self._tree.faced[endings] >= 0)
        put_in = np.where(goes_all_in, posted.all_in, posted.put_in)
        stacks, pots = np.where(goes_all_in, 0, posted.behind), []
        for low, high in zip(self._bets, self._bets[1:], strict=False):
            paid_in = put_in >= high
            showing = np.where(stays & paid_in, strengths, -1)
            winners = (showing == showing.max(axis=1, keepdims=True)) & paid_in
            shares = winners / np.maximum(winners.sum(axis=1, keepdims=True), 1)
            chips = (high - low) * paid_in.sum(axis=1) + (0 if low else posted.dead_money)
            stacks += chips[:, None] * shares
            pots.append((high, shares))
        # A bounty goes to the winners of the last pot that its owner was in.
        knocked_out, won = (stacks == 0) * self._bounties, np.zeros(stacks.shape)
        for high, shares in pots if self._bounties.any() else ():
            won += shares * np.sum(knocked_out * (put_in == high), axis=1, keepdims=True)
        return stacks, won

    def _worth(self, stacks: Floats, bounties_won: Floats) -> Floats:
        """The prize, the cash won, and the stack's share of the bounties still on heads."""
        stakes = self._stakes
        if not stakes.payouts:
            return stacks
        cash = bounties_won * (1 - stakes.progressive)
        on_heads = sum(stakes.bounties) - cash.sum(axis=1, keepdims=True)
        chips = sum(stakes.stacks + stakes.other_stacks)
        worth: Floats = self._field.prizes(stacks) + cash + stacks / chips * on_heads
        return worth
