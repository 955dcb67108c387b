"""ProPokerTools' patterns: rows of places, each to be filled by a different card of the hand.

span    = pattern ["+" | "-" [pattern]]
pattern = { place | "[" span "]" | "[" place {"," place} "]" | "{" pattern "}" }
place   = (rank | rank variable | "*") [suit | suit variable] | suit | suit variable
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokertables.ranges.combo_sets import Cards, cards_of, cards_of_hands, with_at_least
from pokertables.ranges.terms import BadTermError
from pokertables.rules.cards import ACE, CARDS, RANKS, mask_of
from pokertables.rules.combos import suit_classes
from pokertables.rules.game import Game

_RANK_VARIABLES, _SUITS, _SUIT_VARIABLES = "BEFGILMNOPRUV", "CDHS", "WXYZ"
_SUIT = f"[{_SUITS}{_SUIT_VARIABLES}]"
_PLACE = re.compile(f"[{RANKS}{_RANK_VARIABLES}*]{_SUIT}?|{_SUIT}")
_ROW = f"(?:{_PLACE.pattern})++"
_SPAN = re.compile(f"({_ROW})(?:([-+])|-({_ROW}))")
_LISTED = f"(?:[{RANKS}*][{_SUITS}]?|[{_SUITS}])"
_LIST = re.compile(f"{_LISTED}(?:,{_LISTED})*")
_PIECE = re.compile(rf"{_PLACE.pattern}|\[[^\[\]]*\]|.")
_RANK_BITS, _SUIT_BITS = 0b111100, 0b11
# So many combos are matched at a time.
_BATCH = 2**16


class Place(NamedTuple):
    # Each a letter as typed, or * for any.
    rank: str
    suit: str
    # The mask of the cards that a list or a span in brackets allows.
    cards: int = -1
    # Places in the same braces have the same number, and differ in rank.
    braces: int = 0
    in_brackets: bool = False


Pattern = Sequence[Place]


def patterns_in(text: str, game: Game) -> list[Pattern]:
    """A hand fits the text if it fits any of these. The text is in capitals, with no spaces."""
    if any(letter in text for letter in RANKS[: game.deck.lowest_rank]):
        raise BadTermError("holds a rank that is not in this game's deck.")
    if span := _SPAN.fullmatch(text):
        return _steps(span, game)
    choices: list[list[Pattern]] = []
    braces = 0
    for at, piece in enumerate(_PIECE.findall(text), 1):
        if piece == ("}" if braces else "{"):
            braces = 0 if braces else at
            continue
        rows = _bracketed(piece[1:-1], game) if len(piece) > 2 else [_row(piece, game)]
        choices.append([[place._replace(braces=braces) for place in row] for row in rows])
        _check_places([place for rows in choices for place in rows[0]], game)
    if braces or not choices:
        raise BadTermError("has braces that are empty or not closed.")
    return [[place for row in rows for place in row] for rows in product(*choices)]


def _row(text: str, game: Game) -> Pattern:
    if not re.fullmatch(_ROW, text):
        raise BadTermError(f"is not a ProPokerTools pattern: {text!r} is out of place.")
    places = [
        Place("*", typed) if re.match(_SUIT, typed) else Place(typed[0], typed[1:] or "*")
        for typed in _PLACE.findall(text[: 2 * game.hole_cards + 2])
    ]
    _check_places(places, game)
    return places


def _check_places(places: Pattern, game: Game) -> None:
    if len(places) > game.hole_cards:
        raise BadTermError(
            f"has too many places for ProPokerTools: a hand of {game.title} is "
            f"{game.hole_cards} cards."
        )
    cards = [p.rank + p.suit.lower() for p in places if not p.in_brackets]
    if repeated := [card for card in cards if card in CARDS and cards.count(card) > 1]:
        raise BadTermError(f"holds {repeated[0]} twice.")


def _steps(span: re.Match[str], game: Game) -> list[Pattern]:
    first, last = _row(span[1], game), _row(span[3] or span[1], game)
    letters = [place.rank for place in (*first, *last)]
    if set(letters) & set(_RANK_VARIABLES) or set(letters) == {"*"}:
        raise BadTermError("is a span, so it needs ranks and cannot have a rank variable.")
    starts, ends = ([RANKS.find(place.rank) for place in row] for row in (first, last))
    if span[2]:
        ranks = [rank for rank in starts if rank >= 0]
        move = ACE - max(ranks) if span[2] == "+" else game.deck.lowest_rank - min(ranks)
        ends = [rank + move if rank >= 0 else rank for rank in starts]
    moves = [end - start for start, end in zip(starts, ends, strict=False)]
    shapes = ([(place.rank == "*", place.suit) for place in row] for row in (first, last))
    if next(shapes) != next(shapes) or len({*moves} - {0}) > 1:
        raise BadTermError("is a span whose ends differ in length, suits or distance moved.")
    return [
        [
            place._replace(rank=RANKS[start + step]) if move else place
            for place, start, move in zip(first, starts, moves, strict=True)
        ]
        for step in range(min(0, *moves), max(0, *moves) + 1)
    ]


def _bracketed(text: str, game: Game) -> list[Pattern]:
    if _LIST.fullmatch(text):
        return [[Place("*", "*", _any_of([_row(item, game) for item in {*text.split(",")}]))]]
    if not (span := _SPAN.fullmatch(text)):
        raise BadTermError("has brackets that hold neither a span, [K-J], nor a list, [Ah,K,d].")
    rows = _steps(span, game)
    if len(rows[0]) == 1:
        return [[Place("*", rows[0][0].suit, _any_of(rows))]]
    return [[place._replace(in_brackets=True) for place in row] for row in rows]


def _any_of(rows: list[Pattern]) -> int:
    return sum(1 << card for card in {card for [place] in rows for card in _allowed(place, [])})


def _allowed(place: Place, pattern: Pattern) -> Iterator[int]:
    """A variable avoids the suits that the pattern writes, and the ranks outside brackets."""
    ranks, suits = set(RANKS), set(_SUITS)
    if place.rank in _RANK_VARIABLES:
        ranks -= {other.rank for other in pattern if not other.in_brackets}
    if place.suit in _SUIT_VARIABLES:
        suits -= {other.suit for other in pattern}
    ranks, suits = {place.rank} & ranks or ranks, {place.suit} & suits or suits
    for card, text in enumerate(CARDS):
        if place.cards >> card & 1 and text[0] in ranks and text[1].upper() in suits:
            yield card


def fitting(pattern: Pattern, game: Game) -> NDArray[np.bool_]:
    """By `combo_id`: whether its cards, in some order, fill the places."""
    if not (pattern := [place for place in pattern if place != Place("*", "*")]):
        return np.ones(game.combos, bool)
    cards = [list(_allowed(place, pattern)) for place in pattern]
    allowed = np.zeros((len(pattern), len(CARDS)), bool)
    for row, of_place in zip(allowed, cards, strict=True):
        row[of_place] = True
    if (allowed[:, ::4].repeat(4, axis=1) == allowed).all():
        # No suit is named, so a hand's combos all fit or all fail.
        by_hand = _fill(cards_of_hands(game), pattern, allowed)
        return by_hand[suit_classes(game.deck, game.hole_cards)[0]]
    fits = np.zeros(game.combos, bool)
    ids = with_at_least(game, list(Counter(map(mask_of, cards)).items()))
    fits[ids] = _fill(cards_of(game, ids), pattern, allowed)
    return fits


def _fill(hands: Cards, pattern: Pattern, allowed: NDArray[np.bool_]) -> NDArray[np.bool_]:
    # Two places, the bits of a card that are compared, and whether they must be the same.
    links = []
    orders = list(permutations(range(hands.shape[1]), len(pattern)))
    for (i, a), (j, b) in combinations(enumerate(pattern), 2):
        if a.rank in _RANK_VARIABLES and b.rank in _RANK_VARIABLES:
            links.append((i, j, _RANK_BITS, a.rank == b.rank))
        if a.suit in _SUIT_VARIABLES and b.suit in _SUIT_VARIABLES:
            links.append((i, j, _SUIT_BITS, a.suit == b.suit))
        if a.braces and a.braces == b.braces:
            links.append((i, j, _RANK_BITS, False))
        if a == b:
            orders = [order for order in orders if order[i] < order[j]]
    fits = np.zeros(len(hands), bool)
    for start in range(0, len(hands), _BATCH):
        columns = np.ascontiguousarray(hands[start : start + _BATCH].T)
        fills, differences = allowed.take(columns, axis=1), columns ^ columns[:, None]
        linked = {
            (bits, same): (differences & bits == 0) == same
            for bits, same in {link[2:] for link in links}
        }
        for order in orders:
            in_order = fills[range(len(pattern)), order].all(axis=0)
            for i, j, bits, same in links:
                in_order &= linked[bits, same][order[i], order[j]]
            fits[start : start + _BATCH] |= in_order
    return fits
