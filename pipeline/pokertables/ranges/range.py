"""A weight for each combo of a game."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pokertables.rules.game import Game


@dataclass(frozen=True, eq=False)
class Range:
    game: Game
    # The combos held, rising, and the weight of each, above 0.
    combo_ids: NDArray[np.int64]
    combo_weights: NDArray[np.float64]
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.combo_ids)

    @property
    def weights(self) -> NDArray[np.float64]:
        """By `combo_id`."""
        weights = np.zeros(self.game.combos)
        weights[self.combo_ids] = self.combo_weights
        return weights
