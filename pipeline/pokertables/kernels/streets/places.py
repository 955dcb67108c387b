"""Numbers the values on a board densely, so that sorting takes time by combos and not by values.

A level is a value that some hero has, counted from the weakest. A value's place is `2 * k + 1` on
level k, and `2 * k` between that and the level below. With heroes of 5 and 9, the values 3, 5, 7, 9
and 12 have the places 0 to 4.
"""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import I64, U16, Whole, count_bits, inlined, step

# More than any game has, with its lows on top.
VALUES = 1 << 13
_WORDS = VALUES // 64


class Levels(NamedTuple):
    # A bit for each value that is a level, and the levels before each word of them.
    bits: I64
    before: I64


def new_levels() -> Levels:
    return Levels(np.zeros(_WORDS, np.int64), np.zeros(_WORDS, np.int64))


@step
def set_levels(levels: Levels, values: U16) -> int:
    """The result is the place of a value above every level."""
    levels.bits[:] = 0
    for value in values:
        levels.bits[np.uint16(value >> 6)] |= 1 << (value & 63)
    count = 0
    for word in range(_WORDS):
        levels.before[word] = count
        count += int(np.int64(count_bits(levels.bits[word])))
    return 2 * count


@inlined
def place_of(levels: Levels, value: Whole) -> Whole:
    word, bit = np.uint16(value >> 6), value & 63
    below = levels.before[word] + np.int64(count_bits(levels.bits[word] & (1 << bit) - 1))
    return 2 * below + (levels.bits[word] >> bit & 1)
