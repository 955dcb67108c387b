"""Who has the best flush in one suit, among known hands."""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.five_cards import OFF_SUIT
from pokertables.kernels.jit import U8, U16, Whole, inlined
from pokertables.kernels.spot.outcomes import challenge


class FlushPairs(NamedTuple):
    """The pairs of hole cards that can make a flush in one suit. Each is `[pair]`."""

    seat: U8
    # The rank of each card, or `OFF_SUIT`.
    one: U8
    other: U8


class Flushes(NamedTuple):
    """On the boards with one set of suited cards: the best, the first player's, and who has the
    best. 0 is no flush."""

    best: int
    first: Whole
    winners: int


@inlined
def list_flush_pairs(hole: U8, suit: int, fewest_suited: int, into: FlushPairs) -> tuple[int, int]:
    """The result is how many there are, and the most cards of the suit in one."""
    count = most = 0
    for seat in range(len(hole)):
        for i in range(hole.shape[1]):
            for j in range(i):
                a, b = hole[seat, i], hole[seat, j]
                suited = (a & 3 == suit) + (b & 3 == suit)
                if suited >= fewest_suited:
                    into.seat[count] = seat
                    into.one[count] = a >> 2 if a & 3 == suit else OFF_SUIT
                    into.other[count] = b >> 2 if b & 3 == suit else OFF_SUIT
                    count, most = count + 1, max(most, suited)
    return count, most


@inlined
def show_flushes(by_pair: U16, row: Whole, pairs: FlushPairs, count: int) -> Flushes:
    """`by_pair` is `PairTables.flush` with its rows last, and the board has that `row`."""
    best = first = winners = 0
    for pair in range(np.uint64(count)):
        value = np.int64(by_pair[pairs.one[pair], pairs.other[pair], row])
        best, winners = challenge(best, winners, value, pairs.seat[pair])
        first = max(first, value * (pairs.seat[pair] == 0))
    return Flushes(best, first, winners)
