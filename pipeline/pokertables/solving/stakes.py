"""What a hand of push or fold is played for, and what its seats and decisions are called."""

from collections.abc import Sequence
from typing import NamedTuple

from pokertables.solving.icm import places_paid

MAX_SEATS = 10
# The most seats that are solved exactly. They have shorter names for two decisions.
EXACT_SEATS = 3
SHORT_NAMES = {"sb_call_btn": "sb_call", "bb_call_btn_sb": "bb_call_both"}
_EARLY, _LATE = ("utg", "utg1", "utg2", "utg3"), ("lj", "hj", "co", "btn", "sb", "bb")


class Stakes(NamedTuple):
    """`stacks` are before blinds and antes, in order of action. All chips are in one unit."""

    stacks: tuple[float, ...]
    ante: float = 0
    big_blind_ante: float = 0
    # With none, the players want chips.
    payouts: tuple[float, ...] = ()
    other_stacks: tuple[float, ...] = ()
    blinds: tuple[float, float] = (0.5, 1)
    # None, or the money on each head, for `stacks` and then `other_stacks`.
    bounties: tuple[float, ...] = ()
    # The share of a bounty that goes on the winner's own head.
    progressive: float = 0

    @property
    def money(self) -> float:
        """The prizes and bounties still to be won. Prizes below 0 count from the lowest."""
        paid = places_paid(self.payouts, len(self.stacks + self.other_stacks))
        return float(sum(paid - min(paid[-1], 0)) + sum(self.bounties))

    @property
    def big_blind_worth(self) -> float:
        """In the unit of `ev`: chips, or else money."""
        chips = sum(self.stacks + self.other_stacks)
        return self.blinds[1] * (self.money / chips if self.payouts and self.money else 1)

    @property
    def tolerance(self) -> float:
        """The exploitability to get under, in the unit of `ev`."""
        if len(self.stacks) > EXACT_SEATS:
            return 0.002 * self.big_blind_worth
        return 1e-6 * self.money if self.payouts and self.money else 1e-4 * self.blinds[1]


def seat_names(seats: int) -> tuple[str, ...]:
    """In order of action."""
    return _EARLY[: max(seats - len(_LATE), 0)] + _LATE[-seats:]


def decision_name(seat: str, all_in: Sequence[str]) -> str:
    """The long name of the seat's decision, once those earlier seats are all in."""
    return "_".join([seat, "call" if all_in else "push", *all_in])


def parts_of(decision: str) -> tuple[str, list[str]]:
    """The seat that decides, and those that are all in, from a long name or a short one."""
    long_names = {short: name for name, short in SHORT_NAMES.items()}
    seat, _, *all_in = long_names.get(decision, decision).split("_")
    return seat, all_in
