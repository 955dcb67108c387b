"""JSON: a list of terms or of records, or an object from hands to weights or to actions."""

import json
import re

from pokertables.errors import PokerTablesError, quoted
from pokertables.ranges.exports.columns import HAND_HEADINGS, from_sheet
from pokertables.ranges.exports.export import Export, several_ranges
from pokertables.ranges.exports.trimming import looks_like_hands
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
    if all(map(looks_like_hands, value)):
        is_weighed = any(figure_of(_cell(item)) is not None for item in value.values())
        name = "weight" if is_weighed else "action"
        return [
            {"hand": hand} | (item if isinstance(item, dict) else {name: item})
            for hand, item in value.items()
        ]
    held = [item for key, item in value.items() if heading_key(key) in HAND_HEADINGS]
    if not held and any(map(looks_like_hands, value)):
        raise PokerTablesError(f"The key {quoted(min(value, key=looks_like_hands))} is not a hand.")
    if len(ranges := held or [*value.values()]) > 1:
        raise several_ranges("its keys are", value)
    return _records(ranges[0])


def _cell(value: object) -> str:
    return "" if value is None else str(int(value) if isinstance(value, bool) else value).strip()
