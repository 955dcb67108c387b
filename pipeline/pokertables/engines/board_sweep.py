"""Two ranges on a board, at any width: one sweep for each runout."""

from pokertables.engines.task import Offer, Task, counted


def offer(task: Task, _to_beat: float) -> Offer | None:
    spot = task.spot
    if len(spot.players) != 2 or not spot.board or spot.is_known:
        return None
    from pokertables.kernels.spot.two_ranges import seconds_to_sweep, sweep_runouts

    return Offer(
        seconds_to_sweep(spot), lambda workers: counted(*sweep_runouts(spot, task.groups, workers))
    )
