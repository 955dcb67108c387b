"""Two players over every flop. One count does this, so there is no engine to choose."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from pokertables.engines.task import CannotBeDealtError, Floats
from pokertables.errors import PokerTablesError
from pokertables.kernels.workers import Workers
from pokertables.ranges.combo_sets import Ids
from pokertables.rules.spot import Spot

if TYPE_CHECKING:
    from pokertables.kernels.streets.by_flop import FlopEquities

# No simulation or table gives these rows, so a long count is allowed.
_MOST_SECONDS = 3600


def each_flop(spot: Spot, workers: Workers) -> "FlopEquities":
    _refuse_other_spots(spot, "Equity by flop")
    from pokertables.kernels.streets import by_flop

    renamings = _renamings(spot, lambda names: by_flop.seconds_for_flops(spot, names))
    found = by_flop.flop_equities(spot, renamings, workers)
    if not len(found.flops):
        raise CannotBeDealtError
    return found


def flopped_features(spot: Spot, workers: Workers) -> tuple[NDArray[np.uint32], Floats, Floats]:
    """`[group]`: the first player's word of features, its share of the deals, and its equity."""
    _refuse_other_spots(spot, "With no board, equity by feature")
    from pokertables.kernels.streets import by_feature

    renamings = _renamings(spot, lambda names: by_feature.seconds_for_features(spot, names))
    words, deals, pots = by_feature.feature_equities(spot, renamings, workers)
    if not (dealt := deals > 0).any():
        raise CannotBeDealtError
    return words[dealt], deals[dealt] / deals.sum(), pots[dealt] / deals[dealt]


def _refuse_other_spots(spot: Spot, asked: str) -> None:
    if len(spot.players) != 2:
        raise PokerTablesError(f"{asked} is for two players, not {len(spot.players)}.")


def _renamings(spot: Spot, seconds_with: Callable[[Ids], float]) -> Ids:
    """The harmless ones, unless the count would be too long. Finding them takes seconds for wide
    ranges, so it is first judged as if all were."""
    from pokertables.catalog.costs import duration
    from pokertables.kernels.streets.by_flop import EVERY_RENAMING, harmless_renamings

    renamings = EVERY_RENAMING
    if seconds_with(renamings) <= _MOST_SECONDS:
        renamings = harmless_renamings(spot)
    if (seconds := seconds_with(renamings)) > _MOST_SECONDS:
        raise PokerTablesError(
            f"Every flop for these ranges would take {duration(seconds)} of CPU or more, and the "
            f"limit is {duration(_MOST_SECONDS)}. Narrow a range, or ask for one flop with --board."
        )
    return renamings
