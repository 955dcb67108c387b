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
            help="CSV, xlsx or Parquet, with player1, player2.. and if you like board, street, "
            "dead, game, put_in1.., dead_money and rake.",
        ),
    ],
    game_name: Annotated[
        str | None,
        typer.Option("--game", "-g", metavar="GAME", help="For rows that name no game."),
    ] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="OURS=YOURS", help="Read your column as one of ours: board=Karten."),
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
    from pokertables.reading.spot_rows import SpotRows

    destination, columns = Destination(format, output), assignments(column, "board=Karten")
    spots = read_spots(file, columns)
    priced, notes = price_file(spots, threads, game_name, seed, notation, tables, columns)
    added = priced.columns[spots.frame.width :]
    if destination.kind == "xlsx":
        priced = SpotRows(spots, columns).with_numbers().hstack(priced[added])
    styles = {name: Style.PERCENT for name in added if name.startswith("equity")}
    failed = priced["error"].count()
    note = f"Priced {priced.height - failed:,} of {counted(priced.height, 'row')}."
    note += f" {failed:,} failed: see the column error." if failed else ""
    destination.send_frame(priced, [*notes, note], styles | {"std_error": Style.STD_ERROR})
