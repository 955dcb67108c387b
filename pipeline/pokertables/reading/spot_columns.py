"""Which columns of a frame of spots hold what."""

import re
from collections.abc import Mapping
from contextlib import suppress

import polars as pl

from pokertables.errors import PokerTablesError, quoted
from pokertables.reading.spot_cells import is_format, names_a_game
from pokertables.reading.unread_columns import refuse_unread_columns
from pokertables.rules.cards import STREETS
from pokertables.rules.game import Game
from pokertables.sheets.amounts import BIG_BLINDS, shared_unit, unit_in_heading
from pokertables.sheets.files import refuse_uncalculated
from pokertables.sheets.sheet import heading_key

# For each role but those of the seats: the `heading_key` of its other headings.
_OTHER_HEADINGS = {
    "board": "boardcards communitycards board1 firstboard",
    "board2": "secondboard boardcards2 board2cards",
    "runs": "runittwice rantwice runtwice rit timesrun",
    "dead": "deadcards",
    "game": "gametype variant",
    "street": "allinstreet streetallin streetofallin",
    "rake": "",
    "dead_money": "",
}
_ROLES = {
    key: role
    for role, others in _OTHER_HEADINGS.items()
    for key in (heading_key(role), *others.split())
}
_SCALE = re.compile(r"[(\[](?:in )?(cents?|ct|¢|k|thousands|m|millions)[)\]]")
_SEAT = re.compile(r"(player|putin)(\d+)")


class SpotColumns:
    """`headings` and `texts` are by role: our name for what a column holds."""

    def __init__(
        self, frame: pl.DataFrame, columns: Mapping[str, str] | None, game: Game | None
    ) -> None:
        chosen = chosen_columns(columns)
        left_out = {name for name, heading in chosen.items() if not heading}
        # A heading that is no role, with nothing after it, leaves that one column out.
        names = [*frame.columns]
        for name in [name for name in left_out if not _role_of(name)]:
            names.remove(_named(names, name))
        found = {role: _named(frame.columns, name) for role, name in chosen.items() if name}
        names = [n for n in names if n not in found.values() and _role_of(n) not in chosen]
        self.headings = found | _by_headings(frame, names, has_board="board" in chosen)
        if not self.seats("put_in"):
            self.headings.pop("rake", None)
        # Columns flop, turn and river are the board, once `street` says which were out.
        if self.headings.keys() & {"street", "flop", "board"} != {"street", "flop"}:
            self.headings = {r: name for r, name in self.headings.items() if r not in STREETS}

        self.texts = {role: _texts(frame[name]).to_list() for role, name in self.headings.items()}
        for texts in self.texts.values():
            refuse_uncalculated("\n".join(texts))
        unread = {}
        for name in names:
            if name not in self.headings.values() and not frame[name].dtype.is_temporal():
                with suppress(PokerTablesError):
                    unread[name] = _texts(frame[name])
        if self.seats("player"):
            refuse_unread_columns(unread, self.texts, self.headings, left_out, game)
        self._refuse_gaps(frame.columns)

    def seats(self, kind: str) -> list[int]:
        return sorted(int(role[len(kind) :]) for role in self.headings if role.startswith(kind))

    def unit_of_chips(self) -> str:
        """As their headings give it. A row's chips are added up, so these must agree."""
        seats = [self.headings[f"put_in{n}"] for n in self.seats("put_in")]
        names = seats + [self.headings[r] for r in ("dead_money", "rake") if r in self.headings]
        scales = {quoted(name): "".join(_SCALE.findall(name.lower())) for name in names}
        shared_unit({name: scale or "whole units" for name, scale in scales.items()})
        if not all(map(unit_in_heading, seats)):
            # Beside `Put in 1 (SB)`, the BB of `Put in 2 (BB)` is a seat.
            names = [n for n in names if n not in seats or unit_in_heading(n) != BIG_BLINDS]
        return shared_unit({quoted(name): unit_in_heading(name) for name in names})

    def _refuse_gaps(self, names: list[str]) -> None:
        found, players, amounts = self.headings, self.seats("player"), self.seats("put_in")
        if players[:2] != [1, 2]:
            raise PokerTablesError(
                f"The spots need the columns player1 and player2, and have "
                f"{quoted(', '.join(names))}. Name yours, as in --column player1=Hero."
            )
        if (amounts or "dead_money" in found) and (odd := {*players} - {*amounts}):
            raise PokerTablesError(
                f"For EV, the columns player{min(odd)} and put_in{min(odd)} must come together. "
                f"Name yours, as in --column put_in{min(odd)}=Invested."
            )
        if len(set(found.values())) < len(found):
            raise PokerTablesError("One column is named for two things. Give each its own.")
        if re.search("(?i)%|pct|percent", found.get("rake", "")):
            raise PokerTablesError(
                f"{quoted(found['rake'])} is a percentage, and rake is in chips. To leave it out, "
                "give --column rake=."
            )


