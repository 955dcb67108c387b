"""Hold'em terms in braces, as PokerCruncher writes them: `{TT+, AQs+}`."""

import re

from pokertables.ranges.exports.export import Export, several_ranges
from pokertables.rules.game import Game

_BRACES = re.compile(r"\{([^{}]*)\}")
# A player's name and figures may come before them, and a count of combos after.
_ALONE = re.compile(
    rf'[\s,;"]*+(?:(?:player|hand) [0-9]+:[\s0-9.%]*+)?{_BRACES.pattern}'
    r'[\s,;"]*+(?:[0-9]+ combos?\b[^\n]*[\s,;]*)?',
    re.I,
)


def read(text: str, game: Game) -> Export | None:
    """In Omaha, braces are ProPokerTools'."""
    if "{" not in text or game.hole_cards > 2:
        return None
    if found := _ALONE.fullmatch(text):
        return Export([(found[1], None)])
    if len(ranges := [found[0] for found in _BRACES.finditer(text)]) > 1:
        raise several_ranges("the braces", ranges)
    return None
