"""Equity and all-in EV for many spots at once."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
import polars as pl

from pokertables.api.equity import means_for
from pokertables.engines.choice import Means, price
from pokertables.errors import PokerTablesError, quoted
from pokertables.kernels.spot.every_deal import fold_suits
from pokertables.kernels.spot.known_hands import Deals, count_deals, seconds_per_deal
from pokertables.kernels.workers import Workers
from pokertables.phrases import counted
from pokertables.ranges.reading import check_notation
from pokertables.reading.spot_files import Sheet
from pokertables.reading.spot_rows import SpotColumns, SpotRow
from pokertables.reading.spots import Known, game_of, read_known, read_spot
from pokertables.rules.game import Game
from pokertables.rules.games import find_game
from pokertables.rules.pot import EQUITY, Pot
from pokertables.store.folder import Folder

# For the progress line: roughly what a spot with a range takes.
_SECONDS_WITH_RANGES = 0.05
_MOST_NOTES = 20


class _Contest(NamedTuple):
    """One pot's showdown. Rows that ask the same share one."""

    players: tuple[str, ...]
    board: str
    dead: str
    game: Game
    # The players who can win it.
    seats: tuple[int, ...]


class _Shares(NamedTuple):
    equity: list[float]
    # The largest standard error, which is 0 if it is exact.
    std_error: float
    notes: tuple[str, ...] = ()


_Results = dict[_Contest, _Shares | PokerTablesError]


def equities(
    spots: pl.DataFrame | pl.LazyFrame,
    threads: int | None = None,
    game: str | None = None,
    seed: int = 0,
    notation: str | None = None,
    tables: Folder = None,
) -> pl.DataFrame:
    """`spots`, in order, with `equity1`.., `method`, `std_error` and `error` added.

    It has `player1`, `player2`.., and may have `board`, `dead` and `game`. `put_in1`.., with
    `dead_money`, add `ev1`..: each player's expected chips back, side pots included. A bad row
    has its reason in `error`. `game` is for the rows that name none.
    """
    if not isinstance(spots, pl.DataFrame | pl.LazyFrame):
        raise PokerTablesError(f"spots is a polars frame, not {quoted(type(spots).__name__)}.")
    return price_sheet(Sheet(spots.lazy().collect(), {}), threads, game, seed, notation, tables)


def price_sheet(
    sheet: Sheet,
    threads: int | None,
    game: str | None,
    seed: int,
    notation: str | None,
    tables: Folder,
) -> pl.DataFrame:
    means, columns = means_for(None, seed, threads, tables), SpotColumns(sheet)
    default_game = None if game is None else find_game(game)
    # A notation that does not exist is the caller's mistake, and not each row's.
    check_notation(notation)
    schema = _added_columns(columns, sheet.frame.columns)

    known: dict[_Contest, Known] = {}
    rows: list[tuple[SpotRow, _Contest] | PokerTablesError] = []
    for row in columns.rows():
        try:
            if isinstance(row, PokerTablesError):
                raise row
            rules = game_of(row.players, row.game or default_game)
            main = _Contest(row.players, row.board, row.dead, rules, tuple(range(len(row.seats))))
            known[main] = known.get(main) or read_known(
                row.players, row.board, row.dead, rules, notation
            )
            for _, seats in row.pots or ():
                if len(seats) > 1:
                    known[main._replace(seats=seats)] = known[main]
            rows.append((row, main))
        except PokerTablesError as error:
            rows.append(error.with_traceback(None))

    results = _settle(known, means, notation)
    _tell_notes([row if isinstance(row, PokerTablesError) else results[row[1]] for row in rows])
    cells = [_cells(row, results, columns) for row in rows]
    return sheet.frame.hstack(pl.DataFrame(cells, schema, orient="row"))


def _tell_notes(by_row: list[_Shares | PokerTablesError]) -> None:
    rows_with, log = defaultdict(list), logging.getLogger("pokertables")
    for row, shares in enumerate(by_row, 1):
        for note in shares.notes if isinstance(shares, _Shares) else ():
            rows_with[note].append(row)
    for note, (first, *others) in islice(rows_with.items(), _MOST_NOTES):
        log.warning(f"Row {first:,}{f' and {len(others):,} more' if others else ''}: {note}")
    if len(rows_with) > _MOST_NOTES:
        log.warning(f"And {counted(len(rows_with) - _MOST_NOTES, 'more note')} on the ranges.")


