"""The combos that one part of a term stands for. A term's parts are split by `!`.

The grammar is the regular expressions below, on text in capitals with T for 10.
"""

import re
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from pokertables.ranges.combo_sets import SUFFIXES, ComboSet, Ids, holding, id_of, in_any_suits
from pokertables.ranges.terms import BadTermError
from pokertables.rules.cards import ACE, CARDS, RANKS, SUITS
from pokertables.rules.game import Game
from pokertables.rules.games import GAMES, NO_SIX_CARD_HI_LO

_R, _S, _X = f"[{RANKS}]", "[CDHS]", "[X*]"
_PLACE = f"(?:{_R}{_S}?|{_X})"
_SHAPE = "|".join(suffix.upper() for suffix in SUFFIXES if suffix not in ("s", "o"))
_CARD = re.compile(_R + _S)
_CARD_NUMBERS = {text.upper(): card for card, text in enumerate(CARDS)}

_LARGER_GAMES = {
    4: ("omaha", "Omaha"),
    5: ("omaha5", "five-card Omaha"),
    6: ("omaha6", "six-card Omaha"),
}

# AK, TT+, A5S-, JTS-76S, T9-65S.
_RUN = re.compile(f"({_R}{{2}})([SO]?)(?:([-+])|-({_R}{{2}})([SO]?))?")
# JDJC+, KHQH-KH9H.
_RUN_OF_CARDS = re.compile(f"({_R}{_S}{_R}{_S})(?:([-+])|-({_R}{_S}{_R}{_S}))")
# AX, AXS, KX+, XXO.
_WILD = re.compile(f"({_R}{_X}|{_X}{_R}|{_X}{{2}})([SO]?)(\\+?)")
# AHK, AHX, QJH. A final S would say suited.
_ONE_CARD = re.compile(f"{_R}{_S}(?:{_R}|{_X})|{_R}{{2}}[CDH]")
# AK!AS, AK!A.
_EXCEPTION = re.compile(f"{_R}{_S}?")
# (AK)(AT)9.
_NAME_EXAMPLES = "(AK)(AK)", "(AK)(AT)9", "(AK)(AT)(98)"
_NAME = re.compile(rf"(?:{_R}|\({_R}+\)){{1,4}}")


class _Grammar(NamedTuple):
    """The forms that depend on the number of cards."""

    cards: re.Pattern[str]
    places: re.Pattern[str]
    unclear: re.Pattern[str]


@cache
def _grammar(size: int) -> _Grammar:
    return _Grammar(
        # ASKH, AS-KH, or suit first: SAHK.
        cards=re.compile(f"(?:{_R}{_S}-?){{{size - 1}}}{_R}{_S}|(?:{_S}{_R}){{{size}}}"),
        # AA, ASKS**, AA**DS. A card too many must not pass for the shape TS.
        places=re.compile(
            f"(?!(?:.{_S}){{{size}}}TS)({_PLACE}{{{size}}})({_SHAPE})|({_PLACE}{{1,{size}}})"
        ),
        # AASS, AKQJS and AKS** mean different things in different tools.
        unclear=re.compile(
            f"{_R}{{2,{size}}}[SO]{_X}*"
            f"|(?:{_R}|{_X}){{2,{max(2, size - 1)}}}(?:DS|SS|R|TS|MS|/[1-5]+)"
        ),
    )


def combos_in(part: str, game: Game, *, is_exception: bool, among_names: bool) -> ComboSet:
    """`among_names`: whether four bare ranks are the rainbow hand."""
    if _grammar(game.hole_cards).cards.fullmatch(part):
        return [id_of(game.deck, _cards(part, game))]
    if game.hole_cards == 2:
        return _two_cards(part, game, is_exception)
    if "(" in part or (among_names and len(part) == game.hole_cards and _NAME.fullmatch(part)):
        return _named(part, game)
    return _many_cards(part, game)


def _ranks(text: str, game: Game) -> list[int]:
    ranks = [RANKS.index(letter) for letter in text if letter in RANKS]
    if ranks and min(ranks) < game.deck.lowest_rank:
        raise BadTermError(
            f"holds a rank that is not in this game's deck, whose lowest is "
            f"{RANKS[game.deck.lowest_rank]}."
        )
    return ranks


def _cards(text: str, game: Game) -> list[int]:
    rank_first = text[::-1] if text[0] in "CDHS" else text
    cards = [_CARD_NUMBERS[card] for card in _CARD.findall(rank_first)]
    if len(set(cards)) < len(cards):
        raise BadTermError(f"holds {CARDS[max(cards, key=cards.count)]} twice.")
    if game.deck.lowest_rank:
        _ranks(text, game)
    return cards


def _places(text: str, game: Game, shape: str = "") -> Ids:
    return holding(game, _ranks(text, game), _cards(text, game), shape)


