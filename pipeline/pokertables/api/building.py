"""Builds, lists, checks and removes the tables."""

import logging
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from numbers import Real
from pathlib import Path
from typing import NamedTuple

import duckdb

from pokertables.built.connection import tables_named
from pokertables.catalog.sql_files import macro_files
from pokertables.catalog.tables import TABLES
from pokertables.errors import PokerTablesError, quoted
from pokertables.forks import require_polars
from pokertables.phrases import counted
from pokertables.reading.settings import (
    MAX_SEED,
    flag,
    progress_listener,
    whole_number,
    workers_for,
)
from pokertables.rows import Rows
from pokertables.runner.plan import Plan, make_plan, require_disk_space, summary
from pokertables.runner.recover import open_workspace, recovered_manifest
from pokertables.runner.run import Run
from pokertables.runner.status import State, table_states
from pokertables.runner.verify import findings
from pokertables.store.folder import DATABASE, MANIFEST, Folder, tables_folder
from pokertables.store.manifest import Manifest, Parameters, read_manifest
from pokertables.store.tables import files_of
from pokertables.user_cache import cache_home, remove_unused

# In CPU-seconds.
_WORTH_ANNOUNCING = 20


class Step(NamedTuple):
    """In a dry run, `bytes` and `seconds` are estimates, and the seconds are of CPU."""

    # A table, or a file that is made from the tables.
    table: str
    rows: int | None
    bytes: int | None
    # None if there was nothing to do.
    seconds: float | None
    # Of a table, before the build.
    status: str | None


class Listing(NamedTuple):
    table: str
    rows: int
    bytes: int | None
    method: str
    status: str
    # `default`, or `extra` for a table that is built only when asked for.
    build: str


class Finding(NamedTuple):
    table: str
    ok: bool
    problems: str
    # Claims that could not be tested, for want of the tables that they compare it with.
    not_checked: str


def build(
    names: str | Iterable[str] = (),
    *,
    extras: bool = False,
    force: bool = False,
    effort: float | None = None,
    seed: int | None = None,
    dry_run: bool = False,
    threads: int | None = None,
    tables: Folder = None,
) -> Rows[Step]:
    """Build the named tables, or else the default ones, if they are missing or out of date.

    `extras` builds every table. `effort` multiplies the simulated tables' trials; it and `seed`
    are kept until they are given again. `dry_run` changes nothing, and tells what would be done.
    """
    folder, threads = tables_folder(tables), workers_for("Building", threads).threads
    require_polars()
    request = _chosen(names, flag("extras", extras)), flag("force", force), _given(effort, seed)
    if flag("dry_run", dry_run):
        with _disk_errors("read", folder):
            manifest, _ = recovered_manifest(folder, threads)
            plan = make_plan(folder, manifest, *request)
            steps = [_step(name, folder, manifest, plan) for name in plan.wanted]
            return Rows(Step, steps, (summary(folder, plan, threads),) if plan.due else ())
    with _disk_errors("write in", folder), open_workspace(folder, threads) as workspace:
        manifest = workspace.manifest
        plan = make_plan(folder, manifest, *request)
        require_disk_space(folder, plan)
        if plan.cpu_seconds > _WORTH_ANNOUNCING or (extras and plan.due):
            logging.getLogger("pokertables").info(summary(folder, plan, threads))
        if manifest != read_manifest(folder):
            workspace.save_manifest()
        run = Run(workspace, plan, threads, progress_listener.get())
        run.to_the_end()
        remove_unused(cache_home())
        written = plan.wanted + [name for name in run.seconds if name not in TABLES]
        steps = [_step(name, folder, manifest, plan, run.seconds) for name in written]
        states = table_states(folder, manifest) if run.seconds else run.states
        return Rows(Step, steps, tuple(_left_to_build(states, macros_too=bool(run.seconds))))


def list_tables(tables: Folder = None) -> Rows[Listing]:
    """Every table that can be built, and its state in the folder."""
    folder = tables_folder(tables)
    manifest, listed = read_manifest(folder), []
    with _disk_errors("read", folder):
        for name, state in table_states(folder, manifest).items():
            table, entry = TABLES[name], manifest.tables.get(name)
            method = entry.method_in_full if entry else table.method
            kind = "extra" if table.storage.extra else "default"
            listed.append(
                Listing(name, table.rows, _bytes(folder, manifest, name), method, str(state), kind)
            )
    note = "Extra tables are built by name, or by `build --all`. Add --dry-run for the cost."
    waiting = any(row.build == "extra" and row.status == State.NOT_BUILT for row in listed)
    return Rows(Listing, listed, (note,) if waiting else ())


