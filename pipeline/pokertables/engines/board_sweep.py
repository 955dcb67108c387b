"""Two ranges on a board: one sweep for each class of runouts."""

from pokertables.engines.task import Offer, Outcomes, Task, counted
from pokertables.kernels.workers import Workers

# Ranges of more cards than this can take hours and gigabytes, so they are swept only if quick.
_ALWAYS_SWEPT = 5


def offer(task: Task, _to_beat: float) -> Offer | None:
    spot = task.spot
    if len(spot.players) != 2 or not spot.board or spot.is_known:
        return None
    from pokertables.kernels.spot.two_ranges import seconds_to_sweep, sweep_runouts

    def run(workers: Workers) -> Outcomes:
        listed = task.listed()
        return counted(*sweep_runouts(listed.spot, listed.groups, workers))

    seconds = seconds_to_sweep(spot)
    is_too_long = spot.game.hole_cards > _ALWAYS_SWEPT and seconds > task.patience
    return None if is_too_long else Offer(seconds, run)
