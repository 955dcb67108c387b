"""What every format is read to: rows of terms, each with its weight."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pokertables.errors import PokerTablesError, quoted
from pokertables.sheets.amounts import figure_of

# A column of weights that reaches this is in percent. A stray 2 among fractions is a mistake.
_SURELY_PERCENT, _NEARLY_WHOLE = 10, 98
WEIGHT_WORDS = "weights?|freq|frequency|frequencies|percent|percentage|pct|prob|probability|reach"


class Export(NamedTuple):
    # Text in our notation, and the weight that its row gives it, if any.
    rows: Sequence[tuple[str, float | None]]
    notes: tuple[str, ...] = ()
    # Whether four bare ranks are the rainbow hand.
    lists_names: bool = False
    # For a row that cannot be read.
    hint: str = ""


class Row(NamedTuple):
    line: int
    hands: str
    figure: str | None


def weighed(
    rows: Sequence[Row], notes: Iterable[str] = (), in_percent: bool = False, is_named: bool = False
) -> Export:
    """The figures are fractions or percentages: all alike, but for those that have a % sign.

    `is_named` says that a heading calls them weights. Else they are percentages only if some hand
    has 100 in all, since a push chart's figures are stacks.
    """
    values = {row.figure: _value(row) for row in rows if row.figure is not None}
    largest = max((value for text, value in values.items() if "%" not in text), default=0)
    if largest >= _SURELY_PERCENT and not in_percent:
        if not is_named:
            _refuse_unless_some_hand_is_whole(rows, values)
        in_percent = True
        notes = [*notes, f"The weights reach {largest:g}, so they are percentages."]
    elif 0 < largest <= 1 and in_percent:
        # A sheet that shows 50% may be saved as 0.5.
        in_percent = False
        notes = [*notes, "No weight is above 1, so they are fractions, not percentages."]
    weights: dict[str | None, float] = {
        text: value / 100 if in_percent or "%" in text else value for text, value in values.items()
    }
    for row in rows:
        if not 0 <= weights.get(row.figure, 1) <= 1:
            raise _bad_weight(row)
    return Export([(row.hands, weights.get(row.figure)) for row in rows], tuple(notes))


def _refuse_unless_some_hand_is_whole(rows: Sequence[Row], values: dict[str, float]) -> None:
    totals: dict[str, float] = defaultdict(float)
    for row in rows:
        totals[row.hands] += values.get(row.figure or "", 0)
    if (most := max(totals.values())) < _NEARLY_WHOLE:
        raise PokerTablesError(
            f"No hand's figures reach 100, only {most:g}, so they may be stacks or counts. If they "
            "are weights, write each with a %, or put the header hand,weight above them."
        )


def several_ranges(place: str, labels: Iterable[str]) -> PokerTablesError:
    return PokerTablesError(
        f"This holds several ranges: {place} {quoted(', '.join(dict.fromkeys(labels)))}. Keep one."
    )


def _value(row: Row) -> float:
    if (value := figure_of(row.figure or "")) is None:
        raise _bad_weight(row)
    return value


def _bad_weight(row: Row) -> PokerTablesError:
    return PokerTablesError(
        f"{f'Line {row.line}: ' if row.line else ''}{quoted(row.hands)} has the weight "
        f"{quoted(row.figure or '')}. Write 0 to 1, or 0% to 100%."
    )