def verify(tables: Folder = None, *, threads: int | None = None) -> Rows[Finding]:
    """Test each built file's checksum, and each table's columns, key and invariants."""
    require_polars()
    folder = tables_folder(tables)
    with _disk_errors("read", folder):
        found = [
            Finding(name, not problems, "; ".join(problems), "; ".join(unchecked))
            for name, problems, unchecked in findings(folder, workers_for("Checking", threads))
        ]
    if not found:
        raise PokerTablesError(f"No tables are built in {folder}. Run `pokertables build`.")
    return Rows(Finding, found)


def clean(tables: Folder = None) -> list[str]:
    """Remove the files that builds wrote, and nothing else. Returns their paths in the folder."""
    folder = tables_folder(tables)
    with _disk_errors("write in", folder):
        # Where nothing was built, not even a lock file is left.
        if not any((folder / name).exists() for name in (MANIFEST, DATABASE)):
            return []
        with open_workspace(folder, threads=1) as workspace:
            return workspace.remove_built_files()


def _chosen(names: str | Iterable[str], extras: bool) -> list[str]:
    named = tables_named(names)
    if named and extras:
        raise PokerTablesError("--all builds every table. Leave out either it or the names.")
    return named or [name for name, table in TABLES.items() if extras or not table.storage.extra]


def _given(effort: float | None, seed: int | None) -> Parameters:
    given: Parameters = {}
    if effort is not None:
        if not isinstance(effort, Real) or not 0.01 <= effort <= 10_000:
            shown = f"{effort:g}" if isinstance(effort, float) else effort
            raise PokerTablesError(
                f"--effort must be from 0.01 to 10000, such as 4, not {quoted(shown)}."
            )
        given["effort"] = float(effort)
    if seed is not None:
        given["seed"] = whole_number("seed", seed, 0, MAX_SEED)
    return given


def _step(
    name: str, folder: Path, manifest: Manifest, plan: Plan, taken: dict[str, float] | None = None
) -> Step:
    """Without the seconds `taken`, it is an estimate."""
    space, seconds = _bytes(folder, manifest, name), (taken or {}).get(name)
    if name not in TABLES:
        return Step(name, None, (folder / name).stat().st_size, seconds, None)
    if taken is None and (cost := plan.due.get(name)):
        space, seconds = round(cost.megabytes * 1e6), cost.cpu_seconds
    return Step(name, TABLES[name].rows, space, seconds, str(plan.states[name]))


def _left_to_build(states: dict[str, State], macros_too: bool) -> Iterator[str]:
    for state, remark in [
        (State.STALE, "Out of date, but still served"),
        (State.DAMAGED, "Damaged"),
        (State.MISSING, "Missing"),
    ]:
        if names := [name for name in states if states[name] is state]:
            if any(TABLES[name].storage.extra for name in names):
                count = counted(len(names), "table")
                yield f"{remark}: {count}. Run `pokertables build {' '.join(names)}`."
            else:
                yield f"{remark}: {', '.join(names)}. Run `pokertables build`."
    for file in macro_files() if macros_too else ():
        missing = [name for name in file.needs if states[name] is State.NOT_BUILT]
        public = [name for name in file.macros if not name.startswith("_")]
        if public and missing and not any(TABLES[name].storage.extra for name in missing):
            yield f"The macro {public[0]} comes with `pokertables build {' '.join(missing)}`."


def _bytes(folder: Path, manifest: Manifest, name: str) -> int | None:
    files = files_of(folder, name, manifest.tables[name]) if name in manifest.tables else []
    return sum(path.stat().st_size for path in files if path.is_file()) or None


@contextmanager
def _disk_errors(doing: str, folder: Path) -> Iterator[None]:
    try:
        yield
    except (
        OSError,
        duckdb.IOException,
        duckdb.TransactionException,
        duckdb.FatalException,
    ) as error:
        cause = getattr(error, "strerror", None) or str(error).splitlines()[0]
        if isinstance(error, PermissionError) and (held := _built_file(error, folder)):
            cause += f". If a program, such as a DuckDB client, has {held} open, close it first"
        kept = " Finished tables are kept for the next build." if doing != "read" else ""
        raise PokerTablesError(f"Cannot {doing} {folder}: {cause}.{kept}") from error


def _built_file(error: PermissionError, folder: Path) -> Path | None:
    """The file in the folder that could not be opened or moved. On Windows, it may be in use."""
    paths = [Path(name) for name in (error.filename2, error.filename) if name]
    return next((path for path in paths if folder in path.parents and os.path.lexists(path)), None)
