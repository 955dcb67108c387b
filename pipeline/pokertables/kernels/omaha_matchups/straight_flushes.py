"""The boards on which somebody has a straight flush, which beats what `flushes` assumed.

A straight is a player's if they hold two of its cards and the other three are in the deck. The
boards on which it is the best straight flush are those with its three cards, less those that also
have a higher one's. So they are a signed sum of *terms*: the runouts of sets of suited cards.
"""

from math import comb
from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import I8, I32, I64, U16, Whole, count_bits, inlined, step
from pokertables.kernels.omaha_matchups.suit_blind import (
    RunoutCounts,
    closed_result,
    open_boards,
    runouts_of,
)
from pokertables.rules.cards import BOARD_CARDS

# The most that any held ranks give.
MAX_TERMS = 95


class Terms(NamedTuple):
    """A list of terms for each pair of a hero's and an opponent's ranks in a suit."""

    # `[list + 1]`: where its terms start. `[list]`: the boards that the hero wins by them.
    starts: I32
    won: I32
    # `[term]`: a mask of ranks, and 1 or -1.
    ranks: U16
    signs: I8


def empty_terms(lists: int) -> Terms:
    return Terms(
        np.zeros(lists + 1, np.int32),
        np.empty(lists, np.int32),
        np.empty(lists * MAX_TERMS, np.uint16),
        np.empty(lists * MAX_TERMS, np.int8),
    )


def completions(cards_left: int) -> I64:
    """`[cards]`: the boards that hold so many given cards."""
    return np.array([comb(cards_left - n, BOARD_CARDS - n) for n in range(BOARD_CARDS + 1)])


@step
def list_terms(
    straights: I64,
    boards_with: I64,
    ours: Whole,
    theirs: Whole,
    dead: int,
    terms: Terms,
    place: int,
) -> None:
    """Write the list at `place`, after the one before it. All are masks; `straights` descend."""
    first = end = np.uint64(terms.starts[place])
    won = 0
    for i in range(len(straights) * (ours & theirs == 0)):
        gone = straights[i] & (ours | theirs | dead)
        is_ours = gone & ours == gone
        if count_bits(gone) != 2 or not (is_ours or gone & theirs == gone):
            continue
        needed, higher = straights[i] ^ gone, end
        for term in range(first, higher + np.uint64(1)):
            ranks = needed | terms.ranks[term] if term < higher else needed
            sign = -terms.signs[term] if term < higher else 1
            if count_bits(ranks) <= BOARD_CARDS:
                terms.ranks[end], terms.signs[end] = ranks, sign
                won += is_ours * sign * boards_with[count_bits(ranks)]
                end += np.uint64(1)
    terms.starts[place + 1], terms.won[place] = end, won


@inlined
def straight_flush_change(
    terms: Terms, place: Whole, row_of_set: U16, runouts: RunoutCounts, lane: int, best_flush: bool
) -> Whole:
    """The hero gains the boards won, and gives back what all the terms' boards had counted for."""
    change = np.int64(terms.won[place])
    for term in range(np.uint64(terms.starts[place]), np.uint64(terms.starts[place + 1])):
        counts = runouts_of(runouts, row_of_set[terms.ranks[term]], lane)
        change -= terms.signs[term] * (closed_result(counts) + best_flush * open_boards(counts))
    return change
