"""Equity, all-in EV and luck for many spots at once."""

import gc
import logging
import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import ExitStack
from itertools import islice
from typing import NamedTuple

import polars as pl

from pokertables.engines.many_spots import Contest, Settled, settle
from pokertables.engines.side_pots import chips_back
from pokertables.errors import PokerTablesError, quoted
from pokertables.forks import require_polars
from pokertables.kernels.workers import Workers
from pokertables.phrases import counted, method_of
from pokertables.ranges.reading import check_notation
from pokertables.reading.game import note_on_game
from pokertables.reading.settings import read_seed, workers_for
from pokertables.reading.spot_files import SpotFile
from pokertables.reading.spot_rows import Moment, SpotRow, SpotRows
from pokertables.reading.spots import Known
from pokertables.rules.games import find_game
from pokertables.store.folder import Folder

_MOST_NOTES = 20
_LAST_COLUMNS = {"method": str, "std_error": float, "error": str}
_log = logging.getLogger("pokertables")

# A row, its main pot, and that pot at the showdown if its luck is to be told. Or its fault.
_Read = tuple[SpotRow, Contest, Contest | None] | PokerTablesError


class Priced(NamedTuple):
    frame: pl.DataFrame
    added: list[str]
    rows: SpotRows
    # The rows, from 1, that have each note on their ranges.
    noted: dict[str, list[int]]

    def reading(self) -> str:
        """Which columns were read as what."""
        found = self.rows.columns.headings
        read = [
            name if name == role else f"{quoted(name)} as {role}" for role, name in found.items()
        ]
        preflop = "" if {"board", "flop"} & found.keys() else " None is the board."
        unseated = [number for number in self.rows.paying if number not in self.rows.numbers]
        folded = "".join(f" With no column player{n}, seat {n} has folded." for n in unseated)
        return f"Read the columns {', '.join(read)}.{preflop}{folded}"

    def notes(self) -> list[str]:
        notes = [
            f"Row {first:,}{f' and {len(others):,} more' if others else ''}: {note}"
            for note, (first, *others) in islice(self.noted.items(), _MOST_NOTES)
        ]
        if (more := len(self.noted) - _MOST_NOTES) > 0:
            notes.append(f"And {counted(more, 'more note')} on the ranges.")
        return notes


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

    It has `player1`, `player2`.., and may have `board`, `board2`, `runs`, `street`, `dead` and
    `game`. `put_in1`.., with `dead_money` and `rake`, add `ev1`..: each player's expected chips
    back. With `street`, they add `luck1`.. too. A bad row has its reason in `error`. `game` is for
    the rows that name none. `columns` names other headings, as in `{"board": "Karten"}`, or leaves
    out a column that holds cards, streets or games, as in `{"Mucked": ""}`.
    """
    require_polars()
    if not isinstance(spots, pl.DataFrame | pl.LazyFrame):
        raise PokerTablesError(f"spots is a polars frame, not {quoted(type(spots).__name__)}.")
    file = SpotFile(spots.lazy().collect())
    priced = price_file(file, threads, game, seed, notation, tables, columns)
    _log.info(priced.reading())
    for note in priced.notes():
        _log.warning(note)
    return priced.frame


def price_file(
    file: SpotFile,
    threads: int | None = None,
    game: str | None = None,
    seed: int = 0,
    notation: str | None = None,
    tables: Folder = None,
    columns: Mapping[str, str] | None = None,
) -> Priced:
    workers, seed = workers_for("Pricing the spots", threads), read_seed(seed)
    # A game or a notation that does not exist is the caller's mistake, and not each row's.
    check_notation(notation)
    file = file._replace(frame=_without_earlier_prices(file.frame))
    rows = SpotRows(file, columns, None if game is None else find_game(game), notation)
    schema = _added_columns(rows, file.frame.columns)

    with ExitStack() as pause:
        # Rows hold no cycles, and Python's search for them would take half of the time.
        if gc.isenabled():
            pause.callback(gc.enable)
            gc.disable()
        read, known = _read(rows, file.frame.height, workers.part(0, 0.4))
        if not all(all(cards.hands) for cards in known.values()):
            # Ranges take long, and make garbage of their own.
            pause.close()
        settled = settle(known, seed, notation, tables, workers.part(0.4, 0.9))
        width = len(schema) - len(_LAST_COLUMNS)
        cells = [_cells(each, settled, len(rows.numbers), width) for each in read]
        priced = file.frame.hstack(pl.DataFrame(cells, schema, orient="row"))
        workers.on_progress(1)
        return Priced(priced, [*schema], rows, _noted(read, settled))


def _read(rows: SpotRows, count: int, workers: Workers) -> tuple[list[_Read], dict[Contest, Known]]:
    known: dict[Contest, Known] = {}
    read: list[_Read] = []
    for row in rows:
        if not len(read) % 1000:
            workers.on_progress(len(read) / count)
        if isinstance(row, PokerTablesError):
            read.append(row)
        else:
            main = _enter(row, row.all_in, known)
            read.append((row, main, row.showdown and _enter(row, row.showdown, known)))
    return read, known


def _without_earlier_prices(frame: pl.DataFrame) -> pl.DataFrame:
    """So that a priced file can be mended, and priced again."""
    ours = rf",equity1,equity2(,(equity|ev|luck)\d+)*,{','.join(_LAST_COLUMNS)}\Z"
    found = re.search(ours, ",".join(frame.columns))
    return frame.select(pl.exclude(found[0][1:].split(","))) if found else frame


def _added_columns(rows: SpotRows, present: list[str]) -> dict[str, type]:
    kinds = ["equity", *["ev"] * bool(rows.paying), *["luck"] * rows.has_luck]
    schema: dict[str, type] = {f"{kind}{n}": float for kind in kinds for n in rows.numbers}
    schema |= _LAST_COLUMNS
    if taken := [name for name in present if name.lower() in schema]:
        raise PokerTablesError(
            f"The spots already have a column {quoted(taken[0])}, which the result needs. Rename "
            "or drop it."
        )
    return schema


def _enter(row: SpotRow, moment: Moment, known: dict[Contest, Known]) -> Contest:
    """Adds each of the row's pots to `known`, and gives the main one."""
    board, board2, runs, cards = moment
    everyone = tuple(range(len(row.seats)))
    main = Contest(row.players, board, row.dead, row.game, everyone, board2, runs)
    known[main] = cards
    for _, seats in row.pots[1:] if row.pots else ():
        if len(seats) > 1:
            known[main._replace(seats=seats)] = cards
    return main


