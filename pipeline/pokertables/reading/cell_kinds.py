"""What a cell looks like, in a column of spots whose heading does not say."""

import re
from collections import Counter
from functools import lru_cache

from pokertables.reading.spot_cells import names_a_game
from pokertables.rules.card_text import capitals, try_cards
from pokertables.rules.cards import RANKS
from pokertables.sheets.amounts import is_amount

_NAME = r"(?:\(?[2-9TJQKA][CDHS]?\)?|[X*]){2,6}(?:[SORM]|[DST]S|RB|MONO)?"
# In capitals, 10 is T.
_SHARE = r"(?:TOP )?(?:[0-9T.]+%?-)?[0-9T.]+ ?%(?:[0-9T]H)?"
_TERM = rf"(?:{_SHARE}|{_NAME}(?:[-+]|-{_NAME})?)(?:[:@][0-9T.,]*[0-9T]%?)?"
_RANGE = re.compile(rf"RANDOM|ANY(?: TWO)?|{_TERM}(?:[,; !]+{_TERM})*")
_ROUND_TERMS = re.compile(r"\[/?[0-9.]+\]|[{}]")
# Such as Jack.
_GIVEN_NAME = re.compile("[TJQKA](?=.{3})[a-z]*[tjqka][a-z]*")
_LIKE_A_HAND = re.compile(r"(?![TJQKA][a-z]*[tjqka])(?i:.*(?:[tjqka]|\d\d[+so]|%\d+h|(\d)\1-))")
WHOLE_PERCENT = re.compile(r"(?i)(top )?(\d+%?-)?[1-9]\d*(\.5)? ?%")
# Words in a longer name, such as a tournament's, that make another game of the row's own.
_VARIATIONS = {
    "hi-lo": r"hi(gh)?\W?low?|h/?l|(8|eight) ?or ?better|([pnf]?lo|o|omaha)[ /]?5?8|big ?o",
    "short deck": r"short\W?deck|(6\+|six plus) ?hold\W?em",
    "trips": "^trips$",
}


def is_chips(cell: str) -> bool:
    return is_amount(cell) and "%" not in cell and bool(re.search("[1-9]", cell))


def is_game(cell: str) -> bool:
    return names_a_game(cell) or bool(variation_in(cell))


@lru_cache(1024)
def variation_in(text: str) -> str:
    words = text[:200].lower().replace("_", " ")
    return next(
        (name for name, form in _VARIATIONS.items() if re.search(rf"\b({form})\b", words)), ""
    )


def is_cards(cell: str) -> bool:
    start = cell if len(cell) < 200 else cell[:200].rpartition(",")[0]
    is_range = _RANGE.fullmatch(capitals(_ROUND_TERMS.sub("", start)))
    return bool(try_cards(cell) or (is_range and not _GIVEN_NAME.fullmatch(cell)))


def is_surely_cards(cell: str) -> bool:
    """22, 5K, 3x, 22:35 and Kat are hands only among others."""
    is_name = is_cards(cell) and _LIKE_A_HAND.match(cell) and not is_amount(cell)
    return bool(is_name or try_cards(cell))


@lru_cache(1024)
def ranks_of(name: str) -> Counter[str]:
    """Empty unless it is one name, such as AKs or AAxx."""
    bare = capitals(name.removesuffix("ts")) if re.fullmatch(_NAME, capitals(name)) else ""
    return Counter(letter for letter in bare if letter in RANKS)
