"""Two boards, each for half of the pot.

The equity is the mean of the two boards', each with the other's cards dead, so it is exact wherever
theirs is. Winning or tying the whole pot depends on both boards at once. That is counted for a few
deals from the flop on, and otherwise simulated. Groups of combos go without it.
"""

from collections.abc import Callable
from math import prod

import numpy as np

from pokertables.engines import simulation
from pokertables.engines.task import Offer, Outcomes, Task, Wanted, exact_outcomes
from pokertables.kernels.workers import Workers
from pokertables.rules.pot import QUARTERED, TIE, WIN
from pokertables.rules.spot import Spot

_SECONDS_TO_COUNT_BOTH, _MOST_DEALS_COUNTED = 1e-4, 100
# Two boards may take 2.5 times as long as one. So dealing takes about this share of the time of
# counting, within numbers of deals that give a chance a standard error of 0.005 to 0.001 at most.
_SHARE_OF_TIME, _FEWEST_TRIALS, _MOST_TRIALS = 0.1, 10_000, 250_000
# A board that is run twice is counted once, which leaves more for dealing.
_MORE_IF_COUNTED_ONCE = 3
_SECONDS_PER_HOLE_CARD = 2e-8


def offer(task: Task, on_one_board: Callable[[Task], Offer | None]) -> Offer | None:
    """None unless `on_one_board` offers for each."""
    spot, deals = task.spot, prod(map(task.spot.combos, range(len(task.spot.players))))
    wants_scoop = task.grouped_by is None and task.wanted is not Wanted.EQUITIES
    if spot.board and deals <= (_MOST_DEALS_COUNTED if wants_scoop else 1):
        from pokertables.kernels.spot.two_boards import count_two_boards

        seconds = deals * _SECONDS_TO_COUNT_BOTH
        return Offer(seconds, lambda _: exact_outcomes(*count_two_boards(spot.listed())))
    # A table may have the equity alone. In hi-lo it is asked for the halves too.
    each = task if spot.game.hi_lo else task._replace(wanted=Wanted.EQUITIES)
    offered = [on_one_board(each._replace(spot=board)) for board in _distinct_boards(spot)]
    offers = [one for one in offered if one]
    if len(offers) < len(offered):
        return None

    def run(workers: Workers) -> Outcomes:
        found = _mean([one.run(own) for one, own in workers.part(0, 0.9).in_turn(offers)])
        if not wants_scoop or np.isnan(found.figures).all():
            return found
        return _with_scoop(task, found, offers, workers.part(0.9, 1))

    return Offer(sum(one.seconds for one in offers), run)


def of_groups(
    task: Task, on_one_board: Callable[[Task, Workers], Outcomes], workers: Workers
) -> Outcomes:
    """Each board has a seed of its own, so that their errors are independent."""
    boards = enumerate(_distinct_boards(task.spot))
    tasks = [task._replace(spot=board, seed=task.seed + number) for number, board in boards]
    return _mean([on_one_board(each, own) for each, own in workers.in_turn(tasks)])


def _distinct_boards(spot: Spot) -> tuple[Spot, ...]:
    """Spots of one board, whose mean equity is this one's. Two runs of a board are alike."""
    return spot.each_board[: 1 if spot.board2 == spot.board else 2]


def _mean(boards: list[Outcomes]) -> Outcomes:
    """The figures of the whole pot are NaN. Both boards leave the players the same combos, so a
    group is as frequent on one as on the other."""
    figures = np.mean([board.figures for board in boards], axis=0)
    errors = np.linalg.norm([board.errors for board in boards], axis=0) / len(boards)
    for each in figures, errors:
        each[..., WIN] = each[..., TIE] = each[..., QUARTERED:] = np.nan
    return boards[0]._replace(figures=figures, errors=errors)


def _with_scoop(task: Task, found: Outcomes, offers: list[Offer], workers: Workers) -> Outcomes:
    seconds = _SHARE_OF_TIME * sum(one.seconds for one in offers)
    per_deal = _SECONDS_PER_HOLE_CARD * len(task.spot.players) * task.spot.game.hole_cards
    trials = max(int(round(seconds / per_deal, -4)), _FEWEST_TRIALS)
    trials = min(trials * (_MORE_IF_COUNTED_ONCE if len(offers) == 1 else 1), _MOST_TRIALS)
    dealt = simulation.simulate(task._replace(trials=trials), workers)
    lacking = np.isnan(found.figures)
    found.figures[lacking], found.errors[lacking] = dealt.figures[lacking], dealt.errors[lacking]
    note = (
        f"The chances on both boards at once are simulated, from {trials:,} deals. For smaller "
        "errors, ask for more trials."
    )
    return found._replace(notes=(*found.notes, note))
