"""The one reader of numbers, as people and spreadsheets write them: `1.234,50 €`, `80k`, `10bb`.

The decimal mark is a point or a comma, and the other then groups thousands, as a space may. A list
or a column has one decimal mark, which is found from all of its items.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from math import inf
from numbers import Real
from typing import NamedTuple

from pokertables.errors import PokerTablesError, quoted

BIG_BLINDS, PERCENT = "bb", "%"
CURRENCY = r"(?:(?:US|[ACR])?\$|[€£¥₹₽₩]|USD|EUR|GBP|CHF)"
SUFFIX = r"(?:[kKmM]|[bB]{2}s?|%)"
_SAME_UNIT = {"USD": "$", "US$": "$", "EUR": "€", "GBP": "£"}
_TO_ASCII = str.maketrans("−０１２３４５６７８９．", "-0123456789.")
_POWERS = {"": 0, "k": 3, "m": 6}
_PARTS = re.compile(
    rf"(?P<sign>[-+]?)(?:(?P<before>{CURRENCY}) ?(?P<late_sign>[-+]?))?"
    r"(?P<digits>[0-9.,]+(?:[ '’][0-9][0-9.,]*)*)(?:[eE](?P<power>[-+]?[0-9]{1,3}))?"
    rf" ?(?P<scale>[kKmM]?) ?(?P<after>{CURRENCY}|[bB]{{2}}s?|%)?"
)
_PLAIN = re.compile(r"[0-9]{1,20}(\.[0-9]{1,2})?")
# The whole part, the mark that groups it, and the fraction.
_WITH_POINT = re.compile(r"([0-9]*|[1-9][0-9]{0,2}([, '’])[0-9]{3}(?:\2[0-9]{3})*)(?:\.([0-9]*))?")
_WITH_COMMA = re.compile(r"([0-9]+|[1-9][0-9]{0,2}([. '’])[0-9]{3}(?:\2[0-9]{3})*)(?:,([0-9]*))?")
_MAX_CHARACTERS = 1_000
# Sums of such amounts stay finite.
_LARGEST = 1e300


class Quantity(NamedTuple):
    value: float
    # Empty, `BIG_BLINDS`, `PERCENT` or a currency's sign. 50% has the value 50.
    unit: str


class Amounts(NamedTuple):
    values: tuple[float, ...]
    unit: str


class _Written(NamedTuple):
    # Its value under each decimal mark that fits.
    values: Mapping[str, float]
    unit: str = ""
    digits: str = ""


def read_amounts(
    items: Iterable[object],
    name: str,
    *,
    units: Collection[str] = (),
    signed: bool = False,
    at_most: float = inf,
    beside: Iterable[object] = (),
) -> Amounts:
    """Numbers, or text. A currency is always taken, and `units` are the others that are.

    `at_most` only settles a doubt, as `decimal_marks` says. So do the amounts `beside` these, which
    are written in the same way.
    """
    own = list(items)
    listed = [*own, *beside]
    marks = decimal_marks(listed, at_most)
    read = [quantity_of(item, name, marks, units, signed) for item in own]
    if not marks:
        point, comma = (next(i for i in listed if [*_written(i).values] == [m]) for m in ".,")
        raise PokerTablesError(
            f"{name}: {quoted(point)} and {quoted(comma)} write numbers in two ways. Write them "
            "all as in 1234.5."
        )
    return Amounts(tuple(value for value, _ in read), unit_of(read, name))


def read_amount(
    value: object,
    name: str,
    *,
    units: Collection[str] = (),
    signed: bool = False,
    at_most: float = inf,
) -> Quantity:
    return quantity_of(value, name, decimal_marks([value], at_most), units, signed)


def decimal_marks(items: Iterable[object], at_most: float = inf, commas_group: bool = True) -> str:
    """The marks that fit every number among the items: both, one, or none if they disagree.

    Where nothing else tells, 10.125 is a fraction if 10125 is over `at_most`, and 1,500 is
    thousands if `commas_group`.
    """
    marks, doubts = {".", ","}, []
    for item in items:
        written = _written(item)
        if len(written.values) == 1:
            marks &= written.values.keys()
        elif written.values and written.values["."] != written.values[","]:
            doubts.append(written)
    if len(marks) == 2 and doubts:
        fitting = {mark for mark in marks if all(_fits(each, mark, at_most) for each in doubts)}
        if len(fitting) == 1:
            marks = fitting
        elif commas_group and all("," in each.digits for each in doubts):
            marks = {"."}
    return "".join(sorted(marks))


def quantity_of(
    item: object, name: str, marks: str, units: Collection[str] = (), signed: bool = False
) -> Quantity:
    """One item of a list or a column whose `decimal_marks` are known."""
    values, unit, digits = _written(item)
    if not values or (unit in (BIG_BLINDS, PERCENT) and unit not in units):
        kind = {BIG_BLINDS: " of chips", PERCENT: " with no % sign"}.get(unit, "")
        raise PokerTablesError(f"{name} must be a number{kind}, not {quoted(item)}.")
    value, *others = {values[marks]} if marks in values else {*values.values()}
    if others:
        scale = "".join(re.findall(r"(?<=\d) ?[kK]", str(item)))
        raise PokerTablesError(
            f"{name} is {quoted(item)}, which could be thousands or a fraction. Write "
            f"{re.sub('[.,]', '', digits)}{scale} or {digits.replace(',', '.')}0{scale}."
        )
    if value < 0 and not signed:
        raise PokerTablesError(f"{name} must be a number of 0 or more, not {quoted(item)}.")
    return Quantity(value, unit)


def unit_of(quantities: Iterable[Quantity], name: str) -> str:
    """A currency may be left off some. But beside 10bb or 50%, a bare number could be chips."""
    units = {unit for value, unit in quantities if value}
    if len(units - {""}) > 1 or (len(units) > 1 and units & {BIG_BLINDS, PERCENT}):
        mixed = " and ".join(sorted(unit or "plain numbers" for unit in units))
        raise PokerTablesError(f"{name} must be in one unit, not in {mixed}.")
    return max(units, default="")


def shared_unit(units: Mapping[str, str]) -> str:
    """Of amounts that are added up, by their names. One with no unit has that of the rest."""
    names = {unit: name for name, unit in units.items() if unit}
    if len(names) > 1:
        each = " and ".join(f"{name} is in {unit}" for unit, name in names.items())
        raise PokerTablesError(f"The units differ: {each}. Write them all in one.")
    return next(iter(names), "")


def unit_in_heading(heading: str) -> str:
    """As in `Rake ($)` and `Rake in BB`."""
    found = re.search(rf"(?<![A-Za-z])({CURRENCY}|[bB]{{2}}s?)(?![A-Za-z])", heading)
    return _written(f"1{found[1]}").unit if found else ""


def is_amount(text: str) -> bool:
    return bool(_written(text).values)


def figure_of(cell: str) -> float | None:
    """For a weight: a small number, in which any comma is a decimal mark. A % sign is ignored."""
    values, unit, _ = _parse(cell, is_small=True)
    return next(iter(values.values()), None) if unit in ("", PERCENT) else None


def _fits(written: _Written, mark: str, at_most: float) -> bool:
    return abs(written.values[mark]) <= (100 if written.unit == PERCENT else at_most)


def _written(item: object) -> _Written:
    if isinstance(item, str):
        return _parse(item)
    if isinstance(item, float | Real | Decimal) and not isinstance(item, bool):
        with suppress(OverflowError, ValueError):
            if abs(number := float(item)) <= _LARGEST:
                return _Written({".": number, ",": number})
    return _Written({})


@lru_cache(4096)
def _parse(text: str, is_small: bool = False) -> _Written:
    """A small number has no thousands, so 5K and `2 500` are left to be hands and terms."""
    if plain := _PLAIN.fullmatch(text):
        return _Written(dict.fromkeys("." if plain[1] else ".,", float(text)))
    parts = len(text) <= _MAX_CHARACTERS and _PARTS.fullmatch(
        " ".join(text.translate(_TO_ASCII).split())
    )
    if not parts or (parts["sign"] and parts["late_sign"]) or (parts["before"] and parts["after"]):
        return _Written({})
    sign, scale = parts["sign"] or parts["late_sign"] or "", parts["scale"].lower()
    power = int(parts["power"] or 0) + _POWERS[scale]
    values: dict[str, float] = {}
    for mark, form in (".", _WITH_POINT), (",", _WITH_COMMA):
        if not (found := form.fullmatch(parts["digits"])) or not (found[1] or found[3]):
            continue
        whole, grouping, fraction = found.groups("")
        # Nobody counts thousands of millions, so 1.250M is a fraction.
        if not ((grouping and (is_small or scale == "m")) or (scale and is_small)):
            value = float(f"{sign}{whole.replace(grouping, '')}.{fraction}e{power}")
            values |= {mark: value} if abs(value) <= _LARGEST else {}
    unit = parts["before"] or parts["after"] or ""
    unit = BIG_BLINDS if unit.lower().startswith(BIG_BLINDS) else _SAME_UNIT.get(unit, unit)
    if unit in ("$", "£") and len(values) == 2 and "," in parts["digits"]:
        # Dollars and pounds group thousands with a comma, and seldom have three decimals.
        del values[","]
    return _Written(values, unit, parts["digits"])
