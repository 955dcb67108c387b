"""The rows that `equity` prints, and the note on how they were worked out."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from pokertables.api.equity import Equity
from pokertables.cli.players import Players
from pokertables.cli.render.output import Destination
from pokertables.phrases import random_hands_note
from pokertables.rows import Chance, Rows, StdError
from pokertables.rules import pot


class _Row(NamedTuple):
    """Every column that a whole spot can have."""

    player: str
    opponent: str
    opponents: int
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
    ev: float | None
    ev_std_error: float | None


class _HandRow(NamedTuple):
    hand: str
    opponents: int
    win: Chance
    tie: Chance
    equity: Chance
    std_error: StdError


def send_players(
    destination: Destination, result: Equity, players: Players, short: bool, faces_random: bool
) -> None:
    """`short` prints the first player's row alone."""
    figures = [getattr(result, name) for name in _Row._fields[3:]]
    opponent, opponents = players.labels[1], len(players.labels) - 1
    rows = [
        _Row._make([label, opponent, opponents, *(_item(each, seat) for each in figures)])
        for seat, label in enumerate(players.labels[:1] if short else players.labels)
    ]
    omit = [] if result.ev else ["ev"]
    omit += [] if any(result.ev_std_error or ()) else ["ev_std_error"]
    is_simulated = result.method == "simulated"
    if not short:
        omit += ["opponent", "opponents"]
    elif faces_random:
        omit += ["opponent", "method"]
    else:
        omit += ["opponents", "method", *["std_error"] * (not is_simulated)]
    note = _method_note(is_simulated, result.trials, opponents if short and faces_random else 0)
    notes = [*players.notes, *result.notes, note]
    _send(destination, Rows(_Row, rows), notes, omit, {"player": "hero"} if short else None)


def send_each(
    destination: Destination, rows: Rows[Any], players: Players, short: bool, faces_random: bool
) -> None:
    """Rows by hand, or by card."""
    is_simulated, opponents = any(row.std_error for row in rows), len(players.labels) - 1
    note = _method_note(is_simulated, 0, opponents if short and faces_random else 0)
    notes = [*players.notes, *rows.notes, note]
    if short and faces_random:
        cut = [_HandRow(r.hand, opponents, r.win, r.tie, r.equity, r.std_error) for r in rows]
        _send(destination, Rows(_HandRow, cut), notes)
    else:
        _send(destination, rows, notes, ["method", *["std_error"] * (not is_simulated)] * short)


def _item(figure: object, seat: int) -> object:
    return figure[seat] if isinstance(figure, tuple) else figure


def _method_note(is_simulated: bool, trials: int, random_hands: int) -> str:
    if random_hands:
        return random_hands_note(random_hands, is_simulated)
    if not is_simulated:
        return "Exact, with card removal."
    return f"Simulated{f' from {trials:,} deals' if trials else ''}, with its standard error (±)."


def _send(
    destination: Destination,
    rows: Rows[Any],
    notes: list[str],
    omit: Sequence[str] = (),
    headings: dict[str, str] | None = None,
) -> None:
    if getattr(rows[0], "quartered", None) is None:
        omit = [*omit, *pot.FIGURES[pot.HIGH_WIN :]]
    else:
        notes.append("A win is a scoop, and a tie any part of the pot.")
    destination.send_rows(
        replace(rows, notes=(*dict.fromkeys(notes),)), omit=omit, headings=headings
    )
