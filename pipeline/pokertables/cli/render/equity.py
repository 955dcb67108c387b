"""The rows that `equity` prints, and the note on how they were worked out."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from pokertables.api.equity import CardEquity, Equity, HandEquity
from pokertables.api.hands import hand_count
from pokertables.cli.players import Players
from pokertables.cli.render.output import Destination
from pokertables.phrases import random_hands_note
from pokertables.rows import Chance, Rows, StdError
from pokertables.rules import pot

_EXACT = "Exact, with card removal."
_SIMULATED = "Simulated, with its standard error (±)."


class _PlayerRow(NamedTuple):
    player: str
    win: Chance
    tie: Chance
    equity: Chance
    std_error: StdError
    method: str
    high_win: Chance | None
    high_tie: Chance | None
    low_win: Chance | None
    low_tie: Chance | None
    quartered: Chance | None


class _PreflopRow(NamedTuple):
    hero: str
    hand: str
    opponent: str
    opponents: int
    combos: int
    win: Chance
    tie: Chance
    equity: Chance
    std_error: StdError


def send_players(destination: Destination, result: Equity, players: Players) -> None:
    columns = result.high_win, result.high_tie, result.low_win, result.low_tie, result.quartered
    rows = [
        _PlayerRow(
            label,
            result.win[seat],
            result.tie[seat],
            result.equity[seat],
            result.std_error[seat],
            result.method,
            *(column[seat] if column else None for column in columns),
        )
        for seat, label in enumerate(players.labels)
    ]
    simulated = f"Simulated from {result.trials:,} deals, with its standard error (±)."
    notes = [*players.notes, simulated if result.trials else _EXACT]
    _send(destination, Rows(_PlayerRow, rows, tuple(notes)))


def _send(destination: Destination, rows: Rows[Any]) -> None:
    if rows[0].quartered is None:
        destination.send_rows(rows, omit=pot.FIGURES[pot.HIGH_WIN :])
    else:
        note = "A win is a scoop, and a tie any part of the pot."
        destination.send_rows(replace(rows, notes=(*rows.notes, note)))


def send_each(
    destination: Destination, rows: Rows[HandEquity] | Rows[CardEquity], notes: list[str]
) -> None:
    method = _SIMULATED if any(row.std_error for row in rows) else _EXACT
    _send(destination, replace(rows, notes=(*notes, method)))


def send_preflop(
    destination: Destination,
    results: Sequence[HandEquity],
    players: Players,
    by_hand: bool,
    faces_random: bool,
) -> None:
    hero, opponent, opponents = *players.labels[:2], len(players.labels) - 1
    rows = [
        _PreflopRow(
            hero, r.hand, opponent, opponents, r.combos, r.win, r.tie, r.equity, r.std_error
        )
        for r in results
    ]
    simulated = any(row.std_error for row in rows)
    omit = ["hero", "opponent"] if by_hand else ["hand", "combos"]
    if faces_random:
        omit += ["opponent", "combos"]
        notes = [random_hands_note(opponents, simulated)]
        if simulated and not by_hand and hand_count(players.ranges[0]) > 1:
            notes.append("For several hands, the error is their average, which is an upper bound.")
    else:
        omit += ["opponents"] if simulated else ["opponents", "std_error"]
        notes = [f"{_SIMULATED} With the tables built, it is exact." if simulated else _EXACT]
    destination.send_rows(Rows(_PreflopRow, rows, (*players.notes, *notes)), omit=omit)
