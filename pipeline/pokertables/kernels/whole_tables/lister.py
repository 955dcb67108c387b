"""Lays out board classes: counts the cards left, sorts the pairs, and lists the hands."""

import numpy as np

from pokertables.kernels.indexing.boards import BoardClasses, can_tie
from pokertables.kernels.indexing.hand_types import CARD_TYPES, COPIES, hand_types
from pokertables.kernels.jit import F32, I32, U8, U16, U32, Records, kernel
from pokertables.kernels.lanes import (
    LANES,
    any_lane,
    as_floats,
    highest,
    larger,
    load,
    new_lanes,
    store,
)
from pokertables.kernels.whole_tables.families import PAIR_KEYS, Growth, list_families
from pokertables.kernels.whole_tables.layout import (
    AHEAD,
    FAMILY,
    LEVEL,
    PER_COMBO,
    PER_ENTRY,
    Layout,
)
from pokertables.rules.game import Game


class Lister:
    """Lays out one group of classes after another, in the same memory."""

    def __init__(self, game: Game, classes: BoardClasses) -> None:
        types = hand_types(game.hole_cards)
        self._classes, self._sets = classes, types.sets
        self._best_flush = classes.flush.max(axis=1)[classes.flush_row].tolist()
        # There is room for each lane to differ, but memory is taken only as it is used.
        entries, members = len(types.hands) * LANES + AHEAD, types.first[-1] * LANES + AHEAD
        families = len(types.pairs) * LANES
        self.layout = layout = Layout(
            families=np.zeros(families, FAMILY),
            rest=np.zeros(members, np.uint16),
            combos=new_lanes(members),
            hand=np.zeros(entries, np.uint32),
            left=new_lanes(CARD_TYPES),
            inverse_ways=new_lanes(types.sets.first_hand, floats=True),
            credits=new_lanes(2),
        )
        self._growth = Growth(
            with_card=types.sets.with_card,
            copies=types.sets.copies,
            left=layout.left,
            rest=layout.rest,
            combos=layout.combos,
            can_tie=can_tie(game),
            factors=new_lanes(CARD_TYPES * COPIES, floats=True),
            passed=new_lanes(CARD_TYPES),
            grows_by=new_lanes(members),
        )
        self._values = new_lanes(len(types.pairs))
        self._keys, self._levels = np.zeros(families + 1, np.uint32), np.zeros(families, LEVEL)
        # `[hand type]`: its combos times the boards, over the layouts since it was last cleared.
        self.credited = np.zeros(len(types.hands), np.int32)
        # A suit-blind class can draw none of the later pairs and sets.
        self._blind_pairs = types.sets.pairs[: types.blind[2]]
        self._blind_ways = layout.inverse_ways[: types.first[-3] + types.blind[-2]]

    def lay_out(self, ranks: int, first: int, count: int, every_hand: bool = True) -> Records:
        """Lay out `count` classes from `first`, and return their levels, from the weakest up.

        They are of row `ranks` of `rank_multisets`. A suit-blind class comes alone. Unless
        `every_hand` is wanted, those above the best flush are left out: no suit changes whom they
        beat.
        """
        classes, sets, layout, growth = self._classes, self._sets, self.layout, self._growth
        rows, left, credits = slice(first, first + count), layout.left, layout.credits
        for lanes in credits, left, growth.passed:
            lanes.fill(0)
        credits[PER_COMBO, :count], left[:, :count] = classes.boards[rows], classes.left[rows].T
        is_blind = first == classes.first[ranks]
        inverse_ways = self._blind_ways if is_blind else layout.inverse_ways
        _count_ways(sets.top, sets.without_top, sets.copies, left, growth.factors, inverse_ways)

        plain, flush_rows = classes.plain[ranks], classes.flush_row[rows]
        best = len(growth.can_tie) if every_hand else max(self._best_flush[rows])
        pairs = self._blind_pairs if is_blind else sets.pairs
        values, keys = self._values, self._keys
        listed = _value_pairs(pairs, plain, classes.flush, flush_rows, left, best, values, keys)
        keys = keys[:listed]
        keys.sort()
        levels, credited = self._levels, self.credited
        found = list_families(
            keys, pairs, values, sets.hole_cards, layout, growth, levels, credited
        )
        # A suit-blind class scores one combo on one board, and `walk` multiplies by `credited`.
        # So this comes after `list_families`, which needs the boards in `credits` to fill that.
        if is_blind:
            credits[PER_COMBO, 0], credits[PER_ENTRY, 0] = 0, 1
        return levels[:found]


@kernel
def _count_ways(
    top: U8, without_top: U32, copies: U8, left: I32, factors: F32, inverse_ways: F32
) -> None:
    """A third deuce multiplies the ways to draw two by the deuces then left, over 3. Where there
    is none left, the factor is as if there were one: such a set is held by nobody."""
    for row in range(len(factors)):
        card, held = row // COPIES, row % COPIES
        store(factors, row, as_floats(larger(load(left, card) - held, 1)) / (held + 1))
    store(inverse_ways, 0, 1)
    for each in range(np.uint32(1), np.uint32(len(inverse_ways))):
        smaller, card = without_top[each], top[each]
        factor = load(factors, card * COPIES + copies[smaller, card])
        store(inverse_ways, each, load(inverse_ways, smaller) / factor)


@kernel
def _value_pairs(
    pairs: U8, plain: U16, flush: U16, flush_rows: U16, left: I32, best: int, values: I32, keys: U32
) -> int:
    """Fill in `values[pair, lane]`, which is 0 where the pair cannot be drawn.

    List a key for each pair with each of its values up to `best`, and return how many there are.
    """
    for lane in range(len(flush_rows)):
        for pair in range(len(pairs)):
            values[pair, lane] = flush[flush_rows[lane], pair]
    count = 0
    for pair in range(len(pairs)):
        a, b = pairs[pair, 0], pairs[pair, 1]
        can_be_drawn = load(left, a) * (load(left, b) - (a == b)) > 0
        unlisted = larger(load(values, pair), plain[pair]) * can_be_drawn
        store(values, pair, unlisted)
        while any_lane(unlisted):
            value = highest(unlisted)
            # A key above `best` is not counted, so the next is written over it.
            keys[count] = value * PAIR_KEYS + pair
            count, unlisted = count + (value <= best), unlisted * (unlisted < value)
    return count
