"""What every engine is given, and what it gives back."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokertables.errors import PokerTablesError
from pokertables.kernels.workers import Workers
from pokertables.rules.pot import EQUITY
from pokertables.rules.spot import Spot
from pokertables.store.folder import Folder

Floats = NDArray[np.float64]
Groups = NDArray[np.int64]


class Wanted(Enum):
    """An engine may leave out, as NaN, the figures that are not wanted."""

    EVERYTHING = auto()
    FIRST_PLAYER = auto()
    EQUITIES = auto()


class Task(NamedTuple):
    spot: Spot
    tables: Folder
    seed: int = 0
    # A number of trials asks for a simulation.
    trials: int | None = None
    wanted: Wanted = Wanted.EVERYTHING
    # A number from 0 for each of the first player's combos. Each group gets its own outcomes.
    grouped_by: Groups | None = None
    # Roughly the CPU time that an exact answer may take where a simulation would do.
    exact_seconds: float = 2.0
    # In place of `grouped_by`, a deal's group is the first player's category at the river, by its
    # place in `game.order.categories`.
    by_category: bool = False
    # `[union, group]`: outcomes are wanted for these sets of groups, which may overlap. An exact
    # engine ignores this, and its groups are added up afterwards. A simulation adds up its deals.
    unions: NDArray[np.bool_] | None = None
    # Only so many groups are wanted, the best or else the `worst`. An engine may leave the figures
    # of the others rough, so long as their equities stay behind.
    leaders: int | None = None
    worst: bool = False

    def one_of(self, tasks: int) -> "Task":
        """With its share of the time that so many may take together."""
        return self._replace(exact_seconds=self.exact_seconds / tasks)

    @property
    def groups(self) -> Groups:
        if self.grouped_by is None:
            return np.zeros(len(self.spot.players[0].weights), np.int64)
        return self.grouped_by

    def listed(self) -> "Task":
        """For an engine that needs the combos of random players."""
        return self._replace(spot=self.spot.listed())


class Outcomes(NamedTuple):
    # `[group, seat, figure]`, as chances. NaN for a group that cannot be dealt.
    figures: Floats
    # The standard error of each figure: 0 if it is exact, and NaN if that is not known.
    errors: Floats
    # The deals that were simulated for it, if any.
    trials: int = 0
    notes: tuple[str, ...] = ()
    # `[group]`: its share of all the deals, and the standard error of that. A simulation gives them
    # only for categories and unions, since otherwise it deals each group on its own.
    frequency: Floats | None = None
    frequency_errors: Floats | None = None

    @property
    def std_error(self) -> Floats:
        """`[group, seat]`: of the equity."""
        return self.errors[:, :, EQUITY]


class Offer(NamedTuple):
    # Of CPU, by a fixed estimate, so that the choice never depends on the clock.
    seconds: float
    run: Callable[[Workers], Outcomes]


class CannotBeDealtError(PokerTablesError):
    def __init__(self, cause: str = "some card is held twice in every deal") -> None:
        super().__init__(
            f"These ranges cannot be dealt together: {cause}. Widen one, or take a player out."
        )


def exact_outcomes(tally: Floats, deals: Floats) -> Outcomes:
    """From weighted sums over deals: `[group, seat, figure]`, and `[group]`."""
    with np.errstate(invalid="ignore"):
        # Sums of weights that are not whole may round a certainty to just over 1.
        chances = np.minimum(tally / deals[:, None, None], 1)
        frequency = deals / deals.sum()
    return Outcomes(chances, np.zeros(tally.shape), 0, (), frequency, np.zeros(len(deals)))


def in_unions(exact: Outcomes, unions: NDArray[np.bool_]) -> Outcomes:
    """The exact outcomes of sets of groups. `unions` is `[union, group]`."""
    assert exact.frequency is not None
    sums = np.nan_to_num(exact.figures) * exact.frequency[:, None, None]
    chance = np.einsum("ug,g->u", unions, exact.frequency)
    with np.errstate(invalid="ignore"):
        means = np.minimum(np.einsum("ug,gsf->usf", unions, sums) / chance[:, None, None], 1)
    return Outcomes(means, np.zeros(means.shape), 0, exact.notes, np.minimum(chance, 1), 0 * chance)


def by_group(task: Task, by_combo: Floats) -> Floats:
    """Sums `[first player's combo, ...]` to `[group, ...]`, by that player's weights."""
    groups, weights = task.groups, task.spot.players[0].weights
    sums = [np.bincount(groups, weights * each) for each in by_combo.reshape(len(groups), -1).T]
    return np.array(sums, float).T.reshape(-1, *by_combo.shape[1:])


def heads_up(task: Task, wins: Floats, ties: Floats, deals: Floats) -> Outcomes:
    """From these for each of the first player's combos, by the opponent's weights."""
    losses = np.maximum(deals - wins - ties, 0)
    seats = np.array([[wins, ties, wins + ties / 2], [losses, ties, losses + ties / 2]])
    return exact_outcomes(by_group(task, np.moveaxis(seats, 2, 0)), by_group(task, deals))
