"""Two ways for the seats to answer each other, round after round, until none wants to change.

`improve` gets near an equilibrium from anywhere, but leaves hands mixed that lose by it. From near
one, `settle` makes each hand right. With three players or with prizes nothing guarantees either, so
their callers measure what they get.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from pokertables.solving.betting import Numbers
from pokertables.solving.icm import Floats

# `[decision, hand]`, in either precision.
ByHand = NDArray[Any]

# In big blinds. A hand that gains or loses more than this by going all in is not mixed.
INDIFFERENT = 0.002
# Frequencies are whole percentages, unless that costs too much.
DECIMALS = (2, 3, 4, 6)
# A hand's pace is its change of frequency for each big blind of gain.
_FASTER, _SLOWER, _FASTEST = 1.1, 0.7, 300
_ROUNDS_BETWEEN_CHECKS = 20


class Solution(NamedTuple):
    """Gains and payoffs are in the unit of `ev`."""

    # `[decision, hand]`: how often it goes all in, and what that gains over folding.
    frequencies: Floats
    gains: Floats
    # `[decision]`: the error of a typical hand's gain, the chance that the decision arises, and
    # whether it is solved well enough to be shown.
    gain_std_errors: Floats
    chances: Floats
    shown: NDArray[np.bool_]
    # `[seat]`.
    ev_change: Floats
    ev_std_errors: Floats
    # The most that one player gains by a best response.
    exploitability: float
    # The `worst_mistake` of the decisions that are shown and not fixed.
    worst_mistake: float


class Responding(Protocol):
    def play(self, decisions: Numbers, frequencies: ByHand) -> None:
        """From now on, these decisions are played so."""

    def gains(self, seat: int, decisions: Numbers) -> ByHand:
        """In big blinds, once each of these decisions of the seat's has arisen."""


def improve(game: Responding, start: ByHand, free: Sequence[Numbers], rounds: int) -> ByHand:
    """CFR+, with the last regret as a prediction of the next, and early regrets discounted.

    `free` has the decisions that each seat may change. It gives the average of the later rounds,
    by when most hands have kept to one action.
    """
    now, total = start.copy(), np.zeros_like(start)
    game.play(np.arange(len(now)), now)
    # By seat, `[all in or fold, decision, hand]`.
    regrets = [np.zeros((2, *now[own].shape), now.dtype) for own in free]
    weights = [max(done - rounds // 2, 0) for done in range(rounds)]
    for done, weight in enumerate(weights):
        discount = done**2 / (done**2 + 20)
        for seat, (own, regret) in enumerate(zip(free, regrets, strict=True)):
            gains, played = game.gains(seat, own), now[own]
            lost_by_folding = gains * played
            latest = np.array([gains - lost_by_folding, -lost_by_folding])
            np.maximum(regret * discount + latest, 0, out=regret)
            all_in, fold = np.maximum(regret + latest, 0)
            either = all_in + fold
            # A hand with no regret stays as it is.
            now[own] = np.divide(all_in, either, out=played, where=either > 0)
            game.play(own, played)
        total += weight * now
    own = np.concatenate(free)
    now[own] = total[own] / sum(weights)
    return now


def settle(
    game: Responding, start: ByHand, free: Sequence[Numbers], rounds: int, pace: float
) -> ByHand:
    """Moves each hand towards its better action, until those that are mixed are indifferent.

    A hand speeds up while its gain keeps its sign, and slows when that turns. It moves by the gain
    that it expects next round, since by the present one it would chase its opponents in circles.
    """
    now = start.copy()
    game.play(np.arange(len(now)), now)
    last = [game.gains(seat, own) for seat, own in enumerate(free)]
    paces = [np.full_like(gains, pace) for gains in last]
    for done in range(rounds):
        if not done % _ROUNDS_BETWEEN_CHECKS and mistake_in(game, now, free) < INDIFFERENT / 2:
            break
        for seat, own in enumerate(free):
            gains, played, own_paces = game.gains(seat, own), now[own], paces[seat]
            turned = gains * last[seat] < 0
            own_paces[_can_gain(played, gains) & ~turned & (own_paces < _FASTEST)] *= _FASTER
            own_paces[turned] *= _SLOWER
            now[own] = np.clip(played + own_paces * (2 * gains - last[seat]), 0, 1)
            last[seat] = gains
            game.play(own, now[own])
    return now


def mistake_in(game: Responding, frequencies: ByHand, free: Sequence[Numbers]) -> float:
    """The `worst_mistake` of the frequencies that the game is playing."""
    return max(worst_mistake(frequencies[own], game.gains(s, own)) for s, own in enumerate(free))


def worst_mistake(frequencies: ByHand, gains: ByHand) -> float:
    """The most that any hand gives up, when it takes its worse action."""
    return float(np.abs(gains[_can_gain(frequencies, gains)]).max(initial=0))


def given_up(frequencies: ByHand, gains: ByHand) -> ByHand:
    """What each hand loses against its best response, which is always to take the better action."""
    lost: ByHand = np.maximum(gains, 0) - frequencies * gains
    return lost


def _can_gain(frequencies: ByHand, gains: ByHand) -> NDArray[np.bool_]:
    can_gain: NDArray[np.bool_] = frequencies != (gains > 0)
    return can_gain
