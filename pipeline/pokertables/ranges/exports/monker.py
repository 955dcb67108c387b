"""MonkerSolver's hands, each with its weight and its EV."""

import re

from pokertables.errors import PokerTablesError, quoted
from pokertables.ranges.exports.export import Export, Row, weighed
from pokertables.ranges.terms import NUMBER
from pokertables.rules.game import Game
from pokertables.sheets.amounts import figure_of
from pokertables.sheets.sheet import split_rows

_WEIGHT_AND_EV = re.compile(rf"({NUMBER})(?:;[-+0-9.,eE]*|;NaN)?")
_FIRST_ROW = re.compile(r'[\s,;]*+"?[\w()]+"? *([,;\t]) *"?[01][-0-9.,;"\t eE]*(?:NaN)?$', re.M)


def read_pairs_of_lines(text: str, _game: Game) -> Export | None:
    """A .rng file: a hand on one line, and `weight;EV` on the next."""
    filled = [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    first = len(filled) > 1 and _WEIGHT_AND_EV.fullmatch(filled[1][1])
    if not first or float(first[1]) > 1:
        return None
    rows = []
    for (number, hand), (_, below) in zip(filled[::2], [*filled[1::2], (0, "")], strict=False):
        if not (weight := _WEIGHT_AND_EV.fullmatch(below)) or float(weight[1]) > 1:
            raise PokerTablesError(
                f"Line {number}: {quoted(hand)} needs a weight from 0 to 1 on the next line, as "
                "in 0.5;120.0."
            )
        rows.append((hand.strip('"'), float(weight[1])))
    return Export(rows, lists_names=True)


def read_rows(text: str, _game: Game) -> Export | None:
    """A .csv file that has no header."""
    if not (first := _FIRST_ROW.match(text)):
        return None
    rows = [(line, [*filter(None, cells)]) for line, cells in split_rows(text, first[1])]
    if any(len(cells) != 3 for _, cells in rows):
        return None
    evs = [0 if cells[2].lower() == "nan" else figure_of(cells[2]) for _, cells in rows]
    # AA,0,25 may be a decimal comma, and AA,0.5,0.5 two actions.
    is_marked = first[1] != "," or any({".", "-"} & {*cells[1] + cells[2]} for _, cells in rows)
    if None in evs or (any(evs) and (not is_marked or all(0 <= ev <= 1 for ev in evs if ev))):
        return None
    note = "Took each row as MonkerSolver's: a hand, its weight and its EV."
    return weighed([Row(n, *cells[:2]) for n, cells in rows], [note])._replace(lists_names=True)
