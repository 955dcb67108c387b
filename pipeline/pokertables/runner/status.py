"""Whether the tables in a folder are whole and up to date."""

from collections.abc import Collection
from enum import StrEnum
from pathlib import Path

from pokertables.catalog.schema import Table
from pokertables.catalog.tables import TABLES
from pokertables.runner.fingerprint import fingerprint, function_fingerprint, module_fingerprint
from pokertables.store.manifest import Manifest, Parameters
from pokertables.store.tables import changed_files

DEFAULT_PARAMETERS: Parameters = {"effort": 1.0, "seed": 0}


class State(StrEnum):
    CURRENT = "up to date"
    STALE = "out of date"
    DAMAGED = "damaged"
    MISSING = "missing"
    NOT_BUILT = "not built"

    @property
    def is_intact(self) -> bool:
        """An intact table is served, even if it is out of date."""
        return self in (State.CURRENT, State.STALE)


def parameters_for(table: Table, manifest: Manifest) -> Parameters:
    """What was last asked for, else what the table has. So a long run is never lost."""
    if not table.simulated:
        return {}
    own = manifest.tables[table.name].parameters if table.name in manifest.tables else {}
    return DEFAULT_PARAMETERS | manifest.parameters | own | manifest.requested.get(table.name, {})


def table_fingerprint(table: Table, manifest: Manifest) -> str:
    """Everything that the table's bytes would follow from, were it built now."""
    return fingerprint(
        function_fingerprint(table.stage),
        module_fingerprint("pokertables.runner.parquet"),
        repr(table),
        table.storage.parts,
        table.storage.row_group_rows,
        parameters_for(table, manifest),
        [manifest.tables[name].sha256 for name in table.inputs if name in manifest.tables],
    )


def outdated_tables(manifest: Manifest) -> set[str]:
    """Those whose code or inputs have changed. A damaged input file leaves its users good."""
    outdated: set[str] = set()
    for name, table in TABLES.items():
        if (entry := manifest.tables.get(name)) and (
            entry.fingerprint != table_fingerprint(table, manifest) or outdated & {*table.inputs}
        ):
            outdated.add(name)
    return outdated


def table_states(
    folder: Path, manifest: Manifest, thorough: Collection[str] = ()
) -> dict[str, State]:
    """Parts are hashed again for the tables in `thorough`, though they seem unchanged."""
    states, outdated = dict.fromkeys(TABLES, State.NOT_BUILT), outdated_tables(manifest)
    for name in TABLES.keys() & manifest.tables:
        if changed := changed_files(folder, name, manifest.tables[name], name in thorough):
            states[name] = State.DAMAGED if all(map(Path.is_file, changed)) else State.MISSING
        else:
            states[name] = State.STALE if name in outdated else State.CURRENT
    return states
