"""Reads a frame's rows as spots, with the chips that each seat put in."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

import polars as pl

from pokertables.errors import PokerTablesError, quoted
from pokertables.reading.chips import Amount
from pokertables.reading.spot_columns import CARDS_OUT, find_columns, seats_of, texts_in
from pokertables.reading.spot_files import SpotFile
from pokertables.rules.card_text import parse_cards, try_cards
from pokertables.rules.cards import BOARD_CARDS, STREETS, spelled
from pokertables.rules.pot import Pot, pots
from pokertables.sheets.amounts import (
    BIG_BLINDS,
    Quantity,
    decimal_marks,
    quantity_of,
    shared_unit,
    unit_of,
)
from pokertables.sheets.files import refuse_uncalculated
from pokertables.sheets.sheet import heading_key


class SpotRow(NamedTuple):
    # For each player in the row: the place among the player columns, and the text.
    seats: tuple[int, ...]
    players: tuple[str, ...]
    # At the all-in; and as it ran out, if the row gives a street and cards after it.
    board: str
    final_board: str
    dead: str
    game: str
    # None if the row gives no chips.
    pots: list[Pot] | None

    @property
    def has_whole_board(self) -> bool:
        return len(try_cards(self.final_board) or ()) == BOARD_CARDS


class SpotRows:
    def __init__(self, file: SpotFile, columns: Mapping[str, str] | None) -> None:
        self._file, self._found = file, find_columns(file.frame, columns)
        for name in self._found.values():
            refuse_uncalculated("\n".join(texts_in(file.frame[name])))
        self.numbers, self._paying = (seats_of(self._found, kind) for kind in ("player", "put_in"))
        self.has_chips, self.has_street = bool(self._paying), "street" in self._found
        self._chip_roles = [*(f"put_in{n}" for n in self._paying), "dead_money", "rake"]
        cells = {cell for role in self._chip_roles for cell in self._amounts(role)}
        self._marks = decimal_marks(cells, commas_group=file.separator == ",")

    def reading(self) -> str:
        """Which columns were read as what."""
        read = [
            name if name == role else f"{quoted(name)} as {role}"
            for role, name in self._found.items()
        ]
        preflop = "" if {"board", "flop"} & self._found.keys() else " None is the board."
        unseated = [number for number in self._paying if number not in self.numbers]
        folded = "".join(f" With no column player{n}, seat {n} has folded." for n in unseated)
        return f"Read the columns {', '.join(read)}.{preflop}{folded}"

    def with_numbers(self) -> pl.DataFrame:
        """The frame, with numbers in place of text in each column that holds only chips."""
        frame = self._file.frame
        for role in self._chip_roles & self._found.keys():
            with suppress(PokerTablesError):
                chips = [cell and self._chips(cell, role).value for cell in self._amounts(role)]
                frame = frame.with_columns(pl.Series(self._found[role], chips, pl.Float64))
        return frame

    def __iter__(self) -> Iterator[SpotRow | PokerTablesError]:
        """Each row, or what is wrong with it."""
        players = zip(*(self._texts(f"player{n}") for n in self.numbers), strict=True)
        boards = map("".join, zip(*map(self._texts, ("board", *STREETS)), strict=True))
        spots = zip(boards, *map(self._texts, ("street", "dead", "game")), strict=True)
        chips = zip(*map(self._amounts, self._chip_roles), strict=True)
        for row, (texts, (board, street, dead, game), cells) in enumerate(
            zip(players, spots, chips, strict=True)
        ):
            seats = tuple(seat for seat, text in enumerate(texts) if text)
            try:
                if written := self._file.too_long.get(row):
                    raise PokerTablesError(
                        f"The row has more cells than the header: {quoted(written)}. Put "
                        "quotation marks round a range that holds the separator."
                    )
                in_row, at_all_in = tuple(filter(None, texts)), _cut(board, street)
                yield SpotRow(seats, in_row, at_all_in, board, dead, game, self._pots(seats, cells))
            except PokerTablesError as error:
                yield error

    def _texts(self, role: str) -> list[str]:
        frame = self._file.frame
        return texts_in(frame[self._found[role]]) if role in self._found else [""] * frame.height

    def _amounts(self, role: str) -> list[Amount | None]:
        if (
            role in self._found
            and (column := self._file.frame[self._found[role]]).dtype.is_numeric()
        ):
            return column.cast(pl.Float64).fill_nan(None).to_list()
        stored = self._file.stored
        return [float(text) if text in stored else text or None for text in self._texts(role)]

    def _pots(self, seats: tuple[int, ...], cells: tuple[Amount | None, ...]) -> list[Pot] | None:
        *amounts, dead_money, rake = cells
        if len(seats) < 2 or (dead_money is None and amounts.count(None) == len(amounts)):
            return None
        playing = {self.numbers[seat] for seat in seats}
        put_in: list[Quantity] = []
        folded: list[Quantity] = []
        for number, cell in zip(self._paying, amounts, strict=True):
            if cell is not None:
                chips = self._chips(cell, f"put_in{number}")
                (put_in if number in playing else folded).append(chips)
            elif number in playing:
                raise PokerTablesError(
                    f"put_in{number} is empty, though the row has other chips. Write 0."
                )
        dead, raked = self._chips(dead_money or 0, "dead_money"), self._chips(rake or 0, "rake")
        unit = unit_of(put_in + folded, "put_in")
        shared_unit({"put_in": unit, "dead_money": dead.unit, "rake": raked.unit})
        return pots([v for v, _ in put_in], [v for v, _ in folded], dead.value, raked.value)

    def _chips(self, cell: Amount, role: str) -> Quantity:
        return quantity_of(cell, role, self._marks, [BIG_BLINDS])


def _cut(board: str, street: str) -> str:
    """Trackers export the final board, of which only the street's cards were out."""
    if not street:
        return board
    if (out := CARDS_OUT.get(heading_key(street))) is None:
        raise PokerTablesError(f"{quoted(street)} is not a street: preflop, flop, turn or river.")
    if try_cards(board) is None and out == STREETS["flop"]:
        return board
    if len(cards := parse_cards(board)) < out:
        raise PokerTablesError(
            f"The all-in was on the {street.lower()}, but the board has {len(cards)} cards."
        )
    return spelled(cards[:out])
