"""A grid of names, in which AK is suited or offsuit by where it stands.

Lines of terms can fall into a grid's places by chance. So it must also have ranks as headings, a
name on both sides of the diagonal, or empty cells. range_terms.sql refuses all such text.
"""

import re
from collections import Counter

from pokertables.errors import PokerTablesError, quoted
from pokertables.ranges.exports.export import Export
from pokertables.ranges.exports.grids import NOTE, ORDER, grid_in, hand_at, place_of
from pokertables.rules.card_text import capitals
from pokertables.rules.cards import RANKS
from pokertables.rules.game import Game

# Its ranks, any s or o, and any weight.
_NAME = re.compile(r"((?:10|[2-9TJQKA]){2})([SO]?)([:@].+)?", re.I)
# With so many names on both sides, it is a grid even if a cell is wrong.
_SURELY_MIRRORED = 3


def read(text: str, game: Game) -> Export | None:
    if not (grid := grid_in(text, game)):
        return None
    cells = [(n, at, cell) for n, row in grid.cells.items() for at, cell in row.items()]
    top, side = min(grid.cells), min(at for _, at, _ in cells)
    edges = [(line, at, cell) for line, at, cell in cells if line == top or at == side]
    headings = {(line, at) for line, at, cell in edges if place_of(cell) is not None}
    if len(headings) > 1:
        # The corner may hold a label.
        cells = [
            c
            for c in cells
            if c[:2] not in headings and (c[:2] != (top, side) or _NAME.fullmatch(c[2]))
        ]
    names = [(line, at, name) for line, at, cell in cells if (name := _NAME.fullmatch(cell))]
    is_full = len(names) == game.hands and len({at for _, at, _ in names}) == len(game.deck.ranks)
    if is_full and text.endswith("\n") and not any(name[3] for _, _, name in names):
        raise PokerTablesError(
            "This grid names every hand. If colours mark the range, they are not read: empty the "
            "other cells, or write weights. For every hand, write any."
        )
    bare = Counter(frozenset(capitals(name[1])) for _, _, name in names if not name[2])
    repeats = [count > 1 for ranks, count in bare.items() if len(ranks) == 2]
    has_gaps = grid.is_padded or any(min(row) > side for row in grid.cells.values())
    is_no_chance = len(headings) > 1 or (repeats and (any(repeats) or has_gaps))
    if not is_no_chance or len({at for _, at, _ in names}) < 2 or len(names) < len(cells) / 2:
        return None

    places = _places(names)
    for line, _, cell in (c for c in cells if c[:2] not in places):
        if sum(repeats) < (1 if has_gaps else _SURELY_MIRRORED) or len(grid.cells) > len(RANKS) + 1:
            return None
        raise PokerTablesError(
            f"Line {line}: {quoted(cell)} is out of place in a grid that runs from AA at the top "
            "left. Move it, or write each hand with its s or o."
        )
    terms = [n[0] if n[2] else hand_at(*places[line, at]) + (n[3] or "") for line, at, n in names]
    return Export([(term, None) for term in terms], (NOTE,))


def _places(names: list[tuple[int, int, re.Match[str]]]) -> dict[tuple[int, int], tuple[int, int]]:
    """By line and cell, the row and column of each name that agrees with most of the others."""
    ways = [
        (line, at, row, column)
        for line, at, name in names
        for a, b in [map(ORDER.index, capitals(name[1]))]
        for row, column in sorted({(a, b), (b, a)})
    ]
    margins = Counter(at - column for _, at, _, column in ways)
    margin = max(margins, key=lambda margin: (margins[margin], -abs(margin)))
    ways = [way for way in ways if way[1] - way[3] == margin]
    row_of: dict[int, int] = {}
    for line in sorted({line for line, *_ in ways}):
        [(row, _)] = Counter(way[2] for way in ways if way[0] == line).most_common(1)
        if row > max(row_of.values(), default=-1):
            row_of[line] = row
    return {(line, at): (row, column) for line, at, row, column in ways if row_of.get(line) == row}
