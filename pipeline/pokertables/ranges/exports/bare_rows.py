"""A sheet with no header: two or more rows such as `AA,50%`. Other lines among them are terms."""

import re
from functools import lru_cache

from pokertables.errors import PokerTablesError, quoted
from pokertables.ranges.exports.export import Export, Row, weighed
from pokertables.rules.game import Game
from pokertables.sheets.amounts import figure_of
from pokertables.sheets.sheet import split_rows

# A hand, a separator, and nothing but figures.
_ROW = re.compile(
    r'[,;\t ]*+(?:"([^"]++)"|([^,;\t:@%"]{1,40}?|[^\t:@%"]{1,200}?(?= *\t))) *([,;\t| ])[,;\t| ]*+'
    r'("?\.?[0-9][-+0-9.,;|%"\t eE]*)'
)
# A line with a bare percentage beside something else. range_terms.sql has the same.
_BESIDE_PERCENTAGE = re.compile(
    r"([^-,; :@!] |[^,; ] *[,;])[,; ]*[0-9.]+ ?%([,; ]|$)|^[,; ]*[0-9.]+ ?%[,; ]+[^-,; :@!]"
)
_ENDS_IN_FIGURE = re.compile(
    r'[^-,;\t :@!%][,;\t "]+(?!([2-9])\1+\b(?! ?%))(?P<it>[0-9.]+ ?%?)[,;\t "]*$'
)


def read(text: str, game: Game) -> Export | None:
    if "\n" not in text:
        return None
    lines = dict(enumerate(text.split("\n"), 1))
    figures = {number: row for number, line in lines.items() if (row := _split(line))}
    ranks = f"(?:10|[2-9]){{{'2' if game.hole_cards == 2 else f'1,{game.hole_cards}'}}}"
    like_hands = re.compile(f"{ranks}(?:,{ranks})*")
    unsure = {n for n, (_, cells) in figures.items() if like_hands.fullmatch(",".join(cells))}
    in_percent = [n for n, (_, cells) in figures.items() if "%" in "".join(cells)]
    doubtful = [
        number
        for number, line in lines.items()
        if "%" in line and _BESIDE_PERCENTAGE.search(line.replace("\t", " "))
    ]
    if len(figures) < 2 or len(figures) == len(unsure) + (len(in_percent) == 1):
        # As terms, such lines would add the best so many percent, or the whole deck.
        if len(doubtful) > 1 or (doubtful and re.search("100 ?%", lines[doubtful[0]])):
            raise _unclear_row(lines, doubtful[0])
        _refuse_hands_that_may_be_weights(lines, figures)
        return None
    for number in set(doubtful) - figures.keys():
        raise _unclear_row(lines, number)
    for number, (_, cells) in figures.items():
        if len(cells) > 1 or (in_percent and number in unsure):
            raise _unclear_row(lines, number)
    rows = [
        Row(n, figures[n][0], figures[n][1][0]) if n in figures else Row(n, line, None)
        for n, line in lines.items()
    ]
    export = weighed(rows, ["Took the number after each hand as its weight."])
    return export._replace(hint="If it is part of a header, write that as hand,weight.")


def _refuse_hands_that_may_be_weights(
    lines: dict[int, str], figures: dict[int, tuple[str, list[str]]]
) -> None:
    """Rows such as AA,75; or a file's only row, unless it ends in a pair, as our own text may."""
    rows = {number: cells[0] for number, (_, cells) in figures.items() if len(cells) == 1}
    filled = [number for number, line in lines.items() if line.strip(",;\t ")]
    if len(rows) < 2:
        last = len(filled) == 1 and _ENDS_IN_FIGURE.search(lines[filled[0]][-100:])
        rows = {filled[0]: last["it"]} if last and (rows or "%" in last["it"]) else {}
    for number, figure in rows.items():
        raise PokerTablesError(
            f"Line {number}, {quoted(lines[number])}: {quoted(figure)} could be a weight, or more "
            "hands. For weights, put the header hand,weight above the rows. For hands, put each "
            "on its own line."
        )


def _split(line: str) -> tuple[str, list[str]] | None:
    row = _ROW.fullmatch(line)
    return (row[1] or row[2], cells) if row and (cells := _figures(row[4], row[3])) else None


@lru_cache(1024)
def _figures(text: str, separator: str) -> list[str]:
    """Empty unless every cell is one."""
    rows = split_rows(text.replace(" %", "%"), separator, strict=False)
    cells = [cell for _, cells in rows for cell in cells if cell]
    return [] if None in map(figure_of, cells) else cells


def _unclear_row(lines: dict[int, str], number: int) -> PokerTablesError:
    return PokerTablesError(
        f"Line {number}, {quoted(lines[number])}, is unclear among rows of a hand and a "
        "weight. Write each as in AA,50%, or put the header hand,weight above them. If they are "
        "terms, write them on one line."
    )