def _cells(read: _Read, settled: Settled, seats: int, width: int) -> list[float | str | None]:
    cells: list[float | str | None] = [None] * width
    if isinstance(read, PokerTablesError):
        return [*cells, None, None, str(read)]
    row, main, final = read
    try:
        shares, errors = settled.shares(main)
        kinds, error = [shares], max(errors)
        if row.pots:
            sides = [settled.shares(main, p.seats) for p in row.pots[1:] if len(p.seats) > 1]
            error = max([error, *(max(side.std_error) for side in sides)])
            kinds.append(chips_back(row.pots, lambda among: settled.shares(main, among)).mean)
    except PokerTablesError as problem:
        return [*cells, None, None, str(problem)]
    if row.pots and final:
        won = chips_back(row.pots, lambda among: settled.shares(final, among)).mean
        kinds.append([chips - ev for chips, ev in zip(won, kinds[1], strict=True)])
    for kind, values in enumerate(kinds):
        for seat, value in zip(row.seats, values, strict=True):
            cells[kind * seats + seat] = value
    return [*cells, method_of(error), error, None]


def _noted(read: list[_Read], settled: Settled) -> dict[str, list[int]]:
    rows_with = defaultdict(list)
    for number, each in enumerate(read, 1):
        if not isinstance(each, PokerTablesError):
            row, main, _ = each
            usual = note_on_game(row.all_in.cards.game, row.game, row.players)
            for note in settled.notes.get(main, usual) if settled.notes else usual:
                rows_with[note].append(number)
    return rows_with
