"""What the multiway tables promise."""

from pokertables.rules.game import Game


def max_opponents(game: Game) -> int:
    """A full table: ten players with two cards each, and nine with more."""
    return 9 if game.hole_cards == 2 else 8


def exact_opponents(game: Game) -> int:
    """Equity against more random opponents than this is simulated."""
    return 2 if game.hole_cards == 2 else 1


def max_std_error(game: Game) -> float:
    """At the default effort."""
    return 0.0002 if game.hole_cards == 2 else 0.001
