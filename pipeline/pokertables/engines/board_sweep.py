"""Two ranges on a board: one sweep for each class of runouts."""

from math import inf
from typing import TYPE_CHECKING

from pokertables.engines.task import Offer, Outcomes, Task, exact_outcomes
from pokertables.errors import PokerTablesError
from pokertables.kernels.workers import Workers
from pokertables.rules.spot import Spot

if TYPE_CHECKING:
    from pokertables.kernels.spot.two_ranges import TwoRanges

# Ranges of more cards than this can take hours and gigabytes, so they are swept only if quick.
_ALWAYS_SWEPT = 5
_FEW_DEALS = 1000
# By `seconds_to_sweep`, which is three or four times too long for the widest ranges.
_MOST_SECONDS = 600


def offer(task: Task, _to_beat: float) -> Offer | None:
    spot = task.spot
    if len(spot.players) != 2 or not spot.board or spot.is_known:
        return None
    from pokertables.kernels.spot.two_ranges import seconds_to_sweep

    def run(workers: Workers) -> Outcomes:
        listed = task.listed()
        ranges = _to_sweep(listed.spot)
        if task.by_category:
            return exact_outcomes(*ranges.by_category(workers))
        return exact_outcomes(*ranges.by_group(listed.groups, workers))

    seconds = seconds_to_sweep(spot)
    is_too_long = spot.game.hole_cards > _ALWAYS_SWEPT and seconds > task.exact_seconds
    return None if is_too_long else Offer(seconds, run)


def by_next_card(task: Task, workers: Workers) -> Outcomes | None:
    """With a group for each card of the deck. None if each card is better asked on its own."""
    spot = task.spot
    if task.trials or spot.combos(0) * spot.combos(1) < _FEW_DEALS or not offer(task, inf):
        return None
    return exact_outcomes(*_to_sweep(spot.listed()).by_next_card(workers))


def _to_sweep(spot: Spot) -> "TwoRanges":
    from pokertables.kernels.spot.two_ranges import TwoRanges

    if (ranges := TwoRanges(spot)).seconds > _MOST_SECONDS:
        raise PokerTablesError(
            "Counting ranges this wide, with weights this fine, would take many minutes. Round "
            "the weights to hundredths, narrow a range, or simulate it with --trials 300000."
        )
    return ranges
