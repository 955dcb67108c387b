"""Counting and odds. No built table is needed.

A number may be text, such as `1,326`. A chance may be 0.25, `25%`, `1/4` or `1 in 4`.
"""

import math
import re
from collections.abc import Callable
from decimal import Context, Decimal, localcontext
from typing import NamedTuple

from pokertables.errors import PokerTablesError
from pokertables.reading.numbers import chance_of, number_text, read_count
from pokertables.rows import Chance, Rows
from pokertables.sheets.amounts import BIG_BLINDS, read_amount, read_amounts, shared_unit

_ODDS = re.compile(r"(?i)(.+?) *(?::|-?to-?|(?<=\d)-) *(.+?)(?: +(against|on|in favou?r))?")
# Python refuses to print an integer of much more.
_MAX_DIGITS = 4_000
_MAX_DRAWS = 10_000_000
# Far below the smallest float.
_NEGLIGIBLE = Decimal("1e-350")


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
    n, r = read_count("n", n), read_count("r", r)
    return 0 if r > n else _ways(math.comb, n, min(r, n - r))


def permutations(n: int | str, r: int | str) -> int:
    """Ways to deal `r` of `n`, in order."""
    n, r = read_count("n", n), read_count("r", r)
    return 0 if r > n else _ways(math.perm, n, r)


def factorial(n: int | str) -> int:
    """Ways to put `n` things in order."""
    return permutations(n, n)


def draw_odds(
    deck: int | str, targets: int | str, draws: int | str, hits: int | str = 1
) -> Rows[Odds]:
    """The chances of exactly, at least and at most `hits` targets, in `draws` cards of `deck`."""
    deck, targets = read_count("deck", deck), read_count("targets", targets)
    draws, hits = read_count("draws", draws), read_count("hits", hits)
    for name, cards in (("targets", targets), ("draws", draws)):
        if cards > deck:
            raise PokerTablesError(f"{name} must be at most the deck's {deck}, not '{cards}'.")
    least, most = max(targets + draws - deck, 0), min(targets, draws)
    if most > _MAX_DRAWS:
        raise PokerTablesError(f"targets or draws must be at most {_MAX_DRAWS:,}, not '{most}'.")

    events = []
    with localcontext(Context(prec=40)):
        weights = _weights_of_hits(deck, targets, draws)
        total = sum(weights.values())
        spans = {"exactly": (hits, hits), "at least": (hits, most), "at most": (least, hits)}
        for words, (low, high) in spans.items():
            inside = sum(weight for count, weight in weights.items() if low <= count <= high)
            outside = sum(weight for count, weight in weights.items() if not low <= count <= high)
            chance, miss = float(inside / total), float(outside / total)
            possible, certain = max(low, least) <= min(high, most), low <= least and most <= high
            events.append(_odds(f"{words} {hits}", chance, miss, possible, certain))
    return Rows(Odds, events)


def odds(value: float | str) -> Rows[Odds]:
    """A chance as odds, or odds as a chance. `3:1` alone gives a row for each way to mean it."""
    typed = number_text(value)
    sides = _ODDS.fullmatch(typed.strip())
    if not sides:
        chance = chance_of(value, " Odds are written 3:1.")
        return Rows(Odds, [_plain_odds(str(value), chance, 1 - chance)])
    first, second = read_amounts([sides[1], sides[2]], "odds").values
    if not (both := first + second):
        raise PokerTablesError("odds must be above 0 on one side, such as 3:1, not '0:0'.")
    in_favour, against = (first / both, second / both), (second / both, first / both)
    if sides[3]:
        events = {typed: against if sides[3].lower() == "against" else in_favour}
    else:
        events = {f"{typed} in favour": in_favour, f"{typed} against": against}
    return Rows(Odds, [_plain_odds(event, *chances) for event, chances in events.items()])


def at_least_once(probability: float | str, tries: int | str) -> Odds:
    """The chance that it happens at least once in independent tries."""
    each, count = chance_of(probability), read_count("tries", tries)
    event = f"at least once in {tries}"
    if count < 2 or each in (0, 1):
        return _plain_odds(event, each, 1 - each) if count else _plain_odds(event, 0, 1)
    log_never = count * math.log1p(-each)
    return _odds(event, -math.expm1(log_never), math.exp(log_never), possible=True, certain=False)


def expected_value(probability: float | str, win: float | str, loss: float | str) -> Bet:
    """A bet that gains `win` with this probability, and otherwise costs `loss`."""
    chance = chance_of(probability)
    win, win_unit = read_amount(win, "win", units=[BIG_BLINDS])
    loss, loss_unit = read_amount(loss, "loss", units=[BIG_BLINDS])
    shared_unit({"win": win_unit, "loss": loss_unit})
    break_even = loss / (win + loss) if win + loss else None
    return Bet(chance, chance * win - (1 - chance) * loss, break_even)


def _ways(count: Callable[[int, int], int], n: int, factors: int) -> int:
    # Each factor at least doubles the count, so a hopeless one is not worked out.
    if factors > 4 * _MAX_DIGITS or (ways := count(n, factors)) >= 10**_MAX_DIGITS:
        raise PokerTablesError(f"The count is too large. The limit is {_MAX_DIGITS:,} digits.")
    return ways


def _weights_of_hits(deck: int, targets: int, draws: int) -> dict[int, Decimal]:
    """The chance of each number of hits, as a multiple of the likeliest number's.

    Each follows from its neighbour's, so a deck of any size needs no huge count.
    """
    likeliest, spare = (targets + 1) * (draws + 1) // (deck + 2), deck - targets - draws
    weights = {likeliest: Decimal(1)}
    h = likeliest
    while weights[h] > _NEGLIGIBLE:
        weights[h + 1] = weights[h] * (targets - h) * (draws - h) / ((h + 1) * (spare + h + 1))
        h += 1
    h = likeliest
    while weights[h] > _NEGLIGIBLE:
        weights[h - 1] = weights[h] * h * (spare + h) / ((targets - h + 1) * (draws - h + 1))
        h -= 1
    return weights


def _plain_odds(event: str, chance: float, miss: float) -> Odds:
    return _odds(event, chance, miss, chance > 0, miss == 0)


def _odds(event: str, chance: float, miss: float, possible: bool, certain: bool) -> Odds:
    """`miss` is the chance that it does not happen: 1 - `chance` would lose its digits."""
    if not chance:
        return Odds(event, 0.0, None, None, possible, certain)
    return Odds(event, chance, 1 / chance, miss / chance, possible, certain)
