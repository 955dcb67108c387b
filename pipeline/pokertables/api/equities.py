"""Equity, all-in EV and luck for many spots at once."""

import logging
from collections import defaultdict
from collections.abc import Mapping
from itertools import islice

import polars as pl

from pokertables.engines.many_spots import Contest, Settled, settle
from pokertables.engines.side_pots import chips_back
from pokertables.errors import PokerTablesError, quoted
from pokertables.forks import require_polars
from pokertables.phrases import counted, method_of
from pokertables.ranges.reading import check_notation
from pokertables.reading.game import note_on_game
from pokertables.reading.settings import read_seed, workers_for
from pokertables.reading.spot_files import SpotFile
from pokertables.reading.spot_rows import SpotRow, SpotRows
from pokertables.reading.spots import Known, read_known
from pokertables.rules.games import find_game
from pokertables.rules.pot import Pot
from pokertables.store.folder import Folder

_MOST_NOTES = 20
_log = logging.getLogger("pokertables")

# A row, its main pot, and that pot on the whole board if its luck is to be told.
_Read = tuple[SpotRow, Contest, Contest | None]


def equities(
    spots: pl.DataFrame | pl.LazyFrame,
    threads: int | None = None,
    game: str | None = None,
    seed: int = 0,
    notation: str | None = None,
    tables: Folder = None,
    columns: Mapping[str, str] | None = None,
) -> pl.DataFrame:
    """`spots`, in order, with `equity1`.., `method`, `std_error` and `error` added.

    It has `player1`, `player2`.., and may have `board`, `street`, `dead` and `game`. `put_in1`..,
    with `dead_money` and `rake`, add `ev1`..: each player's expected chips back. With `street`,
    they add `luck1`.. too. A bad row has its reason in `error`. `game` is for the rows that name
    none, and `columns` names other headings, as in `{"board": "Karten"}`.
    """
    require_polars()
    if not isinstance(spots, pl.DataFrame | pl.LazyFrame):
        raise PokerTablesError(f"spots is a polars frame, not {quoted(type(spots).__name__)}.")
    file = SpotFile(spots.lazy().collect())
    priced, notes = price_file(file, threads, game, seed, notation, tables, columns)
    for place, note in enumerate(notes):
        _log.log(logging.WARNING if place else logging.INFO, note)
    return priced


def price_file(
    file: SpotFile,
    threads: int | None = None,
    game: str | None = None,
    seed: int = 0,
    notation: str | None = None,
    tables: Folder = None,
    columns: Mapping[str, str] | None = None,
) -> tuple[pl.DataFrame, list[str]]:
    """The frame, and the notes: which columns were read as what, then those on the rows."""
    workers, seed = workers_for("Pricing the spots", threads), read_seed(seed)
    # A game or a notation that does not exist is the caller's mistake, and not each row's.
    default_game = None if game is None else find_game(game).name
    check_notation(notation)
    rows = SpotRows(file, columns)
    schema = _added_columns(rows, file.frame.columns)
    with_luck = rows.has_chips and rows.has_street

    known: dict[Contest, Known] = {}
    read: list[_Read | PokerTablesError] = []
    reading = workers.part(0, 0.4)
    for row in rows:
        if not len(read) % 1000:
            reading.on_progress(len(read) / file.frame.height)
        try:
            if isinstance(row, PokerTablesError):
                raise row
            read.append(_enter(row, row.game or default_game, notation, with_luck, known))
        except PokerTablesError as error:
            read.append(error.with_traceback(None))

    settled = settle(known, seed, notation, tables, workers.part(0.4, 0.9))
    cells = [_cells(each, settled, len(rows.numbers), len(schema) - 3) for each in read]
    priced = file.frame.hstack(pl.DataFrame(cells, schema, orient="row"))
    workers.on_progress(1)
    return priced, [rows.reading(), *_notes_by_row(read, known, settled)]


def _added_columns(rows: SpotRows, present: list[str]) -> dict[str, type]:
    kinds = ["equity", *["ev", *["luck"] * rows.has_street] * rows.has_chips]
    schema: dict[str, type] = {f"{kind}{n}": float for kind in kinds for n in rows.numbers}
    schema |= {"method": str, "std_error": float, "error": str}
    if taken := [name for name in present if name.lower() in schema]:
        raise PokerTablesError(
            f"The spots already have a column {quoted(taken[0])}, which the result needs. Rename "
            "or drop it."
        )
    return schema


def _enter(
    row: SpotRow,
    game: str | None,
    notation: str | None,
    with_luck: bool,
    known: dict[Contest, Known],
) -> _Read:
    """Adds each of the row's pots to `known`, unless its cards cannot be read."""

    def on(board: str, pots: list[Pot]) -> Contest:
        main = Contest(row.players, board, row.dead, game, tuple(range(len(row.seats))))
        cards = known.get(main) or read_known(row.players, board, row.dead, game, notation)
        known[main] = cards
        for _, seats in pots[1:]:
            if len(seats) > 1:
                known[main._replace(seats=seats)] = cards
        return main

    if row.final_board != row.board or with_luck:
        # Cards that came later must not clash either.
        as_shown = read_known(row.players, row.final_board, row.dead, game, notation)
        with_luck = with_luck and row.has_whole_board and all(as_shown.hands)
    final = on(row.final_board, row.pots) if with_luck and row.pots else None
    return row, on(row.board, row.pots or []), final


def _cells(
    read: _Read | PokerTablesError, settled: Settled, seats: int, width: int
) -> list[float | str | None]:
    figures: list[float | None] = [None] * width
    if isinstance(read, PokerTablesError):
        return [*figures, None, None, str(read)]
    row, main, final = read
    try:
        kinds = [settled.shares(main).mean]
        pots = [pot for pot in row.pots or () if len(pot.seats) > 1] or [Pot(0, main.seats)]
        error = max(max(settled.shares(main, pot.seats).std_error) for pot in pots)
    except PokerTablesError as problem:
        return [*figures, None, None, str(problem)]
    if row.pots:
        kinds.append(chips_back(row.pots, lambda among: settled.shares(main, among)).mean)
    if row.pots and final:
        won = chips_back(row.pots, lambda among: settled.shares(final, among)).mean
        kinds.append([chips - ev for chips, ev in zip(won, kinds[1], strict=True)])
    for kind, values in enumerate(kinds):
        for seat, value in zip(row.seats, values, strict=True):
            figures[kind * seats + seat] = value
    return [*figures, method_of(error), error, None]


def _notes_by_row(
    read: list[_Read | PokerTablesError], known: dict[Contest, Known], settled: Settled
) -> list[str]:
    rows_with = defaultdict(list)
    for number, each in enumerate(read, 1):
        if not isinstance(each, PokerTablesError):
            main = each[1]
            usual = note_on_game(known[main].game, main.game, main.players)
            for note in settled.notes.get(main, usual):
                rows_with[note].append(number)
    notes = [
        f"Row {first:,}{f' and {len(others):,} more' if others else ''}: {note}"
        for note, (first, *others) in islice(rows_with.items(), _MOST_NOTES)
    ]
    if len(rows_with) > _MOST_NOTES:
        notes.append(f"And {counted(len(rows_with) - _MOST_NOTES, 'more note')} on the ranges.")
    return notes
