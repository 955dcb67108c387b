"""Gives each hand as many shared deals against random opponents as its error needs."""

from math import ceil, sqrt

import numpy as np

from pokertables.kernels.jit import F64, I64, U8, U16
from pokertables.kernels.sampling.hero_counts import MAX_BLOCKS, count_outcomes
from pokertables.kernels.sampling.hero_outcomes import outcome_numbers, spares_of
from pokertables.kernels.sampling.multiway_estimates import Estimates, estimate, no_estimates
from pokertables.kernels.sampling.seated_deals import BLOCK
from pokertables.kernels.sampling.shuffle import new_state
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.accuracy import max_std_error
from pokertables.rules.combos import masks_of
from pokertables.rules.game import Game

# Hands to simulate at once, so that their counts fit in memory.
_MOST_HEROES = 32_768
# So many hands with the same highest cards are worth deals of their own, without those cards.
_MANY_ALIKE = 6000
# Deals come in rounds. Each is seeded by its number, and is short enough for a prompt Ctrl-C.
# One round would meet the target if a deal had this variance. Most hands have 5 to 25 times more.
_ROUND_VARIANCE = 0.008
# Every hand plays these rounds, about a quarter of the work, to learn how many more it needs.
_FIRST_ROUNDS, _FIRST_SHARE = 4, 0.25
# Room for the noise in those errors.
_VARIANCE_MARGIN = 1.02
# A hand that has won fewer pots than this plays every round, since its error is poorly known.
_FEW_POTS = 100
# Dealing costs about as much as scoring this many heroes.
_DEAL_COST = 1000
# Hands to estimate at once, so that their arrays stay in the cache. Hi-lo has more outcomes.
_HANDS_AT_ONCE, _HI_LO_HANDS_AT_ONCE = 256, 64


def pieces_of(game: Game, cards: U8) -> list[I64]:
    """The hands that are best simulated together, by their rows of `cards`. Where there are spares,
    each card that all the heroes hold makes a full table about twice as common."""
    pieces, left = [], np.arange(len(cards))
    for alike in (2, 1, 0) if spares_of(game) else (0,):
        highest = masks_of(cards[left, :alike])
        distinct, sizes = np.unique(highest, return_counts=True)
        common = distinct[sizes >= _MANY_ALIKE] if alike else distinct
        for hands in (left[highest == each] for each in common):
            pieces += np.array_split(hands, ceil(len(hands) / _MOST_HEROES))
        left = left[~np.isin(highest, common)]
    return pieces


def simulate_multiway(
    game: Game, cards: U8, exact_equity: F64, effort: float, seed: int, workers: Workers
) -> Estimates:
    """`cards` is a combo of each hand, and `exact_equity` is against `exact_opponents(game)`."""
    usual_blocks = min(_ROUND_VARIANCE / max_std_error(game) ** 2 / BLOCK, MAX_BLOCKS)
    blocks = ceil(usual_blocks * min(effort, 1))
    counts = np.zeros((len(cards), outcome_numbers(game).max() + 1), np.uint32)
    estimates = no_estimates(game, len(cards))

    def play(rounds: I64, first: int, workers: Workers) -> None:
        """Gives each hand so many more rounds, numbered from `first`."""
        heroes = [np.flatnonzero(rounds > number) for number in range(rounds.max())]

        def run(number: int) -> U16:
            state = new_state(seed, game.hole_cards, first + number)
            return count_outcomes(game, cards[heroes[number]], blocks, state)

        found = workers.map(run, range(len(heroes)), lambda n: _DEAL_COST + len(heroes[n]))
        for hands, more in zip(heroes, found, strict=True):
            counts[hands] += more

    def estimate_again(hands: I64, workers: Workers) -> None:
        at_once = _HI_LO_HANDS_AT_ONCE if game.hi_lo else _HANDS_AT_ONCE
        parts = [hands[part] for part in slices(len(hands), at_once)]
        found = workers.map(lambda part: estimate(game, counts[part], exact_equity[part]), parts)
        for part, of_part in zip(parts, found, strict=True):
            for column, figures in zip(estimates, of_part, strict=True):
                column[part] = figures

    rounds, played, dealt = np.full(len(cards), _FIRST_ROUNDS), np.zeros(len(cards)), 0
    start, end = 0.0, _FIRST_SHARE / max(effort, 1)
    # The second pass is nearly all the rest. By chance it leaves a few hands just over the target.
    while rounds.any():
        play(rounds, dealt, workers.part(start, end))
        estimate_again(np.flatnonzero(rounds), workers.part(end, end))
        played, dealt, start, end = played + rounds, dealt + int(rounds.max()), end, 1.0
        rounds = _rounds_needed(game, estimates, played, max_std_error(game) / sqrt(effort))
    return estimates


def _rounds_needed(game: Game, found: Estimates, played: F64, target: float) -> I64:
    """In hi-lo, the target would cost `tie` nine times the deals, so it holds only for equity."""
    errors = [found.std_error] + ([] if game.hi_lo else [found.win_std_error, found.tie_std_error])
    over = (np.max(errors, axis=(0, 2)) / target) ** 2
    rounds = np.where(over > 1, np.ceil(played * (_VARIANCE_MARGIN * over - 1)), 0).astype(np.int64)
    rounds[found.equity[:, -1] * found.trials[:, -1] < _FEW_POTS] = rounds.max()
    return rounds
