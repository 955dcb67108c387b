"""What a scorer sees: every hand on up to eight board classes, from the weakest up.

`lister` fills it in, and `families` has a worked example. The classes have the same ranks, and
each has a lane.
"""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.jit import F32, I32, U16, U32, Records, inlined
from pokertables.kernels.lanes import Lanes, load

PER_COMBO, PER_ENTRY = range(2)
# A tally is far larger than the processor's cache, so its rows are fetched so many entries ahead.
AHEAD = 16

# Each `end` is one past the last.
_ENTRIES = [("first_entry", "u4"), ("end_entry", "u4")]
# `can_tie` is whether two players can both have the value. A flush is valued by its best hole card,
# so such a level's combos all hold that card, and never meet.
LEVEL = np.dtype(
    [*_ENTRIES, ("first_family", "u4"), ("end_family", "u4"), ("value", "u2"), ("can_tie", "?")],
    align=True,
)
# `a` and `b` are the card types of its pair. Its first partial hand is that pair alone.
FAMILY = np.dtype(
    [*_ENTRIES, ("first_partial", "u4"), ("end_partial", "u4"), ("a", "u1"), ("b", "u1")],
    align=True,
)


class Layout(NamedTuple):
    """What the levels point into. A `LEVEL` has some families, and a `FAMILY` some entries.

    An *entry* is a hand type in one family. A *partial hand* is the family's pair with a rest that
    is still too short. Both are the family's *members*, and a *set* is a number from `TypeSets`.
    Entries are numbered from 0, weakest first, and partial hands from far above them.
    """

    families: Records
    # `[member]`: its rest, as a set. `[member, lane]`: the ways to draw it from the cards left, or
    # 0 in a lane where it is in another family.
    rest: U16
    combos: I32
    # `[entry]`: its hand type.
    hand: U32
    # `[type, lane]`: the cards that are not on the board.
    left: I32
    # `[set smaller than a hand, lane]`: 1 over the ways to draw it from those.
    inverse_ways: F32
    # `[PER_COMBO or PER_ENTRY, lane]`: see `credit_of`.
    credits: I32


@inlined
def credit_of(credits: I32, combos: Lanes) -> Lanes:
    """What an entry's score is multiplied by: its combos times the boards.

    On a suit-blind class it is 1, which gives the score of one combo on one board.
    """
    return combos * load(credits, PER_COMBO) + load(credits, PER_ENTRY)
