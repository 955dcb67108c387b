"""What can befall a hero on a shared deal, and what each outcome is worth.

This serves the tables of `multiway`. A spot's hands, in `each_hand`, are paid by `shared_turns`.

An outcome is three numbers of opponents: those faced, those beaten, and those *matched*, which is
beaten or tied. Against k opponents it is worth its average over every choice of k of those faced.

In hi-lo, all that can befall a hero is too much to count. So a deal is counted in three *tallies*,
for each half and for `BOTH` at once, and is worth the sum of its three outcomes. A fourth tally is
worth nothing: `TOGETHER` shows how the luck of the other three is related, which the errors need.
"""

from functools import cache
from itertools import product
from math import comb
from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import F64, I64, U16
from pokertables.kernels.sampling.seated_deals import HIGH_HALF, OTHER_HALF
from pokertables.rules.accuracy import max_opponents
from pokertables.rules.cards import BOARD_CARDS
from pokertables.rules.game import Game

# As many as Omaha's deck fills. More would help Hold'em no more than they cost to deal.
_MOST_SEATS = 11
BOTH, TOGETHER = OTHER_HALF + 1, OTHER_HALF + 2
# Facing nobody is the commonest outcome, and each addition to a count waits for the one before. So
# those deals are spread over this many keys and counts, which come last and are never read.
SAT_OUT = 16


class HeroOutcomes(NamedTuple):
    """Each is `[outcome]`, for all but the tally `TOGETHER`, whose outcomes are numbered after."""

    tally: I64
    faced: I64
    beaten: I64
    matched: I64


class Payoffs(NamedTuple):
    """Each is `[outcome]`, and 0 if too few were faced. The figures are in `pot.FIGURES`' order."""

    win: F64
    tie: F64
    share: F64
    trial: F64


def spares_of(game: Game) -> int:
    """One for each hole card, where the seats alone would seldom leave a hero a full table."""
    seats = (game.deck.size - BOARD_CARDS) // game.hole_cards
    return game.hole_cards if seats - game.hole_cards < max_opponents(game) - 1 else 0


def seats_of(game: Game) -> int:
    return min(_MOST_SEATS, (game.deck.size - BOARD_CARDS - spares_of(game)) // game.hole_cards)


def _numbers_faced(game: Game) -> range:
    """Each of the hero's cards can cost it one seat."""
    return range(max(seats_of(game) - game.hole_cards, 1), seats_of(game) + 1)


@cache
def hero_outcomes(game: Game) -> HeroOutcomes:
    """Those with no tie are by far the most common, so they come first and share cache lines."""
    possible = [
        (tally, faced, beaten, beaten + tied)
        for tally in range(BOTH + 1 if game.hi_lo else 1)
        for tied in range(seats_of(game) + 1)
        for faced in _numbers_faced(game)
        for beaten in range(faced - tied + 1)
    ]
    return HeroOutcomes(*np.array(possible).T)


@cache
def outcomes_together(game: Game) -> I64:
    """`[outcome, 4]`: the opponents faced, and those matched in each of the other three tallies."""
    possible = [
        (faced, high, other, both)
        for faced in (_numbers_faced(game) if game.hi_lo else ())
        for high, other in product(range(faced + 1), repeat=2)
        for both in range(max(high + other - faced, 0), min(high, other) + 1)
    ]
    return np.array(possible, np.int64).reshape(-1, 4)


@cache
def outcome_numbers(game: Game) -> U16:
    """`[tally, key]`. A key has an outcome's numbers of opponents as digits, in base seats + 1."""
    (tally, *digits), together = hero_outcomes(game), outcomes_together(game)
    shape = (seats_of(game) + 1,) * 4
    numbers = np.zeros((TOGETHER + 1, np.prod(shape)), np.uint16)
    numbers[tally, np.ravel_multi_index(digits, shape[1:])] = range(len(tally))
    numbers[TOGETHER, np.ravel_multi_index(together.T, shape)] = np.arange(len(together)) + len(
        tally
    )
    numbers[:, :SAT_OUT] = np.arange(SAT_OUT) + len(tally) + len(together)
    return numbers if game.hi_lo else numbers[:1]


@cache
def payoffs(game: Game, opponents: int) -> Payoffs:
    found = np.zeros((len(hero_outcomes(game).tally), len(Payoffs._fields)))
    for outcome, (tally, faced, beaten, matched) in enumerate(np.transpose(hero_outcomes(game))):
        if picks := comb(faced, opponents):
            # The chance that the hero ties n of them and beats the rest.
            ties = [
                comb(matched - beaten, n) * comb(beaten, opponents - n) / picks
                for n in range(opponents + 1)
            ]
            share = sum(chance / (n + 1) for n, chance in enumerate(ties))
            if not game.hi_lo:
                found[outcome] = ties[0], sum(ties[1:]), share, 1
            elif tally == BOTH:
                # A part of the pot is some of either half, less some of both, less a scoop.
                found[outcome] = ties[0], -sum(ties) - ties[0], 0, 0
            else:
                found[outcome] = 0, sum(ties), share / 2, tally == HIGH_HALF
    return Payoffs(*found.T.copy())
