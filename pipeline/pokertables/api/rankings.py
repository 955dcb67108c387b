"""Where the tables hold each hand's results against random hands."""

from pokertables.errors import PokerTablesError
from pokertables.phrases import counted
from pokertables.rules.accuracy import exact_opponents, max_opponents
from pokertables.rules.game import Game


def against_random(game: Game, opponents: int) -> str:
    """SQL for each hand's results against this many random hands."""
    check_opponents(game, opponents)
    columns = "hand, win, tie, equity, equity_rank"
    if opponents == 1:
        return f"(SELECT {columns}, 0::DOUBLE AS std_error FROM {game.name}_hands)"
    return f"(SELECT {columns}, std_error FROM {game.name}_multiway WHERE opponents = {opponents})"


def method_note(game: Game, opponents: int) -> str:
    against = f"Against {counted(opponents, 'random hand')}"
    if opponents <= exact_opponents(game):
        return f"{against}: exact."
    return f"{against}: simulated, with its standard error (±)."


def check_opponents(game: Game, opponents: int) -> None:
    if not 1 <= opponents <= max_opponents(game):
        raise PokerTablesError(
            f"{game.title} tables have 1 to {max_opponents(game)} opponents, not '{opponents}'. "
            "Write, say, --opponents 5."
        )
