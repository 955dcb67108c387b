"""`showdown`."""

from typing import Annotated

import typer

from pokertables.api import evaluating
from pokertables.cli.options import Board, GameName, Output, RowFormat
from pokertables.cli.render.output import Destination
from pokertables.rules.games import find_game


def showdown(
    players: Annotated[list[str], typer.Argument(metavar="HAND", help="Each player's cards.")],
    board: Board,
    game: GameName = None,
    format: RowFormat = None,
    output: Output = None,
) -> None:
    """Name each player's hand on a board, and say who wins.

    \b
    Example:
      pokertables showdown As2d KhKc --board 3c4d5hKs9d
      pokertables showdown As2sKdQd 8s8h7s6c --board 8c5d3hKc4s --game plo8
    """
    destination = Destination(format, output)
    omit = [] if game is not None and find_game(game).hi_lo else ["low_five"]
    omit += ["category"] if destination.is_for_reading else []
    destination.send_rows(evaluating.showdown(players, board, game), omit=omit)
