"""A tournament's lists of amounts: in Python, typed or in a file, and perhaps with names."""

import os
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Set
from itertools import islice
from math import inf
from typing import Any, NamedTuple

from pokertables.errors import PokerTablesError, quoted
from pokertables.phrases import counted
from pokertables.sheets.amounts import Amounts, is_amount, read_amounts
from pokertables.sheets.files import FILE_NAME, read_file, refuse_uncalculated
from pokertables.sheets.lists import split_amounts
from pokertables.sheets.sheet import find_sheet, heading_key, split_rows

MAX_AMOUNTS = 100_000
# Sums of chips then keep every digit that matters.
_SMALLEST, _LARGEST = 1e-9, 1e15
# Labels of lines that hold an amount, but no player's.
_NOT_A_PLAYER = re.compile(
    r"(?i)((sub|grand ?)?tota+l(e?s?)|average|avg)\b.*|gesamt.*|(sum(me|a)?|somme|mean|level"
    r"|(big |small )?blinds?|antes?|prize ?pool|entries|players( left)?)\W*"
)
_GONE_OUT = ("out", "busted", "eliminated")
_NAME_HEADINGS = ("name", "player", "playername", "nickname", "screenname")
_HEADINGS = {
    "stacks": ("stack", "stacks", "chips", "chipcount", "chipcounts", "chipstack"),
    "bounties": ("bounty", "bounties"),
}


class Pasted(NamedTuple):
    text: str
    # The cells that a workbook stores as numbers.
    stored: frozenset[str] = frozenset()

    def numbers(self, items: Iterable[str]) -> list[float | str]:
        return [float(item) if item in self.stored else item for item in items]


def is_file_name(argument: str) -> bool:
    return argument.startswith("@") or bool(FILE_NAME.fullmatch(argument))


def pasted(given: str | os.PathLike[str]) -> Pasted:
    """The text itself, unless it is a path, `@FILE`, or a name such as `prizes.txt`."""
    if isinstance(given, str) and not is_file_name(given):
        return Pasted(given)
    text, stored = read_file(given.removeprefix("@") if isinstance(given, str) else given, bool)
    refuse_uncalculated(text)
    return Pasted(text, stored)


def amounts_of(
    name: str,
    given: Any,
    example: str,
    units: Collection[str] = (),
    signed: bool = False,
    at_most: float = inf,
) -> Amounts:
    """A caller's list, of numbers or of their texts. The options are those of `read_amounts`."""
    try:
        if isinstance(given, str | bytes | Mapping | Set):
            raise TypeError
        items = list(islice(given, MAX_AMOUNTS + 1))
    except TypeError:
        raise PokerTablesError(
            f"{name} is a list of numbers, such as {example}, not {quoted(given, repr)}."
        ) from None
    if len(items) > MAX_AMOUNTS:
        raise PokerTablesError(f"{name} has over {counted(MAX_AMOUNTS, 'number')}.")
    # Nobody writes a small fraction as 2,500 or 2.500, so the limit settles nothing there.
    if any(isinstance(item, str) and re.search(r",|\.\d\d0(?!\d)", item) for item in items):
        at_most = inf
    found = read_amounts(items, name, units=units, signed=signed, at_most=at_most)
    for item, value in zip(items, found.values, strict=True):
        if value and not _SMALLEST <= abs(value) <= _LARGEST:
            raise PokerTablesError(f"{name} must be 0, or from 10^-9 to 10^15, not {quoted(item)}.")
    return found


def plain_list(
    lines: Sequence[str], name: str, would_do: Callable[[int], bool] = lambda _: True
) -> list[str]:
    """Several lines of two numbers are two columns, of which one may be seats or places."""
    lines = [line[1:-1] if re.fullmatch(r'"[^"]*"', line) else line for line in lines]
    items = split_amounts(lines, would_do)
    if len(items) > len(lines) > 1 and all(re.match(r"#?\d{1,5}[.:)]?[\s;|]", s) for s in lines):
        leading = [int(re.findall(r"\d+", line)[0]) for line in lines]
        if len(items) == 2 * len(lines) or sorted(leading) == [*range(1, len(lines) + 1)]:
            raise PokerTablesError(
                f"In the {name}, {quoted(lines[0])} could be several amounts, or start with a seat "
                "or a place. Write one amount on each line, or put headings above the columns."
            )
    return items


