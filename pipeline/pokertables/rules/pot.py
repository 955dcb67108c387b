"""Who gets which part of a pot."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from pokertables.rules.game import Game

# What is counted for each player. A game with no low has only the first three.
FIGURES = ("win", "tie", "equity", "high_win", "high_tie", "low_win", "low_tie", "quartered")
WIN, TIE, EQUITY, HIGH_WIN, HIGH_TIE, LOW_WIN, LOW_TIE, QUARTERED = range(len(FIGURES))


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


class Pot(NamedTuple):
    chips: float
    # The seats that can win it. With only one, it is a bet that nobody called.
    seats: tuple[int, ...]


def pots(put_in: Sequence[float], dead_money: float) -> list[Pot]:
    """The main pot, which all contest and which holds the dead money, then the side pots."""
    found: list[Pot] = []
    matched = 0.0
    for level in sorted(set(put_in)):
        seats = tuple(seat for seat, chips in enumerate(put_in) if chips >= level)
        found.append(Pot((level - matched) * len(seats) + (0 if found else dead_money), seats))
        matched = level
    return found
