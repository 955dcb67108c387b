"""The games, as declared values."""

import re
from dataclasses import replace
from functools import lru_cache

from pokertables.errors import PokerTablesError, quoted
from pokertables.rules.cards import SIX_PLUS_DECK
from pokertables.rules.game import Game
from pokertables.rules.hand_order import CATEGORIES, HandOrder

HOLDEM = Game(
    "holdem", "Hold'em", hole_cards=2, hole_cards_played=(0, 1, 2), hands=169, dealt_as="holdem"
)
OMAHA = Game("omaha", "Omaha", hole_cards=4, hole_cards_played=(2,), hands=16_432, dealt_as="omaha")
OMAHA_HILO = replace(OMAHA, name="omaha_hilo", title="Omaha hi-lo", hi_lo=True)
OMAHA5 = replace(
    OMAHA, name="omaha5", title="five-card Omaha", hole_cards=5, hands=134_459, dealt_as="omaha5"
)
OMAHA5_HILO = replace(OMAHA5, name="omaha5_hilo", title="five-card Omaha hi-lo", hi_lo=True)
OMAHA6 = replace(
    OMAHA, name="omaha6", title="six-card Omaha", hole_cards=6, hands=962_988, dealt_as="omaha6"
)
SHORT_DECK = replace(
    HOLDEM,
    name="short_deck",
    title="short deck",
    hands=81,
    dealt_as="short_deck",
    order=HandOrder(SIX_PLUS_DECK, CATEGORIES).swapping("flush", "full_house"),
)
SHORT_DECK_TRIPS = replace(
    SHORT_DECK,
    name="short_deck_trips",
    title="short deck (trips beat straights)",
    order=SHORT_DECK.order.swapping("three_of_a_kind", "straight"),
)

GAMES = {
    game.name: game
    for game in (
        *(HOLDEM, OMAHA, OMAHA_HILO, OMAHA5, OMAHA5_HILO, OMAHA6),
        *(SHORT_DECK, SHORT_DECK_TRIPS),
    )
}
NO_SIX_CARD_HI_LO = "Six-card Omaha hi-lo is not offered."

# A name is these words in any order, with any marks between them. Where two begin alike, the
# earlier is tried first.
_WORDS = re.compile(
    r"(?P<hi_lo>hi(?:gh)?low?(?:split)?|hl|(?:8|eight)(?:orbetter|ob|b(?!ig))?)"
    r"|(?P<holdem>holdem|texas|(?:[npf]?l)he?(?!i|oldem|l))"
    r"|(?P<omaha>omaha|[npf]?lo(?!maha)|o(?=[458]))"
    r"|(?P<big_o>bigo(?!maha))"
    r"|(?P<short>shortdeck|6\+|(?:6|six)plus)|(?P<trips>trips)"
    r"|(?P<four>4|four)|(?P<five>5|five)|(?P<six>6|six)|(?P<high>hi(?:gh)?)"
    # The betting changes no showdown.
    r"|(?:no|pot|fixed)?limit|[npf]l|cards?|poker"
)
_BY_WORDS = {
    "holdem": HOLDEM,
    "omaha": OMAHA,
    "hi_lo omaha": OMAHA_HILO,
    "five omaha": OMAHA5,
    "five hi_lo omaha": OMAHA5_HILO,
    "omaha six": OMAHA6,
    "short": SHORT_DECK,
    "short trips": SHORT_DECK_TRIPS,
}
# The codes of the PHH format, and fpdb's short deck.
_CODES = {"nl": HOLDEM, "nt": HOLDEM, "ft": HOLDEM, "po": OMAHA, "fo8": OMAHA_HILO}
_CODES |= {"ns": SHORT_DECK, "6holdem": SHORT_DECK}


@lru_cache(1024)
def game_named(name: str) -> Game | None:
    """Such as `plo8`, `5 Card PL Omaha` or `Hold'em Short Deck`."""
    return _CODES.get(_bare(name)) or _BY_WORDS.get(_words_of(name))


def _bare(name: str) -> str:
    return re.sub(r"[^\w+]|_", "", name[:200].lower())


def _words_of(name: str) -> str:
    """Those that tell games apart, in order of the alphabet. Empty if any is unknown."""
    if _WORDS.sub("", bare := _bare(name)):
        return ""
    words = {found.lastgroup or "" for found in _WORDS.finditer(bare)} - {""}
    if "big_o" in words:
        words = words - {"big_o"} | {"five", "hi_lo", "omaha"}
    if "short" in words:
        words.discard("holdem")
    if "omaha" in words and not words & {"five", "six"}:
        words.discard("four")
    return " ".join(sorted(words if "hi_lo" in words else words - {"high"}))


def find_game(name: str | Game, advice: str = "Write, say, --game omaha.") -> Game:
    if isinstance(name, Game):
        return name
    if game := isinstance(name, str) and game_named(name):
        return game
    if isinstance(name, str) and _words_of(name) == "hi_lo omaha six":
        advice = NO_SIX_CARD_HI_LO
    raise PokerTablesError(
        f"There is no game {quoted(name)}. {advice} The games are {', '.join(GAMES)}."
    )


def usual_game(hole_cards: int) -> Game | None:
    """The game that is meant when a hand of this many cards comes with none named."""
    return next((game for game in GAMES.values() if game.hole_cards == hole_cards), None)
