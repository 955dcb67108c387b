"""`showdown`."""

from typing import Annotated

import typer

from pokertables.api import evaluating
from pokertables.cli.options import GameName, OneOrTwoBoards, Output, RowFormat, two_boards
from pokertables.cli.render.output import Destination
from pokertables.rules.games import find_game


def showdown(
    players: Annotated[list[str], typer.Argument(metavar="HAND", help="Each player's cards.")],
    boards: OneOrTwoBoards,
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
    destination, (board, board2) = Destination(format, output), two_boards(boards)
    rows = evaluating.showdown(players, board, game, board2=board2)
    omit = [] if game is not None and find_game(game).hi_lo else ["low_five", "low_five2"]
    omit += ["category", "category2"] if destination.is_for_reading else []
    omit += [] if rows[0].category2 else [name for name in rows[0]._fields if name.endswith("2")]
    destination.send_rows(rows, omit=omit)
