"""The one rule for which game is meant, in every command and function.

A game that is named holds. Otherwise a `Range` or a hand's cards set it; failing those, a name or
pattern of four places or more does; and failing that, it is Hold'em.
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from pokertables.built.rankings import percentages
from pokertables.errors import PokerTablesError, quoted
from pokertables.ranges.range import Range
from pokertables.ranges.reading import check_notation, range_from
from pokertables.ranges.terms import RefusedTermError
from pokertables.rules.card_text import capitals, card_words, plain_spacing, try_cards
from pokertables.rules.game import Game
from pokertables.rules.games import GAMES, HOLDEM, find_game, usual_game
from pokertables.rules.suit_shapes import SUIT_SHAPES

_SIZES = sorted({game.hole_cards for game in GAMES.values()} - {HOLDEM.hole_cards})
# A range's first terms show its game, and no one hand is longer than this.
_CHARACTERS_SEEN, _LONGEST_HAND = 2_000, 100
_RANK = "[2-9TJQKA]"
_WORD = re.compile(r"""(?<![:@])(?:^|(?<=[\s,;!\]"'{\[]))[^\s,;!:@\[\]"'{}]{4,}""")


class Saved(NamedTuple):
    """A command's argument that names files. Its range is the union of the texts."""

    argument: str
    texts: tuple[str, ...]


Player = str | Range | Saved


def game_of(
    players: Iterable[Player],
    named: str | Game | None,
    notation: str | None = None,
    *,
    are_hands: bool = False,
) -> Game:
    """`are_hands` says that each player is one hand, so that its cards may come in any groups."""
    check_notation(notation)
    if named is not None:
        return find_game(named)
    games: set[Game] = set()
    texts: list[str] = []
    for player in players:
        if isinstance(player, Range):
            games.add(player.game)
        elif isinstance(player, str | Saved):
            texts += [player] if isinstance(player, str) else player.texts
    short = (text for text in texts if len(text) <= _LONGEST_HAND)
    sizes = {size for text in short if (size := _cards_in_a_hand(text, notation, are_hands))}
    if games:
        sizes -= {HOLDEM.hole_cards}
    elif not sizes:
        sizes = {size for text in texts for size in _places(text[:_CHARACTERS_SEEN], notation)}
    if not games and len(sizes) == 1:
        return game_with(sizes.pop())
    games |= {game_with(size) for size in sizes - {game.hole_cards for game in games}}
    if len(games) > 1:
        names = " and ".join(sorted(game.name for game in games))
        raise PokerTablesError(
            f"The hands are from different games: {names}. Name one game, or give a board as the "
            "board."
        )
    return games.pop() if games else HOLDEM


@cache
def game_with(hole_cards: int) -> Game:
    return usual_game(hole_cards) or HOLDEM


def note_on_game(game: Game, named: object, players: Iterable[Player]) -> tuple[str, ...]:
    if named is not None or game is HOLDEM or any(isinstance(each, Range) for each in players):
        return ()
    return (f"With no game named, hands of {game.hole_cards} cards make it {game.title}.",)


def one_hand(player: object, notation: str | None = None) -> list[int] | None:
    """The cards, if they are written all together or all one by one."""
    if not isinstance(player, str) or len(player) > _LONGEST_HAND:
        return None
    cards = try_cards(player)
    if not cards or player.isalnum():
        return cards or None
    # In ProPokerTools' language, only a space means nothing.
    is_plain = notation is None or not re.search(r"[-,\[{]", player)
    return cards if is_plain and set(card_words(player)) in ({1}, {len(cards)}) else None


@lru_cache(4096)
def _cards_in_a_hand(text: str, notation: str | None, is_hand: bool) -> int | None:
    """Of a text that is nothing but cards."""
    if not (cards := try_cards(text)):
        return None
    if one_hand(text, notation) or (is_hand and len(set(cards)) == len(cards)):
        return len(cards) if usual_game(len(cards)) else None
    words = set(card_words(text))
    if words == {HOLDEM.hole_cards}:
        return HOLDEM.hole_cards
    if len(cards) in _SIZES and notation is None:
        raise PokerTablesError(
            f"{quoted(text)} could be one hand or several. Write one hand's cards all together, "
            "or Hold'em combos in twos, as in AsKs,QhJh."
        )
    return None


@lru_cache(1024)
def _places(text: str, notation: str | None) -> frozenset[int]:
    """The sizes of the names and patterns that only a game of four cards or more has."""
    if notation is not None:
        text = "".join(re.sub("[:()]", ",", text).split())
    start = text if len(text) < _CHARACTERS_SEEN else re.sub(r"[^\s,]*\Z", "", text)
    sizes = {
        word: size
        for word in _WORD.findall(capitals(plain_spacing(start)))
        if (size := next((n for n in _SIZES if _name(n, notation).fullmatch(word)), None))
    }
    if start != text and re.match(r'[\s\[{]+"', text):
        # The start of JSON cannot be parsed, but its hands are the words in quotation marks.
        return frozenset(size for word, size in sizes.items() if f'"{word}"' in capitals(start))
    if sizes and "\n" in text.strip():
        # In a file, a figure or a word of the title may look like ranks. Hold'em's reader knows
        # which are terms.
        term = capitals(_refused_as_holdem(start.rpartition("\n")[0] if start != text else text))
        return frozenset(size for word, size in sizes.items() if word in term)
    return frozenset(sizes.values())


def _refused_as_holdem(text: str) -> str:
    """The first term that is, if any."""
    try:
        range_from(text, HOLDEM, None, percentages(HOLDEM, None))
    except PokerTablesError as error:
        return error.typed if isinstance(error, RefusedTermError) else ""
    return ""


@cache
def _name(size: int, notation: str | None) -> re.Pattern[str]:
    if notation is not None:
        return re.compile(rf"(?:[2-9TJQKARON*][CDHSWXYZ]?+|[CDHSWXYZ]){{{size}}}[-+]?")
    suffixes = "|".join(s.upper() for split, (_, s) in SUIT_SHAPES.items() if sum(split) == size)
    # An x before a rank may be meant as a suit, as in AxKx.
    places = rf"(?!.*X{_RANK})(?:\(?(?:{_RANK}[CDHS]?|[X*])\)?){{{size}}}"
    # A card too many must not pass for the suffix ts.
    return re.compile(
        rf"(?!(?:.[CDHS]){{{size}}}T[DS])(?:{places}(?:{suffixes})?|(?:[CDHS]{_RANK}){{{size}}})"
    )
