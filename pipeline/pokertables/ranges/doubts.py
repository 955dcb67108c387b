"""Terms that parse, but have two readings. range_terms.sql refuses the same."""

import re

from pokertables.ranges.terms import EVERY_HAND, NUMBER, RefusedTermError
from pokertables.rules.game import Game

# AK@50, [50]AK[/50] and 50:AK, each with no % sign.
_BARE_PERCENTAGE = re.compile(
    rf"@ *({NUMBER})(?![0-9.]| ?%)|\[({NUMBER})\]"
    rf"|(?<![^\s,;])({NUMBER}):(?=[^\s,;]*[^\s,;0-9.%eE-])"
)
# @33,33 and @66,67. In @50,55 the pair is far likelier than the decimals.
_DECIMAL_COMMA = re.compile(r"@([0-9]+),(\1|([2-9])(?!\3)[2-9])(?![^\s,;])")
_MOST_CHARACTERS_OF_PLAYERS = 100


def refuse_doubts(text: str, game: Game) -> None:
    """`text` is all the terms of one range."""
    if "@" in text or "[" in text or (game.hole_cards == 2 and ":" in text):
        _refuse_fractions_as_percentages(text)
    if "@" in text and (found := _DECIMAL_COMMA.search(text)):
        raise RefusedTermError(
            found[0],
            f"could be one weight, or a weight and the hand {found[2]}. Write "
            f"@{found[1]}.{found[2]}, or put a space after the comma.",
        )
    terms = re.split(r"[\s,;]+", text.upper()) if len(text) < _MOST_CHARACTERS_OF_PLAYERS else []
    if sum(term in EVERY_HAND for term in terms) > 1:
        raise RefusedTermError(
            text,
            "is one range, and so one player. For two opponents, give each on its own, as in "
            "equity AA random random, or use --opponents 2.",
        )


def _refuse_fractions_as_percentages(text: str) -> None:
    """One such weight above 1 shows that they all are percentages."""
    doubtful = None
    for found in _BARE_PERCENTAGE.finditer(text):
        figure = found[1] or found[2] or found[3]
        if float(figure) > 1:
            return
        doubtful = doubtful or (float(figure) and (found[0], figure))
    if doubtful:
        typed, figure = doubtful
        raise RefusedTermError(
            typed,
            f"could be a weight of {figure}, or of {figure}%. Write AK:{figure} or AK:{figure}%.",
        )


def is_plain_word(term: str) -> bool:
    return term.isalpha() and (term.islower() or term.istitle() or term.isupper())
