"""The boards on which somebody has a straight flush, which beats what `flushes` assumed.

A straight is a player's if they hold two of its cards and the other three are in the deck. The
boards on which it is the best straight flush are those with its three cards, less those that also
have a higher one's. So they are a signed sum of *terms*: the runouts of sets of suited cards.
"""

from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import (
    I8,
    I32,
    I64,
    U8,
    U16,
    Whole,
    count_bits,
    inlined,
    lowest_bit,
    step,
)
from pokertables.kernels.omaha_matchups.blocks import BLOCK, flat, local_lanes
from pokertables.kernels.omaha_matchups.flushes import BOARDS, left_by
from pokertables.kernels.omaha_matchups.sides import SUITINGS
from pokertables.kernels.omaha_matchups.suit_blind import (
    RunoutCounts,
    closed_result,
    open_boards,
    runouts_of,
)
from pokertables.rules.cards import BOARD_CARDS, RANK_COUNT, Deck, mask_of

# The most that any held ranks give.
MAX_TERMS = 95
_MOST_SETS = sum(comb(RANK_COUNT, size) for size in range(3, BOARD_CARDS + 1))


class Terms(NamedTuple):
    """A list of terms for each set of ranks that the opponent can hold in a suit."""

    # `[list + 1]`: where its terms start. `[list, hero's suiting]`: the boards that the hero wins.
    starts: I32
    won: I64
    # `[term]`: the hero's suiting that it is for, its mask of ranks, that mask's row, and 1 or -1.
    suiting: U8
    ranks: U16
    rows: U16
    signs: I8
    # `[mask of ranks]`: a row of `tallies`, from 1, or 0 if no term has it. `[0]` is how many do.
    row_of: U16
    # `[row]`: its mask. `[row, lane]`: see `tally_terms`.
    sets: U16
    tallies: I64


def empty_terms(lists: int) -> Terms:
    terms = lists * SUITINGS * MAX_TERMS
    return Terms(
        starts=np.zeros(lists + 1, np.int32),
        won=np.zeros((lists, SUITINGS), np.int64),
        suiting=np.empty(terms, np.uint8),
        ranks=np.empty(terms, np.uint16),
        rows=np.empty(terms, np.uint16),
        signs=np.empty(terms, np.int8),
        row_of=np.zeros(1 << RANK_COUNT, np.uint16),
        sets=np.empty(_MOST_SETS + 1, np.uint16),
        tallies=np.empty((_MOST_SETS + 1, BLOCK), np.int64),
    )


def completions(cards_left: int) -> I64:
    """`[cards]`: the boards that hold so many given cards."""
    return np.array([comb(cards_left - n, BOARD_CARDS - n) for n in range(BOARD_CARDS + 1)])


class Straights(NamedTuple):
    # `[straight]`: its mask of ranks, from the highest down.
    ranks: I64
    # `[mask of ranks]`: a bit for each straight that has exactly two of them, and none of them.
    with_two: U16
    with_none: U16
    # From `completions`.
    boards_with: I64


@cache
def straights_of(deck: Deck, cards_left: int) -> Straights:
    ranks = np.array([mask_of(each) for each in deck.straights[::-1]])
    held = np.bitwise_count(np.arange(1 << RANK_COUNT)[:, None] & ranks)
    two, none = (((held == n) @ (1 << np.arange(len(ranks)))).astype(np.uint16) for n in (2, 0))
    return Straights(ranks, two, none, completions(cards_left))


@step
def list_terms(straights: Straights, ours: U16, theirs: U16, dead: I64, terms: Terms) -> None:
    """`ours[suiting]`, `theirs[]` and `dead[kind of suit]` are masks of ranks in a suit. There is a
    list for each of `dead` with each of `theirs`."""
    end, terms.row_of[:], terms.won[:] = np.uint64(0), 0, 0
    for place in range(len(dead) * len(theirs)):
        b, gone = np.int64(theirs[place % len(theirs)]), dead[place // len(theirs)]
        for suiting in range(len(ours)):
            a, first = np.int64(ours[suiting]), end
            if not (a & b or (a | b) & gone):
                end, terms.won[place, suiting] = _append_terms(straights, a, b, gone, terms, first)
            for term in range(first, end):
                terms.suiting[term] = suiting
        terms.starts[place + 1] = end
    for term, ranks in enumerate(terms.ranks[:end]):
        if not terms.row_of[ranks]:
            terms.row_of[0] += 1
            terms.row_of[ranks], terms.sets[terms.row_of[0]] = terms.row_of[0], ranks
        terms.rows[term] = terms.row_of[ranks]


@inlined
def _append_terms(
    straights: Straights, ours: Whole, theirs: Whole, dead: Whole, terms: Terms, first: Whole
) -> tuple[Whole, Whole]:
    """For one mask of each player's. The result is where they end, and the boards that are won."""
    with_two, with_none = straights.with_two, straights.with_none
    we_make = with_two[np.uint16(ours)] & with_none[np.uint16(theirs | dead)]
    they_make = with_two[np.uint16(theirs)] & with_none[np.uint16(ours | dead)]
    made, end, won = np.int64(we_make | they_make), first, 0
    while made:
        # The terms so far add up to the boards that have a higher straight flush.
        straight, made, higher = np.int64(lowest_bit(made)), made & made - 1, end
        needed, is_ours = straights.ranks[straight] & ~(ours | theirs), we_make >> straight & 1
        for term in range(first, higher + np.uint64(1)):
            ranks = needed | terms.ranks[term] if term < higher else needed
            sign = -terms.signs[term] if term < higher else 1
            if count_bits(ranks) <= BOARD_CARDS:
                terms.ranks[end], terms.signs[end] = ranks, sign
                won += is_ours * sign * straights.boards_with[count_bits(ranks)]
                end += np.uint64(1)
    return end, won


@step
def tally_terms(terms: Terms, row_of_set: U16, runouts: RunoutCounts) -> None:
    """What each term's boards change in a flush's tally. Its open ones are no longer the flush's to
    take, and its closed ones give back their result by ranks as well."""
    for row in range(1, terms.row_of[0] + 1):
        of_runouts, tallies = np.int64(row_of_set[terms.sets[row]]), local_lanes()
        for lane in range(BLOCK):
            counts = runouts_of(runouts, of_runouts, lane)
            tallies[lane] = closed_result(counts) - (open_boards(counts) << BOARDS)
        for lane in range(BLOCK):
            terms.tallies[row, lane] = tallies[lane]


@inlined
def add_terms(terms: Terms, place: Whole, theirs: int, lane: int, bins: I64) -> None:
    """Add a list's terms to the tallies of the opponent's suiting `theirs`."""
    for term in range(np.uint64(terms.starts[place]), np.uint64(terms.starts[place + 1])):
        tally = flat(terms.tallies)[terms.rows[term] * BLOCK + lane]
        flat(bins)[left_by(terms.suiting[term], theirs, lane)] += terms.signs[term] * tally
