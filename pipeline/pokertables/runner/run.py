"""Carries out a plan: makes each table that is due, then the files that are made from them.

Heavy libraries are imported only once there is work, so a build with nothing to do is quick.
"""

import logging
import time
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any

from pokertables.catalog.schema import Table
from pokertables.catalog.tables import TABLES
from pokertables.kernels.workers import Workers
from pokertables.runner.plan import Plan
from pokertables.runner.progress import Progress
from pokertables.runner.publish import publishing_costs, refresh
from pokertables.runner.status import State, parameters_for, table_fingerprint
from pokertables.store.folder import DATABASE, EXPLORER
from pokertables.store.tables import files_of
from pokertables.store.workspace import Workspace

if TYPE_CHECKING:
    from pokertables.runner.table_builder import TableBuilder


class Run:
    def __init__(
        self, workspace: Workspace, plan: Plan, threads: int, listener: Callable[[str, float], None]
    ) -> None:
        self._workspace, self._plan, self._threads = workspace, plan, threads
        costs = {name: cost.cpu_seconds for name, cost in plan.due.items()}
        served = [name for name in TABLES if name in plan.wanted or plan.states[name].is_intact]
        self._progress = Progress(costs | publishing_costs(served, plan.due), listener)
        self._kept: dict[Hashable, Any] = {}
        self.states = dict(plan.states)
        # By the name of each table or other file that was written.
        self.seconds: dict[str, float] = {}

    def to_the_end(self) -> None:
        workspace, plan = self._workspace, self._plan
        for name in plan.wanted:
            if self._is_due(TABLES[name]):
                if self.seconds and name in plan.long:
                    self._refresh(DATABASE)
                self._make(TABLES[name])
            else:
                self._progress.skip(name)
            workspace.drop_waiting_parts(name)
            self.states[name] = State.CURRENT
            if workspace.manifest.requested.pop(name, None):
                workspace.save_manifest()
        for name in (DATABASE, EXPLORER):
            self._progress.start(name)
            self._refresh(name)
        self._progress.finish()

    def _is_due(self, table: Table) -> bool:
        """Asked at the last moment: an input may have been rebuilt with the same bytes, or new."""
        manifest = self._workspace.manifest
        return (
            table.name in self._plan.forced
            or not self.states[table.name].is_intact
            or manifest.tables[table.name].fingerprint != table_fingerprint(table, manifest)
        )

    def _make(self, table: Table) -> None:
        started = time.perf_counter()
        self._progress.start(table.name)
        self._builder_of(table).build()
        self._progress.advance(1)
        self.seconds[table.name] = time.perf_counter() - started

    def _builder_of(self, table: Table) -> "TableBuilder":
        from pokertables.runner.table_builder import TableBuilder
        from pokertables.stages.job import Inputs, Job

        folder, manifest = self._workspace.folder, self._workspace.manifest
        current = {
            name: files_of(folder, name, manifest.tables[name])
            for name, state in self.states.items()
            if state is State.CURRENT
        }
        job = Job(
            inputs=Inputs({name: current[name] for name in table.inputs}),
            games={
                game.name: game
                for name in (table.name, *table.inputs)
                if (game := TABLES[name].game)
            },
            parameters=parameters_for(table, manifest),
            workers=Workers(self._threads, self._progress.advance),
            table=table.name,
            due=frozenset(
                name
                for name in self._plan.wanted
                if name not in self.seconds and self._is_due(TABLES[name])
            ),
            kept=self._kept,
        )
        return TableBuilder(table, job, self._workspace, current, table.name in self._plan.forced)

    def _refresh(self, name: str) -> None:
        started = time.perf_counter()
        intact = [table for table, state in self.states.items() if state.is_intact]
        if refresh(name, self._workspace, intact, self._threads):
            # A file that is written again moves to the end.
            self.seconds[name] = self.seconds.pop(name, 0) + time.perf_counter() - started
            logging.getLogger("pokertables").info(f"{name} is ready.")
