"""Each hero's points against a range, on many boards: two for an opponent beaten, one for a tie.

Boards of one class put the combos in one order, so they are valued and sorted once for the class.
On each board, the opponents that it leaves are then swept from the weakest up. A hero can meet only
those that share no card with it. For `AsKs` that is all so far, less those with `As`, less those
with `Ks`, plus `AsKs` itself, which was taken away twice. Counting them before its own level and
again after it gives the points.

Only sets of cards that both sides hold are tracked. Against a known hand there are none.
"""

from typing import NamedTuple

import numpy as np

from pokertables.kernels.counting_sort import ByKey, new_by_key, sort_by_key
from pokertables.kernels.evaluating.pair_tables import (
    BoardRows,
    PairTables,
    high_value,
    low_value,
    pair_tables,
)
from pokertables.kernels.jit import F64, I64, U8, U16, U32, Whole, inlined, kernel, step, unrolled
from pokertables.kernels.shared_subsets import FIRST_SHARED_ROW, shared_subsets
from pokertables.kernels.streets.places import VALUES, Levels, new_levels, place_of, set_levels
from pokertables.kernels.whole_weights import whole_weights
from pokertables.rules.cards import BOARD_CARDS
from pokertables.rules.game import Game
from pokertables.rules.hand_order import LOWS
from pokertables.rules.spot import Holding

# What is contested. The low half goes to the best low, or to the best high if neither has one.
# In `NOTHING` every pair ties, so the points are the weight of the pairs that a board leaves.
HIGH, LOW_HALF, NOTHING = range(3)
BELOW_LOWS = VALUES - len(LOWS) - 1


class _Heroes(NamedTuple):
    # `[combo * hole cards]`, and `[combo]`.
    cards: U8
    masks: I64
    weights: F64
    # `[combo, set of its cards]`: rows of `holding`. Row 0 stays 0, for sets that no opponent has.
    sets: U32


class _Opponents(NamedTuple):
    cards: U8
    masks: I64
    weights: I64


class _SharedSets(NamedTuple):
    """An item for each opponent and each set of its cards that some hero has too."""

    opponent: U32
    row: U32
    # The opponent's, negated for a set of odd size.
    weight: I64


class _Sizes(NamedTuple):
    """A hero's hole cards and sets, as `unrolled` gives them."""

    hole: tuple[int, ...]
    sets: tuple[int, ...]


class _Order(NamedTuple):
    """Of some items on the current class of boards."""

    # `[item]`: its value, and then that value's place.
    place: U16
    by_place: ByKey


class _Sweep(NamedTuple):
    levels: Levels
    heroes: _Order
    opponents: _Order
    shared: _Order
    # The opponents', weakest first.
    masks: I64
    weights: I64
    # `[row]`: the weight swept so far that holds the set, negated if that is of odd size.
    holding: I64


def seconds_per_board(game: Game, heroes: int, opponents: int) -> float:
    """A fixed estimate."""
    # A large range shares nearly all of the other's subsets.
    terms = (heroes + opponents * min(heroes / 500, 1)) * (1 << game.hole_cards)
    return 3e-7 + 1.5e-9 * (opponents + terms)


class Matchup:
    """It is quickest with the smaller range as the heroes."""

    def __init__(self, game: Game, heroes: Holding, opponents: Holding) -> None:
        ours, theirs, self._rows = shared_subsets(heroes.masks, opponents.masks, game.hole_cards)
        # Column 0 is the empty set, which every opponent holds: the sweep's own total.
        opponent, column = np.nonzero(theirs[:, 1:] >= FIRST_SHARED_ROW)
        weights, _ = whole_weights(opponents.weights)
        self._game = game
        # A hero's shared sets go first. Few widths are used, since each is compiled on its own.
        sets = np.sort(ours[:, 1:])[:, ::-1]
        width = 2 ** max(int(sets.any(axis=0).sum()).bit_length(), 1) - 1
        self._heroes = _Heroes(
            heroes.cards.ravel(), heroes.masks, heroes.weights, sets[:, :width].copy()
        )
        self._opponents = _Opponents(opponents.cards.ravel(), opponents.masks, weights)
        self._shared = _SharedSets(
            opponent=opponent.astype(np.uint32),
            row=theirs[opponent, column + 1],
            weight=weights[opponent] * (-1) ** (column + 1),
        )

    def points(self, contested: int, classes: I64, boards: I64, apart: bool) -> F64:
        """`[board, hero]`, by both weights, or one column for all unless they are kept `apart`.
        Each board is its `class_key` and its mask. Equal keys should be neighbours."""
        heroes, opponents = len(self._heroes.masks), len(self._opponents.masks)
        places = 2 * min(heroes, VALUES) + 1
        ours, theirs, shared = (
            _Order(np.empty(items, np.uint16), new_by_key(items, places))
            for items in (heroes, opponents, len(self._shared.row))
        )
        masks, weights, holding = (
            np.empty(n, np.int64) for n in (opponents, opponents, self._rows)
        )
        sweep = _Sweep(new_levels(), ours, theirs, shared, masks, weights, holding)
        tables = pair_tables(self._game, BOARD_CARDS)
        sizes = _Sizes(unrolled(self._game.hole_cards), unrolled(self._heroes.sets.shape[1]))
        players = self._heroes, self._opponents
        points = np.zeros((len(boards), heroes if apart else 1))
        _score(tables, contested, classes, boards, *players, self._shared, sizes, sweep, points)
        return points


