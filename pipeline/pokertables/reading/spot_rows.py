"""Reads a frame's rows as spots, with the chips that each seat put in."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

import polars as pl

from pokertables.errors import PokerTablesError, quoted
from pokertables.reading.chips import Amount
from pokertables.reading.game import game_with, one_hand
from pokertables.reading.spot_cells import UNSEEN, game_in, runs_in, street_in
from pokertables.reading.spot_columns import SpotColumns
from pokertables.reading.spot_files import SpotFile
from pokertables.reading.spots import Known, read_known
from pokertables.rules.card_text import parse_cards, try_cards
from pokertables.rules.cards import BOARD_CARDS, STREETS, mask_of, spelled
from pokertables.rules.game import MAX_HOLE_CARDS, Game
from pokertables.rules.games import NO_SIX_CARD_HI_LO
from pokertables.rules.pot import Pot, pots
from pokertables.sheets.amounts import (
    BIG_BLINDS,
    Quantity,
    decimal_marks,
    quantity_of,
    shared_unit,
    unit_of,
)

_NO_CHIPS = Quantity(0.0, "")
# So many known hands fit in every game's deck, with a board.
_SURELY_SEATED = 7


class Moment(NamedTuple):
    """A hand's boards at some point, as text, and all the cards that were then known."""

    board: str
    board2: str
    runs: int
    cards: Known


class SpotRow(NamedTuple):
    # For each player in the row: the place among the player columns, and the text.
    seats: tuple[int, ...]
    players: tuple[str, ...]
    dead: str
    # None if it follows from the cards.
    game: str | None
    all_in: Moment
    # None unless the row has chips, every hand and whole boards, and the file a street.
    showdown: Moment | None
    # None if the row gives no chips.
    pots: list[Pot] | None


class SpotRows:
    def __init__(
        self,
        file: SpotFile,
        columns: Mapping[str, str] | None,
        game: Game | None,
        notation: str | None,
    ) -> None:
        self._file, self._game, self._notation = file, game, notation
        self.columns = SpotColumns(file.frame, columns, game)
        self.numbers, self.paying = self.columns.seats("player"), self.columns.seats("put_in")
        self.has_luck = bool(self.paying) and "street" in self.columns.headings
        roles = [*(f"put_in{n}" for n in self.paying), "dead_money", "rake"]
        self._amounts = {role: self._amounts_of(role) for role in roles}
        # All of a file's chips are written in one way.
        cells = set().union(*self._amounts.values())
        self._marks = decimal_marks(cells, commas_group=file.separator == ",")
        self._quantities: dict[Amount | None, Quantity] = {None: _NO_CHIPS}
        self._unit = self.columns.unit_of_chips()

    def chips_as_numbers(self) -> list[pl.Series]:
        """Each column that holds nothing but chips. None, if their units would be lost."""
        numbers = []
        for role in self._amounts.keys() & self.columns.headings:
            with suppress(PokerTablesError):
                chips = [
                    c if c is None else self._chips(c, role).value for c in self._amounts[role]
                ]
                numbers.append(pl.Series(self.columns.headings[role], chips, pl.Float64))
        units = {unit for _, unit in self._quantities.values()} - {""}
        return numbers if len(units) < 2 and BIG_BLINDS not in units else []

    def __iter__(self) -> Iterator[SpotRow | PokerTablesError]:
        """Each row, or what is wrong with it."""
        texts, empty = self.columns.texts, [""] * self._file.frame.height
        players = zip(*(texts[f"player{n}"] for n in self.numbers), strict=True)
        parts = [texts.get(role, empty) for role in (STREETS if "flop" in texts else ["board"])]
        boards = zip(*parts, strict=True)
        others = (texts.get(role, empty) for role in ("board2", "runs", "street", "dead", "game"))
        chips = zip(*self._amounts.values(), strict=True) if self.paying else repeat(())
        for number, cells in enumerate(zip(players, chips, boards, *others, strict=False)):
            try:
                if written := self._file.too_long.get(number):
                    raise PokerTablesError(
                        f"The row has more cells than the header: {quoted(written)}. Put "
                        "quotation marks round a range that holds the separator."
                    )
                yield self._row(*cells)
            except PokerTablesError as error:
                yield error.with_traceback(None)

    def _row(
        self,
        texts: tuple[str, ...],
        chips: Sequence[Amount | None],
        dealt: tuple[str, ...],
        *cells: str,
    ) -> SpotRow:
        board2, times, street, dead, game_cell = cells
        board = dealt[0] if len(dealt) == 1 else _joined(dealt)
        seats = tuple([seat for seat, text in enumerate(texts) if text])
        players = texts if len(seats) == len(texts) else tuple(filter(None, texts))
        game = game_in(game_cell, self._game) if game_cell else self._game
        runs, out = runs_in(times) if times else 1, street_in(street) if street else None
        if board2 and out and len(rest := try_cards(board2) or []) == BOARD_CARDS - out < out:
            # A tracker may list only the cards that were dealt again.
            board2 = _cut(board, out, street) + spelled(rest)
        row_pots = self._pots(seats, chips) if chips else None

        # Cards that came after the all-in must not clash either.
        all_in = shown = self._moment(players, board, board2, runs, dead, game)
        if out is not None:
            cut, cut2 = _cut(board, out, street), board2 and _cut(board2, out, street)
            all_in = self._moment(players, cut, cut2, 2 if board2 else runs, dead, game)
        cards = shown.cards
        second = cards.board2 if board2 or (runs == 2 and out != BOARD_CARDS) else cards.board
        is_whole = len(cards.board) == len(second or ()) == BOARD_CARDS and all(cards.hands)
        showdown = shown if self.has_luck and row_pots and is_whole else None
        named = game.name if game else None
        return SpotRow(seats, players, dead, named, all_in, showdown, row_pots)

    def _moment(
        self,
        players: tuple[str, ...],
        board: str,
        board2: str,
        runs: int,
        dead: str,
        game: Game | None,
    ) -> Moment:
        if runs > 1 or board2 or dead or not (cards := self._known_hands(players, board, game)):
            cards = read_known(players, board, dead, game, self._notation, board2, runs)
            for text in players:
                _refuse_unlikely(text, cards.game, self._notation)
        return Moment(board, board2, runs, cards)

    def _known_hands(self, players: tuple[str, ...], board: str, game: Game | None) -> Known | None:
        """As `read_known`, but quickly, for the usual row. None leaves the row to it."""
        shown = try_cards(board)
        if shown is None or not 2 <= len(players) <= _SURELY_SEATED or 0 < len(shown) < 3:
            return None
        hands, mask = [], mask_of(shown)
        for text in players:
            cards, held = _hand(text, self._notation)
            game = game or game_with(len(cards))
            if len(cards) != game.hole_cards:
                return None
            hands.append(cards)
            mask += held
        # A card that comes twice carries in the sum, and so loses a bit.
        if game and len(shown) <= BOARD_CARDS:
            count = len(shown) + len(players) * game.hole_cards
            if (mask & game.deck.mask).bit_count() == count:
                return Known(game, shown, [], [*hands], mask)
        return None

    def _amounts_of(self, role: str) -> Sequence[Amount | None]:
        frame, stored = self._file.frame, self._file.stored
        if role not in self.columns.headings:
            return [None] * frame.height
        if (column := frame[self.columns.headings[role]]).dtype.is_numeric():
            return column.cast(pl.Float64).fill_nan(None).to_list()
        return [float(t) if t in stored else t or None for t in self.columns.texts[role]]

    def _pots(self, seats: tuple[int, ...], cells: Sequence[Amount | None]) -> list[Pot] | None:
        *amounts, dead_money, rake = cells
        if len(seats) < 2 or (dead_money is None and amounts.count(None) == len(amounts)):
            return None
        playing = [self.numbers[seat] for seat in seats]
        put_in: list[Quantity] = []
        folded: list[Quantity] = []
        for number, cell in zip(self.paying, amounts, strict=True):
            if cell is not None:
                chips = self._quantities.get(cell) or self._chips(cell, f"put_in{number}")
                (put_in if number in playing else folded).append(chips)
            elif number in playing:
                raise PokerTablesError(
                    f"put_in{number} is empty, though the row has other chips. Write 0."
                )
        dead, raked = self._chips(dead_money, "dead_money"), self._chips(rake, "rake")
        staked = {unit for _, unit in (*put_in, *folded)}
        if len(staked) > 1 or len({self._unit, dead.unit, raked.unit, *staked} - {""}) > 1:
            units = {"a heading": self._unit, "put_in": unit_of(put_in + folded, "put_in")}
            shared_unit(units | {"dead_money": dead.unit, "rake": raked.unit})
        return pots([v for v, _ in put_in], [v for v, _ in folded], dead.value, raked.value)

    def _chips(self, cell: Amount | None, role: str) -> Quantity:
        if cell not in self._quantities:
            self._quantities[cell] = quantity_of(cell, role, self._marks, [BIG_BLINDS])
        return self._quantities[cell]