def _added_columns(columns: SpotColumns, present: list[str]) -> dict[str, type]:
    kinds = ("equity", "ev") if columns.has_chips else ("equity",)
    schema: dict[str, type] = {f"{kind}{n}": float for kind in kinds for n in columns.numbers}
    schema |= {"method": str, "std_error": float, "error": str}
    if taken := [name for name in present if name.lower() in schema]:
        raise PokerTablesError(
            f"The spots already have a column {quoted(taken[0])}, which the result needs. Rename "
            "or drop it."
        )
    return schema


def _settle(known: dict[_Contest, Known], means: Means, notation: str | None) -> _Results:
    """Contests of known hands are counted in batches of one shape, and the others one by one."""
    batches, with_ranges = defaultdict(list), []
    for contest, cards in known.items():
        if all(cards.hands):
            batches[contest.game, len(contest.seats), len(cards.board)].append(contest)
        else:
            with_ranges.append(contest)
    costs = [len(batch) * seconds_per_deal(*shape) for shape, batch in batches.items()]
    ends = np.cumsum([0, *costs, len(with_ranges) * _SECONDS_WITH_RANGES]) + 1e-9
    *parts, last = (means.workers.part(*ends[i : i + 2] / ends[-1]) for i in range(len(ends) - 1))

    results: _Results = {}
    for batch, workers in zip(batches.values(), parts, strict=True):
        results.update(zip(batch, _count_known(batch, known, workers), strict=True))
    for contest, workers in last.in_turn(with_ranges):
        try:
            own = means._replace(workers=workers)
            results[contest] = _price_ranges(contest, known[contest], own, notation)
        except PokerTablesError as error:
            results[contest] = error.with_traceback(None)
    return results


def _count_known(
    batch: Sequence[_Contest], known: dict[_Contest, Known], workers: Workers
) -> list[_Shares]:
    game, spots = batch[0].game, [known[contest] for contest in batch]
    hole = [[s.hands[seat] for seat in c.seats] for c, s in zip(batch, spots, strict=True)]
    deals = Deals(
        hole=np.array(hole, np.uint8),
        board=np.array([spot.board for spot in spots], np.uint8),
        stub=game.deck.mask & ~np.array([spot.mask for spot in spots]),
    )
    distinct, which = fold_suits(deals)
    shares = count_deals(game, distinct, workers)[:, :, EQUITY] / distinct.boards[:, None]
    return [_Shares(equity, 0.0) for equity in shares[which].tolist()]


def _price_ranges(contest: _Contest, known: Known, means: Means, notation: str | None) -> _Shares:
    spot, notes = read_spot(contest.players, known, notation, means.tables)
    others = [player for seat, player in enumerate(spot.players) if seat not in contest.seats]
    # Those outside a side pot still hold cards. Known ones are simply dead.
    dead = spot.dead | sum(player.certain for player in others if len(player.masks) == 1)
    players = [spot.players[seat] for seat in contest.seats]
    players += [player for player in others if len(player.masks) > 1]
    priced = price(
        spot._replace(dead=dead, players=tuple(players), contenders=len(contest.seats)), means
    )
    return _Shares(priced.figures[:, EQUITY].tolist(), float(priced.std_error.max()), notes)


def _cells(
    read: tuple[SpotRow, _Contest] | PokerTablesError, results: _Results, columns: SpotColumns
) -> list[float | str | None]:
    width = len(columns.numbers)
    figures: list[float | None] = [None] * (2 * width if columns.has_chips else width)
    if isinstance(read, PokerTablesError):
        return [*figures, None, None, str(read)]
    row, main = read
    back, std_error = [0.0] * len(row.seats), 0.0
    # With no chips given, the main pot is still settled, for its equities.
    for chips, seats in row.pots or [Pot(0.0, main.seats)]:
        shares = results[main._replace(seats=seats)] if len(seats) > 1 else _Shares([1.0], 0.0)
        if isinstance(shares, PokerTablesError):
            return [*[None] * len(figures), None, None, str(shares)]
        std_error = max(std_error, shares.std_error)
        for player, share in zip(seats, shares.equity, strict=True):
            back[player] += chips * share
            if seats == main.seats:
                figures[row.seats[player]] = share
    for seat, chips in zip(row.seats, back, strict=True) if row.pots else ():
        figures[width + seat] = chips
    return [*figures, "simulated" if std_error else "exact", std_error, None]