@inlined
def class_key(rows: BoardRows) -> int:
    """Boards with one key give each combo one value. It has 28 bits."""
    return int(rows.ranks) << 15 | int(rows.flush) << 3 | rows.suit


@inlined
def class_rows(key: Whole) -> BoardRows:
    return BoardRows(np.uint16(key >> 15), np.uint16(key >> 3 & 0xFFF), key & 7)


@kernel
def _score(
    tables: PairTables,
    contested: int,
    classes: I64,
    boards: I64,
    heroes: _Heroes,
    opponents: _Opponents,
    shared: _SharedSets,
    sizes: _Sizes,
    sweep: _Sweep,
    points: F64,
) -> None:
    top = 0
    for board in range(len(boards)):
        if board == 0 or classes[board] != classes[board - 1]:
            rows = class_rows(classes[board])
            value_combos(tables, contested, rows, heroes.cards, sizes.hole, sweep.heroes.place)
            value_combos(
                tables, contested, rows, opponents.cards, sizes.hole, sweep.opponents.place
            )
            top = _sort_weakest_first(opponents, shared, sweep)
        _sweep_board(boards[board], heroes, opponents, shared, sizes, sweep, top, points[board])


@step
def value_combos(
    tables: PairTables,
    contested: int,
    rows: BoardRows,
    cards: U8,
    hole: tuple[int, ...],
    values: U16,
) -> None:
    size = len(hole)
    for combo in range(len(values)):
        values[combo] = high_value(tables, rows, cards, combo * size, size) * (contested != NOTHING)
    if contested == LOW_HALF:
        for combo in range(len(values)):
            low = low_value(tables, rows, cards, combo * size, size)
            if low:
                values[combo] = BELOW_LOWS + low


@step
def _sort_weakest_first(opponents: _Opponents, shared: _SharedSets, sweep: _Sweep) -> int:
    """The result is the top place. The opponents there beat every hero, and are never swept."""
    top = set_levels(sweep.levels, sweep.heroes.place)
    for place in sweep.heroes.place, sweep.opponents.place:
        for combo in range(len(place)):
            place[combo] = place_of(sweep.levels, place[combo])
    for item in range(len(shared.opponent)):
        sweep.shared.place[item] = sweep.opponents.place[shared.opponent[item]]
    for order in sweep.heroes, sweep.opponents, sweep.shared:
        sort_by_key(order.place, top + 1, order.by_place)
    in_order = sweep.opponents.by_place
    for at in range(in_order.start[top]):
        sweep.masks[at] = opponents.masks[in_order.items[at]]
        sweep.weights[at] = opponents.weights[in_order.items[at]]
    return top


@step
def _sweep_board(
    board: Whole,
    heroes: _Heroes,
    opponents: _Opponents,
    shared: _SharedSets,
    sizes: _Sizes,
    sweep: _Sweep,
    top: int,
    points: F64,
) -> None:
    ours, theirs, sets = sweep.heroes.by_place, sweep.opponents.by_place, sweep.shared.by_place
    holding, swept, total, apart = sweep.holding, 0, 0.0, len(points) > 1
    holding[:] = 0
    for place in range(top):
        for at in range(theirs.start[place], theirs.start[place + 1]):
            swept += sweep.weights[at] * (sweep.masks[at] & board == 0)
        for at in range(sets.start[place], sets.start[place + 1]):
            item = sets.items[at]
            is_live = opponents.masks[shared.opponent[item]] & board == 0
            holding[shared.row[item]] += shared.weight[item] * is_live
        # At an even place, all that the next level beats has been swept. At an odd one, so has all
        # that it ties. Its heroes score both times, or twice over at once if nobody can tie.
        level = place | 1
        times = 1 + (theirs.start[level] == theirs.start[level + 1])
        if not swept or (times == 2 and place < level):
            continue
        for at in range(ours.start[level], ours.start[level + 1]):
            hero, met = ours.items[at], swept
            for i in range(len(sizes.sets)):
                met += holding[heroes.sets[hero, i]]
            scored = heroes.weights[hero] * (times * met * (heroes.masks[hero] & board == 0))
            total += scored
            if apart:
                points[hero] += scored
    if not apart:
        points[0] = total
