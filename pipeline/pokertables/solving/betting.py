"""A hand of push or fold: who decides what, how it can end, and what each ending pays.

Each player acts once, in turn, and a player with nothing to decide stays in.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokertables.rules.finishing_orders import ORDERS, Order, winners
from pokertables.rules.pot import pots
from pokertables.rules.prizes import prizes

Floats = NDArray[np.float64]

SEATS = ("btn", "sb", "bb")
_BLINDS = (Fraction(0), Fraction(1, 2), Fraction(1))
# By whether each earlier player is still in. With no button, it is as if the button had folded.
DECISIONS: dict[tuple[bool, ...], str] = {
    (): "btn_push",
    (True,): "sb_call",
    (True, False): "bb_call_btn",
    (True, True): "bb_call_both",
    (False,): "sb_push",
    (False, True): "bb_call_sb",
}


class Stakes(NamedTuple):
    """In big blinds. `stacks` are before blinds and antes, in order of action."""

    stacks: tuple[float, ...]
    ante: float = 0
    big_blind_ante: float = 0
    # With none, the players want chips.
    payouts: tuple[float, ...] = ()
    other_stacks: tuple[float, ...] = ()


class Tree(NamedTuple):
    # The decisions that arise, and whose each is.
    decisions: tuple[str, ...]
    seat_of: NDArray[np.intp]
    # `[ending, seat]`: the decision faced on the way, or -1 for none, and whether the seat is in.
    faced: NDArray[np.intp]
    stays: NDArray[np.bool_]
    # `[seat]`: a stack or its prize, before the hand.
    worth: Floats
    # `[ending, order, seat]`: the change in that worth. The order ranks folded hands too.
    payoffs: Floats


class _Posted(NamedTuple):
    """Fractions, since a crumb of rounding would keep a player in the tournament."""

    # By seat: the chips that others must match, and those still to bet.
    put_in: tuple[Fraction, ...]
    behind: tuple[Fraction, ...]
    dead_money: Fraction

    def after_all_in(self, seat: int) -> "_Posted":
        put_in, behind = list(self.put_in), list(self.behind)
        put_in[seat], behind[seat] = put_in[seat] + behind[seat], Fraction(0)
        return _Posted(tuple(put_in), tuple(behind), self.dead_money)


class _Ending(NamedTuple):
    faced: tuple[str | None, ...]
    stays: tuple[bool, ...]
    chips: _Posted


def tree_of(stakes: Stakes) -> Tree:
    seats = len(stakes.stacks)
    endings = list(_endings(_Ending((), (), _post(stakes))))
    seat_of = {name: seat for ending in endings for seat, name in enumerate(ending.faced)}
    decisions = tuple(name for name in DECISIONS.values() if name in seat_of)
    number = {None: -1} | {name: place for place, name in enumerate(decisions)}

    @cache
    def worth(stacks: tuple[float, ...]) -> Floats:
        if not stakes.payouts:
            return np.array(stacks, float)
        others = stakes.other_stacks
        return prizes(stacks + others, stakes.payouts, stakes.stacks + others)[:seats]

    after = [[worth(_settle(ending, order)) for order in ORDERS[seats]] for ending in endings]
    return Tree(
        decisions=decisions,
        seat_of=np.array([seat_of[name] for name in decisions], np.intp),
        faced=np.array([[number[name] for name in ending.faced] for ending in endings]),
        stays=np.array([ending.stays for ending in endings]),
        worth=worth(stakes.stacks),
        payoffs=np.array(after) - worth(stakes.stacks),
    )


def _post(stakes: Stakes) -> _Posted:
    """Antes, then blinds, then the big blind's ante, each as far as the stack goes."""
    ante, big_blind_ante, *stacks = (
        Fraction(repr(float(amount)))
        for amount in (stakes.ante, stakes.big_blind_ante, *stakes.stacks)
    )
    blinds = _BLINDS[-len(stacks) :]
    put_in = [min(stack, ante + blind) for stack, blind in zip(stacks, blinds, strict=True)]
    behind = [stack - posted for stack, posted in zip(stacks, put_in, strict=True)]
    dead_money = min(behind[-1], big_blind_ante)
    behind[-1] -= dead_money
    return _Posted(tuple(put_in), tuple(behind), dead_money)


def _endings(so_far: _Ending) -> Iterator[_Ending]:
    faced, stays, chips = so_far
    seat, seats = len(stays), len(chips.put_in)
    if seat == seats:
        yield so_far
    elif chips.behind[seat] and chips.put_in[seat] < max(chips.put_in):
        name = DECISIONS[(False,) * (len(SEATS) - seats) + stays]
        yield from _endings(_Ending((*faced, name), (*stays, True), chips.after_all_in(seat)))
        yield from _endings(_Ending((*faced, name), (*stays, False), chips))
    else:
        yield from _endings(_Ending((*faced, None), (*stays, True), chips))


def _settle(ending: _Ending, order: Order) -> tuple[float, ...]:
    """The stacks after the hand."""
    put_in, behind, dead_money = ending.chips
    stacks = [float(chips) for chips in behind]
    for pot in pots([float(chips) for chips in put_in], dead_money=float(dead_money)):
        sharing = winners(order, [seat for seat in pot.seats if ending.stays[seat]])
        for seat in sharing:
            stacks[seat] += pot.chips / len(sharing)
    return tuple(stacks)
