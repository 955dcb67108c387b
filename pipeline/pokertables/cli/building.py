"""`build`, `tables`, `verify` and `clean`."""

import textwrap
from pathlib import Path
from typing import Annotated

import duckdb
import typer

from pokertables.catalog.sql_files import macro_files
from pokertables.catalog.tables import TABLES, find_table
from pokertables.cli.options import (
    MAX_SEED,
    Output,
    RowFormat,
    Tables,
    Threads,
    thread_count,
)
from pokertables.cli.render import text
from pokertables.cli.render.output import Destination, literal_rows
from pokertables.errors import PokerTablesError
from pokertables.store.folder import tables_folder
from pokertables.store.manifest import read_manifest


def build(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="TABLE", help="Default: every table.")
    ] = None,
    threads: Threads = None,
    force: Annotated[bool, typer.Option("--force", help="Rebuild even if up to date.")] = False,
    effort: Annotated[
        float | None, typer.Option(metavar="K", help="Run K times the default trials. It is kept.")
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=MAX_SEED, help="The simulations' seed. It is kept."),
    ] = None,
    tables: Tables = None,
) -> None:
    """Build the tables that are missing or out of date.

    \b
    Example:
      pokertables build
      pokertables build omaha_multiway --effort 4
    """
    from pokertables.cli.render.progress import build_progress
    from pokertables.runner import runner

    if effort is not None and not 0.01 <= effort <= 10_000:
        raise PokerTablesError(f"--effort must be from 0.01 to 10000, such as 4, not '{effort:g}'.")
    folder = tables_folder(tables)
    given = {name: v for name, v in {"effort": effort, "seed": seed}.items() if v is not None}
    try:
        with build_progress() as progress:
            outcome = runner.build(
                folder,
                names or [],
                progress,
                threads=thread_count(threads),
                force=force,
                given=given,
            )
    except (
        OSError,
        duckdb.IOException,
        duckdb.TransactionException,
        duckdb.FatalException,
    ) as error:
        cause = getattr(error, "strerror", None) or str(error).splitlines()[0]
        raise PokerTablesError(
            f"Cannot write in {folder}: {cause}. Finished tables are kept for the next build."
        ) from error

    if not outcome.seconds:
        count = text.counted(len(outcome.wanted), "table")
        print(text.printable(f"{count} up to date in {folder}."))
        return
    rows = [
        [
            name,
            f"{TABLES[name].rows:,}" if name in TABLES else "",
            _size(folder / (TABLES[name].file_name if name in TABLES else name)),
            f"{outcome.seconds[name]:.1f} s" if name in outcome.seconds else "up to date",
        ]
        for name in dict.fromkeys([*outcome.wanted, *outcome.seconds])
    ]
    print(
        *text.text_table(["table", "rows", "size", "time"], rows, [False, True, True, True]),
        sep="\n",
    )
    for file in macro_files():
        if missing := [name for name in file.needs if name not in outcome.in_database]:
            macro = next(name for name in file.macros if not name.startswith("_"))
            print(f"The macro {macro} comes with `pokertables build {' '.join(missing)}`.")


def _size(path: Path) -> str:
    size = path.stat().st_size
    return f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{size / 1e3:.0f} kB"


def tables(
    name: Annotated[str | None, typer.Argument(metavar="NAME", help="Describe this table.")] = None,
    format: RowFormat = None,
    output: Output = None,
    tables: Tables = None,
) -> None:
    """List the tables, or describe one table's columns.

    \b
    Example:
      pokertables tables
      pokertables tables omaha_hands
    """
    from pokertables.runner.status import table_states

    destination, folder = Destination(format, output), tables_folder(tables)
    if name is None:
        manifest = read_manifest(folder)
        rows = []
        for each, state in table_states(folder, manifest).items():
            table, entry = TABLES[each], manifest.tables.get(each)
            path, parameters = folder / table.file_name, entry.parameters if entry else {}
            method = ", ".join([table.method, *(f"{k} {v:.16g}" for k, v in parameters.items())])
            rows.append(
                (
                    each,
                    table.rows,
                    path.stat().st_size if path.is_file() else None,
                    method,
                    str(state),
                )
            )
        destination.send(literal_rows(["table", "rows", "bytes", "method", "status"], rows))
        return

    table = find_table(name)
    if not destination.is_printed_table:
        destination.send(literal_rows(["column", "type", "description"], table.columns))
        return
    about = f"{table.name}: {table.description} {table.rows:,} rows. Key: {', '.join(table.key)}."
    print(textwrap.fill(about, 80), end="\n\n")
    width = max(len(column.name) for column in table.columns)
    for column, sql_type, description in table.columns:
        start = f"{column:{width}}  {sql_type:7}  "
        print(
            textwrap.fill(description, 80, initial_indent=start, subsequent_indent=" " * len(start))
        )


def verify(threads: Threads = None, tables: Tables = None) -> None:
    """Check checksums, schemas, keys and invariants.

    \b
    Example:
      pokertables verify
    """
    from pokertables.runner.verify import verify as problems_by_table

    report = problems_by_table(tables_folder(tables), thread_count(threads))
    for name, problems in report.items():
        print(
            text.printable(
                f"FAILED  {name}: {'; '.join(problems)}" if problems else f"ok      {name}"
            )
        )
    if failed := [name for name, problems in report.items() if problems]:
        names = " ".join(name for name in failed if name in TABLES)
        mend = f"pokertables build --force {names}" if names else "pokertables build"
        raise PokerTablesError(f"{len(failed)} of {len(report)} failed. Run `{mend}`.")


def clean(tables: Tables = None) -> None:
    """Remove the built files, and nothing else.

    \b
    Example:
      pokertables clean
    """
    from pokertables.runner.workspace import clean as remove_built_files

    folder = tables_folder(tables)
    removed = remove_built_files(folder, text.say)
    print(text.printable(f"Removed {text.counted(len(removed), 'file')} from {folder}."))


COMMANDS = (build, tables, verify, clean)
