"""JSON: a list of terms or of records, or an object from hands to weights or to actions.

It becomes the rows of a sheet, so that the same rules judge its fields.
"""

import json
import re
from itertools import dropwhile

from pokertables.errors import PokerTablesError, quoted
from pokertables.ranges.exports.actions import is_action
from pokertables.ranges.exports.columns import HAND_HEADINGS, from_sheet, is_statistic, is_weight
from pokertables.ranges.exports.export import Export, several_ranges
from pokertables.ranges.exports.trimming import looks_like_hands
from pokertables.rules.game import Game
from pokertables.sheets.amounts import figure_of
from pokertables.sheets.sheet import Sheet, heading_key

_START = re.compile(r"""\s*(?:[\[{]\s*)+["']""")
# Lists and objects that say where a range comes from.
_ABOUT_THE_RANGE = ("sequence", "children", "meta", "metadata", "tags", "stacks", "blinds")
_TAKES_AWAY = re.compile("(?i)excl|except|dead|without|remove")

Record = dict[str, object]


def read(text: str, _game: Game) -> Export | None:
    if not _START.match(text):
        return None
    try:
        # Python prints the same with single quotes. Numbers stay text, since 22 is a hand.
        value = json.loads(
            text if '"' in text else text.replace("'", '"'),
            parse_int=str,
            parse_float=str,
            object_pairs_hook=_record,
        )
        records = _records(value)
    except (ValueError, RecursionError) as error:
        raise PokerTablesError(f"This is not valid JSON: {error}.") from None
    names = [*{name: None for record in records for name in record}]
    if not any(map(_is_hand_heading, names)):
        raise PokerTablesError(
            f"The JSON has no field named hand, only {quoted(', '.join(names))}."
        )
    records = [*dropwhile(_is_summary, records)]
    columns = [[_cell(record.get(name)) for record in records] for name in names]
    filled = {n: cells for n, cells in zip(names, columns, strict=True) if _has(records, n)}
    return from_sheet(Sheet([*filled], [*filled.values()], [0] * len(records), {}, "", ","))


def _records(value: object, actions: tuple[str, ...] = ()) -> list[Record]:
    """`actions` names the places of a hand's list of shares."""
    if isinstance(value, list):
        items = [item if isinstance(item, dict) else {"hand": item} for item in value]
        return [_flat(item, actions) for item in items]
    if not isinstance(value, dict):
        return [{"hand": value}]
    if all(map(looks_like_hands, value)):
        is_weighed = any(figure_of(_cell(item)) is not None for item in value.values())
        name = "weight" if is_weighed else "action"
        items = [item if isinstance(item, dict) else {name: item} for item in value.values()]
        return [{"hand": h} | _flat(item, actions) for h, item in zip(value, items, strict=True)]
    held = [*filter(_is_hand_heading, value)]
    if not held and any(map(looks_like_hands, value)):
        raise PokerTablesError(f"The key {quoted(min(value, key=looks_like_hands))} is not a hand.")
    if len(ranges := held or [key for key in value if key != "actions"] or [*value]) > 1:
        raise several_ranges("its keys are", value)
    beside = {key: item for key, item in value.items() if key != ranges[0]}
    if isinstance(listed := beside.get("actions"), list) and not isinstance(value[ranges[0]], list):
        actions = tuple(map(_action_name, listed))
        del beside["actions"]
    return _with_fields(_records(value[ranges[0]], actions), beside)


def _with_fields(records: list[Record], beside: Record) -> list[Record]:
    """A field beside the hands holds for all of them, or is a list with an item for each."""
    for key, item in beside.items():
        says_something = is_weight(key) or heading_key(key) in ("action", "move")
        if heading_key(key) in _ABOUT_THE_RANGE or is_statistic(key):
            continue
        if isinstance(item, list) and len(item) == len(records):
            records = [
                _record([*record.items(), *_flat({key: each}, ()).items()])
                for record, each in zip(records, item, strict=True)
            ]
        elif item and (isinstance(item, list | dict) or _TAKES_AWAY.match(key)):
            raise _unknown_shape(key, item)
        elif says_something:
            records = [_record([*record.items(), (key, item)]) for record in records]
    return records


def _flat(record: Record, actions: tuple[str, ...]) -> Record:
    """With a field for each action, whether the shares come as an object or as a list."""
    fields: list[tuple[str, object]] = []
    for key, item in record.items():
        if not isinstance(item, list | dict):
            fields.append((key, item))
        elif is_statistic(key):
            continue
        elif isinstance(item, dict) and not is_action(key):
            fields += _flat(item, actions).items()
        elif actions and isinstance(item, list) and len(item) == len(actions):
            # Two raises may have the same name.
            named = zip(actions, item, strict=True)
            fields += [(name + " " * n, share) for n, (name, share) in enumerate(named)]
        else:
            raise _unknown_shape(key, item)
    return _record(fields)


def _record(fields: list[tuple[str, object]]) -> Record:
    record = dict(fields)
    for key, item in fields if len(record) < len(fields) else ():
        if item != record[key]:
            raise PokerTablesError(f"The JSON gives {quoted(key)} two values. Keep one.")
    return record


def _action_name(action: object) -> str:
    if isinstance(action, dict):
        return next((_cell(action[key]) for key in ("name", "type") if key in action), "?")
    return _cell(action)


def _is_hand_heading(name: str) -> bool:
    return heading_key(name) in HAND_HEADINGS


def _is_summary(record: Record) -> bool:
    """Each action's share of all hands, which may stand before them as a title."""
    return all(
        is_action(key) and figure_of(_cell(item)) is not None for key, item in record.items()
    )


def _has(records: list[Record], name: str) -> bool:
    return any(name in record for record in records)


def _unknown_shape(key: str, item: object) -> PokerTablesError:
    shape = "list" if isinstance(item, list) else "object" if isinstance(item, dict) else "field"
    return PokerTablesError(
        f"Cannot tell what the JSON's {shape} {quoted(key)} means for the range. Delete it, or "
        'write each hand as in "KK": 0.5 or "KK": {"raise": 0.5, "fold": 0.5}.'
    )


def _cell(value: object) -> str:
    return "" if value is None else str(int(value) if isinstance(value, bool) else value).strip()
