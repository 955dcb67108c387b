"""The `pokertables` command: its subcommands, and how failures reach the user."""

import io
import sys
from collections.abc import Callable
from typing import Annotated, Any

import duckdb
import typer

import pokertables
from pokertables.built.database import explain
from pokertables.cli.command import given_once
from pokertables.cli.commands import SETTINGS, Group
from pokertables.cli.options import Tables
from pokertables.cli.render.output import show
from pokertables.cli.render.progress import showing_progress
from pokertables.cli.render.text import say
from pokertables.errors import PokerTablesError


class _Root(Group):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        given_once(self, ctx, args)
        return super().parse_args(ctx, args)


app = typer.Typer(cls=_Root, **SETTINGS)


@app.callback(invoke_without_command=True)
def root(
    context: typer.Context,
    tables: Tables = None,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Exact poker tables, and equity in any spot.

    \b
    Example:
      pokertables build
      pokertables equity "QQ+,AKs" "15%"
    """
    if version:
        show(f"pokertables {pokertables.__version__}")
        raise typer.Exit
    if tables:
        context.default_map = {str(context.invoked_subcommand): {"tables": tables}}
    if context.invoked_subcommand is None:
        show(context.get_help())


def run(arguments: list[str], end_if_told: Callable[[], None]) -> int:
    """Returns the exit status. `end_if_told` ends a process that was stopped instead."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # What the terminal cannot show becomes an escape, as on standard error.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with showing_progress():
            # Were Typer to fetch the arguments, on Windows it would turn the range * into files.
            status = app(arguments, prog_name="pokertables", standalone_mode=False)
        sys.stdout.flush()
    except (typer.TyperException, PokerTablesError, duckdb.Error, OSError) as error:
        end_if_told()
        say(f"Error: {_in_words(error)}")
        return error.exit_code if isinstance(error, typer.TyperException) else 1
    return int(status or 0)


def _in_words(error: Exception) -> str:
    match error:
        case typer.TyperException():
            return f"{error.format_message().rstrip('.')}. Add --help for an example."
        case duckdb.Error():
            return explain(error)
        case OSError():
            where = f": {error.filename}" if error.filename else ""
            return f"{error.strerror or error}{where}."
    return str(error)
