"""Plays ranges on real deals, and adds up each seat's payoff and each decision's gains.

A *trial* takes one seat of one deal as the hero. The seats behind answer both a push and a fold,
and since they cannot see the hero's cards, one trial serves every hand that the deal leaves whole.

Ten seats have too many outcomes to work out all their payoffs. So a shuffle that meets an unknown
one marks it as wanted and stops counting, and is dealt again once the payoff is known.
"""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import F32, F64, I32, I64, U16, U64, Flags, inlined, kernel, step
from pokertables.kernels.push_fold.model import HANDS
from pokertables.kernels.push_fold.outcomes import standing
from pokertables.kernels.push_fold.shuffles import (
    DEALS,
    HandValues,
    Shuffle,
    acted,
    cards_seen,
    deal,
    play,
)

# In `progress`, of a shuffle that is all counted.
FINISHED = -1
# What is added up for each decision and hand: the trials, their gains, and those gains with the
# luck of a showdown against one player taken out.
TRIALS, GAINED, STEADY = range(3)


class Situation(NamedTuple):
    # `[history, hand]`: the chance of staying in, for the seats before the hero and those behind.
    before: U16
    behind: U16
    # `[history]`: the chance of a trial.
    tried: U16
    biggest_first: I64
    # `[outcome, seat]`, and NaN until it is known.
    payoffs: F32
    wanted: Flags
    # `[hero, opponent, hand]`: the expected payoff when only those two are in.
    heads_up: F32


class DealTotals(NamedTuple):
    # `[history, TRIALS GAINED or STEADY, hand]`
    gains: F32
    # `[history]`: the deals that ended so.
    endings: I64
    # `[2, seat]`: the sum of each shuffle's total payoff, and of its square.
    payoffs: F64


class TrialScratch(NamedTuple):
    """Scratch."""

    # For the trials of a shuffle: hero * DEALS + deal.
    chosen: I32
    # Those who are in, biggest first.
    seats: I32
    strengths: I32
    # `[hand]`: the hero's payoff all in.
    payoff: F32
    # `[deal]`, and `[seat]`.
    outcome: I32
    best: I32
    total: F32


def new_totals(seats: int) -> DealTotals:
    gains = np.zeros((1 << seats, 3, HANDS), np.float32)
    return DealTotals(gains, np.zeros(2 << seats, np.int64), np.zeros((2, seats)))


def new_trial(seats: int) -> TrialScratch:
    chosen, in_hand, strengths, outcome, best = (
        np.zeros(size, np.int32) for size in (seats * DEALS + 1, seats + 1, seats + 1, DEALS, DEALS)
    )
    payoff, total = np.zeros(HANDS, np.float32), np.zeros(seats, np.float32)
    return TrialScratch(chosen, in_hand, strengths, payoff, outcome, best, total)


@kernel
def count_shuffles(
    hands: HandValues,
    situation: Situation,
    seeds: U64,
    progress: I32,
    with_trials: bool,
    shuffle: Shuffle,
    trial: TrialScratch,
    totals: DealTotals,
) -> None:
    """`progress` has each shuffle's trials that are counted. Its payoffs are counted last."""
    for row in range(len(seeds)):
        deal(hands, seeds[row], with_trials, shuffle)
        play(situation.before, shuffle)
        trials = _choose_trials(situation, shuffle, trial.chosen) if with_trials else 0
        for place in range(progress[row], trials):
            hero, number = divmod(trial.chosen[place], DEALS)
            is_next = progress[row] == place
            progress[row] += _try(
                hands, situation, shuffle, hero, number, is_next, trial, totals.gains
            )
        if _add_up_payoffs(situation, shuffle, trial) and progress[row] == trials:
            progress[row] = FINISHED
            for ending in shuffle.history[-1]:
                totals.endings[ending] += 1
            for seat in range(len(trial.total)):
                totals.payoffs[0, seat] += trial.total[seat]
                totals.payoffs[1, seat] += trial.total[seat] ** 2


@step
def _choose_trials(situation: Situation, shuffle: Shuffle, chosen: I32) -> int:
    """By the hero's own whim, on which nothing else in a trial depends."""
    count = np.uint64(0)
    for hero in range(len(situation.biggest_first)):
        histories, whims = shuffle.history[hero], shuffle.whim[2 * hero :]
        for number in range(DEALS):
            chosen[count] = hero * DEALS + number
            count += np.uint64(whims[number] < situation.tried[np.uint32(histories[number])])
    return int(np.int64(count))


