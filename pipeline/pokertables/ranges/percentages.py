"""The best so many percent of hands."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from pokertables.phrases import counted
from pokertables.ranges.combo_sets import Ids, Weights, every_combo
from pokertables.ranges.terms import BadTermError
from pokertables.rules.accuracy import exact_opponents, max_opponents
from pokertables.rules.combos import suit_classes
from pokertables.rules.game import Game


class Ranking(NamedTuple):
    # By `combo_id`, and by `hand_id`.
    hand_ids: Ids
    top_shares: Weights

    @classmethod
    def from_hands(cls, game: Game, top_shares: Weights) -> "Ranking":
        return cls(suit_classes(game.deck, game.hole_cards)[0], top_shares)


@dataclass
class Percentages:
    """Answers for one range, and notes which rankings it used."""

    game: Game
    ranking_against: Callable[[int], Ranking]
    notes: list[str] = field(default_factory=list)

    def between(self, low: float, high: float, players: int) -> Ids:
        """The hands whose `top_share` is above `low` percent, and at most `high`."""
        if high > 100:
            raise BadTermError("is over 100%.")
        most = max_opponents(self.game) + 1
        if not 2 <= players <= most:
            raise BadTermError(f"names a table of {players}. Write from 2h to {most}h: 15%6h.")
        if (low, high) == (0, 100):
            return every_combo(self.game)
        hand_ids, shares = self.ranking_against(players - 1)
        if (note := self._note(players - 1)) not in self.notes:
            self.notes.append(note)
        return np.flatnonzero(((low / 100 < shares) & (shares <= high / 100)).take(hand_ids))

    def _note(self, opponents: int) -> str:
        if opponents == 1:
            return "A percentage takes the best hands by equity against one random hand."
        return (
            f"A percentage for {opponents + 1} players takes the best hands by equity against "
            f"{counted(opponents, 'random hand')}."
            + " It rests on simulated ranks."
            * (opponents > exact_opponents(self.game))
        )
