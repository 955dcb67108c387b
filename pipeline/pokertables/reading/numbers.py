"""Counts and chances, as numbers or as people type them."""

import re
from fractions import Fraction
from math import inf

from pokertables.errors import PokerTablesError, as_text, quoted
from pokertables.sheets.amounts import PERCENT, is_amount, read_amount, read_amounts

_MAX_CHARACTERS = 1_000


def read_count(name: str, value: object) -> int:
    if is_amount(typed := number_text(value)):
        number, unit = read_amount(typed, name, signed=True)
        if 0 <= number <= 1e15 and number.is_integer() and not unit:
            return int(number)
    raise PokerTablesError(f"{name} must be a whole number from 0 to 10^15, not {quoted(value)}.")


def chance_of(value: object, or_else: str = "") -> float:
    """From 0.25, `25%`, `1/4` or `1 in 4`. `or_else` ends the message for anything else."""
    sides = re.split(r"(?i)/| in ", number_text(value), maxsplit=1)
    if all(map(is_amount, sides)):
        most = 1 if len(sides) == 1 else inf
        read, unit = read_amounts(sides, "A chance", units=[PERCENT], signed=True, at_most=most)
        top, bottom = (*read, 100 if unit == PERCENT else 1)[:2]
        if 0 <= top <= bottom and bottom and (unit in ("", PERCENT) or len(sides) > 1):
            return float(Fraction(str(top)) / Fraction(str(bottom)))
    raise PokerTablesError(
        f"{quoted(value)} is not a chance from 0 to 1. Write 0.25, 25%, 1/4 or '1 in 4'.{or_else}"
    )


def number_text(value: object) -> str:
    too_large = isinstance(value, int) and abs(value) > 10**_MAX_CHARACTERS
    if too_large or len(typed := as_text(value)) > _MAX_CHARACTERS:
        raise PokerTablesError(f"A number has at most {_MAX_CHARACTERS:,} characters.")
    return typed