def chosen_columns(columns: Mapping[str, str] | None) -> dict[str, str]:
    """The headings that the caller named, by role. An empty one means none."""
    if not isinstance(columns, Mapping | None) or not all(
        isinstance(text, str) for pair in (columns or {}).items() for text in pair
    ):
        raise PokerTablesError('columns maps our names to yours, as in {"board": "Karten"}.')
    chosen: dict[str, str] = {}
    for name, heading in (columns or {}).items():
        if heading and not _role_of(name):
            raise PokerTablesError(
                f"{quoted(name)} is not a column of spots. They are player1.., put_in1.., "
                f"{', '.join(_OTHER_HEADINGS)}."
            )
        if chosen.setdefault(role := _role_of(name) or name, heading) != heading:
            raise PokerTablesError(f"Two columns are named as {role}. Name one.")
    return chosen


def _by_headings(frame: pl.DataFrame, names: list[str], has_board: bool) -> dict[str, str]:
    found: dict[str, list[str]] = {}
    for name in names:
        street = re.sub("cards?$", "", heading_key(name))
        if role := _role_of(name) or (street if street in STREETS and not has_board else ""):
            found.setdefault(role, []).append(name)
    if len(games := found.get("game", [])) > 1:
        # `Game type` may hold only formats, such as Cash, beside the game's own column.
        cells = {name: {*_texts(frame[name])} for name in games}
        named = [name for name in games if any(map(names_a_game, cells[name]))]
        found["game"] = (
            named or [n for n in games if not all(map(is_format, cells[n]))] or games[:1]
        )
    for role, (first, *others) in found.items():
        if others and role not in STREETS:
            raise PokerTablesError(
                f"The columns {quoted(first)} and {quoted(others[0])} are the same one. Choose, "
                f"as in --column {quoted(f'{role}={others[0]}')}."
            )
    return {role: first for role, (first, *_) in found.items()}


def _texts(column: pl.Series) -> pl.Series:
    try:
        if isinstance(column.dtype, pl.List | pl.Array):
            column = column.cast(pl.List(pl.String)).list.join(" ")
        return column.cast(pl.String).str.strip_chars().fill_null("")
    except pl.exceptions.PolarsError:
        raise PokerTablesError(
            f"{quoted(column.name)} must hold text, not {column.dtype}."
        ) from None


def _role_of(heading: str) -> str:
    if not (seat := _SEAT.fullmatch(key := heading_key(heading))):
        # `Game #` is the hand's number.
        return "" if heading.rstrip().endswith("#") else _ROLES.get(key, "")
    if seat[2].startswith("0") or len(seat[2]) > 3:
        raise PokerTablesError(f"{quoted(heading)} is not a seat. Number them 1, 2, 3.")
    return key.replace("putin", "put_in")


def _named(names: list[str], heading: str) -> str:
    alike = [name for name in names if heading_key(name) == heading_key(heading)]
    if heading in names or len(alike) == 1:
        return heading if heading in names else alike[0]
    raise PokerTablesError(
        f"The spots have no column {quoted(heading)}, but {quoted(', '.join(names))}."
    )
