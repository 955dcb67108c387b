"""`equities`."""

from pathlib import Path
from typing import Annotated

import typer

from pokertables.cli.options import Notation, Output, RowFormat, Seed, Tables, Threads, assignments
from pokertables.cli.render.output import Destination
from pokertables.phrases import counted
from pokertables.rows import Style


def equities(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            help="CSV, xlsx or Parquet, with player1, player2.. and if you like board, board2, "
            "runs, street, dead, game, put_in1.., dead_money and rake.",
        ),
    ],
    game_name: Annotated[
        str | None,
        typer.Option("--game", "-g", metavar="GAME", help="For rows that name no game."),
    ] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="OURS=YOURS",
            help="Read your column as one of ours: board=Karten. NAME= leaves one out.",
        ),
    ] = None,
    seed: Seed = 0,
    threads: Threads = None,
    notation: Notation = None,
    format: RowFormat = None,
    output: Output = None,
    tables: Tables = None,
) -> None:
    """Equity and all-in EV for each row of a file of spots.

    \b
    Example, for a file of your own:
      pokertables equities allins.csv --output priced.xlsx
    """
    from pokertables.api.equities import price_file
    from pokertables.reading.spot_files import read_spots

    destination, columns = Destination(format, output), assignments(column, "board=Karten")
    priced = price_file(
        read_spots(file, columns), threads, game_name, seed, notation, tables, columns
    )
    frame = priced.frame
    if destination.kind == "xlsx":
        frame = frame.with_columns(priced.rows.chips_as_numbers())
    styles = {name: Style.PERCENT for name in priced.added if name.startswith("equity")}
    failed = frame["error"].count()
    note = f"Priced {frame.height - failed:,} of {counted(frame.height, 'row')}."
    note += f" {failed:,} failed: see the column error." if failed else ""
    notes = [priced.reading(), *priced.notes(), note]
    destination.send_frame(frame, notes, styles | {"std_error": Style.STD_ERROR})