@step
def _add_up_payoffs(situation: Situation, shuffle: Shuffle, trial: TrialScratch) -> bool:
    """Over the deals as they were played, into `trial.total`. False if one is unknown."""
    seats, endings = len(situation.biggest_first), shuffle.history[-1]
    outcome, best, total = trial.outcome, trial.best, trial.total
    outcome[:], best[:] = 0, -1
    for seat in situation.biggest_first:
        strengths = shuffle.strength[2 * seat :]
        for number in range(DEALS):
            stays = endings[number] >> seats - 1 - seat & 1
            outcome[number] |= stays * standing(strengths[number], best[number]) << 2 * seat
            best[number] = max(best[number], strengths[number] if stays else -1)
    for seat in range(seats):
        won = np.float32(0)
        for number in range(DEALS):
            won += situation.payoffs[np.uint32(outcome[number]), seat]
        total[seat] = won
    if np.isnan(total[0]):
        for number in range(DEALS):
            situation.wanted[outcome[number]] = True
    return not np.isnan(total[0])


@step
def _try(
    hands: HandValues,
    situation: Situation,
    shuffle: Shuffle,
    hero: int,
    number: int,
    may_count: bool,
    trial: TrialScratch,
    gains: F32,
) -> bool:
    """One trial. Whether it was counted, for which each of its payoffs must be known."""
    history = shuffle.history[hero, number]
    pushed, folded = 2 * history + 1, 2 * history
    for seat in range(hero + 1, len(situation.biggest_first)):
        pushed = acted(situation.behind, shuffle, pushed, number + 2 * seat)
        folded = acted(situation.behind, shuffle, folded, number + 2 * seat)
    by_folding = _payoff(situation, trial, _seat(situation, shuffle, number, folded, trial), hero)
    players = _seat(situation, shuffle, number, pushed, trial)
    known = _payoff_by_hand(situation, shuffle, trial, players, hero) and not np.isnan(by_folding)
    if not (known and may_count):
        return False
    opponent = trial.seats[0] + trial.seats[1] - hero
    steady = situation.heads_up[hero, opponent] if players == 2 else trial.payoff
    seen, sums = np.int32(cards_seen(shuffle, number, hero)), gains[history]
    for hand in range(HANDS):
        whole = np.float32(np.int32(hands.bits[hand] & seen) == 0)
        sums[TRIALS, hand] += whole
        sums[GAINED, hand] += whole * (trial.payoff[hand] - by_folding)
        sums[STEADY, hand] += whole * (steady[hand] - by_folding)
    return True


@inlined
def _seat(
    situation: Situation, shuffle: Shuffle, number: int, ending: int, trial: TrialScratch
) -> int:
    """Lists in `trial` those who are in at this ending, and gives their count."""
    players, last = np.uint64(0), len(situation.biggest_first) - 1
    for seat in situation.biggest_first:
        trial.seats[players] = seat
        trial.strengths[players] = shuffle.strength[np.uint64(number + 2 * seat)]
        players += np.uint64(ending >> last - seat & 1)
    return int(np.int64(players))


@inlined
def _payoff(situation: Situation, trial: TrialScratch, players: int, hero: int) -> np.float32:
    """The hero's, from the showdown that `trial` lists."""
    outcome, best = 0, -1
    for place in range(players):
        outcome |= standing(trial.strengths[place], best) << 2 * trial.seats[place]
        best = max(best, trial.strengths[place])
    payoff: np.float32 = situation.payoffs[np.uint64(outcome), np.uint64(hero)]
    if np.isnan(payoff):
        situation.wanted[outcome] = True
    return payoff


@inlined
def _payoff_by_hand(
    situation: Situation, shuffle: Shuffle, trial: TrialScratch, players: int, hero: int
) -> bool:
    """Fills `trial.payoff`, unless a payoff is unknown.

    It changes only at a *bar*: the best strength among the others in one of the hero's pots.
    """
    own = 0
    while trial.seats[own] != hero:
        own += 1
    trial.strengths[own] = 0
    payoff, strengths = trial.payoff, shuffle.hero_strength
    lowest = _payoff(situation, trial, players, hero)
    payoff[:] = lowest
    known, best, bar = not np.isnan(lowest), 0, np.int32(0)
    for place in range(players):
        best = max(best, 0 if place == own else trial.strengths[place])
        # From the hero on, those so far are the players of a pot, each with one more than the last.
        if place >= own and best > bar:
            bar = np.int32(best)
            trial.strengths[own] = bar
            equal = _payoff(situation, trial, players, hero)
            trial.strengths[own] = bar + 1
            above = _payoff(situation, trial, players, hero)
            known &= not np.isnan(equal + above)
            for hand in range(HANDS):
                reached = above if strengths[hand] > bar else equal
                payoff[hand] = reached if strengths[hand] >= bar else payoff[hand]
    return known
