"""The games, as declared values."""

import re
from dataclasses import replace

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

# Each game, with the other names that players use. Only their letters, digits and + count.
_OTHER_NAMES = {
    HOLDEM: "nlhe nlh nl texasholdem lhe",
    OMAHA: "plo plo4 omaha4 omahahi omahahigh 4cardomaha",
    OMAHA_HILO: "plo8 o8 omaha8 plohilo omahahighlow omahahl omaha8orbetter",
    OMAHA5: "plo5 5cardomaha fivecardomaha 5cardplo 5plo",
    OMAHA5_HILO: "bigo plo58 plo5hilo 5cardomahahilo fivecardomahahilo 5cardomahahl",
    OMAHA6: "plo6 6cardomaha sixcardomaha 6cardplo 6plo",
    SHORT_DECK: "6+ 6plus sixplus 6+holdem sixplusholdem shortdeckholdem",
    SHORT_DECK_TRIPS: "6+trips",
}
GAMES = {game.name: game for game in _OTHER_NAMES}
# The betting changes no showdown.
_BETTING = re.compile("(?:no|pot|fixed)?limit|^(?:nl|pl|fl)|(?:nl|pl|fl)$")


def _bare(name: str) -> str:
    return "".join(letter for letter in name.lower() if letter.isalnum() or letter == "+")


_BY_NAME = {
    _bare(name): game
    for game, names in _OTHER_NAMES.items()
    for name in [game.name, *names.split()]
}


def game_named(name: str) -> Game | None:
    """The name may carry its betting, as `Omaha Pot Limit` and `NL Holdem` do."""
    bare = _bare(name)
    return _BY_NAME.get(bare) or _BY_NAME.get(_BETTING.sub("", bare, count=1))


def find_game(name: str | Game) -> Game:
    if isinstance(name, Game):
        return name
    if game := isinstance(name, str) and game_named(name):
        return game
    raise PokerTablesError(
        f"There is no game {quoted(name)}. Write, say, --game omaha. The games are "
        f"{', '.join(GAMES)}."
    )


def usual_game(hole_cards: int) -> Game | None:
    """The game that is meant when a hand of this many cards comes with none named."""
    return next((game for game in GAMES.values() if game.hole_cards == hole_cards), None)
