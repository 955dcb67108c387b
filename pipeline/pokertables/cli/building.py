"""`build`, `tables`, `verify`, `export` and `clean`."""

import textwrap
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from pokertables.catalog.costs import size
from pokertables.catalog.schema import Table
from pokertables.catalog.tables import TABLES, find_table
from pokertables.cli.options import Output, RowFormat, Tables, Threads
from pokertables.cli.render import text
from pokertables.cli.render.output import Destination, show
from pokertables.errors import PokerTablesError
from pokertables.phrases import counted
from pokertables.reading.settings import MAX_SEED
from pokertables.rows import Rows
from pokertables.store.folder import tables_folder

if TYPE_CHECKING:
    from pokertables.api.building import Step


class _Described(NamedTuple):
    name: str
    type: str
    description: str


def build(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="TABLE", help="Default: all but the extra tables.")
    ] = None,
    extras: Annotated[bool, typer.Option("--all", help="Build the extra tables too.")] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only show the plan, and what it would cost.")
    ] = False,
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
      pokertables build --all --dry-run
      pokertables build omaha_multiway --effort 4
    """
    from pokertables.api import building

    steps = building.build(
        names or (),
        extras=extras,
        force=force,
        effort=effort,
        seed=seed,
        dry_run=dry_run,
        threads=threads,
        tables=tables,
    )
    if all(step.seconds is None for step in steps):
        count = counted(len(steps), "table")
        show(text.printable(f"{count} up to date in {tables_folder(tables)}."))
    else:
        _print_steps(steps, dry_run)
    Destination(None, None).send_notes(steps.notes)


def _print_steps(steps: "Rows[Step]", dry_run: bool) -> None:
    header = ["table", "rows", "size", *(["cpu", "status"] if dry_run else ["time"])]
    idle = "" if dry_run else "up to date"
    rows = [
        [
            step.table,
            f"{step.rows:,}" if step.rows else "",
            size(step.bytes or 0),
            idle if step.seconds is None else f"{step.seconds:.1f} s",
            step.status or "",
        ][: len(header)]
        for step in steps
    ]
    right = [name not in ("table", "status") for name in header]
    show(*text.text_table(header, rows, right), sep="\n")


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
    from pokertables.api.building import list_tables

    destination = Destination(format, output)
    if name is None:
        destination.send_rows(list_tables(tables))
    elif destination.is_printed_table:
        _describe(find_table(name))
    else:
        columns = [_Described(c.name, c.type, c.description) for c in find_table(name).columns]
        destination.send_rows(Rows(_Described, columns), headings={"name": "column"})


def _describe(table: Table) -> None:
    about = f"{table.name}: {table.description} {table.rows:,} rows. Key: {', '.join(table.key)}."
    show(textwrap.fill(about, 80), end="\n\n")
    width = max(len(column.name) for column in table.columns)
    for column, sql_type, description, _ in table.columns:
        start = f"{column:{width}}  {sql_type:7}  "
        show(
            textwrap.fill(description, 80, initial_indent=start, subsequent_indent=" " * len(start))
        )


def verify(threads: Threads = None, tables: Tables = None) -> None:
    """Check checksums, schemas, keys and invariants.

    \b
    Example:
      pokertables verify
    """
    from pokertables.api import building

    findings = building.verify(tables, threads=threads)
    for name, ok, problems, not_checked in findings:
        line = f"ok      {name}" if ok else f"FAILED  {name}: {problems}"
        show(text.printable(f"{line}. Not checked: {not_checked}" if not_checked else line))
    if failed := [finding.table for finding in findings if not finding.ok]:
        names = " ".join(name for name in failed if name in TABLES)
        force = (
            "--force " if any("out of date" not in f.problems for f in findings if not f.ok) else ""
        )
        mend = f"pokertables build {force}{names}" if names else "pokertables build"
        raise PokerTablesError(f"{len(failed)} of {len(findings)} failed. Run `{mend}`.")


def export(
    folder: Annotated[
        str, typer.Argument(metavar="FOLDER", help="A new folder, or an earlier export.")
    ],
    names: Annotated[
        list[str] | None, typer.Argument(metavar="TABLE", help="Default: all that are built.")
    ] = None,
    tables: Tables = None,
) -> None:
    """Copy tables into a data set that can be shared.

    \b
    Example:
      pokertables export poker-data holdem_hands holdem_matchups
    """
    from pokertables.api import exporting

    if folder in TABLES:
        raise PokerTablesError(
            f"{folder} is a table. Name the folder first, as in `export poker-data {folder}`."
        )
    shared = exporting.export(folder, names or None, tables=tables)
    show(text.printable(f"Exported {counted(len(shared), 'table')} to {folder}."))
    Destination(None, None).send_notes(shared.notes)


def clean(tables: Tables = None) -> None:
    """Remove the built files, and nothing else.

    \b
    Example:
      pokertables clean
    """
    from pokertables.api import building

    count = counted(len(building.clean(tables)), "file")
    show(text.printable(f"Removed {count} from {tables_folder(tables)}."))
