"""`sql` and `query`."""

import re
from dataclasses import replace
from typing import Annotated

import duckdb
import typer

from pokertables.api import queries
from pokertables.built.database import Database, explain, require_unicode
from pokertables.cli.options import Notation, Output, RowFormat, Tables, assignments
from pokertables.cli.range_text import range_argument, read_text
from pokertables.cli.render.output import Destination, show
from pokertables.cli.render.question import restate
from pokertables.errors import PokerTablesError
from pokertables.reading.game import Saved
from pokertables.rules.games import find_game
from pokertables.store.database import literal
from pokertables.store.scratch import private_folder

_READS_CSV = re.compile(r"(?i)read_csv|\.[ct]sv'")
_CSV_ADVICE = (
    " If the CSV file is the cause, give read_csv skip = 1 for each line above its header, "
    "encoding = 'utf-16' or 'latin-1', null_padding = true for short lines, or strict_mode = false."
)


def sql(
    statement: Annotated[
        str, typer.Argument(metavar="SQL", help="DuckDB SQL; - reads standard input, @FILE a file.")
    ],
    format: RowFormat = None,
    output: Output = None,
    tables: Tables = None,
) -> None:
    """Run SQL on the tables and macros.

    \b
    Example:
      pokertables sql "SELECT hand, equity FROM omaha_hands ORDER BY equity_rank LIMIT 5"
    """
    destination, text = Destination(format, output), read_text(statement)
    if not text.strip():
        raise PokerTablesError('The SQL is empty. Write, say, sql "FROM holdem_hands LIMIT 5".')
    restate({"command": "pokertables sql", "sql": require_unicode(text)})
    try:
        with private_folder() as spill:
            database = Database.open(tables)
            database.connection.execute(f"SET temp_directory = {literal(spill)}")
            destination.send_sql(database, text)
    except duckdb.Error as error:
        # A header that was not found shows only as a missing column.
        lacks_column = isinstance(error, duckdb.BinderException) and _READS_CSV.search(text)
        advice = _CSV_ADVICE if lacks_column or "CSV" in str(error) else ""
        raise PokerTablesError(explain(error) + advice) from error


def query(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="Leave out to list the queries.")
    ] = None,
    settings: Annotated[
        list[str] | None, typer.Argument(metavar="PARAMETER=VALUE", help="Its parameters.")
    ] = None,
    show_sql: Annotated[bool, typer.Option("--sql", help="Print its SQL instead.")] = False,
    game: Annotated[
        str | None,
        typer.Option("--game", "-g", metavar="GAME", help="List only this game's queries."),
    ] = None,
    notation: Notation = None,
    format: RowFormat = None,
    output: Output = None,
    tables: Tables = None,
) -> None:
    """Run a named query, or list them.

    \b
    Example:
      pokertables query
      pokertables query holdem_matchup hand=A8o against=AT+
    """
    destination = Destination(format, output)
    if name is None:
        _list_queries(destination, game)
        return
    found = queries.find_query(name)
    if game is not None:
        found.require_game(find_game(game))
    if show_sql:
        show(found.sql, end="")
        return
    typed, ranges = assignments(settings, "hand=AKs"), found.declared("Ranges")
    values = {key: (range_argument if key in ranges else read_text)(typed[key]) for key in typed}
    read = {key: "\n".join(v.texts) if isinstance(v, Saved) else v for key, v in values.items()}
    asked = {"question": found.question, "command": f"pokertables query {found.name}"}
    restate(asked | found.defaults | read | {"notation": notation or ""})
    destination.send_rows(found.run(values, notation, tables))


def _list_queries(destination: Destination, game: str | None) -> None:
    listed = queries.query()
    if game is not None:
        names = queries.queries_of(find_game(game))
        if not names:
            raise PokerTablesError(f"No named query is for {find_game(game).title}.")
        listed = replace(listed, items=[row for row in listed if row.query in names])
    if destination.is_printed_table:
        for name, question, defaults in listed:
            show(f"{name} {defaults}".rstrip(), f"    {question}", sep="\n")
    else:
        destination.send_rows(listed)
