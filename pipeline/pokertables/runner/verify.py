"""Checks every built file in a folder."""

from collections.abc import Iterator
from pathlib import Path

from pokertables.catalog.schema import Table
from pokertables.catalog.tables import TABLES
from pokertables.kernels.workers import Workers
from pokertables.runner.check import Files, KeyOrder, Report, check
from pokertables.runner.publish import derived_state
from pokertables.runner.status import State, table_states
from pokertables.store.folder import DATABASE, EXPLORER
from pokertables.store.manifest import read_manifest
from pokertables.store.tables import changed_files, files_of, stray_parts

_PROBLEMS = {
    State.CURRENT: [],
    State.STALE: ["it is out of date: its code or inputs have changed"],
    State.DAMAGED: ["its checksum is not the one in the manifest"],
    State.MISSING: ["its file is missing"],
    State.NOT_BUILT: ["the manifest does not list it"],
}


def findings(folder: Path, workers: Workers) -> Iterator[tuple[str, list[str], list[str]]]:
    """The name of each built table or other file, its problems, and what could not be checked."""
    manifest = read_manifest(folder)
    workers.on_progress(0)
    states = table_states(folder, manifest, thorough=TABLES)
    present = [
        table
        for name, table in TABLES.items()
        if name in manifest.tables or (folder / table.file_name).is_file()
    ]
    # Only tables that passed are compared with, so that a fault is blamed on its own table.
    good: dict[str, list[Path]] = {}
    done, total = 0.0, sum(map(_checking_cost, present))
    for table in present:
        name, (found, unchecked) = table.name, Report([], [])
        if states[name].is_intact:
            files = good | {name: files_of(folder, name, manifest.tables[name])}
            found, unchecked = _checked(table, files, workers.threads)
            if manifest.tables[name].rows != table.rows:
                found.append("the manifest has the wrong number of rows for it")
            if not found:
                good = files
        if (entry := manifest.tables.get(name)) and entry.parts:
            found += [f"{path.name} is not as built" for path in changed_files(folder, name, entry)]
            found += [f"{path.name} is stray: move it" for path in stray_parts(folder, name, entry)]
        yield name, _PROBLEMS[states[name]] + found, unchecked
        done += _checking_cost(table)
        workers.on_progress(done / total)

    for name in (DATABASE, EXPLORER) if present else ():
        state = derived_state(name, folder, manifest)
        if (
            name == DATABASE
            and state is State.CURRENT
            and good.keys() - manifest.files[name].tables
        ):
            state = State.STALE
        if state is not State.NOT_BUILT or name == DATABASE:
            yield name, _PROBLEMS[state], []


def _checking_cost(table: Table) -> float:
    """Roughly, in values read. Parts hold only integers, which are quicker to check."""
    return 1e6 + table.rows * len(table.columns) / (3 if table.storage.parts else 1)


def _checked(table: Table, files: Files, threads: int) -> Report:
    report = check(table, files, threads, costly=True)
    if table.storage.parts and not report.problems:
        order = KeyOrder(table)
        for path in files[table.name]:
            order.read(path)
        report.problems.extend(order.problems)
    return report
