"""What solvers and spreadsheets save, as rows of hands and weights."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pokertables.errors import PokerTablesError, quoted
from pokertables.ranges.combo_sets import Weights
from pokertables.ranges.terms import NUMBER
from pokertables.rules.game import Game

_PIO_RANGE = re.compile(r"^ *(#Range[0-9]+#)(.*)", re.I | re.M)
_PIO_NUMBERS = re.compile(rf"[\s,;]*+(?:{NUMBER}(?:[\s,;]++|$)){{100,}}+")
_MONKER_WEIGHT = re.compile(rf"({NUMBER})(?:;[-+0-9.,eE]*|;NaN)?")

_HAND_HEADINGS = ("combo", "hand", "hands", "cards", "hole cards", "holding", "range", "combos")
_WEIGHT_HEADING = re.compile(r"(weights?|freq|frequency|percent|percentage|pct|%)[ _(%)]*")
_TITLE_CHARACTERS = 2_000
# With no header: a hand, a separator, and nothing but figures.
_BARE_ROW = re.compile(
    r'[,;\t ]*"?([^,;\t:@%"]{1,40}?|[^\t:@%"]{1,200}?(?="? *\t))"? *([,;\t ])[,;\t ]*'
    r'("?\.?[0-9][-0-9.,;%"\t eE]*)'
)
# A line with a bare percentage beside something else. range_terms.sql has the same.
_BESIDE_PERCENTAGE = re.compile(
    r"([^-,; :@!] |[^,; ] *[,;])[,; ]*[0-9.]+ ?%([,; ]|$)|^[,; ]*[0-9.]+ ?%[,; ]+[^-,; :@!]"
)
_NOT_WEIGHTS = re.compile(r"combos|count|ev|equity|(equity.)?rank")
_FIGURE = re.compile(rf"-?{NUMBER}%?")
# A column of weights that reaches this is in percent. A stray 2 among fractions is a mistake.
_SURELY_PERCENT = 10


class Export(NamedTuple):
    # Text in our notation, and the weight that its row gives it, if any.
    rows: Sequence[tuple[str, float | None]]
    notes: tuple[str, ...] = ()
    lists_names: bool = False
    # For a row that cannot be read.
    hint: str = ""


class _Row(NamedTuple):
    line: int
    hands: str
    figure: str | None


def pio_weights(text: str, game: Game) -> Weights | None:
    """PioSOLVER's weight for each `combo_id`. None if the text is something else."""
    if not _PIO_NUMBERS.fullmatch(text):
        return None
    weights = np.array(re.findall(r"[^\s,;]+", text), float)
    if weights.min() > 1:
        return None
    if len(weights) != game.combos:
        raise PokerTablesError(
            f"This is a list of {len(weights):,} numbers. As weights, {game.title} needs "
            f"{game.combos:,}: one for each combo."
        )
    if weights.max() > 1:
        raise PokerTablesError(
            f"Weight {weights.argmax() + 1:,} of the list is {weights.max():g}. Write 0 to 1."
        )
    return weights


def pio_range(text: str) -> str:
    """The range in a PioSOLVER configuration. Any other text is given back."""
    ranges = _PIO_RANGE.findall(text) if "#" in text else []
    if len(ranges) > 1:
        raise PokerTablesError(
            f"This holds {len(ranges)} ranges, {ranges[0][0]} and {ranges[1][0]}. Choose one: "
            f"paste or save only its line, as grep '{ranges[0][0]}' FILE prints it."
        )
    if ranges and (other := re.search(r"^ *[^#\s].*", text, re.M)):
        raise PokerTablesError(f"{quoted(other[0])} is not a line of a PioSOLVER configuration.")
    return ranges[0][1] if ranges else text


def read_export(text: str, game: Game) -> Export | None:
    """None if the text is only terms. Its lines end in \\n."""
    if "\n" not in text.strip():
        return None
    lines = re.sub(r"\Asep=.\n", "\n", text, flags=re.I).split("\n")
    try:
        return _under_header(lines) or _monker(lines) or _bare_rows(lines, game)
    except csv.Error as error:
        raise PokerTablesError(f"The rows cannot be read as CSV: {error}.") from None


def _monker(lines: list[str]) -> Export | None:
    """A hand on one line, and `weight;EV` on the next."""
    filled = [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]
    first = len(filled) > 1 and _MONKER_WEIGHT.fullmatch(filled[1][1])
    if not first or float(first[1]) > 1:
        return None
    rows = []
    for (number, hand), (_, below) in zip(filled[::2], [*filled[1::2], (0, "")], strict=False):
        if not (weight := _MONKER_WEIGHT.fullmatch(below)) or float(weight[1]) > 1:
            raise PokerTablesError(
                f"Line {number}: {quoted(hand)} needs a weight from 0 to 1 on the next line, as "
                "in 0.5;120.0."
            )
        rows.append((hand, float(weight[1])))
    return Export(rows, lists_names=True)


def _cells(lines: Sequence[str], separator: str) -> list[list[str]]:
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return [[cell.strip() for cell in row] for row in rows]


