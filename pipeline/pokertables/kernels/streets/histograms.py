"""Counts each combo's runouts by its equity on the river, against one random hand."""

from functools import cache
from typing import NamedTuple

import numpy as np

from pokertables.kernels.evaluating.pair_tables import PairTables, pair_tables, read_board
from pokertables.kernels.indexing.boards import board_classes
from pokertables.kernels.jit import I64, U8, U16, kernel
from pokertables.kernels.streets.class_results import TIES, WINS, class_results, types_of_combos
from pokertables.kernels.streets.real_boards import run_out
from pokertables.kernels.workers import Workers, slices
from pokertables.rules.cards import BOARD_CARDS
from pokertables.rules.combos import card_masks, card_sets
from pokertables.rules.game import Game

_RUNOUTS_PER_TASK = 20_000
_RANKS_AT_ONCE = 512


class _Rivers(NamedTuple):
    # As in `BoardClasses`.
    first: I64
    flush_row: U16
    # `[class, hand type]`: two for each opponent beaten, and one for each tied.
    points: U16
    # `[suit, combo]`, and `[combo]`.
    types: U16
    masks: I64


@cache
def _rivers(game: Game) -> _Rivers:
    classes = board_classes(game, BOARD_CARDS)
    rank_rows, points = np.flatnonzero(np.diff(classes.first)), []
    for some in slices(len(rank_rows), _RANKS_AT_ONCE):
        results = class_results(game, BOARD_CARDS, rank_rows[some])
        points.append((2 * results[:, WINS] + results[:, TIES]).astype(np.uint16))
    types, masks = types_of_combos(game).astype(np.uint16), card_masks(game.deck, game.hole_cards)
    return _Rivers(classes.first, classes.flush_row, np.concatenate(points), types, masks)


def fill_histograms(game: Game, boards: U8, counts: U16, workers: Workers) -> None:
    """`counts` is zeros, `[board, combo_id, bin]`."""
    rivers, tables = _rivers(game), pair_tables(game, BOARD_CARDS)
    runouts, bins = card_sets(game.deck, BOARD_CARDS - boards.shape[1]), counts.shape[2]
    most = 2 * game.deals() // game.boards()
    bin_of_points = np.minimum(np.arange(most + 1) * bins // most, bins - 1).astype(np.uint16)

    def count(some: slice) -> None:
        river = np.empty(BOARD_CARDS, np.uint8)
        _count(tables, rivers, bin_of_points, boards[some], runouts, river, counts[some])

    list(workers.map(count, slices(len(boards), _RUNOUTS_PER_TASK // len(runouts))))


@kernel
def _count(
    tables: PairTables,
    rivers: _Rivers,
    bin_of_points: U16,
    boards: U8,
    runouts: U8,
    river: U8,
    counts: U16,
) -> None:
    for board in range(len(boards)):
        for runout in runouts:
            shown = run_out(boards[board], runout, river)
            if shown:
                rows = read_board(tables, river, 0, BOARD_CARDS)
                found = rivers.first[rows.ranks]
                while rivers.flush_row[found] != rows.flush:
                    found += 1
                points, types, bins = rivers.points[found], rivers.types[rows.suit], counts[board]
                for combo in range(len(types)):
                    is_live = rivers.masks[combo] & shown == 0
                    bins[combo, bin_of_points[points[types[combo]]]] += is_live
