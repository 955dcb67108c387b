"""The `pokertables` command: its subcommands, and how failures reach the user."""

import io
import sys
from typing import Annotated

import duckdb
import typer

import pokertables
from pokertables.built.database import explain
from pokertables.cli.commands import SETTINGS, Group
from pokertables.cli.options import Tables
from pokertables.cli.render.progress import showing_progress
from pokertables.cli.render.text import say
from pokertables.cli.stopping import Stopping
from pokertables.errors import PokerTablesError

app = typer.Typer(cls=Group, **SETTINGS)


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
        print(f"pokertables {pokertables.__version__}")
        raise typer.Exit
    if tables:
        context.default_map = {str(context.invoked_subcommand): {"tables": tables}}
    if context.invoked_subcommand is None:
        print(context.get_help())


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # What the terminal cannot show becomes an escape, as on standard error.
        sys.stdout.reconfigure(errors="backslashreplace")
    stopping = Stopping()
    try:
        with showing_progress():
            # On Windows, expanding arguments would turn the range * into file names.
            status = app(prog_name="pokertables", standalone_mode=False, windows_expand_args=False)
        sys.stdout.flush()
    except BaseException as error:
        stopping.end_if_told()
        status = _report(error)
    stopping.end_if_told()
    sys.exit(status)


def _report(error: BaseException) -> int:
    match error:
        case typer.TyperException():
            say(f"Error: {_usage_problem(error)}. Add --help for an example.")
            return error.exit_code
        case PokerTablesError():
            say(f"Error: {error}")
        case duckdb.Error():
            say(f"Error: {explain(error)}")
        case OSError():
            where = f": {error.filename}" if error.filename else ""
            say(f"Error: {error.strerror or error}{where}.")
        case _:
            raise error
    return 1


def _usage_problem(error: typer.TyperException) -> str:
    """Typer's message, with the value that was typed, which only its validator's error holds."""
    message = error.format_message().replace("Value error, ", "").rstrip(".?")
    message = message.removesuffix(", unable to parse string as an integer")
    if "unexpected extra argument" in message:
        message += '. Quote text that has spaces, as in "QQ+ AK" or --dead "Ah Kh"'
    for detail in getattr(error.__cause__, "errors", list)():
        if f"'{detail['input']}'" not in message:
            message += f", not '{detail['input']}'"
    return message
