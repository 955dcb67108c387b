"""An amount, as people and spreadsheets write it: `12.5`, `$1,500`, `1.234,50 €`."""

import re

from pokertables.errors import PokerTablesError, quoted

# 1,326 and 1,326.5
THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_CURRENCY = r"(?:(?:US|[ACR])?\$|[€£¥₹]|USD|EUR|GBP|CHF)"
_PARTS = re.compile(rf"(-?)({_CURRENCY}?) ?([-+]?)([\d.,].*?) ?({_CURRENCY}?)")
_PLAIN = re.compile(r"(\d+(\.\d*)?|\.\d+)([eE][-+]?\d{1,2})?")
_SPACED = re.compile(r"[1-9]\d{0,2}([ '\u2019]\d{3})+([.,]\d+)?")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_DECIMAL_COMMA = re.compile(r"(\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?")
_FIGURE = re.compile(r"(-?(?:[0-9]+(?:[.,][0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)(?: ?%)?")
_MAX_CHARACTERS = 100


def amount_of(cell: str, name: str, separator: str = ",") -> float:
    """A finite number, perhaps negative. `name` is the column's, for the error.

    Where commas separate the columns, they cannot be the usual decimal mark, so 1.500 is 1.5.
    """
    parts = len(cell) <= _MAX_CHARACTERS and _PARTS.fullmatch(" ".join(cell.split()))
    if parts and not (parts[1] and parts[3]) and not (parts[2] and parts[5]):
        digits, sign = parts[4], -1 if "-" in (parts[1], parts[3]) else 1
        if _SPACED.fullmatch(digits):
            digits = re.sub(r"[^\d.,]", "", digits).replace(",", ".")
        elif _EITHER_WAY.fullmatch(digits) and _is_unclear(digits, parts[2] + parts[5], separator):
            raise PokerTablesError(
                f"{name} is {quoted(cell)}, which could be thousands or a fraction. Write "
                f"{re.sub('[.,]', '', digits)} or {digits}0."
            )
        if _PLAIN.fullmatch(digits) or THOUSANDS.fullmatch(digits):
            return sign * float(digits.replace(",", ""))
        if _DECIMAL_COMMA.fullmatch(digits):
            return sign * float(digits.replace(".", "").replace(",", "."))
    raise PokerTablesError(f"{name} must be a number, not {quoted(cell)}.")


def _is_unclear(digits: str, currency: str, separator: str) -> bool:
    """Money seldom has three decimals, and dollars and pounds group thousands with a comma."""
    if "." in digits:
        return separator != "," or bool(currency)
    return separator != "," and currency not in ("$", "£")


def figure_of(cell: str) -> float | None:
    """For a small number, in which any comma is a decimal mark. A % sign is ignored."""
    found = _FIGURE.fullmatch(cell)
    return float(found[1].replace(",", ".")) if found else None
