"""JSON: a list of terms or of records, or an object from hands to weights or to actions."""

import json
import re

from pokertables.errors import PokerTablesError, quoted
from pokertables.ranges.exports.columns import HAND_HEADINGS, from_sheet
from pokertables.ranges.exports.export import Export, several_ranges
from pokertables.rules.game import Game
from pokertables.sheets.amounts import figure_of
from pokertables.sheets.sheet import Sheet, heading_key

_START = re.compile(r"""\s*(?:[\[{]\s*)+["']""")


def read(text: str, _game: Game) -> Export | None:
    if not _START.match(text):
        return None
    try:
        # Python prints the same with single quotes. Numbers stay text, since 22 is a hand.
        value = json.loads(
            text if '"' in text else text.replace("'", '"'), parse_int=str, parse_float=str
        )
    except (ValueError, RecursionError) as error:
        raise PokerTablesError(f"This is not valid JSON: {error}.") from None
    records = _records(value)
    names = [*{name: None for record in records for name in record}]
    if not {*map(heading_key, names)} & {*HAND_HEADINGS}:
        raise PokerTablesError(
            f"The JSON has no field named hand, only {quoted(', '.join(names))}."
        )
    columns = [[_cell(record.get(name)) for record in records] for name in names]
    return from_sheet(Sheet(names, columns, [0] * len(records), {}, "", ","))


def _records(value: object) -> list[dict[str, object]]:
    """As the rows of a sheet."""
    if isinstance(value, list):
        return [item if isinstance(item, dict) else {"hand": item} for item in value]
    if not isinstance(value, dict):
        return [{"hand": value}]
    if all(figure_of(_cell(item)) is not None for item in value.values()):
        return [{"hand": hand, "weight": weight} for hand, weight in value.items()]
    if not any(re.search("[b-gilnpu]{2}|^co$|[sb]b$", key, re.I) for key in value):
        return [
            {"hand": hand} | (item if isinstance(item, dict) else {"action": item})
            for hand, item in value.items()
        ]
    held = [item for key, item in value.items() if heading_key(key) in HAND_HEADINGS]
    if len(ranges := held or [*value.values()]) > 1:
        raise several_ranges("its keys are", value)
    return _records(ranges[0])


def _cell(value: object) -> str:
    return "" if value is None else str(int(value) if isinstance(value, bool) else value).strip()
