"""The payoffs of a full table's outcomes, each worked out when it is first wanted."""

import numpy as np

from pokertables.kernels.push_fold.outcomes import strengths_for
from pokertables.solving.betting import Numbers, Tree
from pokertables.solving.worths import Worths


class OutcomePayoffs:
    def __init__(self, tree: Tree, worths: Worths, big_blind_worth: float) -> None:
        self._tree, self._worths, self._unit = tree, worths, big_blind_worth
        # `[outcome, seat]`, in big blinds, and NaN until it is known.
        self.known = np.full((4**tree.seats, tree.seats), np.nan, np.float32)
        self.wanted = np.zeros(len(self.known), bool)
        self._bits = 1 << np.arange(tree.seats)
        self._ending_of = np.zeros(1 << tree.seats, np.intp)
        self._ending_of[tree.stays @ self._bits] = np.arange(len(tree.stays))

    def work_out(self, outcomes: Numbers) -> None:
        """These, and all that are `wanted`."""
        self.wanted[outcomes] = True
        wanted = np.flatnonzero(self.wanted)
        new = wanted[np.isnan(self.known[wanted, 0])]
        strengths = strengths_for(new, self._tree.biggest_first)
        endings = self._ending_of[(strengths >= 0) @ self._bits]
        self.known[new] = self._worths.of(endings, strengths) / self._unit
        self.wanted[wanted] = False
