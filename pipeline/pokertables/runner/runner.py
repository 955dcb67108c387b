"""The one stage runner: decide what is needed, then compute, check and publish each table.

Heavy libraries are imported only once there is work, so a build with nothing to do is quick.
"""

import time
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from pokertables.catalog.schema import Table
from pokertables.catalog.tables import TABLES, find_table
from pokertables.errors import PokerTablesError
from pokertables.explorer import page
from pokertables.runner.derived import derived_state, withdraw_explorer, write_derived
from pokertables.runner.status import (
    State,
    current_tables,
    outdated_tables,
    table_fingerprint,
    table_states,
)
from pokertables.runner.workspace import Workspace, open_workspace
from pokertables.store.folder import DATABASE, EXPLORER, sha256_of
from pokertables.store.manifest import TableEntry

DEFAULT_PARAMETERS = {"effort": 1.0, "seed": 0}


class Progress(Protocol):
    def say(self, message: str) -> None: ...

    def plan(self, costs: dict[str, float]) -> None:
        """The tables about to be built, and their relative costs."""

    def advance(self, name: str, share_done: float) -> None: ...


@dataclass
class Outcome:
    # The tables that were asked for, with all that they need.
    wanted: list[str]
    # Seconds taken, by the name of each table or derived file that was written.
    seconds: dict[str, float] = field(default_factory=dict)
    in_database: list[str] = field(default_factory=list)


def build(
    folder: Path,
    names: Sequence[str],
    progress: Progress,
    *,
    threads: int,
    force: bool = False,
    given: dict[str, float] | None = None,
) -> Outcome:
    """Build the named tables, or all. `given` holds the effort or seed, if the user chose one."""
    named = [find_table(name).name for name in names] or [
        name for name, table in TABLES.items() if not table.storage.extra
    ]
    outcome = Outcome(_with_inputs(named))
    with open_workspace(folder, progress.say) as workspace:
        _refuse_to_overwrite(workspace, [TABLES[name].file_name for name in outcome.wanted])
        run = _Run(workspace, threads, progress, outcome)
        run.build(forced=named if force else [], given=given or {})
    return outcome


def _with_inputs(names: list[str]) -> list[str]:
    wanted = set(names)
    for table in reversed(TABLES.values()):
        if table.name in wanted:
            wanted.update(table.inputs)
    return [name for name in TABLES if name in wanted]


def _refuse_to_overwrite(workspace: Workspace, names: list[str]) -> None:
    for name in (*names, DATABASE, EXPLORER):
        if workspace.is_foreign(name):
            raise PokerTablesError(
                f"{workspace.folder / name} was not written by pokertables, and the build would "
                "replace it. Move it, or use --tables for another folder."
            )


@dataclass
class _Run:
    workspace: Workspace
    threads: int
    progress: Progress
    outcome: Outcome
    planned: frozenset[str] = frozenset()
    stale: list[str] = field(default_factory=list)
    shared: dict[Hashable, Any] = field(default_factory=dict)

    def build(self, forced: list[str], given: dict[str, float]) -> None:
        manifest = self.workspace.manifest
        parameters = {name: self._parameters(TABLES[name], given) for name in self.outcome.wanted}
        states = table_states(self.workspace.folder, manifest)
        current = current_tables(states)
        self.stale = [name for name, state in states.items() if state is State.STALE]

        def is_due(name: str) -> bool:
            wanted = table_fingerprint(TABLES[name], parameters[name], manifest)
            return (
                name in forced or name not in current or manifest.tables[name].fingerprint != wanted
            )

        self.planned = frozenset(filter(is_due, self.outcome.wanted))
        self.progress.plan(
            {
                name: TABLES[name].cost.cpu_seconds * parameters[name].get("effort", 1)
                for name in self.outcome.wanted
                if is_due(name)
            }
        )
        if not given.items() <= manifest.parameters.items():
            manifest.parameters.update(given)
            self.workspace.save_manifest()

        simulating = False
        for name in self.outcome.wanted:
            if is_due(name):
                if TABLES[name].simulated and not simulating:
                    # The exact tables can be queried while the simulations run.
                    simulating = True
                    self._refresh(DATABASE, current)
                self._build_table(TABLES[name], parameters[name], current)
                good = {*current, name} - outdated_tables(manifest)
                current = [each for each in TABLES if each in good]

        self._refresh(DATABASE, current)
        if set(page.NEEDS) <= {*current, *self.stale}:
            self._refresh(EXPLORER, current)
        else:
            withdraw_explorer(self.workspace)
        self.outcome.in_database = current

    def _parameters(self, table: Table, given: dict[str, float]) -> dict[str, float]:
        """What is not given again stays as the table has it, so a long run is never lost."""
        if not table.simulated:
            return {}
        manifest = self.workspace.manifest
        if table.name in manifest.tables:
            own = manifest.tables[table.name].parameters
        else:
            from pokertables.runner.parquet import stored_parameters

            own = stored_parameters(self.workspace.folder / table.file_name)
        return DEFAULT_PARAMETERS | manifest.parameters | own | given

    def _build_table(self, table: Table, parameters: dict[str, float], current: list[str]) -> None:
        started = time.perf_counter()
        self.progress.advance(table.name, 0)
        import polars as pl

        from pokertables.kernels.workers import Workers
        from pokertables.runner.checks import problems_in
        from pokertables.runner.parquet import write_table
        from pokertables.stages.job import Job

        folder, manifest = self.workspace.folder, self.workspace.manifest
        paths = {name: folder / TABLES[name].file_name for name in current}
        job = Job(
            inputs={name: pl.read_parquet(paths[name].read_bytes()) for name in table.inputs},
            games={
                game.name: game
                for name in (table.name, *table.inputs)
                if (game := TABLES[name].game)
            },
            planned=self.planned,
            shared=self.shared,
            parameters=parameters,
            workers=Workers(self.threads, partial(self.progress.advance, table.name)),
        )
        frame = table.stage(job)
        assert isinstance(frame, pl.DataFrame)

        staged = self.workspace.staged(table.file_name)
        write_table(table, frame, parameters, staged)
        if problems := problems_in(table, paths | {table.name: staged}, self.threads):
            raise PokerTablesError(
                f"{table.name} was not published, as it fails its checks: {'; '.join(problems)}. "
                "Run `pokertables verify` to check the tables it is compared with."
            )
        manifest.tables[table.name] = TableEntry(
            sha256=str(sha256_of(staged)),
            fingerprint=table_fingerprint(table, parameters, manifest),
            rows=len(frame),
            method=table.method,
            parameters=parameters,
        )
        self.workspace.publish(table.file_name)
        self.progress.advance(table.name, 1)
        self.outcome.seconds[table.name] = time.perf_counter() - started

    def _refresh(self, name: str, current: list[str]) -> None:
        workspace = self.workspace
        current = [each for each in TABLES if each in current or each in self.stale]
        if derived_state(name, workspace.folder, workspace.manifest, current) is not State.CURRENT:
            started = time.perf_counter()
            write_derived(name, workspace, current, self.threads)
            self.outcome.seconds[name] = time.perf_counter() - started
            self.progress.say(f"{name} is ready.")
