"""What other tools and spreadsheets save. A format is one file here, and one name in a list below.

Each reader takes text whose lines end in \\n, and returns None if it is not of its kind.
"""

from collections.abc import Callable, Iterable

from pokertables.ranges.exports import (
    bare_rows,
    braces,
    columns,
    combo_lists,
    json_lists,
    monker,
    name_grids,
    pio,
    weight_grids,
)
from pokertables.ranges.exports.export import Export
from pokertables.ranges.exports.trimming import unquoted, without_comments, without_title
from pokertables.ranges.range import Range
from pokertables.rules.game import Game

Reader = Callable[[str, Game], Export | Range | None]

# These know what stands above their hands. The rest are given the text under any title.
_WHOLE_FILES: tuple[Reader, ...] = (pio.read_configuration, json_lists.read, columns.read)
_BODIES: tuple[Reader, ...] = (
    name_grids.read,
    weight_grids.read,
    pio.read_numbers,
    combo_lists.read,
    monker.read_pairs_of_lines,
    monker.read_rows,
    braces.read,
    bare_rows.read,
)


def read_export(text: str, game: Game, notes: list[str]) -> Export | Range | str:
    """Text of no kind is terms, and is given back without its comments, title and quotes."""
    text = without_comments(text, notes)
    if (found := _first(_WHOLE_FILES, text, game)) is not None:
        return found
    text = without_title(text, notes)
    if (found := _first(_BODIES, text, game)) is not None:
        return found
    # A spreadsheet that did not split a file's lines saves each as one cell, in quotes.
    return text if (bare := unquoted(text)) == text else read_export(bare, game, notes)


def _first(readers: Iterable[Reader], text: str, game: Game) -> Export | Range | None:
    return next((found for read in readers if (found := read(text, game)) is not None), None)
