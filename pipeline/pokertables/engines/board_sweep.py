"""Two ranges on a board: one sweep for each class of runouts."""

from math import inf

from pokertables.engines.task import Offer, Outcomes, Task, exact_outcomes
from pokertables.kernels.workers import Workers

# Ranges of more cards than this can take hours and gigabytes, so they are swept only if quick.
_ALWAYS_SWEPT = 5
_FEW_DEALS = 1000


def offer(task: Task, _to_beat: float) -> Offer | None:
    spot = task.spot
    if len(spot.players) != 2 or not spot.board or spot.is_known:
        return None
    from pokertables.kernels.spot.two_ranges import TwoRanges, seconds_to_sweep

    def run(workers: Workers) -> Outcomes:
        listed = task.listed()
        ranges = TwoRanges(listed.spot)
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
    from pokertables.kernels.spot.two_ranges import TwoRanges

    return exact_outcomes(*TwoRanges(spot.listed()).by_next_card(workers))
