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
    """Every combo, best first, with its hand's `top_share`."""

    combo_ids: Ids
    top_shares: Weights

    @classmethod
    def from_hands(cls, game: Game, top_shares: Weights) -> "Ranking":
        by_combo = top_shares[suit_classes(game.deck, game.hole_cards)[0]]
        order = np.argsort(by_combo, kind="stable")
        return cls(order, by_combo[order])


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
        ranking = self.ranking_against(players - 1)
        if (note := self._note(players - 1)) not in self.notes:
            self.notes.append(note)
        start, stop = np.searchsorted(ranking.top_shares, [low / 100, high / 100], side="right")
        return ranking.combo_ids[start:stop]

    def _note(self, opponents: int) -> str:
        if opponents == 1:
            return "A percentage takes the best hands by equity against one random hand."
        return (
            f"A percentage for {opponents + 1} players takes the best hands by equity against "
            f"{counted(opponents, 'random hand')}."
            + " It rests on simulated ranks."
            * (opponents > exact_opponents(self.game))
        )
