"""Counting and odds, by the SQL macros. No built table is needed.

A number may be text, such as `1,326`. A chance may be 0.25, `25%`, `1/4` or `1 in 4`.
"""

import re
from collections.abc import Iterable
from fractions import Fraction
from math import exp, log1p
from typing import Any, NamedTuple

from pokertables.built.database import Database
from pokertables.errors import PokerTablesError, as_text, quoted
from pokertables.rows import Chance, Rows

_ODDS = re.compile(r"(?i)(.+?) *(?::|-?to-?|(?<=\d)-) *(.+?)(?: +(against|on|in favou?r))?")
_GROUPED = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
# Much of the world writes a thousand as 1.000.
_DOTTED = re.compile(r"[1-9]\d{0,2}\.000")
_MAX_CHARACTERS = 1_000
# Below this, one minus a chance has too few digits left to give the odds.
_NEARLY_CERTAIN = 1e-9


class Odds(NamedTuple):
    event: str
    probability: Chance
    # These two are None when the probability is 0.
    one_in: float | None
    odds_against: float | None
    # A probability can round to 0 or 1. These say whether it truly is.
    possible: bool
    certain: bool


class Bet(NamedTuple):
    probability: Chance
    expected_value: float
    # None when nothing is at stake.
    break_even_probability: Chance | None


def combinations(n: int | str, r: int | str) -> int:
    """Ways to choose `r` of `n`, in any order."""
    return int(_value("ncr($n, $r)", n=_count(n), r=_count(r)))


def permutations(n: int | str, r: int | str) -> int:
    """Ways to deal `r` of `n`, in order."""
    return int(_value("npr($n, $r)", n=_count(n), r=_count(r)))


def factorial(n: int | str) -> int:
    """Ways to put `n` things in order."""
    return int(_value("exact_factorial($n)::VARCHAR", n=_count(n)))


def draw_odds(
    deck: int | str, targets: int | str, draws: int | str, hits: int | str = 1
) -> Rows[Odds]:
    """The chances of exactly, at least and at most `hits` targets, in `draws` cards of `deck`."""
    found = _row(
        """SELECT hypergeom(deck, targets, draws, hits) AS exactly,
            hypergeom_at_least(deck, targets, draws, hits) AS at_least,
            hypergeom_at_most(deck, targets, draws, hits) AS at_most,
            CASE WHEN hits = 0 THEN 0 ELSE hypergeom_at_most(deck, targets, draws, hits - 1) END
                AS fewer,
            hypergeom_at_least(deck, targets, draws, least(hits + 1, 1e15)) AS more,
            hits, targets + draws - deck AS forced, least(targets, draws) AS most
        FROM (SELECT _whole('deck', $deck) AS deck, _whole('targets', $targets) AS targets,
            _whole('draws', $draws) AS draws, _whole('hits', $hits) AS hits)""",
        deck=_count(deck),
        targets=_count(targets),
        draws=_count(draws),
        hits=_count(hits),
    )
    exactly, at_least, at_most, fewer, more, wanted, forced, most = found.values()
    least = max(forced, 0)
    only = least == wanted == most
    events = [
        _odds(f"exactly {hits}", exactly, fewer + more, least <= wanted <= most, only),
        _odds(f"at least {hits}", at_least, fewer, wanted <= most, wanted <= least),
        _odds(f"at most {hits}", at_most, more, wanted >= least, wanted >= most),
    ]
    return Rows(Odds, events)


def odds(value: float | str) -> Rows[Odds]:
    """A chance as odds, or odds as a chance. `3:1` alone gives a row for each way to mean it."""
    typed = _number(value)
    sides = _ODDS.fullmatch(typed.strip())
    if not sides:
        chance = chance_of(value, " Odds are written 3:1.")
        return Rows(Odds, [_plain_odds(str(value), chance, 1 - chance)])
    in_favour, against = _value(
        "[odds_to_probability($a, $b), odds_to_probability($b, $a)]",
        a=_number(sides[1]),
        b=_number(sides[2]),
    )
    events: Iterable[tuple[str, float, float]]
    if not sides[3]:
        events = (
            (f"{typed} in favour", in_favour, against),
            (f"{typed} against", against, in_favour),
        )
    elif sides[3].lower() == "against":
        events = [(typed, against, in_favour)]
    else:
        events = [(typed, in_favour, against)]
    return Rows(Odds, [_plain_odds(*event) for event in events])


def at_least_once(probability: float | str, tries: int | str) -> Odds:
    """The chance that it happens at least once in independent tries."""
    each = chance_of(probability)
    chance, count = _value(
        "[at_least_once($p, $tries), _whole('tries', $tries)]", p=each, tries=_count(tries)
    )
    certain = each == 1 and count > 0
    never = exp(count * log1p(-each)) if each < 1 else 1 - chance
    return _odds(f"at least once in {tries}", chance, never, each * count > 0, certain)


def expected_value(probability: float | str, win: float | str, loss: float | str) -> Bet:
    """A bet that gains `win` with this probability, and otherwise costs `loss`."""
    found = _row(
        """SELECT $p::DOUBLE AS probability, expected_value($p, $win, $loss) AS expected_value,
            try($loss::DOUBLE / nullif($win::DOUBLE + $loss::DOUBLE, 0))
                AS break_even_probability""",
        p=chance_of(probability),
        win=_number(win),
        loss=_number(loss),
    )
    return Bet(**found)


def chance_of(value: float | str, or_else: str = "") -> float:
    spelled = re.sub(r"(?i) in ", "/", _number(value)).replace(" ", "")
    top, _, bottom = (spelled[:-1] + "/100" if spelled.endswith("%") else spelled).partition("/")
    top, bottom = _number(top), _count(bottom or "1")
    try:
        chance = float(Fraction(str(float(top))) / Fraction(str(float(bottom))))
    except (ValueError, ArithmeticError):
        chance = -1
    if not 0 <= chance <= 1:
        raise PokerTablesError(
            f"{quoted(value)} is not a chance from 0 to 1. "
            f"Write 0.25, 25%, 1/4 or '1 in 4'.{or_else}"
        )
    return chance


def _number(value: object) -> str:
    """Text for a macro to check. 1,326 is a number, but 0,5 keeps its comma, to be refused."""
    too_large = isinstance(value, int) and abs(value) > 10**_MAX_CHARACTERS
    if too_large or len(typed := as_text(value)) > _MAX_CHARACTERS:
        raise PokerTablesError(f"A number has at most {_MAX_CHARACTERS:,} characters.")
    return typed.replace(",", "") if _GROUPED.fullmatch(typed) else typed


def _count(value: object) -> str:
    typed = _number(value)
    if _DOTTED.fullmatch(typed.strip()):
        few = typed.strip().removesuffix(".000")
        raise PokerTablesError(f"{quoted(typed)} could be {few} or {few}000. Write one of those.")
    return typed


def _row(sql: str, **parameters: object) -> dict[str, Any]:
    return Database.without_tables().row(sql, **parameters)


def _value(expression: str, **parameters: object) -> Any:
    return _row(f"SELECT {expression} AS value", **parameters)["value"]


def _plain_odds(event: str, chance: float, miss: float) -> Odds:
    return _odds(event, chance, miss, chance > 0, miss == 0)


def _odds(event: str, chance: float, miss: float, possible: bool, certain: bool) -> Odds:
    """`miss` is the chance that it does not happen, worked out apart."""
    if not chance:
        return Odds(event, 0.0, None, None, possible, certain)
    miss = miss if 1 - chance < _NEARLY_CERTAIN else 1 - chance
    return Odds(event, chance, 1 / chance, miss / chance, possible, certain)