@lru_cache(4096)
def _two_cards(part: str, game: Game, is_exception: bool) -> Ids:
    if (run := _RUN.fullmatch(part)) and {run[2], run[5]} != {"S", "O"}:
        steps = _steps(run[1], run[3], run[4], game)
        return _suited_or_not(game, steps, run[2] or run[5])
    if run := _RUN_OF_CARDS.fullmatch(part):
        first, last = (
            sorted(_cards(end, game), reverse=True) for end in (run[1], run[3] or run[1])
        )
        suits = [card % 4 for card in first]
        if suits != [card % 4 for card in last]:
            raise BadTermError("has other suits at each end. Write a run as in KhQh-Kh9h.")
        steps = _steps(run[1], run[2], run[3], game)
        return np.array([id_of(game.deck, (4 * a + suits[0], 4 * b + suits[1])) for a, b in steps])
    if wild := _WILD.fullmatch(part):
        named = _ranks(wild[1], game) or [game.deck.lowest_rank]
        ranks = range(named[0], ACE + 1) if wild[3] or wild[1].strip("X*") == "" else named
        return _suited_or_not(game, [(a, b) for a in ranks for b in game.deck.ranks], wild[2])
    if _ONE_CARD.fullmatch(part) or (is_exception and _EXCEPTION.fullmatch(part)):
        return _places(part, game)
    raise BadTermError(_why_not_two_cards(part, game))


def _steps(start: str, sign: str | None, end: str | None, game: Game) -> list[tuple[int, int]]:
    """The ranks along a run. Either the high card stays and the kicker runs, or the gap stays."""
    low, high = sorted(_ranks(start, game))
    last_low, last_high = sorted(_ranks(end or start, game))
    if sign and low == high:
        last_low = last_high = ACE if sign == "+" else game.deck.lowest_rank
    elif sign:
        last_low = high - 1 if sign == "+" else game.deck.lowest_rank
    kickers = range(min(low, last_low), max(low, last_low) + 1)
    if high - low == last_high - last_low:
        return [(kicker + high - low, kicker) for kicker in kickers]
    if high == last_high and high not in kickers:
        return [(high, kicker) for kicker in kickers]
    raise BadTermError("is not a run. Keep the high card, as in A5s-A2s, or the gap: JTs-76s.")


def _suited_or_not(game: Game, hands: list[tuple[int, int]], shape: str | None) -> Ids:
    """A pair is neither suited nor offsuit."""
    suits = [
        (a, b)
        for a in range(len(SUITS))
        for b in range(len(SUITS))
        if not shape or (a == b) == (shape == "S")
    ]
    cards = [
        (4 * high + a, 4 * low + b)
        for high, low in hands
        for a, b in suits
        if high != low or (a > b and not shape)
    ]
    return np.array([id_of(game.deck, pair) for pair in cards], np.int64)


def _why_not_two_cards(part: str, game: Game) -> str:
    unknown = f"is not a {game.title} range term"
    if re.fullmatch(f"{_R}(X{_R}[CDHSX]|{_S}{_R}X)", part):
        return f"{unknown}: x is a card, not a suit. Write AhK, AKs or AKo, or use --game omaha."
    advice = "Write terms such as QQ+, AKs, A9s-A6s, AhKh or 15%."
    return _of_a_larger_game(part, game) or f"{unknown}. {advice}"


def _of_a_larger_game(part: str, game: Game) -> str | None:
    for size, (name, title) in _LARGER_GAMES.items():
        grammar = _grammar(size)
        found = grammar.places.fullmatch(part)
        places = re.findall(f"{_R}|{_X}", (found and found[1]) or part)
        if (
            (found or _NAME.fullmatch(part))
            and game.hole_cards < len(places) <= size
            and not grammar.unclear.fullmatch(part)
        ):
            if game.hi_lo:
                # The high-only game would give other figures.
                advice = (
                    f"Use --game {name}_hilo." if f"{name}_hilo" in GAMES else NO_SIX_CARD_HI_LO
                )
                return f"has too many cards for {game.title}. {advice}"
            return f"is valid only in {title}. Use --game {name}."
    return None


def _named(part: str, game: Game) -> list[int]:
    """A hand's name, or its cards in parentheses."""
    if _NAME.fullmatch(part):
        groups = zip(re.findall(r"\(\w+|\w", part), "CDHS", strict=False)
        cards = [rank + suit for group, suit in groups for rank in group.lstrip("(")]
    else:
        cards = re.findall(".?.", re.sub("[-()]", "", part))
    if not len(cards) == len(_CARD_NUMBERS.keys() & cards) == game.hole_cards:
        raise BadTermError(_why_not_many_cards(part, game))
    return in_any_suits(game.deck, [_CARD_NUMBERS[card] for card in cards])


def _many_cards(part: str, game: Game) -> Ids:
    grammar = _grammar(game.hole_cards)
    if grammar.unclear.fullmatch(part):
        more = "*" * (game.hole_cards - 4)
        raise BadTermError(
            f"means different things in different tools. Give {game.hole_cards} places and a "
            f"suffix, as in AA**{more}ss, AKQJ{more}ds or AKQJ{more}ms, or put a card first, as "
            "in JsAKQ."
        )
    if found := grammar.places.fullmatch(part):
        return _places(found[1] or found[3], game, (found[2] or "").lower())
    raise BadTermError(_why_not_many_cards(part, game))


def _why_not_many_cards(part: str, game: Game) -> str:
    more = game.hole_cards - 4
    return _of_a_larger_game(part, game) or (
        f"is not {'a' if more else 'an'} {game.title} range term. Write terms such as AA, "
        f"AAKK{'*' * more}ds, AsKs**{'*' * more}, {_NAME_EXAMPLES[more]} or 15%."
    )
