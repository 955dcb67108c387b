"""A hand of push or fold: who decides what, and how it can end.

Each player acts once, in turn, and a player with nothing to decide stays in.
"""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokertables.solving.icm import Floats
from pokertables.solving.stakes import EXACT_SEATS, SHORT_NAMES, Stakes, decision_name, seat_names

Numbers = NDArray[np.intp]
# For each seat that has acted, whether it is still in.
History = tuple[bool, ...]


class Posted(NamedTuple):
    """By seat, once the blinds and antes are in."""

    # The chips that others must match, those still to bet, and the two together.
    put_in: Floats
    behind: Floats
    all_in: Floats
    dead_money: float


class Tree(NamedTuple):
    posted: Posted
    # The decisions that arise: each push, then the calls of it. Whose each is, and what led to it.
    decisions: tuple[str, ...]
    seat_of: Numbers
    histories: tuple[History, ...]
    # `[ending, seat]`: the decision faced on the way, or -1 for none, and whether the seat is in.
    # The endings that follow one history are next to each other.
    faced: Numbers
    stays: NDArray[np.bool_]

    @property
    def seats(self) -> int:
        return len(self.posted.put_in)

    @property
    def biggest_first(self) -> Numbers:
        """The seats, such that each that stays in is in every pot that a later one is in."""
        return np.argsort(-self.posted.all_in, kind="stable")

    def by_seat(self, chosen: NDArray[np.bool_]) -> list[Numbers]:
        """Each seat's decisions, of those that are `chosen`."""
        return [np.flatnonzero(chosen & (self.seat_of == seat)) for seat in range(self.seats)]

    def chances_after_a_slip(self, widths: Floats) -> Floats:
        """`[decision]`: about how often it arises, if any one earlier seat always acts so.

        `widths` is `[decision]`: the share of combos that go all in.
        """
        all_in = np.append(widths, 1)[self.faced]
        taken, chances = np.where(self.stays, all_in, 1 - all_in), np.zeros(len(widths) + 1)
        for seat in range(self.seats):
            chances[self.faced[:, seat]] = np.sort(taken[:, :seat])[:, 1:].prod(axis=1)
        return chances[:-1]

    def starting(self, fixed: Mapping[str, Floats], hands: int) -> tuple[Floats, NDArray[np.bool_]]:
        """`[decision, hand]`: the frequencies to start from, and `[decision]`: which may change."""
        start = np.full((len(self.decisions), hands), 0.5)
        for name, frequencies in fixed.items():
            start[self.decisions.index(name)] = frequencies
        return start, np.array([name not in fixed for name in self.decisions], bool)


def tree_of(stakes: Stakes) -> Tree:
    posted, seats = _post(stakes), len(stakes.stacks)
    deciding: list[History] = []

    def endings_after(history: History, to_match: float) -> Iterator[History]:
        seat = len(history)
        if seat == seats:
            yield history
        elif posted.behind[seat] and posted.put_in[seat] < to_match:
            deciding.append(history)
            yield from endings_after((*history, True), max(to_match, posted.all_in[seat]))
            yield from endings_after((*history, False), to_match)
        else:
            yield from endings_after((*history, True), to_match)

    endings = list(endings_after((), posted.put_in.max()))
    deciding.sort(key=lambda history: ((*history, True).index(True), sum(history), len(history)))
    number = {history: place for place, history in enumerate(deciding)}
    return Tree(
        posted=posted,
        decisions=tuple(_name(history, seats) for history in deciding),
        seat_of=np.array([len(history) for history in deciding], np.intp),
        histories=tuple(deciding),
        faced=np.array([[number.get(end[:seat], -1) for seat in range(seats)] for end in endings]),
        stays=np.array(endings),
    )


def _name(history: History, seats: int) -> str:
    names = seat_names(seats)
    all_in = [name for name, stays in zip(names, history, strict=False) if stays]
    name = decision_name(names[len(history)], all_in)
    return SHORT_NAMES.get(name, name) if seats <= EXACT_SEATS else name


def _post(stakes: Stakes) -> Posted:
    """Antes, then blinds, then the big blind's ante, each as far as the stack goes.

    It works in fractions, since a crumb of rounding would keep a player in the tournament.
    """
    ante, big_blind_ante, small, big, *stacks = (
        Fraction(repr(float(amount)))
        for amount in (stakes.ante, stakes.big_blind_ante, *stakes.blinds, *stakes.stacks)
    )
    blinds = [*[Fraction(0)] * (len(stacks) - 2), small, big]
    put_in = np.array([min(stack, ante + b) for stack, b in zip(stacks, blinds, strict=True)])
    behind = np.array(stacks) - put_in
    dead_money = min(behind[-1], big_blind_ante)
    behind[-1] -= dead_money
    all_in = put_in + behind
    return Posted(
        put_in.astype(float), behind.astype(float), all_in.astype(float), float(dead_money)
    )
