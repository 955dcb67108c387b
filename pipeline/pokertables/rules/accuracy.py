"""What the simulated tables promise."""

from pokertables.rules.cards import BOARD_CARDS
from pokertables.rules.game import MAX_PLAYERS, Game

WINNING_HANDS_STD_ERROR = 0.0002


def max_opponents(game: Game) -> int:
    """A full table: ten players with two cards each, and nine with more, if the deck seats them."""
    table = MAX_PLAYERS if game.hole_cards == 2 else MAX_PLAYERS - 1
    return min(table, (game.deck.size - BOARD_CARDS) // game.hole_cards) - 1


def exact_opponents(game: Game) -> int:
    """Equity against more random opponents than this is simulated."""
    return 2 if game.hole_cards == 2 else 1


def max_std_error(game: Game) -> float:
    """At the default effort."""
    return 0.0002 if game.hole_cards == 2 else 0.001
