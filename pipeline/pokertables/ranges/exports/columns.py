"""A sheet whose header names a column of hands, and perhaps of weights or actions."""

import re
from collections import defaultdict
from collections.abc import Sequence

from pokertables.errors import PokerTablesError, quoted
from pokertables.ranges.exports.export import Export, Row, several_ranges, weighed
from pokertables.rules.game import Game
from pokertables.sheets.amounts import figure_of
from pokertables.sheets.sheet import Sheet, find_sheet, heading_key

# Where there are several, the earliest here holds the hands.
HAND_HEADINGS = ("combo", "hand", "hands", "cards", "holecards", "holding", "range", "combos")
_WEIGHT = re.compile("weights?|freq|frequency|percent|percentage|pct|probability")
_PLAYS = "check|call|limp|complete|open|raise|iso|squeeze|[3-5]?bet|push|jam|shove|allin"
_ACTION = re.compile(f"(fold|{_PLAYS})([0-9]+(bb|x)?)?({_WEIGHT.pattern})?")
# What tells one range from another.
_SITUATION = re.compile(
    "(hero|villain|vs)?(position|pos|seat)|(effective)?stack(size|depth)?(bb)?|depth|bb|ante"
    "|spot|scenario|situation|decision|(range|chart)name|player|opponents|board|flop|street"
)
_REMARK = re.compile("notes?|comments?|category|group|type|(hand|combo)?id|index|no|")
_NOT_WEIGHTS = re.compile("combos|count|ev|equity|(equity)?rank")
_MAY_BE_HEADER = re.compile("combo|hand|cards|holding|range|stack|position", re.I)
# Frequencies are rounded, so a hand's may add up to a little over 1.
_NEARLY_ONE = 1.02


def read(text: str, _game: Game) -> Export | None:
    if "\n" not in text.strip() or not _MAY_BE_HEADER.search(text, 0, 2_000):
        return None
    # A space parts cells only in a header such as `hand weight`, not in `my range`.
    sheet = find_sheet(text, _fit) or find_sheet(text, lambda cells: _fit(cells) > 2, " ")
    # A lone word such as `Range`, above rows of terms, is a title.
    if not sheet or (len(sheet.names) == 1 and sheet.too_long):
        return None
    for row, cells in sheet.too_long.items():
        raise PokerTablesError(
            f"Line {sheet.lines[row]}, {quoted(cells)}, has more cells than the header."
        )
    if _fit(sheet.names) > 1:
        return from_sheet(sheet)
    _refuse_situations(sheet)
    return None


def _fit(cells: list[str]) -> int:
    """Hands and weights fit best as a header, then hands, then only a stack or a position."""
    keys = [heading_key(cell) for cell in cells if cell and len(cell) < 50]
    # A grid may have `hand` in its corner.
    if {*keys} & {*HAND_HEADINGS} and not {"a", "k"} <= {*keys}:
        return 2 + any(map(_is_weight, cells))
    return len(keys) > 1 and keys[0] in ("stack", "position")


def _is_weight(name: str) -> bool:
    return name.strip("()") == "%" or bool(_WEIGHT.fullmatch(heading_key(name)))


def from_sheet(sheet: Sheet) -> Export:
    if not sheet.lines:
        return Export([])
    keys = [*map(heading_key, sheet.names)]
    # Beside a count of combos, as in our own tables, `combo` is only an example of the hand.
    headings = ["hand"] if {"hand", "combos"} <= {*keys} else HAND_HEADINGS
    hands = next(keys.index(heading) for heading in headings if heading in keys)
    if "" in sheet.columns[hands]:
        row = sheet.columns[hands].index("")
        cells = sheet.separator.join(column[row] for column in sheet.columns)
        raise PokerTablesError(f"Line {sheet.lines[row] or row + 1}, {quoted(cells)}, has no hand.")

    used = (
        any(cells) or _is_weight(n) for n, cells in zip(sheet.names, sheet.columns, strict=True)
    )
    others = [at for at, is_used in enumerate(used) if is_used and at != hands]
    actions = next((at for at in others if _holds_actions(keys[at], sheet.columns[at])), None)
    others = [at for at in others if at != actions]
    _refuse_situations(sheet, others)
    weights = _weight_columns(sheet, others, has_actions=actions is not None)
    _refuse_repeats(sheet, hands, actions, [at for at in others if at not in weights])

    notes = [f"Skipped {quoted(sheet.title)}, above the header."] if sheet.title else []
    names = [sheet.names[at] for at in weights]
    is_by_action = len(weights) > 1 or any(keys[at].startswith("fold") for at in weights)
    if len(names) == 1 and not _is_weight(names[0]) and not is_by_action:
        notes.append(f"Took the column {quoted(names[0])} as the weights.")
    figures: list[Sequence[str | None]] = [sheet.columns[at] for at in weights]
    rows = [
        Row(line, hand, figure or "0" if is_by_action else figure)
        for column in figures or [[None] * len(sheet.lines)]
        for line, hand, figure in zip(sheet.lines, sheet.columns[hands], column, strict=True)
    ]
    export = weighed(rows, notes, in_percent=bool(re.search("(?i)%|percent|pct", str(names))))
    if actions is not None:
        return _less_folds(export, sheet.columns[actions])
    if is_by_action:
        return _less_folds(export, [name for name in names for _ in sheet.lines])
    return export


