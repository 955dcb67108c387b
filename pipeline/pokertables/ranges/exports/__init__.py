"""What other tools and spreadsheets save. A format is one file here, and one name in a list below.

Each reader takes text whose lines end in \\n, and returns None if it is not of its kind.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from pokertables.errors import PokerTablesError, quoted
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
from pokertables.ranges.exports.trimming import Skipped, unquoted, without_comments, without_title
from pokertables.ranges.range import Range
from pokertables.rules.game import Game

Reader = Callable[[str, Game], Export | Range | None]

# These say what they are, by a mark or a header, and know what stands above their hands.
_MARKED: tuple[Reader, ...] = (pio.read_configuration, json_lists.read, columns.read)
# These are known by their look alone, so several may fit. They are given the text under any title.
_UNMARKED: dict[str, Reader] = {
    "a grid of names": name_grids.read,
    "a grid of weights": weight_grids.read,
    "PioSOLVER's numbers": pio.read_numbers,
    "a list of combos": combo_lists.read,
    "MonkerSolver's pairs of lines": monker.read_pairs_of_lines,
    "MonkerSolver's rows": monker.read_rows,
    "terms in braces": braces.read,
    "rows of a hand and a weight": bare_rows.read,
}
# So many rows do not fit two formats by chance.
_TOO_LONG_FOR_CHANCE = 10_000


class Found(NamedTuple):
    # By each format that fits. With none, the text is terms.
    readings: dict[str, Export | Range]
    # Without its comments, title and quotes.
    terms: str
    skipped: list[Skipped]

    @property
    def notes(self) -> list[str]:
        return [f"Skipped {quoted(text)}, as a {kind}." for kind, text in self.skipped]


def read_export(text: str, game: Game) -> Found:
    text, skipped = without_comments(text)
    for read in _MARKED:
        if (reading := read(text, game)) is not None:
            return Found({read.__module__: reading}, text, skipped)
    text, titles = without_title(text)
    readings: dict[str, Export | Range] = {}
    for name, read in _UNMARKED.items():
        # Once a format fits, another's refusal only says that it does not.
        with suppress(*[PokerTablesError] * bool(readings)):
            if (reading := read(text, game)) is not None:
                readings[name] = reading
        if readings and len(text) > _TOO_LONG_FOR_CHANCE:
            break
    if readings or (bare := unquoted(text)) == text:
        return Found(readings, text, skipped + titles)
    # A spreadsheet that did not split a file's lines saves each as one cell, in quotes.
    found = read_export(bare, game)
    return found._replace(skipped=skipped + titles + found.skipped)
