"""The best so many percent of hands."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from pokertables.phrases import counted
from pokertables.ranges.combo_sets import Ids, Weights, every_combo
from pokertables.ranges.terms import BadTermError
from pokertables.rules.accuracy import exact_opponents, max_opponents
from pokertables.rules.combos import suit_classes
from pokertables.rules.game import Game

# With more percentages than this in a range, sorting the combos once is quicker.
_FEW = 10


@dataclass
class Ranking:
    # By `combo_id`, and by `hand_id`.
    hand_ids: Ids
    top_shares: Weights
    _asked: int = 0

    @classmethod
    def from_hands(cls, game: Game, top_shares: Weights) -> "Ranking":
        return cls(suit_classes(game.deck, game.hole_cards)[0], top_shares)

    def between(self, low: float, high: float) -> Ids:
        self._asked += 1
        if self._asked <= _FEW:
            is_in = (low < self.top_shares) & (self.top_shares <= high)
            return np.flatnonzero(is_in.take(self.hand_ids))
        combo_ids, shares = self._best_first
        start, stop = np.searchsorted(shares, [low, high], side="right")
        return combo_ids[start:stop]

    @cached_property
    def _best_first(self) -> tuple[Ids, Weights]:
        by_combo = self.top_shares[self.hand_ids]
        order = np.argsort(by_combo)
        return order, by_combo[order]


@dataclass
class Percentages:
    """Answers for one range, and notes which rankings it used."""

    game: Game
    ranking_against: Callable[[int], Ranking]
    notes: list[str] = field(default_factory=list)
    # By the players at the table.
    _rankings: dict[int, Ranking] = field(default_factory=dict)

    def between(self, low: float, high: float, players: int) -> Ids:
        """The hands whose `top_share` is above `low` percent, and at most `high`."""
        if high > 100:
            raise BadTermError("is over 100%.")
        most = max_opponents(self.game) + 1
        if not 2 <= players <= most:
            raise BadTermError(f"names a table of {players}. Write from 2h to {most}h: 15%6h.")
        if (low, high) == (0, 100):
            return every_combo(self.game)
        if players not in self._rankings:
            self._rankings[players] = self.ranking_against(players - 1)
            self.notes.append(self._note(players - 1))
        return self._rankings[players].between(low / 100, high / 100)

    def _note(self, opponents: int) -> str:
        if opponents == 1:
            return "A percentage takes the best hands by equity against one random hand."
        return (
            f"A percentage for {opponents + 1} players takes the best hands by equity against "
            f"{counted(opponents, 'random hand')}."
            + " It rests on simulated ranks."
            * (opponents > exact_opponents(self.game))
        )