def _holds_actions(key: str, cells: list[str]) -> bool:
    return key in ("action", "move") or all(_ACTION.fullmatch(heading_key(c)) for c in {*cells})


def _weight_columns(sheet: Sheet, others: list[int], has_actions: bool) -> list[int]:
    """None, one, or one for each action."""
    keys = {at: heading_key(sheet.names[at]) for at in others}
    named = [at for at in others if _is_weight(sheet.names[at])]
    by_action = [at for at in others if _ACTION.fullmatch(keys[at])]
    if (
        by_action
        and not named
        and not has_actions
        and [keys[at][:4] for at in by_action] != ["fold"]
    ):
        return by_action
    found = named or [
        at
        for at, key in keys.items()
        if not (_SITUATION.fullmatch(key) or _REMARK.fullmatch(key))
        # The same word in every row says nothing of any hand.
        and (len({*sheet.columns[at]}) > 1 or figure_of(sheet.columns[at][0]) is not None)
    ]
    is_doubtful = found and (_NOT_WEIGHTS.fullmatch(keys[found[0]]) or found[0] in by_action)
    if len(found) > 1 or is_doubtful:
        raise PokerTablesError(
            f"Cannot tell which column of {quoted(', '.join(sheet.names))} holds the weights. "
            "If it holds several ranges, keep one. Name one column weight, or keep only the hands."
        )
    return found


def _refuse_situations(sheet: Sheet, columns: list[int] | None = None) -> None:
    for at in range(len(sheet.names)) if columns is None else columns:
        name, labels = sheet.names[at], [*filter(None, sheet.columns[at])]
        if _SITUATION.fullmatch(heading_key(name)) and len({*map(str.upper, labels)}) > 1:
            raise several_ranges(f"the column {quoted(name)} has", labels)


def _refuse_repeats(sheet: Sheet, hands: int, actions: int | None, others: list[int]) -> None:
    """A column of any name tells ranges apart, if it differs between rows of the same hand."""
    subjects = [
        *zip(
            sheet.columns[hands], sheet.columns[hands if actions is None else actions], strict=True
        )
    ]
    for at in others if (different := len({*subjects})) < len(subjects) else ():
        is_remark = _REMARK.fullmatch(heading_key(sheet.names[at]))
        if not is_remark and len({*zip(subjects, sheet.columns[at], strict=True)}) > different:
            raise several_ranges(f"the column {quoted(sheet.names[at])} has", sheet.columns[at])


def _less_folds(export: Export, actions: list[str]) -> Export:
    """A hand's weight is the sum over all that does not fold."""
    folds = {action: _is_fold(action) for action in actions}
    totals: dict[str, float] = defaultdict(float)
    for (hands, weight), action in zip(export.rows, actions, strict=True):
        share = 0 if folds[action] else 1 if weight is None else weight
        totals[hands] = max(totals[hands], share) if weight is None else totals[hands] + share
        if totals[hands] > _NEARLY_ONE:
            raise PokerTablesError(
                f"The actions of {quoted(hands)} add up to {totals[hands]:.0%}. If this holds "
                "several ranges, keep one."
            )
    kept = ", ".join(action for action, is_fold in folds.items() if not is_fold)
    note = f"The range is all that does not fold: {quoted(kept)}."
    rows = [(hands, min(round(total, 12), 1.0)) for hands, total in totals.items()]
    return Export(rows, (*export.notes, note))


def _is_fold(action: str) -> bool:
    key = heading_key(action)
    is_fold = re.fullmatch(f"f|fold(s|ed)?({_WEIGHT.pattern})?|muck", key)
    plays = re.search(f"{_PLAYS}|^(r|c|x|b|r?ai)[0-9]*$", key)
    if not is_fold and ("fold" in key or not plays):
        raise PokerTablesError(
            f"Cannot tell whether the action {quoted(action)} folds. Write one action in a row, "
            "such as raise or fold, with its frequency."
        )
    return bool(is_fold)
