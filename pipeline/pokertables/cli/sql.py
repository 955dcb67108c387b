"""`sql` and `query`."""

from typing import Annotated

import typer

from pokertables.api.database import Database
from pokertables.api.queries import find_query, named_queries
from pokertables.cli.options import Output, RowFormat, Tables
from pokertables.cli.range_text import read_text
from pokertables.cli.render.output import Destination, literal_rows
from pokertables.errors import PokerTablesError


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
    text = read_text(statement)
    if not text.strip():
        raise PokerTablesError('The SQL is empty. Write, say, sql "FROM holdem_hands LIMIT 5".')
    rows = Database.open(tables).relation(text)
    # A statement such as COPY gives no rows.
    if rows is not None:
        Destination(format, output).send_sql(rows)


def query(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="Leave out to list the queries.")
    ] = None,
    settings: Annotated[
        list[str] | None, typer.Argument(metavar="PARAMETER=VALUE", help="Its parameters.")
    ] = None,
    show_sql: Annotated[bool, typer.Option("--sql", help="Print its SQL instead.")] = False,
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
        listed = [
            (each.name, each.question, " ".join(f"{k}={v}" for k, v in each.defaults.items()))
            for each in named_queries().values()
        ]
        if not destination.is_printed_table:
            destination.send(literal_rows(["query", "question", "parameters"], listed))
        else:
            for query_name, question, defaults in listed:
                print(f"{query_name} {defaults}".rstrip(), f"    {question}", sep="\n")
    elif show_sql:
        print(find_query(name).sql, end="")
    else:
        chosen = find_query(name)
        values = chosen.values(settings or [])
        rows, notes = chosen.run(Database.open(tables), values), chosen.remarks
        if left_out := [f"{k}={v}" for k, v in chosen.defaults.items() if k not in values]:
            notes.append(f"By default, {' and '.join(left_out)}.")
        destination.send(rows, notes)


COMMANDS = (sql, query)
