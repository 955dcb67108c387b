"""Reads a frame's rows as spots, with the chips that each player put in."""

import re
from collections.abc import Iterator
from math import isfinite
from typing import NamedTuple

import polars as pl

from pokertables.errors import PokerTablesError, quoted
from pokertables.reading.spot_files import Sheet
from pokertables.rules.cards import STREETS
from pokertables.rules.pot import Pot, pots

_OURS = re.compile(r"(player|putin)([1-9]\d*)|board|dead|game|deadmoney")
_CURRENCY = re.compile(r"[\s$€£]")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_DECIMAL_COMMA = re.compile(r"(\d+|[1-9]\d{0,2}(\.\d{3})+),\d+")

Cell = str | float | None


class SpotRow(NamedTuple):
    # For each player in the row: the place among the player columns, and the text.
    seats: tuple[int, ...]
    players: tuple[str, ...]
    board: str
    dead: str
    game: str
    # None if the row gives no chips.
    pots: list[Pot] | None


class SpotColumns:
    """Headers may come in any letter case, with a space or nothing for an underscore."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._names: dict[str, str] = {}
        for name in sheet.frame.columns:
            key = re.sub(r"[-\s_]", "", name.lower()).replace("deadcards", "dead")
            if re.fullmatch(r"(player|putin)0\d*", key):
                raise PokerTablesError(f"{quoted(name)} is not a seat. Number them 1, 2, 3.")
            if _OURS.fullmatch(key) and self._names.setdefault(key, name) != name:
                raise PokerTablesError(
                    f"The columns {quoted(self._names[key])} and {quoted(name)} are the same one."
                )
        streets = [name for name in sheet.frame.columns if name.strip().lower() in STREETS]
        if streets and "board" not in self._names:
            raise PokerTablesError(
                f"The spots have a column {quoted(streets[0])}, but none named board. Put the "
                "cards that were out at the all-in in a column board, or leave it empty."
            )
        self.numbers = self._numbers("player")
        if self.numbers[:2] != [1, 2]:
            raise PokerTablesError(
                f"The spots need the columns player1 and player2, and have "
                f"{quoted(', '.join(sheet.frame.columns))}."
            )
        self.has_chips = bool(self._numbers("putin")) or "deadmoney" in self._names
        if self.has_chips and (odd := {*self.numbers} ^ {*self._numbers("putin")}):
            raise PokerTablesError(
                f"For EV, the columns player{min(odd)} and put_in{min(odd)} must come together."
            )

    def _numbers(self, kind: str) -> list[int]:
        return sorted(int(key[len(kind) :]) for key in self._names if key.startswith(kind))

    def rows(self) -> Iterator[SpotRow | PokerTablesError]:
        """Each row, or what is wrong with it."""
        players = zip(*(self._texts(f"player{n}") for n in self.numbers), strict=True)
        spots = zip(*map(self._texts, ("board", "dead", "game")), strict=True)
        amounts = [*(f"putin{n}" for n in self.numbers), "deadmoney"]
        chips = zip(*map(self._amounts, amounts), strict=True)
        for row, (texts, (board, dead, game), cells) in enumerate(
            zip(players, spots, chips, strict=True)
        ):
            seats = tuple(seat for seat, text in enumerate(texts) if text)
            try:
                if row in self._sheet.problems:
                    raise PokerTablesError(self._sheet.problems[row])
                in_row = tuple(filter(None, texts))
                yield SpotRow(seats, in_row, board, dead, game, self._pots(seats, cells))
            except PokerTablesError as error:
                yield error

    def _texts(self, key: str) -> list[str]:
        if key not in self._names:
            return [""] * self._sheet.frame.height
        column = self._sheet.frame[self._names[key]]
        try:
            if isinstance(column.dtype, pl.List | pl.Array):
                column = column.cast(pl.List(pl.String)).list.join(" ")
            return column.cast(pl.String).str.strip_chars().fill_null("").to_list()
        except pl.exceptions.PolarsError:
            raise PokerTablesError(
                f"{quoted(column.name)} must hold text, not {column.dtype}."
            ) from None

    def _amounts(self, key: str) -> list[Cell]:
        if key in self._names and self._sheet.frame[self._names[key]].dtype.is_numeric():
            return self._sheet.frame[self._names[key]].cast(pl.Float64).fill_nan(None).to_list()
        return [text or None for text in self._texts(key)]

    def _pots(self, seats: tuple[int, ...], cells: tuple[Cell, ...]) -> list[Pot] | None:
        if cells.count(None) == len(cells):
            return None
        put_in = []
        for seat, (number, cell) in enumerate(zip(self.numbers, cells, strict=False)):
            if seat in seats:
                put_in.append(self._chips(f"put_in{number}", cell))
            elif cell is not None and self._chips(f"put_in{number}", cell):
                raise PokerTablesError(
                    f"put_in{number} has chips, but player{number} is empty. Add a folded player's "
                    "chips to dead_money, or write random for cards that were not shown."
                )
        return pots(put_in, self._chips("dead_money", cells[-1] or 0))

    def _chips(self, name: str, cell: Cell) -> float:
        if cell is None:
            raise PokerTablesError(f"{name} is empty, though the row has other chips. Write 0.")
        try:
            chips = self._number(name, cell) if isinstance(cell, str) else cell
        except ValueError:
            chips = -1
        if not (isfinite(chips) and chips >= 0):
            raise PokerTablesError(f"{name} must be a number of 0 or more, not {quoted(cell)}.")
        return chips

    def _number(self, name: str, cell: str) -> float:
        text = _CURRENCY.sub("", cell)
        if self._sheet.may_group_with_points and _EITHER_WAY.fullmatch(text):
            raise PokerTablesError(
                f"{name} is {quoted(cell)}, which could be thousands or a fraction. Write "
                f"{re.sub('[.,]', '', text)} or {text}0."
            )
        if _THOUSANDS.fullmatch(text):
            return float(text.replace(",", ""))
        if _DECIMAL_COMMA.fullmatch(text):
            return float(text.replace(".", "").replace(",", "."))
        return float(text)
