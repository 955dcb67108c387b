"""`sql` and `query`."""

from typing import Annotated

import duckdb
import typer

from pokertables.api import queries
from pokertables.api.csv_problems import csv_problem
from pokertables.built.database import Database, explain
from pokertables.cli.options import Notation, Output, RowFormat, Tables
from pokertables.cli.range_text import read_text
from pokertables.cli.render.output import Destination
from pokertables.errors import PokerTablesError, quoted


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
    try:
        # A statement such as COPY gives no rows.
        if (rows := Database.open(tables).relation(text)) is not None:
            destination.send_sql(rows)
    except duckdb.Error as error:
        raise PokerTablesError(csv_problem(str(error), text) or explain(error)) from error


def query(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="Leave out to list the queries.")
    ] = None,
    settings: Annotated[
        list[str] | None, typer.Argument(metavar="PARAMETER=VALUE", help="Its parameters.")
    ] = None,
    show_sql: Annotated[bool, typer.Option("--sql", help="Print its SQL instead.")] = False,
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
    if name is None and destination.is_printed_table:
        for query_name, question, defaults in queries.query():
            print(f"{query_name} {defaults}".rstrip(), f"    {question}", sep="\n")
    elif name is None:
        destination.send_rows(queries.query())
    elif show_sql:
        print(queries.find_query(name).sql, end="")
    else:
        destination.send_rows(queries.find_query(name).run(_values(settings), notation, tables))


def _values(settings: list[str] | None) -> dict[str, str]:
    values: dict[str, str] = {}
    for setting in settings or []:
        name, is_assignment, value = setting.partition("=")
        if not is_assignment:
            raise PokerTablesError(
                f"{quoted(setting)} is not of the form PARAMETER=VALUE. `pokertables query` lists "
                "each query's parameters."
            )
        if name in values:
            raise PokerTablesError(f"{quoted(setting)} gives {name} a second value. Give it one.")
        values[name] = read_text(value)
    return values


COMMANDS = (sql, query)
