"""Who gets which part of a pot."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokertables.errors import PokerTablesError
from pokertables.rules.game import Game

# What is counted for each player. A game with no low has only the first three.
FIGURES = ("win", "tie", "equity", "high_win", "high_tie", "low_win", "low_tie", "quartered")
WIN, TIE, EQUITY, HIGH_WIN, HIGH_TIE, LOW_WIN, LOW_TIE, QUARTERED = range(len(FIGURES))
# The name of each one's standard error.
ERRORS = tuple("std_error" if name == "equity" else f"{name}_std_error" for name in FIGURES)


def figures_of(game: Game) -> tuple[str, ...]:
    return FIGURES if game.hi_lo else FIGURES[:HIGH_WIN]


def shares(highs: Sequence[int], lows: Sequence[int]) -> list[Fraction]:
    """Each player's share, from hand values. A low of 0 is none; with none, the high takes all."""
    halves = [highs, lows] if any(lows) else [highs]
    return [
        sum(
            (
                Fraction(half[seat] == max(half), len(halves) * half.count(max(half)))
                for half in halves
            ),
            Fraction(),
        )
        for seat in range(len(highs))
    ]


def on_both_boards(first: NDArray[np.float64], second: NDArray[np.float64]) -> NDArray[np.float64]:
    """`[..., figure]` of one showdown on two boards, from those of each board.

    `win`, `tie` and `quartered` go by the share of the whole pot. The others are the boards' mean.
    """
    both = (first + second) / 2
    share = both[..., EQUITY]
    both[..., WIN], both[..., TIE] = share == 1, (share > 0) & (share < 1)
    # A third and a sixth are a quarter, however their sum is rounded.
    both[..., QUARTERED:] = ((share > 0) & (share < 0.25 + 1e-9))[..., None]
    return both


class Pot(NamedTuple):
    chips: float
    # The seats that can win it. With only one, nobody who is still in has called.
    seats: tuple[int, ...]


def pots(
    put_in: Sequence[float], folded: Sequence[float] = (), dead_money: float = 0, rake: float = 0
) -> list[Pot]:
    """The main pot, which all contest and which holds the dead money, then the side pots.

    Chips of those who `folded` go to the pots that they reached. The `rake` comes from the
    contested pots, in proportion.
    """
    if folded and max(folded) > max(put_in):
        raise PokerTablesError(
            f"A seat that folded put in {max(folded):g}, which is more than any player. Leave out "
            "what went back to it, and count an ante that only it paid as dead money."
        )
    found: list[Pot] = []
    matched = 0.0
    for level in sorted(set(put_in)):
        seats = tuple([seat for seat, each in enumerate(put_in) if each >= level])
        chips = (level - matched) * len(seats)
        for each in folded:
            chips += max(min(each, level) - matched, 0)
        found.append(Pot(chips + (0 if found else dead_money), seats))
        matched = level
    if not rake:
        return found
    contested = sum(pot.chips for pot in found if len(pot.seats) > 1)
    if rake > contested:
        raise PokerTablesError(f"The rake of {rake:g} is more than the {contested:g} contested.")
    return [Pot(c - rake * c / contested if len(seats) > 1 else c, seats) for c, seats in found]
