"""A showdown's outcome is one number: a bit for each seat with the best high, then, in a hi-lo
game, a bit for each seat with the best low. Kernels count outcomes, and then share them out."""

from math import lcm
from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import F64, I32, I64, Whole, count_bits, inlined, step
from pokertables.rules import pot
from pokertables.rules.game import MAX_PLAYERS, Game

# Every share of a pot is a whole number of so many parts.
_PARTS = 2 * lcm(*range(1, MAX_PLAYERS + 1))


class OutcomeCounts(NamedTuple):
    """Showdowns by outcome. Of up to a million outcomes few come, so those are listed."""

    # `[row, outcome]`
    counts: I32
    # `seen[1 : seen[0] + 1]` are the flat places in `counts` that have any.
    seen: I32


def outcome_count(game: Game, players: int) -> int:
    return 1 << players * (2 if game.hi_lo else 1)


@inlined
def challenge(best: int, holders: int, value: Whole, seat: Whole) -> tuple[int, int]:
    """The best value and the seats that hold it, once `seat` shows `value`. 0 is no hand."""
    joins = np.int64(value >= max(best, 1)) << seat
    return max(best, value), int(joins) | holders * (value <= best)


def _figures(high: Whole, high_ways: Whole, low: Whole, low_ways: Whole) -> tuple[Whole, ...]:
    """A seat's `pot.FIGURES`, from whether it has each half, and how many do. It takes arrays."""
    share = (high / high_ways + low / (low_ways + (low_ways == 0))) / (1 + (low_ways > 0))
    return (
        1.0 * (share == 1),
        1.0 * (share > 0) * (share < 1),
        share,
        1.0 * high * (high_ways == 1),
        1.0 * high * (high_ways > 1),
        1.0 * low * (low_ways == 1),
        1.0 * low * (low_ways > 1),
        1.0 * (share > 0) * (share <= 0.25),
    )


_compiled_figures = inlined(_figures)


@inlined
def add_outcome(into: OutcomeCounts, row: Whole, outcome: Whole, showdowns: Whole) -> None:
    if not into.counts[np.uint64(row), np.uint64(outcome)] and showdowns:
        into.seen[0] += 1
        into.seen[into.seen[0]] = row * into.counts.shape[1] + outcome
    into.counts[np.uint64(row), np.uint64(outcome)] += showdowns


@inlined
def pay_and_clear(found: OutcomeCounts, tally: F64) -> None:
    """Move the showdowns to `tally[row, seat, figure]`."""
    for place in found.seen[1 : found.seen[0] + 1]:
        row, outcome = divmod(np.int64(place), found.counts.shape[1])
        pay(outcome, found.counts[row, outcome], tally[row])
        found.counts[row, outcome] = 0
    found.seen[0] = 0


@step
def pay(outcome: Whole, showdowns: Whole, tally: F64) -> None:
    """Add to `tally[seat, figure]`, whose last figure is the showdowns themselves. It is kept to
    whole parts of a pot, so that the order of adding never shows in it."""
    players, last = len(tally), tally.shape[1] - 1
    highs, lows = outcome & (1 << players) - 1, outcome >> players
    high_ways, low_ways = np.int64(count_bits(highs)), np.int64(count_bits(lows))
    for seat in range(players):
        tally[seat, last] += showdowns
        if (highs | lows) >> seat & 1:
            figures = _compiled_figures(highs >> seat & 1, high_ways, lows >> seat & 1, low_ways)
            for figure in range(last):
                parts = _PARTS * (tally[seat, figure] + showdowns * figures[figure])
                tally[seat, figure] = np.rint(parts) / _PARTS


def payouts(game: Game, players: int, outcomes: I64) -> F64:
    """`[outcome, seat, figure]`, for one showdown with each of the outcomes."""
    high, low = (outcomes[:, None] >> np.arange(players) + half & 1 for half in (0, players))
    figures = _figures(high, high.sum(axis=1)[:, None], low, low.sum(axis=1)[:, None])
    return np.stack(figures[: len(pot.figures_of(game))], axis=2)
