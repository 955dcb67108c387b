"""Parts a typed list into its amounts.

Commas and spaces group thousands where something else parts the amounts, and otherwise part them.
"""

import re
from collections.abc import Callable, Sequence

from pokertables.errors import PokerTablesError, quoted
from pokertables.sheets.amounts import CURRENCY, SUFFIX, decimal_marks, is_amount

_PARTING = re.compile(r"[;/\n\r\t]|,(?!\S)|(?<!\S),")
_BESIDE_CURRENCY = re.compile(rf",(?=-?{CURRENCY})|(?<=[^\d,.]),")
_SURE_DECIMAL_COMMA = re.compile(rf"\.\d{{3}},\d|\d \d{{3}},\d|\d,\d\d? ?(?:{CURRENCY}|%)|^0,\d")
_SCALED_FRACTION = re.compile(r"\d+,\d\d?[kKmM]")
# Beside an amount with no space, '500 300' could be two.
_HUNDREDS = re.compile(r"\d{3}( [1-9]\d\d)+")
_SPACED = re.compile(r"\D*\d{1,3}(\s\d{3})+(\.\d+)?\D*")
# 1,5M and 12,50€ could each be one amount.
_FRACTION_OR_TWO = re.compile(rf"(?:^|,)\d\d?,\d{{1,3}}[kKmM]|\d,\d{{1,3}}{CURRENCY}")


def split_amounts(
    arguments: Sequence[str], would_do: Callable[[int], bool] = lambda _: True
) -> list[str]:
    """`would_do` says whether so many amounts, in thousands, could be meant."""
    text = _with_units_attached("\n".join(arguments))
    items = [item.strip() for item in _PARTING.split(text) if item.strip()]
    spaced = [item for item in items if re.search(r"\s", item)]
    if len(items) == 1 or not all(map(is_amount, spaced)):
        items = [each for item in items for each in _split_at_spaces(item, would_do, len(items))]
    elif 0 < len(spaced) < len(items) and all(map(_HUNDREDS.fullmatch, spaced)):
        raise _doubt(spaced[0], " ")
    if len(items) == 1 and "," in items[0] and " " not in items[0]:
        return _split_at_commas(items[0], would_do)
    # 12,5 could be a fraction, two amounts, or a seat and a stack.
    commas_are_clear = "." in decimal_marks(items) or any(map(_SURE_DECIMAL_COMMA.search, items))
    # Not all of 1,5M 800k have a seat.
    has_comma = [item for item in items if "," in item]
    if len(has_comma) < len(items) and all(map(_SCALED_FRACTION.fullmatch, has_comma)):
        commas_are_clear = True
    if len(items) > 3 and items[::2] == [f"{n}." for n in range(1, len(items[::2]) + 1)]:
        raise PokerTablesError(
            f"{quoted(' '.join(items[:4]))} could be places and amounts. Leave out the places."
        )
    for item in items:
        if re.fullmatch(r"0\d\d", item):
            raise _doubt(" ".join(arguments), " ")
        if "," in item and not (is_amount(item) and commas_are_clear):
            raise _doubt(item, ",")
    return items


def _with_units_attached(text: str) -> str:
    text = re.sub(rf"(?<=\d)\s+(?={SUFFIX}(?!\w))", "", text)
    if re.match(rf"\s*{CURRENCY}", text):
        return re.sub(rf"({CURRENCY})\s+(?=\d)", r"\1", text)
    return re.sub(rf"(?<=[\dkKmM])\s+(?={CURRENCY}(?![-\d.]))", "", text)


def _split_at_spaces(item: str, would_do: Callable[[int], bool], items: int) -> list[str]:
    pieces = item.split()
    if len(pieces) == 1:
        return pieces
    if items > 1 and is_amount(item):
        # Spaces part the amounts elsewhere in this list.
        raise _doubt(item, " ")
    if "," in item and (" " not in item or all(map(_SPACED.fullmatch, item.split(",")))):
        raise _doubt(item, " ")
    # Beside ordinary spaces, those that do not break a line hold a number together.
    words = [word for word in item.split(" ") if word]
    if words != pieces and (len(words) > 1 or len(pieces) == 2) and all(map(is_amount, words)):
        return words
    if _is_one_amount(item, pieces):
        return [item]
    count = _in_thousands(pieces)
    if (count > 1 or (count and len(pieces) == 2)) and would_do(count):
        raise _doubt(item, " ")
    return pieces


def _split_at_commas(item: str, would_do: Callable[[int], bool]) -> list[str]:
    priced = _BESIDE_CURRENCY.split(item)
    if len(priced) > 1 and all(re.search(CURRENCY, each) for each in priced):
        return split_amounts(priced)
    pieces = item.split(",")
    if _is_one_amount(item, pieces):
        return [item]
    count = _in_thousands(pieces)
    if (count > 1 and would_do(count)) or re.search(r",0\d", item) or _FRACTION_OR_TWO.search(item):
        raise _doubt(item, ",")
    return pieces


def _is_one_amount(item: str, pieces: list[str]) -> bool:
    """Nobody writes 0 as 000, or a list of $1 and 500."""
    if len(pieces) > 3 or not is_amount(item):
        return False
    is_money = len(pieces) == 2 and _in_thousands(pieces) and re.search(CURRENCY, item)
    return bool(is_money or re.match(r"0\d\d", pieces[-1]))


def _in_thousands(pieces: list[str]) -> int:
    """How many amounts they are, if each is thousands and starts at one or two digits. Else 0."""
    bare = re.sub(CURRENCY, "", "".join(f"{piece}|" for piece in pieces))
    thousands = r"(?<![^|])[1-9]\d?(?:\|\d{3})+(?:[.,]\d+)?\|"
    rest, count = re.subn(thousands, "", bare)
    return 0 if rest else count


def _doubt(text: str, mark: str) -> PokerTablesError:
    pieces = text.split(",") if mark == "," else text.split()
    example = "a list as in 1000,500,12.5"
    if _in_thousands(pieces) and len(text) < 50:
        grouped = re.sub(r",(?=\d{3})", "", ",".join(pieces))
        apart = ",".join(f"{piece}.0" if piece.isdigit() else piece for piece in pieces)
        example = grouped if re.search(r"\b0\d", apart) else f"{grouped} or {apart}"
    marks, fraction = ("commas", ", mark a fraction") if mark == "," else ("spaces", "")
    return PokerTablesError(
        f"The {marks} in {quoted(text)} could group thousands{fraction} or separate amounts. "
        f"Write {example}."
    )
