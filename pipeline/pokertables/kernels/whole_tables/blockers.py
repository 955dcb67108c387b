"""Counts the opponents, among those swept so far, who share no card with a hero.

For each set of card types, `held` counts the swept combos that hold one given set of such cards,
negated if the set's size is odd. The answer is then the sum over the hero's subsets: inclusion and
exclusion. The empty set's count is all the swept combos.

A hand type's combos are shared evenly among the ways to draw each of its subsets. Those shares are
fractions, though their sums are whole. So counts are kept times `_UNIT`, which takes care of the
halves and quarters, and modulo 2 ** 32, where to divide by 3 is to multiply by its inverse.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from pokertables.kernels.indexing.hand_types import COPIES, hand_types
from pokertables.kernels.jit import I32, U16, inlined, step, unrolled
from pokertables.kernels.lanes import LANES, Lanes, load, new_lanes, store
from pokertables.rules.game import Game

# The most ways to draw a subset of a five-card hand. Its 850,668 opponents times this fit 31 bits.
_UNIT = COPIES**4
_UNIT_BITS = _UNIT.bit_length() - 1


class Blockers(NamedTuple):
    # `[hand type, subset]`, and a tuple as long as a row of it.
    subsets: U16
    row: tuple[int, ...]
    # The term of the hero's whole hand, once it is swept itself.
    own_term: int
    # `[ways]`: `_UNIT` divided by them. `[set]`: 1, or -1 for an odd size.
    share_of_ways: I32
    sign: I32
    # `[set, lane]`: what one combo that holds the set adds to its count.
    share: I32


def new_blockers(game: Game) -> Blockers:
    types = hand_types(game.hole_cards)
    return Blockers(
        subsets=types.subsets,
        row=unrolled(types.subsets.shape[1]),
        own_term=(-1) ** game.hole_cards,
        share_of_ways=_share_of_ways(),
        sign=((-1) ** types.sizes).astype(np.int32),
        share=new_lanes(types.lattice.first_hand),
    )


@cache
def _share_of_ways() -> I32:
    shares = [0]
    for ways in range(1, _UNIT + 1):
        twos = ways & -ways
        shares.append(_UNIT // twos * pow(ways // twos, -1, 2**32))
    return np.array(shares).astype(np.int32)


@step
def set_shares(blockers: Blockers, ways: I32) -> None:
    """Call this once for each layout."""
    for s in range(len(ways)):
        for lane in range(LANES):
            share = blockers.share_of_ways[np.uint32(ways[s, lane])]
            blockers.share[s, lane] = blockers.sign[s] * share


@inlined
def add_opponents(held: I32, blockers: Blockers, hand: int, combos: Lanes) -> None:
    store(held, 0, load(held, 0) + combos * _UNIT)
    for i in range(len(blockers.row)):
        s = blockers.subsets[hand, i]
        store(held, s, load(held, s) + combos * load(blockers.share, s))


@inlined
def opponents(held: I32, blockers: Blockers, hand: int) -> Lanes:
    """Add `own_term` if the hand is among those swept. Lanes where it has no combos are noise."""
    total = load(held, 0)
    for i in range(len(blockers.row)):
        total = total + load(held, blockers.subsets[hand, i])
    return total >> _UNIT_BITS
