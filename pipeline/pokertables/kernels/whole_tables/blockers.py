"""Counts the opponents, among those swept so far, who share no card with a hero.

That is all of them, less those who hold each of the hero's cards, plus those who hold each two,
and so on: a signed sum over the hero's subsets. Cards of one type are alike, so `held` counts for
a set of types the ways that a swept combo holds such cards. Divided by the ways to draw the set,
that is the combos that hold given cards. No count passes the 10,737,573 six-card combos on a
board, so floats hold them exactly. Those who hold given cards are 1.4 million at most, so a
quotient is off by less than 0.2, and rounding makes it exact.

A subset is a part of the family's pair and a part of the rest. The hand 33+42 has sixteen:

    part of the rest   with each part of the pair   worked out
    none               none, 3, 3, 33               once for the partial hand 33
    4                  4, 3+4, 3+4, 33+4            once for 33+4
    2                  2, 3+2, 3+2, 33+2            once for 33+2
    42                 42, 3+42, 3+42, 33+42        for this hand alone

So both counting and adding take a step for the family's partial hands, and a short one for each
entry. The only opponent with the whole hand is the hero's own combo, which needs no row.
"""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from pokertables.kernels.indexing.hand_types import hand_types
from pokertables.kernels.jit import F32, I32, U16, U32, Record, Whole, inlined, unrolled
from pokertables.kernels.lanes import Lanes, as_floats, load, new_lanes, rounded, store
from pokertables.kernels.whole_tables.layout import Layout


class Subsets(NamedTuple):
    # As in `TypeSets`.
    with_card: U32
    # `[rest of a hand * len(row) + part]`: a set for each choice of its cards, but none and all.
    parts: U16
    row: tuple[int, ...]
    # `[rest]`: 1, or -1 for an odd size.
    sign: I32
    # The sign of a whole hand, which a hero's count gains once the hero is swept too.
    own_term: int


class Swept(NamedTuple):
    # `[set smaller than a hand, lane]`, negated if its size is odd.
    held: F32
    # `[part of the rest, lane]`, for the family in hand: the sum over the part's four subsets, and
    # the combos with that part which `held` has still to be given.
    terms: I32
    pending: I32


@cache
def subsets_of(hole_cards: int) -> Subsets:
    types, size = hand_types(hole_cards), hole_cards - 2
    choices = [chosen for some in range(1, size) for chosen in combinations(range(size), some)]
    # Two cards have no parts. Given two empty ones, they share the kernels compiled for Omaha.
    parts = np.zeros((types.first[size + 1], max(len(choices), 2)), np.uint16)
    for column, chosen in enumerate(choices):
        parts[types.first[size] :, column] = types.set_of(types.by_size[size][:, chosen])
    sign = np.repeat((-1) ** np.arange(size + 1), np.diff(types.first[: size + 2]))
    return Subsets(
        with_card=types.sets.with_card,
        parts=parts.ravel(),
        row=unrolled(parts.shape[1]),
        sign=sign.astype(np.int32),
        own_term=(-1) ** hole_cards,
    )


def new_swept(subsets: Subsets, *copies: int) -> Swept:
    """Nobody is swept yet. Any `copies` are a first axis of each array."""
    sets, rests = subsets.with_card.shape[1], len(subsets.sign)
    return Swept(new_lanes(*copies, sets, floats=True), *new_lanes(2, *copies, rests))


@inlined
def gather_terms(held: F32, terms: I32, layout: Layout, subsets: Subsets, family: Record) -> None:
    """Call it before asking for the `opponents` of the family's entries."""
    with_a, with_b = subsets.with_card[family.a], subsets.with_card[family.b]
    for member in range(family.first_partial, family.end_partial):
        rest, total = np.uint32(layout.rest[member]), load(terms, 0) * 0
        for each in rest, with_a[rest], with_b[rest], with_b[with_a[rest]]:
            total = total + rounded(load(held, each) * load(layout.inverse_ways, each))
        store(terms, rest, total)


@inlined
def opponents(
    held: F32, terms: I32, layout: Layout, subsets: Subsets, a: int, b: int, entry: Whole
) -> Lanes:
    """For one combo of the entry, whose pair is a and b. Where it has none, a lane is noise.

    Add `own_term` if the entry is among those swept.
    """
    rest, inverse_ways = np.uint32(layout.rest[entry]), layout.inverse_ways
    # So few combos hold these large sets that their quotients can be rounded together.
    few = load(held, rest) * load(inverse_ways, rest)
    for each in subsets.with_card[a, rest], subsets.with_card[b, rest]:
        few = few + load(held, each) * load(inverse_ways, each)
    total = rounded(few) + load(terms, 0)
    for i in range(len(subsets.row)):
        total = total + load(terms, subsets.parts[np.uint64(rest * len(subsets.row) + i)])
    return total


@inlined
def add_entry(
    held: F32, pending: I32, subsets: Subsets, a: int, b: int, rest: Whole, combos: Lanes
) -> None:
    """The caller adds `combos` to row 0 of `pending`, and ends the family with `add_pending`."""
    with_a, with_b = subsets.with_card[a, rest], subsets.with_card[b, rest]
    signed = as_floats(combos) * subsets.own_term
    store(held, rest, load(held, rest) + signed)
    store(held, with_a, load(held, with_a) - signed)
    store(held, with_b, load(held, with_b) - signed)
    for i in range(len(subsets.row)):
        part = subsets.parts[np.uint64(rest * len(subsets.row) + i)]
        store(pending, part, load(pending, part) + combos)


@inlined
def add_pending(held: F32, pending: I32, layout: Layout, subsets: Subsets, family: Record) -> None:
    """Afterwards `held` has all of the family's subsets, and `pending` is zero again."""
    with_a, with_b = subsets.with_card[family.a], subsets.with_card[family.b]
    for member in range(family.first_partial, family.end_partial):
        rest = np.uint32(layout.rest[member])
        signed = as_floats(load(pending, rest) * subsets.sign[rest])
        store(pending, rest, 0)
        for each in rest, with_b[with_a[rest]]:
            store(held, each, load(held, each) + signed)
        for each in with_a[rest], with_b[rest]:
            store(held, each, load(held, each) - signed)
