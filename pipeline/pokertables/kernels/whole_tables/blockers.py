"""Counts the opponents, among those swept so far, who share no card with a hero.

For each set of card types, `held` counts the ways that a swept combo holds such cards, negated if
the set's size is odd. Divided by the ways to draw the set, that is the combos that hold given
cards. The answer is the sum of those over the hero's subsets: inclusion and exclusion. No count
passes the 10,737,573 six-card combos on a board, so the division of lanes is exact.

A subset is a part of the family's pair, and a part of the rest. A family has few different parts
of the rest, so the four subsets with each are handled once for all its hands. That leaves a hand
a quarter of its subsets, in an array that stays in the processor's cache.
"""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from pokertables.kernels.indexing.hand_types import hand_types
from pokertables.kernels.jit import I32, U16, Whole, inlined, unrolled
from pokertables.kernels.lanes import Lanes, load, store
from pokertables.kernels.whole_tables.layout import REST, WHOLE, WITH_FIRST, WITH_SECOND, Layout


class Rests(NamedTuple):
    """The sets that a hand can have besides its pair, and the smaller ones."""

    # `[rest of a hand, part]`: a set for each choice of some of its cards, but not all.
    parts: U16
    row: tuple[int, ...]
    # `[rest]`: 1, or -1 for an odd size.
    sign: I32
    # The sign of a hand, which is its own term once it is swept itself.
    own_term: int


@cache
def rests_of(hole_cards: int) -> Rests:
    types, size = hand_types(hole_cards), hole_cards - 2
    choices = [chosen for some in range(size) for chosen in combinations(range(size), some)]
    parts = np.zeros((types.first[size + 1], len(choices)), np.uint16)
    for column, chosen in enumerate(choices):
        parts[types.first[size] :, column] = types.set_of(types.by_size[size][:, chosen])
    sign = np.repeat((-1) ** np.arange(size + 1), np.diff(types.first[: size + 2]))
    return Rests(parts, unrolled(len(choices)), sign.astype(np.int32), (-1) ** hole_cards)


@inlined
def add_opponents(held: I32, pending: I32, layout: Layout, rests: Rests, entry: Whole) -> None:
    """Call `add_pending` once the family's entries are added."""
    combos, rest = load(layout.combos, entry), layout.sets[entry, REST]
    first, second = layout.sets[entry, WITH_FIRST], layout.sets[entry, WITH_SECOND]
    signed = combos * rests.own_term
    store(held, rest, load(held, rest) + signed)
    store(held, first, load(held, first) - signed)
    store(held, second, load(held, second) - signed)
    for i in range(len(rests.row)):
        part = rests.parts[rest, i]
        store(pending, part, load(pending, part) + combos)


@inlined
def add_pending(held: I32, pending: I32, layout: Layout, rests: Rests, family: Whole) -> None:
    """This leaves `pending[rest, lane]` all zero again."""
    for member in range(layout.first_smaller[family], layout.first_smaller[family + 1]):
        rest = layout.sets[member, REST]
        signed = load(pending, rest) * rests.sign[rest]
        store(pending, rest, 0)
        for part in range(WHOLE + 1):
            s = layout.sets[member, part]
            store(held, s, load(held, s) + signed * (1 if part in (REST, WHOLE) else -1))


@inlined
def gather_terms(held: I32, terms: I32, layout: Layout, family: Whole) -> None:
    """Fill `terms[rest, lane]`, before `opponents` is asked about the family's entries."""
    for member in range(layout.first_smaller[family], layout.first_smaller[family + 1]):
        total = load(held, 0) * 0
        for part in range(WHOLE + 1):
            s = layout.sets[member, part]
            total = total + load(held, s) // load(layout.ways, s)
        store(terms, layout.sets[member, REST], total)


@inlined
def opponents(held: I32, terms: I32, layout: Layout, rests: Rests, entry: Whole) -> Lanes:
    """Add `own_term` if the hand is among those swept. Lanes where it has no combos are noise."""
    total, rest = load(held, 0) * 0, layout.sets[entry, REST]
    for part in range(WHOLE):
        s = layout.sets[entry, part]
        total = total + load(held, s) // load(layout.ways, s)
    for i in range(len(rests.row)):
        total = total + load(terms, rests.parts[rest, i])
    return total
