"""ProPokerTools' language. `ppt_patterns.py` has its spans and patterns.

range = term ["@" 1..100] {"," term ["@" 1..100]}
term  = atom {(":" | "!") atom}
atom  = "(" term {"," term} ")" | percentage | span
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokertables.errors import PokerTablesError
from pokertables.ranges.percentages import Percentages
from pokertables.ranges.ppt_patterns import Pattern, fitting, patterns_in
from pokertables.ranges.range import Range
from pokertables.ranges.terms import EMPTY, BadTermError, RefusedTermError
from pokertables.rules.card_text import plain_spacing
from pokertables.rules.game import Game

MAX_CHARACTERS = 100_000
MAX_PATTERNS = 5_000
MAX_DEPTH = 50
_FULL_RING = 9

_MACROS = {
    "B": "[A-J]",
    "M": "[T-7]",
    "Z": "[6-2]",
    "L": "[A,2,3,4,5,6,7,8]",
    "N": "[K-9]",
    "F": "[K-J]",
    "R": "[A-T]",
    "W": "[A,2,3,4,5]",
}
_MACROS_BY_HOLE_CARDS = {
    2: {"S": ":XX", "O": ":XY"},
    4: {
        "DS": ":XXYY",
        "SS": ":XXYZ",
        "NP": "!RR",
        "OP": ":RRON",
        "TP": ":RROO",
        "NT": "!RRR",
        "0G": "AKQJ-",
        "1G": "(AKQT-,AKJT-,AQJT-)",
        "2G": "(AKQ9-,AKT9-,AJT9-)",
    },
}
# The longest name wins.
_MACRO = re.compile(rf"\$({'|'.join(_MACROS_BY_HOLE_CARDS[4])}|.?)", re.I)
_TOKEN = re.compile(r"(?:\[[^\[\]]*+\]|[^,:!()@])++|.")
_PERCENTAGE = re.compile(r"(?:([0-9]{1,3})%-)?([0-9]+(?:\.[0-9]+)?)%(?:([0-9]{1,2})H)?")
_SPLIT_CARD = re.compile(r"[2-9TJQKABEFGILMNOPRUV*] +[CDHSWXYZ]", re.I)
_JOINED_LINES = re.compile(r"[^\s,:!(] *\n\s*[^\s,:!)@]")


class _Best(NamedTuple):
    typed: str
    low: float
    high: float
    players: int


class _Fitting(NamedTuple):
    patterns: list[Pattern]


class _Chain(NamedTuple):
    """Each link has its operator, one of `,:!`. They apply from left to right, from no combos."""

    links: "list[tuple[str, _Node]]"


_Node = _Best | _Fitting | _Chain


def parse_ppt(text: str, game: Game, percentages: Percentages) -> Range:
    """A combo that is named twice keeps its largest weight."""
    weights = np.zeros(game.combos)
    for node, weight in sorted(_Parser(text, game).range(), key=lambda term: term[1]):
        weights[_combos(node, game, percentages)] = weight
    if percentages.notes:
        percentages.notes.append("ProPokerTools has its own order of hands, so its counts differ.")
    return Range.from_weights(game, weights, tuple(percentages.notes))


def is_ppt(text: str, game: Game) -> bool:
    try:
        _Parser(text, game).range()
    except PokerTablesError:
        return False
    return True


def _combos(node: _Node, game: Game, percentages: Percentages) -> NDArray[np.bool_]:
    held = np.zeros(game.combos, bool)
    match node:
        case _Best(typed, low, high, players):
            with _blaming(typed):
                held[percentages.between(low, high, players)] = True
        case _Fitting(patterns):
            for pattern in patterns:
                held |= fitting(pattern, game)
        case _Chain(links):
            for operator, link in links:
                other = _combos(link, game, percentages)
                held = held | other if operator == "," else held & (other ^ (operator == "!"))
    return held


@contextmanager
def _blaming(typed: str) -> Iterator[None]:
    try:
        yield
    except BadTermError as problem:
        raise RefusedTermError(typed, str(problem)) from None


class _Parser:
    """Checks the whole text, and its limits, before any combo is looked at."""

    def __init__(self, text: str, game: Game) -> None:
        if len(text) > MAX_CHARACTERS:
            raise PokerTablesError(
                f"The range is too long. With ppt, the limit is {MAX_CHARACTERS:,} characters."
            )
        self.text, self.game, self.patterns = plain_spacing(text), game, 0
        if found := _SPLIT_CARD.search(self.text):
            raise RefusedTermError(found[0], "could be one card or two. Write Kh, or K*h.")
        if _JOINED_LINES.search(self.text):
            raise RefusedTermError(text, "runs on over lines. End each line with a comma.")
        expanded = _MACRO.sub(self._expansion, "".join(self.text.split()))
        if not expanded:
            raise PokerTablesError(EMPTY)
        # Reversed, so that the next is the last. '' is the end.
        self.tokens = ["", *_TOKEN.findall(expanded)[::-1]]

    def _expansion(self, macro: re.Match[str]) -> str:
        known = _MACROS | _MACROS_BY_HOLE_CARDS.get(self.game.hole_cards, {})
        if macro[1].upper() not in known:
            raise RefusedTermError(macro[0], f"is not a ProPokerTools macro of {self.game.title}.")
        return known[macro[1].upper()]

    def _takes(self, token: str) -> bool:
        if found := self.tokens[-1] == token:
            self.tokens.pop()
        return found

    def _misplaced(self, wanted: str) -> PokerTablesError:
        rest = "".join(self.tokens[:-8:-1])
        where = f"before {rest[:20]!r}" if rest else "at its end"
        return RefusedTermError(self.text, f"needs {wanted} {where}.")

    def range(self) -> list[tuple[_Node, float]]:
        terms = [(self._term(0), self._weight())]
        while self._takes(","):
            terms.append((self._term(0), self._weight()))
        if self.tokens[-1]:
            raise self._misplaced("a comma, or brackets for one place as in K[Q,J],")
        if len({weight is None for _, weight in terms}) > 1:
            raise RefusedTermError(self.text, "weighs only some terms. Weigh every term or none.")
        return [(node, weight or 1.0) for node, weight in terms]

    def _weight(self) -> float | None:
        if not self._takes("@"):
            return None
        if not re.fullmatch("100|[1-9][0-9]?", self.tokens[-1]):
            raise self._misplaced("a whole weight from 1 to 100")
        return int(self.tokens.pop()) / 100

    def _term(self, depth: int) -> _Node:
        links = [(",", self._atom(depth))]
        while self.tokens[-1] in (":", "!"):
            links.append((self.tokens.pop(), self._atom(depth)))
        return _Chain(links)

    def _atom(self, depth: int) -> _Node:
        if self._takes("("):
            if depth == MAX_DEPTH:
                raise RefusedTermError(self.text, f"has parentheses over {MAX_DEPTH} deep.")
            links = [(",", self._term(depth + 1))]
            while self._takes(","):
                links.append((",", self._term(depth + 1)))
            if not self._takes(")"):
                raise self._misplaced("')'")
            return _Chain(links)
        if self.tokens[-1] in ",:!)@":
            raise self._misplaced("a pattern")
        typed = self.tokens.pop()
        with _blaming(typed):
            node = _percentage(typed) or _Fitting(patterns_in(typed.upper(), self.game))
        self.patterns += len(node.patterns) if isinstance(node, _Fitting) else 1
        if self.patterns > MAX_PATTERNS:
            raise PokerTablesError(
                f"The range has over {MAX_PATTERNS:,} patterns, counting each step of a span."
            )
        return node


def _percentage(typed: str) -> _Best | None:
    if not (found := _PERCENTAGE.fullmatch(typed.upper())):
        return None
    low, high = sorted([float(found[1] or 0), float(found[2])])
    if high > 100:
        raise BadTermError("is over 100%.")
    # A slice includes its first percent: 30%-50% is 50%!29%.
    return _Best(typed, max(low - 1, 0), high, int(found[3] or _FULL_RING))