@lru_cache(8192)
def _hand(text: str, notation: str | None) -> tuple[list[int], int]:
    """No cards, if it is not one hand."""
    cards = one_hand(text, notation) or []
    return cards, mask_of(cards)


def _refuse_unlikely(player: str, game: Game, notation: str | None) -> None:
    """These are ranges when typed, but a tracker means something else by them."""
    # In ProPokerTools' language, xx is a suited hand.
    if UNSEEN.search(player) and (notation is None or not player.islower()):
        raise PokerTablesError(
            f"{quoted(player)} is a hand that was not seen. To price it as any hand, write random."
        )
    if (count := len(_hand(player, notation)[0])) > game.hole_cards:
        raise PokerTablesError(
            f"{quoted(player)} is {count} cards, and a hand of {game.title} is {game.hole_cards}."
            + (f" {NO_SIX_CARD_HI_LO}" if game.hi_lo and count == MAX_HOLE_CARDS else "")
        )


def _joined(streets: tuple[str, ...]) -> str:
    """The flop, the turn and the river, each in a cell of its own."""
    counts = tuple(len(parse_cards(cell)) for cell in streets)
    if counts not in ((0, 0, 0), (3, 0, 0), (3, 1, 0), (3, 1, 1)):
        raise PokerTablesError(
            "The flop, turn and river have {}, {} and {} cards. Write 3, 1 and 1, as far as they "
            "were dealt.".format(*counts)
        )
    return " ".join(streets).strip()


def _cut(board: str, out: int, street: str) -> str:
    """Trackers export the final board, of which only the street's cards were out."""
    if (cards := try_cards(board)) is None and out == STREETS["flop"]:
        return board
    if len(cards := cards or parse_cards(board)) < out:
        raise PokerTablesError(
            f"The all-in was on the street {quoted(street)}, but the board has {len(cards)} cards."
        )
    return spelled(cards[:out])
