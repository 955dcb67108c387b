"""Two boards, each for half of the pot.

The equity is the mean of the two boards', each with the other's cards dead, so it is exact wherever
theirs is. Winning or tying the whole pot depends on both boards at once. That is counted for known
hands from the flop on, and otherwise simulated.
"""

from collections.abc import Callable

import numpy as np

from pokertables.engines import simulation
from pokertables.engines.task import Offer, Outcomes, Task, Wanted, exact_outcomes
from pokertables.kernels.workers import Workers
from pokertables.rules.pot import QUARTERED, TIE, WIN
from pokertables.rules.spot import Spot

_SECONDS_TO_COUNT_BOTH = 2e-4
# Two boards may take 2.5 times as long as one. So dealing takes about this share of the time of
# counting, within numbers of deals that give a chance a standard error of 0.005 to 0.001 at most.
_SHARE_OF_TIME, _FEWEST_TRIALS, _MOST_TRIALS = 0.15, 10_000, 250_000
# A board that is run twice is counted once, which leaves more for dealing.
_MORE_IF_COUNTED_ONCE = 3
_SECONDS_PER_HOLE_CARD = 2e-8


def distinct_boards(spot: Spot) -> tuple[Spot, ...]:
    """Spots of one board, whose mean equity is this one's. Two runs of a board are alike."""
    return spot.each_board[: 1 if spot.board2 == spot.board else 2]


def offer(task: Task, on_one_board: Callable[[Task], Offer | None]) -> Offer | None:
    """For a task with no groups. None unless `on_one_board` offers for each."""
    spot = task.spot
    if spot.is_known and spot.board:
        from pokertables.kernels.spot.two_boards import count_two_boards

        return Offer(_SECONDS_TO_COUNT_BOTH, lambda _: exact_outcomes(*count_two_boards(spot)))
    # A table may have the equity alone. In hi-lo it is asked for the halves too.
    has_halves = spot.game.hi_lo and task.wanted is not Wanted.EQUITIES
    each = task._replace(wanted=Wanted.EVERYTHING if has_halves else Wanted.EQUITIES)
    offered = [on_one_board(each._replace(spot=board)) for board in distinct_boards(spot)]
    offers = [one for one in offered if one]
    if len(offers) < len(offered):
        return None
    return Offer(sum(one.seconds for one in offers), lambda workers: _answer(task, offers, workers))


def _answer(task: Task, offers: list[Offer], workers: Workers) -> Outcomes:
    boards = [one.run(own) for one, own in workers.part(0, 0.9).in_turn(offers)]
    figures = np.mean([board.figures for board in boards], axis=0)
    errors = np.mean([board.errors for board in boards], axis=0)
    joint = [figure for figure in (WIN, TIE, QUARTERED) if figure < figures.shape[2]]
    if task.wanted is Wanted.EQUITIES or np.isnan(figures).all():
        figures[..., joint] = errors[..., joint] = np.nan
        return Outcomes(figures, errors)
    seconds = _SHARE_OF_TIME * sum(one.seconds for one in offers)
    per_deal = _SECONDS_PER_HOLE_CARD * len(task.spot.players) * task.spot.game.hole_cards
    trials = max(int(round(seconds / per_deal, -4)), _FEWEST_TRIALS)
    trials = min(trials * (_MORE_IF_COUNTED_ONCE if len(offers) == 1 else 1), _MOST_TRIALS)
    dealt = simulation.offer(task._replace(trials=trials)).run(workers.part(0.9, 1))
    figures[..., joint], errors[..., joint] = dealt.figures[..., joint], dealt.errors[..., joint]
    note = f"The chances on both boards at once are simulated, from {trials:,} deals."
    return Outcomes(figures, errors, notes=(*boards[0].notes, note))
