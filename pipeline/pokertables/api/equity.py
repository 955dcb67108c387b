"""All-in equity in any spot: for each player, for each hand of a range, or for each next card.

A player is a hand, a range or `random`, as text or a `Range`. Without `game`, hands or patterns of
four cards or more make it that Omaha, and otherwise it is Hold'em.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pokertables.engines.breakdowns import Line, each_card, each_hand
from pokertables.engines.choice import outcomes_of
from pokertables.engines.side_pots import Shares, chips_back, shares_among
from pokertables.engines.task import Task
from pokertables.errors import PokerTablesError
from pokertables.kernels.workers import Workers
from pokertables.phrases import method_of
from pokertables.reading.chips import Amount, read_pots
from pokertables.reading.game import Player
from pokertables.reading.settings import read_seed, read_trials, workers_for
from pokertables.reading.spots import read_spot
from pokertables.rows import Chance, Rows, StdError
from pokertables.rules.pot import Pot, figures_of
from pokertables.store.folder import Folder

Figures = tuple[float, ...]


@dataclass(frozen=True)
class Equity:
    """Each tuple has an item for each player. `win` is the chance of the whole pot, `tie` of a
    part of it, and `equity` is the mean share."""

    equity: Figures
    win: Figures
    tie: Figures
    # Of `equity`. It is 0 if `method` is `exact`, and never 0 if it is `simulated`.
    std_error: Figures
    method: str
    trials: int
    notes: tuple[str, ...]
    # Only in hi-lo. A player is quartered with a share above nothing, and a quarter at most.
    high_win: Figures | None = None
    high_tie: Figures | None = None
    low_win: Figures | None = None
    low_tie: Figures | None = None
    quartered: Figures | None = None
    # Only with `put_in`: the chips that each expects back, and a bound on their standard error.
    ev: Figures | None = None
    ev_std_error: Figures | None = None


class HandEquity(NamedTuple):
    """The last five are None outside hi-lo, and likewise in `CardEquity`."""

    hand: str
    combos: int
    win: Chance
    tie: Chance
    equity: Chance
    std_error: StdError
    method: str
    high_win: Chance | None = None
    high_tie: Chance | None = None
    low_win: Chance | None = None
    low_tie: Chance | None = None
    quartered: Chance | None = None


class CardEquity(NamedTuple):
    card: str
    win: Chance
    tie: Chance
    equity: Chance
    std_error: StdError
    method: str
    high_win: Chance | None = None
    high_tie: Chance | None = None
    low_win: Chance | None = None
    low_tie: Chance | None = None
    quartered: Chance | None = None


def equity(
    players: Sequence[Player],
    board: str = "",
    dead: str = "",
    game: str | None = None,
    trials: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    notation: str | None = None,
    tables: Folder = None,
    *,
    put_in: Iterable[Amount] | None = None,
    dead_money: Amount = 0,
    rake: Amount = 0,
) -> Equity:
    """Each player's equity: exact where that is cheap, else simulated. `trials` simulates.

    `put_in` has each player's chips, then those of any seats that folded. It adds `.ev`.
    """
    task, workers, notes = read_task(
        players, board, dead, game, trials, seed, threads, notation, tables
    )
    pots = read_pots(len(task.spot.players), put_in, dead_money, rake)
    return equity_of(task, workers, notes, pots)


def equity_by_hand(
    players: Sequence[Player],
    board: str = "",
    dead: str = "",
    game: str | None = None,
    trials: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    notation: str | None = None,
    tables: Folder = None,
) -> Rows[HandEquity]:
    """The equity of each hand in the first player's range, best first, with its live `combos`."""
    task, workers, notes = read_task(
        players, board, dead, game, trials, seed, threads, notation, tables
    )
    lines, more = each_hand(task, workers)
    rows = [HandEquity(line.name, line.combos, *_cells(line)) for line in lines]
    return Rows(HandEquity, rows, notes + more)


def equity_by_card(
    players: Sequence[Player],
    board: str,
    dead: str = "",
    game: str | None = None,
    trials: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    notation: str | None = None,
    tables: Folder = None,
) -> Rows[CardEquity]:
    """The first player's equity after each card that can follow a flop or turn, best first."""
    task, workers, notes = read_task(
        players, board, dead, game, trials, seed, threads, notation, tables
    )
    if not task.spot.board or not task.spot.to_come:
        raise PokerTablesError("Equity by the next card needs a board of 3 or 4 cards.")
    rows = [CardEquity(line.name, *_cells(line)) for line in each_card(task, workers)]
    return Rows(CardEquity, rows, notes)


def read_task(
    players: Sequence[Player],
    board: str,
    dead: str,
    game: str | None,
    trials: int | None,
    seed: int,
    threads: int | None,
    notation: str | None,
    tables: Folder,
) -> tuple[Task, Workers, tuple[str, ...]]:
    workers = workers_for("Working out the equity", threads)
    seed, trials = read_seed(seed), None if trials is None else read_trials(trials)
    spot, notes = read_spot(players, board, dead, game, notation, tables)
    return Task(spot, tables, seed, trials), workers, notes


def equity_of(
    task: Task, workers: Workers, notes: tuple[str, ...], pots: list[Pot] | None
) -> Equity:
    side_pots = [pot.seats for pot in (pots or [])[1:] if len(pot.seats) > 1]
    split = 1 / (1 + len(side_pots))
    found = outcomes_of(task, workers.part(0, split))
    columns = dict(zip(figures_of(task.spot.game), found.figures[0].T.tolist(), strict=True))
    columns["std_error"] = found.std_error[0].tolist()
    if pots:
        shares = {pots[0].seats: Shares.of(found)}
        for seats, own in workers.part(split, 1).in_turn(side_pots):
            shares[seats] = shares_among(seats, task, own)
        columns["ev"], columns["ev_std_error"] = chips_back(pots, shares.__getitem__)
    return Equity(
        method=method_of(max([*columns["std_error"], *columns.get("ev_std_error", ())])),
        trials=found.trials,
        notes=notes + found.notes,
        **{name: tuple(column) for name, column in columns.items()},
    )


def _cells(line: Line) -> list[Any]:
    win, tie, share, *halves = line.figures
    return [win, tie, share, line.std_error, method_of(line.std_error), *halves]
