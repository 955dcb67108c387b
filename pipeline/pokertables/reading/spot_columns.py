"""Which columns of a frame of spots hold what."""

import re
from collections.abc import Callable, Mapping

import polars as pl

from pokertables.errors import PokerTablesError, quoted
from pokertables.rules.cards import STREETS
from pokertables.rules.games import game_named
from pokertables.sheets.sheet import heading_key

# The cards on the board, by the street's `heading_key`.
CARDS_OUT = {"preflop": 0, "pre": 0, "pf": 0, **STREETS}

# What a column holds, by its `heading_key`.
_HEADINGS = {
    **{key: key for key in ("board", "dead", "game", "street", "rake")},
    "boardcards": "board",
    "communitycards": "board",
    "deadcards": "dead",
    "deadmoney": "dead_money",
    "allinstreet": "street",
    "gametype": "game",
    "variant": "game",
}
_SEAT = re.compile(r"(player|putin)(\d+)")
# Trackers use these headings for other things too, so some cell must hold a value of ours.
_DOUBTFUL: dict[str, Callable[[str], object]] = {
    "street": lambda cell: heading_key(cell) in CARDS_OUT,
    "gametype": game_named,
    "variant": game_named,
}


def chosen_columns(columns: Mapping[str, str] | None) -> dict[str, str]:
    """The headings that the caller named, by our name for each. An empty one means none."""
    if not isinstance(columns, Mapping | None) or not all(
        isinstance(text, str) for pair in (columns or {}).items() for text in pair
    ):
        raise PokerTablesError('columns maps our names to yours, as in {"board": "Karten"}.')
    if unknown := [name for name in columns or {} if not _role_of(name)]:
        raise PokerTablesError(
            f"{quoted(unknown[0])} is not a column of spots. They are player1.., put_in1.., "
            f"{', '.join(dict.fromkeys(_HEADINGS.values()))}."
        )
    return {_role_of(name): heading for name, heading in (columns or {}).items()}


def find_columns(frame: pl.DataFrame, columns: Mapping[str, str] | None) -> dict[str, str]:
    """The frame's headings, by our name for each."""
    chosen = chosen_columns(columns)
    found = {role: _named(frame, heading) for role, heading in chosen.items() if heading}
    for name in [name for name in frame.columns if name not in found.values()]:
        role, is_ours = _role_of(name), _DOUBTFUL.get(heading_key(name))
        if not role or role in chosen:
            continue
        if is_ours and not any(map(is_ours, set(texts_in(frame[name])))):
            continue
        if found.setdefault(role, name) != name:
            raise PokerTablesError(
                f"The columns {quoted(found[role])} and {quoted(name)} are the same one. Choose, "
                f"as in --column {quoted(f'{role}={name}')}."
            )
    if not seats_of(found, "put_in"):
        found.pop("rake", None)
    if "board" not in found and "board" not in chosen:
        found |= _board_by_streets(frame, found)
    _refuse_gaps(frame, found)
    return found


def seats_of(found: Mapping[str, str], kind: str) -> list[int]:
    return sorted(int(role[len(kind) :]) for role in found if role.startswith(kind))


def texts_in(column: pl.Series) -> list[str]:
    try:
        if isinstance(column.dtype, pl.List | pl.Array):
            column = column.cast(pl.List(pl.String)).list.join(" ")
        return column.cast(pl.String).str.strip_chars().fill_null("").to_list()
    except pl.exceptions.PolarsError:
        raise PokerTablesError(
            f"{quoted(column.name)} must hold text, not {column.dtype}."
        ) from None


def _role_of(heading: str) -> str:
    if not (seat := _SEAT.fullmatch(key := heading_key(heading))):
        return _HEADINGS.get(key, "")
    if seat[2].startswith("0") or len(seat[2]) > 3:
        raise PokerTablesError(f"{quoted(heading)} is not a seat. Number them 1, 2, 3.")
    return key.replace("putin", "put_in")


def _named(frame: pl.DataFrame, heading: str) -> str:
    alike = [name for name in frame.columns if heading_key(name) == heading_key(heading)]
    if heading not in frame.columns and len(alike) != 1:
        raise PokerTablesError(
            f"The spots have no column {quoted(heading)}, but {quoted(', '.join(frame.columns))}."
        )
    return heading if heading in frame.columns else alike[0]


def _board_by_streets(frame: pl.DataFrame, found: Mapping[str, str]) -> dict[str, str]:
    """Columns `flop`, `turn` and `river` are the board, once `street` says which were out."""
    keys = {name: re.sub("cards?$", "", heading_key(name)) for name in frame.columns}
    streets = {key: name for name, key in keys.items() if key.rstrip("123") in STREETS}
    if streets and not ("street" in found and "flop" in streets and streets.keys() <= {*STREETS}):
        raise PokerTablesError(
            f"The spots have a column {quoted(min(streets.values()))}, but none named board. Put "
            "the cards that were out at the all-in in a column board, or leave it empty."
        )
    return streets


def _refuse_gaps(frame: pl.DataFrame, found: Mapping[str, str]) -> None:
    players, amounts = seats_of(found, "player"), seats_of(found, "put_in")
    if players[:2] != [1, 2]:
        raise PokerTablesError(
            f"The spots need the columns player1 and player2, and have "
            f"{quoted(', '.join(frame.columns))}."
        )
    if (amounts or "dead_money" in found) and (odd := {*players} - {*amounts}):
        raise PokerTablesError(
            f"For EV, the columns player{min(odd)} and put_in{min(odd)} must come together."
        )
    if len(set(found.values())) < len(found):
        raise PokerTablesError("One column is named for two things. Give each its own.")
    if "rake" in found and "%" in found["rake"]:
        raise PokerTablesError(
            f"{quoted(found['rake'])} is a percentage, and rake is in chips. To leave it out, "
            "give --column rake=."
        )
