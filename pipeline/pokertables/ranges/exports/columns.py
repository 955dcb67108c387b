"""A sheet whose header names a column of hands, and perhaps of weights or actions.

Any other column is skipped only if it cannot change the range.
"""

import re
from enum import Enum, auto

from pokertables.errors import PokerTablesError, quoted
from pokertables.ranges.exports.actions import is_action, is_fold, played
from pokertables.ranges.exports.export import WEIGHT_WORDS, Export, Row, several_ranges, weighed
from pokertables.ranges.exports.trimming import SITUATION_LABEL, looks_like_hands
from pokertables.rules.game import Game
from pokertables.sheets.amounts import BIG_BLINDS, figure_of, unit_in_heading
from pokertables.sheets.sheet import Sheet, find_sheet, heading_key

# Where there are several, the earliest here holds the hands.
HAND_HEADINGS = ("combo", "hand", "hands", "cards", "holecards", "holding", "range", "combos")
# What tells one range from another.
_SITUATION = re.compile(
    "(hero|villain|vs)?(position|pos|seat)|(effective)?stack(size|depth)?(bb)?|depth|bb|ante"
    "|spot|scenario|situation|decision|(range|chart)name|player|opponents|board|flop|street"
)
_REMARK = re.compile(
    "notes?|comments?|description|label|category|group|type|(hand|combo)?id|index|no|nr|method|"
)
_STATISTIC = re.compile(
    "evs?.*|.*(evs?|gain|equity|rank|error|size|amount|combos|count|win|tie)|eqr?|matchups"
)
_YES_OR_NO = {"yes", "no", "y", "n", "true", "false", "ja", "nein", "oui", "non", "✓", "✗"}
_OF_THE_CARDS = re.compile("suit|pair|connect|broadway|rainbow|mixed")
_SUITING = re.compile(r"(?i)(off\W?|un)?suit(ed|s)?|[so]")
_MAY_BE_HEADER = re.compile("combo|hand|cards|holding|range|stack|position", re.I)


class Kind(Enum):
    WEIGHTS = auto()
    # Each row names an action.
    ACTIONS = auto()
    # The heading names an action.
    SHARES = auto()
    # Known to be figures about a hand, such as its EV.
    STATISTIC = auto()
    # Figures under an unknown heading, which could be weights or shares.
    FIGURES = auto()
    WORDS = auto()
    HARMLESS = auto()


def read(text: str, _game: Game) -> Export | None:
    if "\n" not in text.strip() or not _MAY_BE_HEADER.search(text, 0, 2_000):
        return None
    # A space parts cells only in a header such as `hand weight`, not in `my range`.
    sheet = find_sheet(text, _fit) or find_sheet(text, lambda cells: _fit(cells) > 2, " ")
    # A lone word such as `Range`, above rows of terms, is a title.
    if not sheet or (len(sheet.names) == 1 and sheet.too_long):
        return None
    for row, written in sheet.too_long.items():
        raise PokerTablesError(
            f"Line {sheet.lines[row]}, {quoted(written)}, has more cells than the header."
        )
    if _fit(sheet.names) > 1:
        return from_sheet(sheet)
    for name, cells in zip(sheet.names, sheet.columns, strict=True):
        _refuse_situations(name, cells)
    return None


def _fit(cells: list[str]) -> int:
    """Hands and weights fit best as a header, then hands, then only a stack or a position."""
    keys = [heading_key(cell) for cell in cells if cell and len(cell) < 50]
    # A grid may have `hand` in its corner.
    if {*keys} & {*HAND_HEADINGS} and not {"a", "k"} <= {*keys}:
        return 2 + any(map(is_weight, cells))
    return len(keys) > 1 and keys[0] in ("stack", "position")


def is_weight(name: str) -> bool:
    return name.strip("()") == "%" or bool(re.fullmatch(WEIGHT_WORDS, heading_key(name)))


def is_statistic(name: str) -> bool:
    """`Raise (EV)` too, though a unit in brackets is no part of a heading's key."""
    keys = heading_key(name), heading_key(re.sub(r"[][()]", "", name))
    return any(map(_STATISTIC.fullmatch, keys))


def from_sheet(sheet: Sheet) -> Export:
    if not sheet.lines:
        return Export([])
    hands, kinds = _hands_and_kinds(sheet)
    weights, actions, shares, statistics, figures, words = (
        [at for at, found in kinds.items() if found is kind] for kind in [*Kind][:-1]
    )
    if any(is_fold(sheet.names[at]) for at in shares):
        shares, figures = shares + figures, []
    unread = figures if weights or shares else figures + statistics + words
    is_only_folds = shares and all(is_fold(sheet.names[at]) for at in shares)
    if unread or is_only_folds or len(weights) > 1 or len(actions) + bool(shares) > 1:
        suspects = ", ".join(sheet.names[at] for at in unread or weights + actions + shares)
        raise PokerTablesError(
            f"Cannot tell which column holds the weights, or what to make of {quoted(suspects)}. "
            "If this holds several ranges, keep one. Name one column weight, and delete any other "
            "that is not an action or a note."
        )
    _refuse_suits_apart(sheet, hands)
    # One action may be listed twice, for two sizes of a raise.
    telling = [*words, *statistics] if actions else sorted(kinds, key=weights.__contains__)
    _refuse_repeats(sheet, [hands, *actions], telling)

    export = _weighed(sheet, hands, shares or weights, is_by_action=bool(shares))
    if actions or shares:
        names = [sheet.names[at] for at in shares for _ in sheet.lines] or sheet.columns[actions[0]]
        choices = [(h, name, share) for (h, share), name in zip(export.rows, names, strict=True)]
        reached = _weighed(sheet, hands, weights).rows if shares and weights else None
        kept = played(choices, {h: weight or 0.0 for h, weight in reached} if reached else None)
        export = kept._replace(notes=export.notes + kept.notes)
    title = (f"Skipped {quoted(sheet.title)}, above the header.",) if sheet.title else ()
    return export._replace(notes=title + export.notes)


