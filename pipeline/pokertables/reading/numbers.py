"""Counts, amounts and chances, as numbers or as people type them."""

import math
import re
from contextlib import suppress
from fractions import Fraction

from pokertables.errors import PokerTablesError, as_text, quoted
from pokertables.sheets.amounts import THOUSANDS, amount_of

# Much of the world writes a thousand as 1.000.
_DOTTED = re.compile(r"[1-9]\d{0,2}\.000")
_MAX_CHARACTERS = 1_000


def whole_number(name: str, value: object) -> int:
    with suppress(ValueError):
        number = float(_unambiguous(value))
        if 0 <= number <= 1e15 and number.is_integer():
            return int(number)
    raise PokerTablesError(f"{name} must be a whole number from 0 to 10^15, not {quoted(value)}.")


def amount(name: str, value: object) -> float:
    typed = number_text(value)
    try:
        number = float(typed)
    except ValueError:
        number = amount_of(typed, name)
    if not 0 <= number <= 1e300:
        raise PokerTablesError(f"{name} must be a number of 0 or more, not {quoted(value)}.")
    return number


def chance_of(value: object, or_else: str = "") -> float:
    """From 0.25, `25%`, `1/4` or `1 in 4`. `or_else` ends the message for anything else."""
    spelled = re.sub(r"(?i) in ", "/", number_text(value)).replace(" ", "")
    top, _, bottom = (spelled[:-1] + "/100" if spelled.endswith("%") else spelled).partition("/")
    top, bottom = number_text(top), _unambiguous(bottom or "1")
    try:
        chance = float(Fraction(str(float(top))) / Fraction(str(float(bottom))))
    except (ValueError, ArithmeticError):
        chance = math.nan
    if not 0 <= chance <= 1:
        raise PokerTablesError(
            f"{quoted(value)} is not a chance from 0 to 1. "
            f"Write 0.25, 25%, 1/4 or '1 in 4'.{or_else}"
        )
    return chance


def number_text(value: object) -> str:
    """1,326 loses its comma, but 0,5 keeps it."""
    too_large = isinstance(value, int) and abs(value) > 10**_MAX_CHARACTERS
    if too_large or len(typed := as_text(value)) > _MAX_CHARACTERS:
        raise PokerTablesError(f"A number has at most {_MAX_CHARACTERS:,} characters.")
    return typed.replace(",", "") if THOUSANDS.fullmatch(typed) else typed


def _unambiguous(count: object) -> str:
    typed = number_text(count)
    if _DOTTED.fullmatch(typed.strip()):
        few = typed.strip().removesuffix(".000")
        raise PokerTablesError(f"{quoted(typed)} could be {few} or {few}000. Write one of those.")
    return typed