def _under_header(lines: list[str]) -> Export | None:
    """The header is the line near the top that best names a column of hands and one of weights."""
    top = "\n".join(lines[:50])[:_TITLE_CHARACTERS].lower().split("\n")
    headers = [
        (any(map(_WEIGHT_HEADING.fullmatch, names)), len(names), -place, separator, names)
        for place, line in enumerate(top)
        if any(heading in line for heading in _HAND_HEADINGS)
        for separator in ",;\t "
        for names in _cells([line.rstrip(",;\t ")], separator)
        if set(names) & set(_HAND_HEADINGS)
        and (separator != " " or _WEIGHT_HEADING.fullmatch(names[-1]))
    ]
    if not headers:
        return None
    *_, above, separator, names = max(headers)
    start = 1 - above
    if len(names) == 1:
        separator = next((mark for mark in ";\t" if mark in lines[start - 1]), ",")
    hands, weights = _columns(names)
    rows = []
    for number, cells in enumerate(_cells(lines[start:], separator), start + 1):
        if not any(cells):
            continue
        cells += [""] * (len(names) - len(cells))
        if any(cells[len(names) :]) or not cells[hands]:
            problem = "has more cells than the header" if cells[hands] else "has no hand"
            raise PokerTablesError(f"Line {number}, {quoted(lines[number - 1])}, {problem}.")
        rows.append(_Row(number, cells[hands], None if weights is None else cells[weights]))
    title = [line for line in lines[: start - 1] if line.strip(",;\t ")]
    notes = [f"Skipped {quoted(' '.join(title))}, above the header."] if title else []
    if weights is not None and not _WEIGHT_HEADING.fullmatch(names[weights]):
        notes.append(f"Took the column {quoted(names[weights])} as the weights.")
    in_percent = weights is not None and bool(re.search("%|percent|pct", names[weights]))
    return _weighed(rows, notes, in_percent)


def _columns(names: list[str]) -> tuple[int, int | None]:
    """The places of the hands and of the weights."""
    hands = next(names.index(heading) for heading in _HAND_HEADINGS if heading in names)
    # Beside a count of combos, as in our own tables, `combo` is only an example of the hand.
    if {"hand", "combos"} <= set(names):
        hands = names.index("hand")
    others = [place for place, name in enumerate(names) if name and place != hands]
    weights = [place for place in others if _WEIGHT_HEADING.fullmatch(names[place])] or others
    if len(weights) > 1 or (weights and _NOT_WEIGHTS.fullmatch(names[weights[0]])):
        raise PokerTablesError(
            f"Cannot tell which column of {quoted(', '.join(names))} holds the weights. Name one "
            "of them weight, or keep only the hands."
        )
    return hands, weights[0] if weights else None


def _bare_rows(lines: list[str], game: Game) -> Export | None:
    """Two or more rows such as `AA,50%`. Other lines among them are terms."""
    figures = {}
    for number, line in enumerate(lines, 1):
        if row := _BARE_ROW.fullmatch(line):
            cells = [c for c in _cells([row[3].replace(" %", "%")], row[2])[0] if c]
            if all(_FIGURE.fullmatch(cell.replace(",", ".")) for cell in cells):
                figures[number] = row[1], cells
    ranks = f"(?:10|[2-9]){{{'2' if game.hole_cards == 2 else f'1,{game.hole_cards}'}}}"
    like_hands = re.compile(f"{ranks}(?:,{ranks})*")
    unsure = {n for n, (_, cells) in figures.items() if like_hands.fullmatch(",".join(cells))}
    in_percent = [n for n, (_, cells) in figures.items() if "%" in "".join(cells)]
    doubtful = [
        number
        for number, line in enumerate(lines, 1)
        if "%" in line and _BESIDE_PERCENTAGE.search(line.replace("\t", " "))
    ]
    if len(figures) < 2 or len(figures) == len(unsure) + (len(in_percent) == 1):
        # As terms, such lines would add the best so many percent, or the whole deck.
        if len(doubtful) > 1 or (doubtful and re.search("100 ?%", lines[doubtful[0] - 1])):
            raise _unclear_row(lines, doubtful[0])
        return None
    for number in set(doubtful) - figures.keys():
        raise _unclear_row(lines, number)
    for number, (_, cells) in figures.items():
        if len(cells) > 1 or (in_percent and number in unsure):
            raise _unclear_row(lines, number)
    rows = [
        _Row(n, figures[n][0], figures[n][1][0]) if n in figures else _Row(n, line, None)
        for n, line in enumerate(lines, 1)
    ]
    export = _weighed(rows, ["Took the number after each hand as its weight."], in_percent=False)
    return export._replace(hint="Under a title, the rows need the header hand,weight.")


def _unclear_row(lines: list[str], number: int) -> PokerTablesError:
    return PokerTablesError(
        f"Line {number}, {quoted(lines[number - 1])}, is unclear among rows of a hand and a "
        "weight. Write each as in AA,50%, or put the header hand,weight above them. If they are "
        "terms, write them on one line."
    )


def _weighed(rows: list[_Row], notes: list[str], in_percent: bool) -> Export:
    values = {row.figure: _value(row) for row in rows if row.figure is not None}
    largest = max((value for text, value in values.items() if "%" not in text), default=0)
    if largest >= _SURELY_PERCENT and not in_percent:
        in_percent = True
        notes.append(f"The weights reach {largest:g}, so they are percentages.")
    weights: dict[str | None, float] = {
        text: value / 100 if in_percent or "%" in text else value for text, value in values.items()
    }
    for row in rows:
        if not 0 <= weights.get(row.figure, 1) <= 1:
            raise _bad_weight(row)
    return Export([(row.hands, weights.get(row.figure)) for row in rows], tuple(notes))


def _value(row: _Row) -> float:
    figure = (row.figure or "").replace(",", ".").replace(" %", "%")
    if not _FIGURE.fullmatch(figure):
        raise _bad_weight(row)
    return float(figure.rstrip("%"))


def _bad_weight(row: _Row) -> PokerTablesError:
    return PokerTablesError(
        f"Line {row.line}: {quoted(row.hands)} has the weight {quoted(row.figure or '')}. Write "
        "0 to 1, or 0% to 100%."
    )
