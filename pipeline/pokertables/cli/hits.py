"""`hits`."""

from typing import Annotated

import typer

from pokertables.api.hits import hits as range_hits
from pokertables.cli.options import Board, Dead, GameName, Notation, Output, RowFormat, Tables
from pokertables.cli.range_text import RANGE_HELP, range_argument
from pokertables.cli.render.output import Destination


def hits(
    held: Annotated[str, typer.Argument(metavar="RANGE", help=RANGE_HELP)],
    board: Board,
    dead_cards: Dead = None,
    game_name: GameName = None,
    notation: Notation = None,
    format: RowFormat = None,
    output: Output = None,
    tables: Tables = None,
) -> None:
    """Show how much of a range holds each made hand and draw on a board.

    \b
    Example:
      pokertables hits "22+,ATs+,KQ" --board Kh9h4c
      pokertables hits AA --board Js9s4h2d --dead As --game omaha
    """
    destination = Destination(format, output)
    dead = " ".join(dead_cards or [])
    rows = range_hits(range_argument(held), board, dead, game_name, notation, tables)
    unweighted = all(row.weight == row.combos for row in rows)
    destination.send_rows(
        rows, omit=["weight"] if unweighted and destination.is_for_reading else []
    )
