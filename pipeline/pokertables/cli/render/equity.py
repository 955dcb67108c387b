"""The rows that `equity` prints, and the note on how they were worked out."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import repeat
from typing import Any

from pokertables.api.equity import Equity
from pokertables.cli.players import Players
from pokertables.cli.render import text
from pokertables.cli.render.output import Destination
from pokertables.phrases import random_hands_note
from pokertables.rows import Field, Rows, Style, fields_of, row_type_of
from pokertables.rules.pot import ERRORS, FIGURES, HIGH_WIN

_HALVES, _HALVES_ERRORS = FIGURES[HIGH_WIN:], ERRORS[HIGH_WIN:]
_FURTHER_ERRORS = tuple(name for name in ERRORS if name != "std_error")
_CHANCES_ERRORS = ("share_std_error", "probability_std_error")
_EXTREMES = ("lowest_equity", "highest_equity")
_OPPONENTS = Field("opponents", int, Style.PLAIN)
# Every column that a whole spot can have, after those that name the players.
_FIELDS = (
    *(Field(name, float, Style.PERCENT) for name in FIGURES[:HIGH_WIN]),
    Field("std_error", float, Style.STD_ERROR),
    Field("method", str, Style.PLAIN),
    *(Field(name, float, Style.PERCENT) for name in _HALVES),
    *(Field(name, float, Style.PLAIN) for name in ("ev", "ev_std_error")),
    *(Field(name, float, Style.STD_ERROR) for name in _FURTHER_ERRORS),
)


def send_players(
    destination: Destination, result: Equity, players: Players, short: bool, faces_random: bool
) -> None:
    """`short` prints the first player's row alone."""
    opponents, is_simulated = len(players.labels) - 1, result.method == "simulated"
    names = [Field(name, str, Style.PLAIN) for name in ("hero" if short else "player", "opponent")]
    row = row_type_of((*names, _OPPONENTS, *_FIELDS))
    figures = (getattr(result, field.name) for field in _FIELDS)
    columns = (each if isinstance(each, tuple) else repeat(each) for each in figures)
    rows = [
        row(label, players.labels[1], opponents, *cells)
        for label, *cells in zip(players.labels, *columns, strict=False)
    ]
    if not short:
        omit = ["opponent", "opponents"]
    elif faces_random:
        omit = ["opponent", "method"]
    else:
        omit = ["opponents", "method", *["std_error"] * (not is_simulated)]
    note = _method_note(rows, is_simulated, result.trials, opponents * (short and faces_random))
    _send(destination, Rows(row, rows), [*players.notes, *result.notes, note], omit)


def send_each(
    destination: Destination, rows: Rows[Any], players: Players, short: bool, faces_random: bool
) -> None:
    """The rows of a breakdown. `short` is for hands, in the plainest preflop questions."""
    is_simulated = _has_any(rows, ["std_error", *_CHANCES_ERRORS])
    opponents = len(players.labels) - 1
    note = _method_note(rows, is_simulated, 0, opponents * (short and faces_random))
    notes = [*players.notes, *rows.notes, note]
    omit = ["method", *["std_error"] * (not is_simulated and not faces_random)] * short
    omit += _CHANCES_ERRORS * (not is_simulated)
    if hasattr(rows[0], "lowest_equity") and any(map(_do_combos_differ, rows)):
        notes.append("Suits matter: lowest_equity and highest_equity are of the hand's combos.")
    else:
        omit += _EXTREMES
    if short and faces_random:
        hand, _, *rest = fields_of(rows.row_type)
        row = row_type_of((hand, _OPPONENTS, *rest))
        rows = Rows(row, [row(each.hand, opponents, *each[2:]) for each in rows])
    _send(destination, rows, notes, omit)


def _do_combos_differ(row: Any) -> bool:
    return row.lowest_equity is not None and row.highest_equity - row.lowest_equity > 1e-9


def _has_any(rows: Sequence[Any], columns: Iterable[str]) -> bool:
    held = [name for name in columns if hasattr(rows[0], name)]
    return any(getattr(row, name) for name in held for row in rows)


def _is_blank(rows: Sequence[Any], column: str) -> bool:
    return not hasattr(rows[0], column) or all(getattr(row, column) is None for row in rows)


def _method_note(rows: Sequence[Any], is_simulated: bool, trials: int, random_hands: int) -> str:
    if random_hands:
        return random_hands_note(random_hands, is_simulated)
    if is_simulated:
        return f"Simulated{f' from {trials:,} deals' * bool(trials)}, with its standard error (±)."
    if _has_any(rows, _FURTHER_ERRORS):
        return "The equity is exact, with card removal. A figure with an error (±) is simulated."
    return "Exact, with card removal."


def _send(destination: Destination, rows: Rows[Any], notes: list[str], omit: list[str]) -> None:
    """Errors beyond the equity's are shown only where something is simulated."""
    if not _has_any(rows, _FURTHER_ERRORS):
        omit += _FURTHER_ERRORS
    if not _has_any(rows, ["ev_std_error"]):
        omit += ["ev_std_error"]
    omit += [name for name in (*FIGURES, *ERRORS, "ev") if _is_blank(rows, name)]
    if "quartered" not in omit:
        notes.append("A win is a scoop, and a tie any part of the pot.")
    if destination.is_for_reading and _has_any(rows, _HALVES_ERRORS):
        # Five more columns would fit no screen.
        most = max(getattr(row, name) or 0 for row in rows for name in _HALVES_ERRORS)
        notes.append(f"The halves and quartered have errors of up to {text.standard_error(most)}.")
        omit += _HALVES_ERRORS
    destination.send_rows(replace(rows, notes=(*dict.fromkeys(notes),)), omit=omit)
