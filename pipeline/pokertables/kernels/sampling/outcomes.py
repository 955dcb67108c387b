"""What can befall a hero on a shared deal, and what each outcome is worth.

In hi-lo, all that can befall it is too much to count. So each deal is counted in four views, each
by two numbers of opponents. What a deal is worth is the sum over its views.
"""

from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import F64, I64, U16
from pokertables.rules.accuracy import max_opponents
from pokertables.rules.cards import BOARD_CARDS
from pokertables.rules.game import Game

# The bits of a mask. In hi-lo the last is no seat, and marks that the hero has a low.
_MAX_SEATS = 16
SIZES, HAS_LOW = _MAX_SEATS + 1, 1 << _MAX_SEATS - 1
# The high half; the other, which goes to the high too if nobody has a low; and both at once.
# `TOGETHER` shows how the halves' luck is related, which only the error needs.
HIGH, OTHER_HALF, BOTH, TOGETHER = range(4)


class Outcomes(NamedTuple):
    """Each is `[outcome]`, and all but the first are numbers of opponents."""

    view: I64
    faced: I64
    # In the view `TOGETHER`, these are `matched` in `HIGH` and in `OTHER_HALF`.
    beaten: I64
    # Beaten or tied.
    matched: I64


class Payoffs(NamedTuple):
    """Against k of the opponents faced, picked at random. Each is `[outcome]`, and 0 if too few."""

    trial: F64
    win: F64
    tie: F64
    share: F64


def stand_ins_of(game: Game) -> int:
    """One for each hole card, where the seats alone would seldom leave a hero a full table."""
    seats = (game.deck.size - BOARD_CARDS) // game.hole_cards
    return game.hole_cards if seats - game.hole_cards < max_opponents(game) - 1 else 0


def seats_of(game: Game) -> int:
    return min(_MAX_SEATS, (game.deck.size - BOARD_CARDS - stand_ins_of(game)) // game.hole_cards)


@cache
def outcomes(game: Game) -> Outcomes:
    """Those with no tie are by far the most common, so they come first and share cache lines."""
    seats = seats_of(game)
    possible = [
        (view, faced, beaten, matched)
        for view in range(TOGETHER + 1 if game.hi_lo else 1)
        for faced in (0, *range(seats - game.hole_cards, seats + 1))
        for matched in range(faced + 1)
        for beaten in range(faced + 1 if view == TOGETHER else matched + 1)
    ]
    return Outcomes(*np.array(sorted(possible, key=lambda each: (each[0], each[3] - each[2]))).T)


@cache
def outcome_numbers(game: Game) -> U16:
    """`[view, key]`, where a key is `[seats and stand-ins blocked, beaten, matched]`, flattened."""
    view, faced, beaten, matched = outcomes(game)
    numbers = np.zeros((view.max() + 1, SIZES, SIZES, SIZES), np.uint16)
    numbers[view, seats_of(game) + stand_ins_of(game) - faced, beaten, matched] = range(len(view))
    return numbers.reshape(len(numbers), -1)


@cache
def payoffs(game: Game, opponents: int) -> Payoffs:
    found = np.zeros((len(outcomes(game).view), len(Payoffs._fields)))
    for outcome, (view, faced, beaten, matched) in enumerate(zip(*outcomes(game), strict=True)):
        if view != TOGETHER and (picks := comb(faced, opponents)):
            # The chance that the hero ties n of them and beats the rest.
            ties = [
                comb(matched - beaten, n) * comb(beaten, opponents - n) / picks
                for n in range(opponents + 1)
            ]
            share = sum(chance / (n + 1) for n, chance in enumerate(ties))
            if not game.hi_lo:
                found[outcome] = 1, ties[0], sum(ties[1:]), share
            elif view == BOTH:
                # A part is some of either half, less some of both, less a scoop.
                found[outcome] = 0, ties[0], -sum(ties) - ties[0], 0
            else:
                found[outcome] = view == HIGH, 0, sum(ties), share / 2
    return Payoffs(*found.T.copy())
