"""Flops, turns and rivers as NumPy arrays: what a bot needs to build a card abstraction."""

from collections.abc import Iterable
from math import prod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from pokertables.built.memory import free_memory
from pokertables.catalog.tables import TABLES
from pokertables.errors import PokerTablesError
from pokertables.phrases import counted
from pokertables.ranges.range import Range
from pokertables.reading.arrays import (
    CardRows,
    bad_row,
    by_row,
    check_rows,
    game_for,
    on_boards,
    read_cards,
)
from pokertables.reading.ranges import read_ranges
from pokertables.reading.settings import whole_number, workers_for
from pokertables.rules.cards import STREETS
from pokertables.rules.games import HOLDEM
from pokertables.store.folder import Folder

_STREET_OF = {size: street for street, size in STREETS.items()}
# A river's equity has this many values, so more bins would add only empty ones.
_MAX_BINS = 1981
# Asking how much memory is free takes longer than making a result as small as this.
_SMALL_BYTES = 1 << 24


def state_ids(hole: ArrayLike, board: ArrayLike, game: str | None = None) -> NDArray[np.int64]:
    """The row number, in its street's table, of each hand of `hole` on its `board`.

    States that differ only by suit names or card order have the same number. There are tables for
    Hold'em flops, turns and rivers, and for Omaha flops, but they need not be built.
    """
    hands = read_cards("hole", hole, game)
    rules = game_for("hole", hands.cards, game)
    (held, is_single), shown = on_boards(hands, board, rules)
    if f"{rules.name}_{(street := _STREET_OF[shown.shape[1]])}_equity" not in TABLES:
        raise PokerTablesError(
            f"There is no table of {street}s for {rules.title}, so they have no numbers. Hold'em "
            "has every street, and Omaha the flop."
        )
    from pokertables.kernels.streets.state_ids import ids_of_states

    ids, done = ids_of_states(held, shown)
    if done < len(ids):
        raise bad_row(rules, done, held[done].tolist() + shown[done].tolist())
    return by_row(ids, is_single)


def equity_histograms(
    boards: ArrayLike, bins: int = 50, threads: int | None = None
) -> NDArray[np.uint16]:
    """For Hold'em flops or turns, shape (boards, 1326, bins): each combo's runouts, counted by its
    equity on the river against a random hand. A combo that the board blocks has zeros.

    The bin is `min(floor(equity * bins), bins - 1)`, worked in integers.
    """
    cards, is_single = _boards(boards, "flop", "turn")
    bins = whole_number("bins", bins, 1, _MAX_BINS)
    workers, counts = workers_for("Counting runouts", threads), _zeros(cards, bins, np.uint16)
    from pokertables.kernels.streets.histograms import fill_histograms

    fill_histograms(HOLDEM, cards, counts, workers)
    return by_row(counts, is_single)


def combo_equities(
    boards: ArrayLike,
    ranges: Iterable[str | Range],
    threads: int | None = None,
    notation: str | None = None,
    tables: Folder = None,
) -> NDArray[np.float64]:
    """For Hold'em flops, turns or rivers, shape (boards, 1326, ranges): each combo's exact equity
    against each range. It is NaN where the board blocks the combo, or they leave the range none."""
    cards, is_single = _boards(boards, *STREETS)
    workers = workers_for("Working out the equities", threads)
    is_list = isinstance(ranges, Iterable) and not isinstance(ranges, str | bytes)
    if not is_list or not (listed := list(ranges)):
        raise PokerTablesError('ranges is a list of one or more, such as ["random", "QQ+,AK"].')
    equities = _zeros(cards, len(listed), np.float64)
    opponents = read_ranges(listed, HOLDEM, notation, tables)
    if not all(opponents):
        empty = list(map(len, opponents)).index(0)
        raise PokerTablesError(f"ranges[{empty}] holds no combos. Write a range such as AA or 15%.")
    from pokertables.kernels.streets.combo_equities import fill_equities

    fill_equities(HOLDEM, cards, np.array([each.weights for each in opponents]), equities, workers)
    return by_row(equities, is_single)


def _boards(given: ArrayLike, *streets: str) -> CardRows:
    cards, is_single = read_cards("boards", given, HOLDEM)
    if _STREET_OF.get(cards.shape[1]) not in streets:
        raise PokerTablesError(
            f"boards must have the shape (n, {STREETS[streets[0]]} to {STREETS[streets[-1]]}), "
            f"not {cards.shape}."
        )
    check_rows(HOLDEM, cards)
    return CardRows(np.array(cards, np.uint8, order="C"), is_single)


def _zeros(boards: NDArray[np.uint8], width: int, kind: DTypeLike) -> NDArray[Any]:
    """A result may take half of the free memory, which leaves its user room to work on it."""
    shape = len(boards), HOLDEM.combos, width
    each = prod(shape[1:]) * np.dtype(kind).itemsize
    if (size := len(boards) * each) > _SMALL_BYTES and size > (room := free_memory() // 2):
        # A size right at the limit might no longer fit when it is tried.
        fits = max(room // 2, _SMALL_BYTES) // each
        raise PokerTablesError(
            f"The result for {counted(len(boards), 'board')} would take {size / 1e9:,.1f} GB, "
            f"which is over half of the free memory. Give {counted(fits, 'board')} at a time."
        )
    return np.zeros(shape, kind)
