"""Splits text into terms, each with its weight. `patterns.py` says what a term holds.

range  = { [prefix] term | block | group }, between commas, semicolons, spaces or line ends
term   = (body | a hand's worth of lone cards) [weight]
weight = ":" 0.5 | ":" 50% | "@" 50
block  = "[50]" terms "[/50]"
group  = (50% | 0.5) "(" terms ")"
prefix = 50 ":", which holds until the next
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from pokertables.errors import PokerTablesError, quoted
from pokertables.rules.card_text import plain_spacing

MAX_BROAD_TERMS = 5_000
EVERY_HAND = ("*", "RANDOM", "ANY", "ALL")

NUMBER = r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_RANK, _SUIT = "(?:10|[2-9tjqka])", "[cdhs♠♤♥♡♦♢♣♧]"
_CARD = f"(?:{_RANK}{_SUIT}|{_SUIT}{_RANK})"

_LOOSE_SPACES = re.compile(r" (?:(?<=[:@!] )|(?=[:@!+%])|(?=- )|(?<= - ))")
_CARDS_IN_BRACKETS = re.compile(rf"\[ *((?:{_CARD}[ ,-]*)++)\]", re.I)
_TOKEN = re.compile(
    r"""(?:[0-9.]++%|[0-9]*+\.[0-9]++) \([^()]*\)  # a group
    | [^\s,;\[\]]+ (?:(?<=[:@]0),[0-9]+%?(?![^\s,;\[\]]))?  # a term, with any decimal comma
    | \[[^\[\]\n]*\] | [\[\]]  # a block's tag, or a stray bracket""",
    re.VERBOSE,
)
_GROUP = re.compile(r"([0-9.]+%|[0-9]*\.[0-9]+)\(([^()]*)\)")
_LONE_CARD = re.compile(rf"{_CARD}(?:[:@]|$)", re.I)
_LONE_RANKS = re.compile(
    rf"(?<![^\s,;\[\]])(?:{_RANK}|[x*])(?:[\s,;]++(?:{_RANK}|[x*]))+(?![^\s,;:@\[\]])", re.I
)
_WEIGHT = re.compile(rf"([:@])({NUMBER})(%?)")
_PREFIX = re.compile(rf"({NUMBER}):(.+)")
# 25:99 alone might be 52 with a weight of 99%. One prefix that is plainly a prefix settles it.
_PLAIN_PREFIX = re.compile(
    rf"(?<![^\s,;])(?:{NUMBER}:(?!-?{NUMBER}%?(?![^\s,;\[]))|(?!(?:10|[2-9]){{2}}:){NUMBER}:)[^\s,;]"
)
_ANY_TWO = re.compile(r"\bany[-_ ]?(?:two|2)(?:[-_ ]?cards)?(?![-\w+])", re.I)
_BLOCK_HELP = "Write [50]AK,AQs[/50]."
EMPTY = "The range is empty. Write one such as QQ+,AKs, or * for all hands."


class BadTermError(Exception):
    """What is wrong with a term, raised where the text as typed is not at hand."""


class RefusedTermError(PokerTablesError):
    def __init__(self, typed: str, problem: str) -> None:
        super().__init__(typed, problem)
        self.typed, self.problem = typed, problem

    def __str__(self) -> str:
        return f"{quoted(self.typed)} {self.problem}"

    def with_advice(self, advice: str) -> "RefusedTermError":
        return RefusedTermError(self.typed, f"{self.problem} {advice}".rstrip())


class Term(NamedTuple):
    typed: str
    # What is typed, without its weight.
    body: str
    weight: float


@lru_cache(1024)
def weight_of(text: str) -> float | None:
    """:0.5, :50%, @50 and @50% are all a half. None if it is not a weight from 0 to 1."""
    if not (found := _WEIGHT.fullmatch(text)):
        return None
    weight = float(found[2]) / (100 if found[1] == "@" or found[3] else 1)
    return weight if weight <= 1 else None


