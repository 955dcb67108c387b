"""The square of two-card hands, from AA at the top left. Above the diagonal is suited."""

from typing import NamedTuple

from pokertables.rules.card_text import capitals
from pokertables.rules.cards import RANKS
from pokertables.rules.game import Game
from pokertables.sheets.sheet import SEPARATORS, split_rows

# Of the rows and the columns.
ORDER = tuple(RANKS[::-1])
NOTE = "Read as a grid: above the diagonal is suited, and below it offsuit."
_MAX_CHARACTERS = 10_000


class GridCells(NamedTuple):
    # By line, then by column: the cells that hold anything.
    cells: dict[int, dict[int, str]]
    # Whether empty cells fill a row out to the game's ranks.
    is_padded: bool


def grid_in(text: str, game: Game) -> GridCells | None:
    """The cells of any text that has a grid's size."""
    if game.hole_cards > 2 or len(text) > _MAX_CHARACTERS or "\n" not in text.strip(" \n"):
        return None
    # Where another mark parts the cells, a comma is a decimal mark.
    separator = next((mark for mark in SEPARATORS[::-1] if mark in text), " ")
    rows = dict(split_rows(text, separator, strict=False))
    cells = {
        line: filled
        for line, row in rows.items()
        if (filled := {at: cell for at, cell in enumerate(row) if cell.strip("-")})
    }
    is_padded = any(len(row) >= len(game.deck.ranks) and "" in row for row in rows.values())
    return GridCells(cells, is_padded) if cells else None


def place_of(cell: str) -> int | None:
    """The row or column that a rank heads. None if the cell is anything else."""
    return ORDER.index(rank) if (rank := capitals(cell)) in ORDER else None


def hand_at(row: int, column: int) -> str:
    high, low = ORDER[min(row, column)], ORDER[max(row, column)]
    return high + low + ("" if row == column else "s" if row < column else "o")
