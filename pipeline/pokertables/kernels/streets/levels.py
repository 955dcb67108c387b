"""Sorts combos by value, in time that follows their number and not that of the values.

A level is a value that some hero has. Slot `2 * k + 1` is level k, and slot `2 * k` holds the
values between it and the level below.
"""

from math import frexp
from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import F64, I64, U16, U32, Whole, count_bits, inlined, step

# More than any game has, with its lows on top.
VALUES = 1 << 13
_WORDS = VALUES // 64


class Levels(NamedTuple):
    # A bit for each value that is a level, and the levels before each word of them.
    bits: I64
    before: I64


class Queue(NamedTuple):
    """Slot k's items are `order[start[k]:start[k + 1]]`."""

    order: U32
    start: U32


def new_levels() -> Levels:
    return Levels(np.zeros(_WORDS, np.int64), np.zeros(_WORDS, np.int64))


def new_queue(items: int) -> Queue:
    return Queue(np.zeros(items, np.uint32), np.zeros(2 * VALUES + 3, np.uint32))


def whole_weights(weights: F64) -> I64:
    """In proportion, with a total within 61 bits, so that signed sums of them cancel exactly."""
    fractions = weights / weights.max()
    scaled = np.rint(fractions * 2.0 ** (61 - frexp(fractions.sum())[1]))
    whole: I64 = np.maximum(scaled, weights > 0).astype(np.int64)
    return whole


@step
def set_levels(levels: Levels, values: U16) -> int:
    """The result is the number of slots up to the highest level."""
    levels.bits[:] = 0
    for value in values:
        levels.bits[np.uint16(value >> 6)] |= 1 << (value & 63)
    count = 0
    for word in range(_WORDS):
        levels.before[word] = count
        count += int(np.int64(count_bits(levels.bits[word])))
    return 2 * count


@inlined
def slot_of(levels: Levels, value: Whole) -> Whole:
    word, bit = np.uint16(value >> 6), value & 63
    below = levels.before[word] + np.int64(count_bits(levels.bits[word] & (1 << bit) - 1))
    return 2 * below + (levels.bits[word] >> bit & 1)


@step
def line_up(queue: Queue, slots: int, slot: U16, owners: U32) -> None:
    """Item i goes in `slot[owners[i]]`. Slot `slots` takes those above every level."""
    order, start = queue
    start[: slots + 3] = 0
    for owner in owners:
        start[np.uint32(slot[owner] + 2)] += 1
    for k in range(2, slots + 2):
        start[k + 1] += start[k]
    for item in range(len(owners)):
        following = np.uint32(slot[owners[item]] + 1)
        order[start[following]] = item
        start[following] += 1
