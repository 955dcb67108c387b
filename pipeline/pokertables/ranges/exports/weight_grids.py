"""A grid of weights, with or without the ranks as its headings."""

import re

from pokertables.errors import PokerTablesError, quoted
from pokertables.ranges.exports.export import Export, Row, weighed
from pokertables.ranges.exports.grids import NOTE, GridCells, grid_in, hand_at, place_of
from pokertables.rules.game import Game
from pokertables.sheets.amounts import figure_of

_LIKE_A_HAND = re.compile("(?:10|[2-9]){2}")
_UNCLEAR = (
    "This looks like a grid of weights, but its rows and columns are unclear. Put the ranks along "
    "its top and down its side, from A."
)

# The grid's row by line, or its column by cell.
Places = dict[int, int]


def read(text: str, game: Game) -> Export | None:
    if not (grid := grid_in(text, game)):
        return None
    size, columns = len(game.deck.ranks), _top(grid)
    body = dict([*grid.cells.items()][bool(columns) :])
    side = min(map(min, body.values()), default=0)
    if rows := _side(body, side, columns):
        body = {line: dict([*cells.items()][1:]) for line, cells in body.items()}
        columns = columns or dict(zip(range(side + 1, side + 1 + size), range(size), strict=True))
    elif not columns and not (columns := _unheaded_columns(grid, size)):
        return None
    rows = rows or _unheaded_rows(text, grid, [*body], size)
    if any([*places.values()] != sorted({*places.values()}) for places in (rows, columns)):
        raise PokerTablesError(_UNCLEAR)
    cells = [(line, at, cell) for line, row in body.items() for at, cell in row.items()]
    for line, at, cell in cells:
        if at not in columns:
            raise PokerTablesError(f"Line {line}: {quoted(cell)} is outside the grid.")
    return weighed([Row(n, hand_at(rows[n], columns[at]), cell) for n, at, cell in cells], [NOTE])


def _top(grid: GridCells) -> Places:
    """Empty unless the first row is ranks, an ace among them, after any label in the corner."""
    first = grid.cells[min(grid.cells)]
    top = {at: place for at, cell in first.items() if (place := place_of(cell)) is not None}
    return (
        top
        if len(top) > 1
        and 0 in top.values()
        and first.keys() - {min(first)} <= top.keys()
        and len(grid.cells) > 1
        else {}
    )


def _side(body: dict[int, dict[int, str]], side: int, top: Places) -> Places:
    rows = {
        n: place for n, row in body.items() if (place := place_of(row.get(side, ""))) is not None
    }
    is_side = side not in top if top else [*rows.values()][:2] == [0, 1]
    return rows if is_side and len(rows) == len(body) else {}


def _unheaded_columns(grid: GridCells, size: int) -> Places:
    """Empty if it is no grid: figures may also be hands, such as 22, or terms, such as 15%."""
    figures = [cell for row in grid.cells.values() for cell in row.values()]
    left, right = min(map(min, grid.cells.values())), max(map(max, grid.cells.values()))
    if None in map(figure_of, figures) or all(map(_LIKE_A_HAND.fullmatch, figures)):
        return {}
    if len(grid.cells) > size or not 0 < right - left < size:
        return {}
    if right - left + 1 < size:
        if not grid.is_padded and (_LIKE_A_HAND.fullmatch(figures[0]) or "%" in "".join(figures)):
            return {}
        # Empty columns on the left may be the grid's, or a margin.
        if left:
            raise PokerTablesError(_UNCLEAR)
    return {left + column: column for column in range(size)}


def _unheaded_rows(text: str, grid: GridCells, filled: list[int], size: int) -> Places:
    """All the rows are there, perhaps as empty cells; or the first few, from that of AA."""
    written = [n for n, line in enumerate(text.split("\n"), 1) if line.strip(" ")]
    for lines in filled, [line for line in written if line not in grid.cells.keys() - filled]:
        if len(lines) == size:
            return {line: lines.index(line) for line in filled}
    has_aces = min(grid.cells[filled[0]]) == min(map(min, grid.cells.values()))
    has_empty_row = filled[-1] - filled[0] >= len(filled) or filled[0] - 1 in {*written} - {
        *grid.cells
    }
    if not has_aces or has_empty_row or len(filled) > size:
        raise PokerTablesError(_UNCLEAR)
    return {line: row for row, line in enumerate(filled)}