def typed_list(
    arguments: Sequence[str], name: str, would_do: Callable[[int], bool]
) -> Sequence[float | str] | Mapping[str, float | str]:
    """A command's stacks or bounties, by name if they have names: typed, or in one file."""
    if not any(map(is_file_name, arguments)):
        return _from_lines(_paired(arguments), name, would_do, Pasted(""))
    if len(arguments) > 1:
        raise PokerTablesError(f"Give the {name} in one file, or type them all, but not both.")
    source = pasted(arguments[0])
    lines = [line for line in map(str.strip, source.text.splitlines()) if line.strip(",;")]
    if (headed := _under_headings(source, _HEADINGS[name])) is not None:
        return headed
    numbered = [re.match(rf"{at}[, ](?!00)", line) for at, line in enumerate(lines, 1)]
    if len(lines) > 1 and all(numbered):
        raise PokerTablesError(
            f"In the {name}, {quoted(lines[0])} could be one amount, or a seat and another. Write "
            "its digits alone, or put headings above the columns, as in seat,stack."
        )
    return _from_lines([line.strip(",") for line in lines], name, would_do, source)


def _paired(arguments: Sequence[str]) -> list[str]:
    """Each line of each argument. `Ann 5000 Ben 3000` comes as four, and is two."""
    lines = [line.strip() for each in arguments for line in each.splitlines() if line.strip()]
    names, amounts = lines[::2], lines[1::2]
    are_names = all(re.fullmatch(r"[^\W\d][^,;=]*", n) and not is_amount(n) for n in names)
    if are_names and len(names) == len(amounts) and all(map(is_amount, amounts)):
        return [f"{n.rstrip(':')}\t{each}" for n, each in zip(names, amounts, strict=True)]
    return lines


def _under_headings(
    source: Pasted, headings: Collection[str]
) -> Sequence[float | str] | Mapping[str, float | str] | None:
    sheet = find_sheet(source.text, lambda cells: any(heading_key(c) in headings for c in cells))
    if sheet is None:
        return None
    keys = list(map(heading_key, sheet.names))
    wanted, names = (
        [column for key, column in zip(keys, sheet.columns, strict=True) if key in among]
        for among in (headings, _NAME_HEADINGS)
    )
    if len(wanted) > 1 or re.search(r"\d", sheet.names[[k in headings for k in keys].index(True)]):
        raise PokerTablesError(
            f"Keep one column of plain amounts, of {quoted(', '.join(sheet.names))}."
        )
    for row in sheet.too_long.values():
        raise PokerTablesError(
            f"{quoted(row)} has more cells than there are headings. Write amounts with no commas."
        )
    for amount, *cells in zip(wanted[0], *sheet.columns, strict=True):
        for cell in cells:
            if _NOT_A_PLAYER.fullmatch(cell) or (cell.lower() in _GONE_OUT and amount != "0"):
                raise PokerTablesError(
                    f"{quoted(amount)} is beside {quoted(cell)}, so it may be no player's. Keep "
                    "one line for each player who is still in."
                )
    amounts = source.numbers(wanted[0])
    return _by_name(names[0], amounts) if names else amounts


def _from_lines(
    lines: list[str], name: str, would_do: Callable[[int], bool], source: Pasted
) -> Sequence[float | str] | Mapping[str, float | str]:
    if not any(map(_has_a_name, lines)):
        return source.numbers(plain_list(lines, name, would_do))
    # One mark parts every line, the surest first. In `Ann 5,000` it is the space.
    readings = ([_name_and_amount(line, mark) for line in lines] for mark in "\t;|=: ,")
    pairs = min(readings, key=lambda each: each.count(None))
    if None in pairs:
        odd = quoted(lines[pairs.index(None)])
        raise PokerTablesError(f"{odd} is not a name and one amount. Write each as in Ann=5000.")
    names, amounts = zip(*filter(None, pairs), strict=True)
    return _by_name(names, source.numbers(amounts))


def _has_a_name(line: str) -> bool:
    """It starts with a letter, and is more than a currency."""
    start = re.split(r"[,;|=:\t/]|(?<=\d) ", line.strip('"'))[0]
    return bool(re.match(r"[^\W\d]", start) and re.search(r"\d", line)) and not is_amount(start)


def _name_and_amount(line: str, mark: str) -> tuple[str, str] | None:
    if mark != " ":
        cells = [cell for _, row in split_rows(line, mark, strict=False) for cell in row if cell]
    elif re.search(r"[\t;|=]|,\d{4}|^\S*,\S", line):
        return None
    else:
        cells = [cell.rstrip(",") for cell in re.split(r"\s+(?=[^\w\s]?\d)", line, maxsplit=1)]
    return (cells[0], cells[1]) if len(cells) == 2 and is_amount(cells[1]) else None


def _by_name(names: Sequence[str], amounts: Sequence[float | str]) -> dict[str, float | str]:
    for name, count in Counter(names).items():
        if count > 1 or not name or _NOT_A_PLAYER.fullmatch(name):
            raise PokerTablesError(
                f"{quoted(name)} is not one player's name. Give each player one line, with a name "
                "of their own, as in Ann=5000."
            )
    return dict(zip(names, amounts, strict=True))
