"""The chips that each player expects back, from the main pot and the side pots."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pokertables.engines.choice import outcomes_of
from pokertables.engines.task import Outcomes, Task, Wanted
from pokertables.kernels.workers import Workers
from pokertables.rules.pot import EQUITY, Pot


class Shares(NamedTuple):
    """Of one pot, or of them all: an item for each player."""

    mean: Sequence[float]
    std_error: Sequence[float]

    @classmethod
    def of(cls, outcomes: Outcomes) -> "Shares":
        return cls(outcomes.figures[0, :, EQUITY].tolist(), outcomes.std_error[0].tolist())


def chips_expected(task: Task, pots: Sequence[Pot], workers: Workers) -> tuple[Outcomes, Shares]:
    """The outcomes of the main pot, and the chips from them all."""
    side_pots = [pot.seats for pot in pots[1:] if len(pot.seats) > 1]
    split = 1 / (1 + len(side_pots))
    main = outcomes_of(task, workers.part(0, split))
    shares = {pots[0].seats: Shares.of(main)}
    for seats, own in workers.part(split, 1).in_turn(side_pots):
        shares[seats] = shares_among(seats, task, own)
    return main, chips_back(pots, shares.__getitem__)


def shares_among(seats: tuple[int, ...], task: Task, workers: Workers) -> Shares:
    """Of a pot that only these seats can win. The other players still hold cards, though
    random ones change nothing."""
    spot = task.spot
    others = [player for seat, player in enumerate(spot.players) if seat not in seats]
    dead = spot.dead | sum(player.certain for player in others if len(player.weights) == 1)
    players = [spot.players[seat] for seat in seats] + [p for p in others if len(p.weights) > 1]
    contested = spot._replace(dead=dead, players=tuple(players), in_pot=len(seats))
    return Shares.of(outcomes_of(task._replace(spot=contested, wanted=Wanted.EQUITIES), workers))


def chips_back(pots: Sequence[Pot], shares_of: Callable[[tuple[int, ...]], Shares]) -> Shares:
    """The pots' errors are added, which is an upper bound."""
    chips, errors = [0.0] * len(pots[0].seats), [0.0] * len(pots[0].seats)
    for pot in pots:
        shares = shares_of(pot.seats) if len(pot.seats) > 1 else Shares([1.0], [0.0])
        for seat, share, error in zip(pot.seats, *shares, strict=True):
            chips[seat] += pot.chips * share
            errors[seat] += pot.chips * error
    return Shares(chips, errors)