def any_two_as_any(text: str, hand_size: int) -> str:
    return _ANY_TWO.sub("any", text) if hand_size == 2 and ("y" in text or "Y" in text) else text


def split_terms(text: str, hand_size: int, outer_weight: float | None = None) -> Iterator[Term]:
    """`outer_weight` is that of the row or group that the text stands in."""
    text = plain_spacing(text)
    if " " in text:
        text = _LOOSE_SPACES.sub("", re.sub("  +", " ", text))
    if "[" in text:
        text = _CARDS_IN_BRACKETS.sub(r" \1", text)
    if hand_size > 2 and (ranks := _LONE_RANKS.search(text)):
        # A A K K looks like one hand, but as terms it is any ace or king.
        raise RefusedTermError(
            ranks[0],
            "could be one hand or several. Write AAKK for one, or A***,K*** for either rank.",
        )
    has_prefixes = hand_size == 2 and ":" in text and _PLAIN_PREFIX.search(text)
    open_tag, weight = "", outer_weight
    for token in _with_cards_joined(_TOKEN.findall(text), hand_size):
        if token[0] == "[" and token[-1] == "]":
            weight = _block_weight(token, open_tag, weight)
            open_tag = "" if open_tag else token
        elif token[-1] == ")" and (group := _GROUP.fullmatch(token)):
            yield from split_terms(group[2], hand_size, _own_weight(token, f":{group[1]}", weight))
        elif has_prefixes and not open_tag and (prefix := _PREFIX.fullmatch(token)):
            weight = _own_weight(token, f"@{prefix[1]}", outer_weight)
            yield _term(prefix[2], weight)._replace(typed=token)
        else:
            yield _term(token, weight)
    if open_tag:
        raise RefusedTermError(open_tag, f"is not closed. {_BLOCK_HELP}")


def _with_cards_joined(tokens: list[str], hand_size: int) -> Iterator[str]:
    """Lone cards in a row are taken a full hand at a time."""
    for are_cards, run in groupby(tokens, lambda token: bool(_LONE_CARD.match(token))):
        if not are_cards:
            yield from run
            continue
        cards = list(run)
        if odd := len(cards) % hand_size:
            missing = "a card" if odd + 1 == hand_size else f"{hand_size - odd} cards"
            problem = "is left over" if odd < len(cards) else f"has {missing} missing"
            raise RefusedTermError(
                " ".join(cards[-odd:]), f"{problem}: a hand is {hand_size} cards."
            )
        yield from (" ".join(cards[at : at + hand_size]) for at in range(0, len(cards), hand_size))


def _block_weight(tag: str, open_tag: str, outer_weight: float | None) -> float | None:
    """The weight that holds after this tag."""
    if open_tag and tag == f"[/{open_tag[1:]}":
        return None
    if outer_weight is not None or tag[1] == "/":
        raise RefusedTermError(tag, f"is out of place. {_BLOCK_HELP}")
    if (weight := weight_of(f"@{tag[1:-1]}")) is None:
        raise RefusedTermError(tag, f"is not a weight from 0 to 100. {_BLOCK_HELP}")
    return weight


def _term(token: str, outer_weight: float | None) -> Term:
    body = token.partition(":")[0].partition("@")[0]
    if body != token:
        return Term(token, body, _own_weight(token, token[len(body) :], outer_weight))
    return Term(token, body, 1.0 if outer_weight is None else outer_weight)


def _own_weight(token: str, text: str, outer_weight: float | None) -> float:
    if outer_weight is not None:
        raise RefusedTermError(
            token, "has a weight of its own inside a [weight] block, a group or a row."
        )
    if (weight := weight_of(text)) is not None:
        return weight
    if re.fullmatch("[:@]0,[0-9]+%?", text):
        raise RefusedTermError(
            token,
            f"has a bad weight. Write {token.replace(',', '.')[-30:]} for a "
            f"decimal, or {token.replace(',', ', ')[-30:]} for two terms.",
        )
    raise RefusedTermError(
        token, "has a bad weight. Write 0 to 1 as in AK:0.5, or a percentage as in AK@50."
    )
