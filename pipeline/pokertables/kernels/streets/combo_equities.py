"""Each two-card combo's equity against each of several ranges: one sweep for each runout.

Combos are swept from the weakest up. A hero meets all the weight swept so far, less that which
holds either of its cards. Asked before and after its own value, that gives two points for each
opponent beaten and one for each tied.
"""

from math import comb
from typing import NamedTuple

import numpy as np

from pokertables.kernels.counting_sort import ByKey, new_by_key, sort_by_key
from pokertables.kernels.evaluating.pair_tables import (
    PairTables,
    pair_high,
    pair_tables,
    read_board,
)
from pokertables.kernels.jit import F64, I64, U8, U16, Whole, inlined, kernel, step
from pokertables.kernels.streets.places import Levels, new_levels, place_of, set_levels
from pokertables.kernels.streets.real_boards import run_out
from pokertables.kernels.whole_weights import whole_weights
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.cards import BOARD_CARDS, CARD_COUNT
from pokertables.rules.combos import card_masks, card_sets, masks_of
from pokertables.rules.game import Game

_RUNOUTS_PER_TASK = 2_000
_EVERYONE = CARD_COUNT


class _Combos(NamedTuple):
    cards: U8
    masks: I64
    # `[combo, range]`
    weights: I64


class _RiverSweep(NamedTuple):
    river: U8
    # `[combo]`: its value on the river, and then that value's place.
    place: U16
    levels: Levels
    by_place: ByKey
    # `[card or _EVERYONE, range]`: the weight swept so far.
    held: I64
    # `[combo, range]`, summed over the runouts.
    points: F64


def fill_equities(game: Game, boards: U8, weights: F64, equities: F64, workers: Workers) -> None:
    """`weights` is `[range, combo_id]`, and `equities` is `[board, combo_id, range]`."""
    whole = np.column_stack([whole_weights(each)[0] for each in weights])
    combos = _Combos(card_sets(game.deck, 2), card_masks(game.deck, 2), whole)
    to_come, tables = BOARD_CARDS - boards.shape[1], pair_tables(game, BOARD_CARDS)
    runouts, masks = card_sets(game.deck, to_come), masks_of(boards)
    # The points of winning every runout that two combos leave.
    most = 2 * comb(game.deck.size - boards.shape[1] - 4, to_come)

    def fill(some: slice) -> None:
        sweep = _RiverSweep(
            river=np.empty(BOARD_CARDS, np.uint8),
            place=np.empty(game.combos, np.uint16),
            levels=new_levels(),
            by_place=new_by_key(game.combos, 2 * game.combos + 1),
            held=np.empty((_EVERYONE + 1, len(weights)), np.int64),
            points=np.empty(whole.shape),
        )
        _fill(tables, combos, boards[some], masks[some], runouts, most, sweep, equities[some])

    list(workers.map(fill, slices(len(boards), _RUNOUTS_PER_TASK // len(runouts))))


@kernel
def _fill(
    tables: PairTables,
    combos: _Combos,
    boards: U8,
    masks: I64,
    runouts: U8,
    most: int,
    sweep: _RiverSweep,
    equities: F64,
) -> None:
    held, points, weights = sweep.held, sweep.points, combos.weights
    for board in range(len(boards)):
        points[:] = 0
        for runout in runouts:
            shown = run_out(boards[board], runout, sweep.river)
            if shown:
                _sweep(tables, combos, shown, sweep)
        # Every pair of combos has as many runouts, so the opponents met need counting only once.
        held[:] = 0
        for combo in range(len(weights)):
            if combos.masks[combo] & masks[board] == 0:
                _add(combos, combo, held)
        for combo in range(len(weights)):
            is_live = combos.masks[combo] & masks[board] == 0
            for column in range(weights.shape[1]):
                met = _apart(combos, combo, held, column) + weights[combo, column]
                share = min(points[combo, column] / met / most, 1.0)
                equities[board, combo, column] = share if is_live and met else np.nan


@step
def _sweep(tables: PairTables, combos: _Combos, shown: int, sweep: _RiverSweep) -> None:
    """Add each combo's points on `sweep.river`, whose mask is `shown`."""
    river, place, levels, by_place, held, points = sweep
    rows = read_board(tables, river, 0, BOARD_CARDS)
    for combo in range(len(place)):
        place[combo] = pair_high(tables, rows, combos.cards[combo, 0], combos.cards[combo, 1])
    top = set_levels(levels, place)
    for combo in range(len(place)):
        # Those that the river blocks go to place 0, which is below every level.
        place[combo] = place_of(levels, place[combo]) * (combos.masks[combo] & shown == 0)
    sort_by_key(place, top, by_place)

    held[:] = 0
    for level in range(1, top, 2):
        tied = by_place.items[by_place.start[level] : by_place.start[level + 1]]
        for combo in tied:
            for column in range(held.shape[1]):
                points[combo, column] += _apart(combos, combo, held, column)
        for combo in tied:
            _add(combos, combo, held)
        for combo in tied:
            for column in range(held.shape[1]):
                # The hero's own combo holds both cards, so it was taken off twice.
                own = combos.weights[combo, column]
                points[combo, column] += _apart(combos, combo, held, column) + own


@inlined
def _add(combos: _Combos, combo: Whole, held: I64) -> None:
    a, b = combos.cards[combo, 0], combos.cards[combo, 1]
    for column in range(held.shape[1]):
        weight = combos.weights[combo, column]
        held[_EVERYONE, column] += weight
        held[a, column] += weight
        held[b, column] += weight


@inlined
def _apart(combos: _Combos, combo: Whole, held: I64, column: int) -> Whole:
    """The weight so far that shares no card with the combo, but for the combo's own."""
    a, b = combos.cards[combo, 0], combos.cards[combo, 1]
    return held[_EVERYONE, column] - held[a, column] - held[b, column]
