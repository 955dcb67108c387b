"""What `equity`, `combos` and `top` share."""

from typing import Annotated

import typer

from pokertables.cli.range_text import RANGE_HELP
from pokertables.errors import PokerTablesError
from pokertables.rules.game import Game

Range = Annotated[str, typer.Argument(metavar="RANGE", help=RANGE_HELP)]


def with_liveness(game: Game) -> str:
    """SQL for the combos of the range `$text`, each `live` unless it holds a `$dead` card."""
    return f"""(SELECT r.*, card_mask & card_mask($dead) = 0 AS live
                FROM {game.name}_range($text) r JOIN {game.name}_combos USING (combo_id))"""


def no_equity_with(dead: str, counting_command: str) -> PokerTablesError:
    return PokerTablesError(
        f"No table holds equity with '{dead}' dead. "
        f"Count combos with: {counting_command} AK --dead Ah."
    )
