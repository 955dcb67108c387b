"""`hits`."""

from typing import Annotated

import typer

from pokertables.cli.options import Dead, GameName, Notation, Output, RowFormat, Tables
from pokertables.cli.range_text import RANGE_HELP, range_argument
from pokertables.cli.render.output import Destination
from pokertables.rules.games import find_game


def hits(
    held: Annotated[str, typer.Argument(metavar="RANGE", help=RANGE_HELP)],
    board: Annotated[str, typer.Option(metavar="CARDS", help="A flop, turn or river: Ks7h2d.")],
    dead_cards: Dead = None,
    game_name: GameName = "holdem",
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
    from pokertables.api.hits import hits

    game, destination = find_game(game_name), Destination(format, output)
    rows = hits(
        range_argument(held, game, notation, tables), board, " ".join(dead_cards or []), game
    )
    unweighted = all(row.weight == row.combos for row in rows)
    destination.send_rows(
        rows, omit=["weight"] if unweighted and destination.is_for_reading else []
    )


COMMANDS = (hits,)
