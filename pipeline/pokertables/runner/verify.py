"""Checks every built file in a folder."""

from pathlib import Path

from pokertables.catalog.tables import TABLES
from pokertables.errors import PokerTablesError
from pokertables.runner.checks import problems_in
from pokertables.runner.derived import derived_state
from pokertables.runner.status import State, current_tables, outdated_tables, table_states
from pokertables.store.folder import DATABASE, EXPLORER
from pokertables.store.manifest import read_manifest

_PROBLEMS = {
    State.STALE: "it is out of date: its code or inputs have changed",
    State.DAMAGED: "its checksum is not the one in the manifest",
    State.MISSING: "its file is missing",
    State.NOT_BUILT: "the manifest does not list it",
}


def verify(folder: Path, threads: int) -> dict[str, list[str]]:
    """The problems of each table or derived file. Tables never built are left out."""
    manifest = read_manifest(folder)
    states = table_states(folder, manifest)
    report: dict[str, list[str]] = {}
    # Only tables that passed are compared with, so that a fault is blamed on its own table.
    good: dict[str, Path] = {}
    for name, state in states.items():
        table, path = TABLES[name], folder / TABLES[name].file_name
        if state is State.NOT_BUILT and not path.exists():
            continue
        report[name] = [] if state is State.CURRENT else [_PROBLEMS[state]]
        if state in (State.CURRENT, State.STALE):
            found = problems_in(table, good | {name: path}, threads)
            if manifest.tables[name].rows != table.rows:
                found.append("the manifest has the wrong number of rows for it")
            if not found:
                good[name] = path
            report[name] += found
    if not report:
        raise PokerTablesError(f"No tables are built in {folder}. Run `pokertables build`.")

    # A derived file holds copies, which stay good if a table's own file is damaged later.
    unchanged = manifest.tables.keys() - outdated_tables(manifest)
    as_built = [name for name in TABLES if name in unchanged]
    for name in (DATABASE, EXPLORER):
        state = derived_state(name, folder, manifest, current_tables(states))
        if state is State.STALE:
            state = derived_state(name, folder, manifest, as_built)
        if state is not State.NOT_BUILT or name == DATABASE:
            report[name] = [] if state is State.CURRENT else [_PROBLEMS[state]]
    return report
