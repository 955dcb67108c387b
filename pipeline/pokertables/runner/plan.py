"""Decides what a build must make, and whether the folder can take it."""

import os
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from pokertables.catalog.costs import built_together, duration, size
from pokertables.catalog.schema import Cost
from pokertables.catalog.tables import TABLES
from pokertables.errors import PokerTablesError
from pokertables.kernels.workers import core_count
from pokertables.phrases import counted
from pokertables.runner.status import State, parameters_for, table_fingerprint, table_states
from pokertables.store.folder import DATABASE, EXPLORER, part_names
from pokertables.store.manifest import Manifest, Parameters

# In CPU-seconds.
_LONG_WAIT = 30
# The database's copy of a table takes a little over twice the room of its Parquet.
_DATABASE_BYTES_PER_MEGABYTE = 2.3e6


@dataclass(frozen=True)
class Plan:
    # The tables that were asked for, with all that they need, in build order.
    wanted: list[str]
    forced: Sequence[str]
    # Of every table, before the build.
    states: dict[str, State]
    # What is left to do, for each table that is due.
    due: dict[str, Cost]

    @property
    def cpu_seconds(self) -> float:
        return sum(cost.cpu_seconds for cost in self.due.values())

    @property
    def long(self) -> list[str]:
        """Before each of these, the finished tables are published."""
        return [name for name, cost in self.due.items() if cost.cpu_seconds > _LONG_WAIT]


def make_plan(
    folder: Path, manifest: Manifest, names: list[str], force: bool, given: Parameters
) -> Plan:
    """Notes any effort and seed that are `given` in `manifest`, so that a stopped build resumes."""
    wanted = _with_inputs(names)
    _refuse_to_overwrite(folder, manifest, wanted)
    for name in wanted:
        if given and TABLES[name].simulated:
            manifest.requested[name] = parameters_for(TABLES[name], manifest) | given
    manifest.parameters.update(given)
    states = table_states(folder, manifest, thorough=wanted)
    forced = names if force else ()
    due = {
        name: _cost_left(name, folder, manifest, resuming=name not in forced)
        for name in wanted
        if name in forced or states[name] is not State.CURRENT
    }
    return Plan(wanted, forced, states, built_together(due))


def summary(folder: Path, plan: Plan, threads: int) -> str:
    cores = min(threads, core_count())
    shared = f" ({duration(plan.cpu_seconds / cores)} on {cores} cores)" if cores > 1 else ""
    kept, most = _disk_bytes(plan)
    return (
        f"{counted(len(plan.due), 'table')} to build in {folder}: about "
        f"{duration(plan.cpu_seconds)} of CPU{shared}, and {size(kept)} of disk "
        f"({size(most)} while it runs)."
    )


def require_disk_space(folder: Path, plan: Plan) -> None:
    (_, needed), free = _disk_bytes(plan), shutil.disk_usage(folder).free
    if plan.due and free < needed:
        raise PokerTablesError(
            f"The build needs about {size(needed)} in {folder}, with a new copy of {DATABASE}, "
            f"and only {size(free)} is free. Make room, or use --tables for another folder."
        )


def _disk_bytes(plan: Plan) -> tuple[float, float]:
    """What the build adds, and the most that it takes at once, with the database written anew."""

    def in_database(names: Iterable[str]) -> float:
        copied = (TABLES[name] for name in names if TABLES[name].storage.copied)
        return _DATABASE_BYTES_PER_MEGABYTE * sum(table.cost.megabytes for table in copied)

    files, added = 1e6 * sum(cost.megabytes for cost in plan.due.values()), in_database(plan.due)
    old = in_database(n for n in TABLES if plan.states[n].is_intact and n not in plan.due)
    # Before a long table it is published too, and that copy stays until the last is whole.
    return files + added, files + old + added * (2 if plan.long and len(plan.due) > 1 else 1)


def _with_inputs(names: Sequence[str]) -> list[str]:
    wanted = set(names)
    for table in reversed(TABLES.values()):
        if table.name in wanted:
            wanted.update(table.inputs)
    return [name for name in TABLES if name in wanted]


def _refuse_to_overwrite(folder: Path, manifest: Manifest, tables: list[str]) -> None:
    unrecorded = [TABLES[name].file_name for name in tables if name not in manifest.tables]
    unrecorded += [name for name in (DATABASE, EXPLORER) if name not in manifest.files]
    for path in map(folder.joinpath, unrecorded):
        # A folder is in the way only of a file, or if it has Parquet that would pass for parts.
        has_room = path.is_dir() and not path.suffix and not any(path.glob("*.parquet"))
        if os.path.lexists(path) and not has_room:
            raise PokerTablesError(
                f"{path} was not written by pokertables, and the build would replace it. Move "
                "it, or use --tables for another folder."
            )


def _cost_left(name: str, folder: Path, manifest: Manifest, resuming: bool) -> Cost:
    table, share = TABLES[name], 1.0
    if table.storage.parts and resuming:
        fingerprint, entry = table_fingerprint(table, manifest), manifest.tables.get(name)
        made = set()
        if entry and entry.fingerprint == fingerprint:
            made |= {file for file in entry.parts if (folder / name / file).exists()}
        if (unfinished := manifest.unfinished.get(name)) and unfinished.fingerprint == fingerprint:
            made |= unfinished.parts.keys()
        left = [
            part for part, file in enumerate(part_names(table.storage.parts)) if file not in made
        ]
        # With no part known to be missing, one is damaged, or only the checks are left.
        share = sum(map(table.storage.share_of, left)) or 1 / table.storage.parts
    effort = parameters_for(table, manifest).get("effort", 1)
    seconds, megabytes = table.cost
    return Cost(seconds * effort * share, megabytes * share)
