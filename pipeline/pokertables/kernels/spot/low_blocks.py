"""Cuts the pairs of a hero and an opponent into blocks, in each of which the low has one result.

With levels of low from 0, which is none, to 3, a cut between 1 and 2 leaves four blocks. The hero
takes the low in one and the opponent in another. The two in which they may be level are cut again.

    hero's low   opponent's:  0      1      2      3
        0                    none | opp. |  opponent
        1                    hero | both |
                             ------------+------------
        2                       hero     | both | opp.
        3                                | hero | both

A game with no low has one level, and so one block.
"""

from typing import Any, NamedTuple

import numpy as np

from pokertables.kernels.jit import Array, inlined, step
from pokertables.kernels.spot.line_up import LineUp, count_of

# Who takes the low. These are its bits in an outcome.
NO_LOW, HERO, OPPONENT, BOTH = LOW_RESULTS = range(4)


class Block(NamedTuple):
    """The heroes and the opponents whose levels of low are in these spans, less their stops."""

    hero_start: int
    hero_stop: int
    opponent_start: int
    opponent_stop: int
    low_result: int


def new_blocks(low_levels: int) -> Array:
    """Room for the `Block`s. Each cut makes three more."""
    return np.empty(3 * low_levels - 2, [(name, np.int64) for name in Block._fields])


@step
def cut_blocks(heroes: LineUp, opponents: LineUp, blocks: Array) -> None:
    """Fill `blocks`, so that each pair of levels of low is in exactly one."""
    _write(blocks[0], 0, heroes.low_levels, 0, heroes.low_levels, NO_LOW)
    made = 1
    for block in blocks:
        # Its own place goes to the lower levels, until only one is left there.
        while block.hero_start == block.opponent_start and block.hero_stop > block.hero_start + 1:
            start, stop = block.hero_start, block.hero_stop
            cut = _even_cut(heroes, opponents, start, stop)
            block.hero_stop = block.opponent_stop = cut
            _write(blocks[made], cut, stop, start, cut, HERO)
            _write(blocks[made + 1], start, cut, cut, stop, OPPONENT)
            _write(blocks[made + 2], cut, stop, cut, stop, BOTH)
            made += 3


@inlined
def _even_cut(heroes: LineUp, opponents: LineUp, start: int, stop: int) -> int:
    """An entry is swept once more for each cut of its levels. Even parts make that the fewest."""
    best, most = start + 1, -1
    for cut in range(start + 1, stop):
        below, above = range(start, cut), range(cut, stop)
        smaller = min(
            count_of(heroes, below) + count_of(opponents, below),
            count_of(heroes, above) + count_of(opponents, above),
        )
        if smaller > most:
            best, most = cut, smaller
    return best


@inlined
def _write(block: Any, start: int, stop: int, their_start: int, their_stop: int, low: int) -> None:
    block.hero_start, block.hero_stop, block.low_result = start, stop, low
    block.opponent_start, block.opponent_stop = their_start, their_stop
