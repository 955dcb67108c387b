"""Two players over every flop. One count does this, so there is no engine to choose."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from pokertables.engines.task import CannotBeDealtError, Floats
from pokertables.errors import PokerTablesError
from pokertables.kernels.workers import Workers
from pokertables.rules.spot import Spot

if TYPE_CHECKING:
    from pokertables.kernels.streets.by_flop import FlopEquities

_MOST_SECONDS = 3600


def each_flop(spot: Spot, workers: Workers) -> "FlopEquities":
    _refuse_other_spots(spot, "Equity by flop")
    from pokertables.kernels.streets import by_flop

    renamings = by_flop.harmless_renamings(spot)
    _refuse_hours(by_flop.seconds_for_flops(spot, renamings, *sorted(map(spot.combos, range(2)))))
    found = by_flop.flop_equities(spot, renamings, workers)
    if not len(found.flops):
        raise CannotBeDealtError
    return found


def flopped_features(spot: Spot, workers: Workers) -> tuple[NDArray[np.uint32], Floats, Floats]:
    """`[group]`: the first player's word of features, its share of the deals, and its equity."""
    _refuse_other_spots(spot, "With no board, equity by feature")
    from pokertables.kernels.streets import by_feature, by_flop

    renamings = by_flop.harmless_renamings(spot)
    _refuse_hours(by_feature.seconds_for_features(spot, renamings))
    words, deals, pots = by_feature.feature_equities(spot, renamings, workers)
    if not (dealt := deals > 0).any():
        raise CannotBeDealtError
    return words[dealt], deals[dealt] / deals.sum(), pots[dealt] / deals[dealt]


def _refuse_other_spots(spot: Spot, asked: str) -> None:
    if len(spot.players) != 2:
        raise PokerTablesError(f"{asked} is for two players, not {len(spot.players)}.")


def _refuse_hours(seconds: float) -> None:
    if seconds > _MOST_SECONDS:
        raise PokerTablesError(
            f"Every flop for these ranges would take about {seconds / 3600:,.1f} hours of CPU, and "
            "the limit is one. Narrow a range."
        )