def _hands_and_kinds(sheet: Sheet) -> tuple[int, dict[int, Kind]]:
    """The column of hands, and what each of the others holds."""
    keys = [*map(heading_key, sheet.names)]
    # Beside a count of combos, as in our own tables, `combo` is only an example of the hand.
    headings = ["hand"] if {"hand", "combos"} <= {*keys} else HAND_HEADINGS
    hands = next(keys.index(heading) for heading in headings if heading in keys)
    if "" in sheet.columns[hands]:
        row = sheet.columns[hands].index("")
        cells = sheet.separator.join(column[row] for column in sheet.columns)
        raise PokerTablesError(f"Line {sheet.lines[row] or row + 1}, {quoted(cells)}, has no hand.")
    return hands, {
        at: _kind(sheet.names[at], sheet.columns[at])
        for at, key in enumerate(keys)
        if at != hands and {key, keys[hands]} != {"combo", "hand"}
    }


def _kind(name: str, column: list[str]) -> Kind:
    key, cells = heading_key(name), {*column} - {""}
    if is_weight(name):
        return Kind.WEIGHTS
    if not cells:
        return Kind.HARMLESS
    if is_statistic(name):
        return Kind.STATISTIC
    _refuse_situations(name, column)
    if _SITUATION.fullmatch(key):
        return Kind.HARMLESS
    figures = [] if figure_of(min(cells)) is None else [*map(figure_of, cells)]
    if not figures or None in figures:
        if key in ("action", "move") or any(map(is_fold, cells)) or all(map(is_action, cells)):
            return Kind.ACTIONS
        figures = []
    if is_action(name):
        # A push chart's figures are stacks.
        return Kind.FIGURES if unit_in_heading(name) == BIG_BLINDS else Kind.SHARES
    if {cell.lower() for cell in cells} <= _YES_OR_NO and len({*column}) > 1:
        # It may say which hands are in the range.
        return Kind.WORDS if _OF_THE_CARDS.search(key) else Kind.FIGURES
    if _REMARK.fullmatch(key) and (key or not figures or _numbers_the_rows(column)):
        return Kind.HARMLESS
    if figures:
        may_be_shares = all(0 <= figure <= 100 for figure in figures if figure)
        return Kind.FIGURES if may_be_shares else Kind.STATISTIC
    if any(figure_of(cell) is not None for cell in cells) or all(map(looks_like_hands, cells)):
        return Kind.FIGURES
    # The same word in every row says nothing of any hand.
    return Kind.WORDS if len({*column}) > 1 else Kind.HARMLESS


def _numbers_the_rows(column: list[str]) -> bool:
    """As a data frame's index does, under no heading."""
    return all(map(str.isdigit, column)) and len({*column}) == len(column)


def _weighed(sheet: Sheet, hands: int, columns: list[int], is_by_action: bool = False) -> Export:
    """A row for each cell of these columns, which share one scale."""
    rows = [
        Row(line, hand, figure or "0" if is_by_action else figure)
        for at in columns
        for line, hand, figure in zip(
            sheet.lines, sheet.columns[hands], sheet.columns[at], strict=True
        )
    ] or [
        Row(line, hand, None) for line, hand in zip(sheet.lines, sheet.columns[hands], strict=True)
    ]
    names = " ".join(sheet.names[at] for at in columns).lower()
    in_percent = bool(re.search("%|percent|pct", names))
    is_named = not is_by_action or bool(re.search(f"fold|{WEIGHT_WORDS}", names))
    return weighed(rows, in_percent=in_percent, is_named=is_named)


def _refuse_situations(name: str, column: list[str]) -> None:
    labels = {cell.upper() for cell in {*column} if cell}
    if len(labels) > 1 and (
        _SITUATION.fullmatch(heading_key(name)) or all(map(SITUATION_LABEL.fullmatch, labels))
    ):
        raise several_ranges(f"the column {quoted(name)} has", filter(None, column))


def _refuse_suits_apart(sheet: Sheet, hands: int) -> None:
    """AK beside `suited` is not all of AK."""
    for name, column in zip(sheet.names, sheet.columns, strict=True):
        if _SUITING.fullmatch(name) or any(map(_SUITING.fullmatch, {*column[:200]} - {"s", "S"})):
            for hand, cell in zip(sheet.columns[hands], column, strict=True):
                if cell and re.fullmatch(r"(?i)(\w)(?!\1)\w\+?", hand):
                    raise PokerTablesError(
                        f"The column {quoted(name)} says which suits {quoted(hand)} has. Write "
                        "that in the hand, as in AKs or AKo."
                    )


def _refuse_repeats(sheet: Sheet, subject: list[int], others: list[int]) -> None:
    """A column of any name tells ranges apart, if it differs between rows of the same hand."""
    subjects = [*zip(*(sheet.columns[at] for at in subject), strict=True)] if others else []
    for at in others if (different := len({*subjects})) < len(subjects) else ():
        if len({*zip(subjects, sheet.columns[at], strict=True)}) > different:
            raise several_ranges(f"the column {quoted(sheet.names[at])} has", sheet.columns[at])
