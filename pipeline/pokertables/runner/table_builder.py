"""Builds one table: runs its stage, writes what that gives, checks it and publishes it."""

from collections.abc import Generator, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Event

import polars as pl

from pokertables.catalog.schema import Table
from pokertables.catalog.tables import TABLES
from pokertables.kernels.workers import Workers
from pokertables.runner.check import Files, KeyOrder, problems_in, refuse
from pokertables.runner.fingerprint import fingerprint
from pokertables.runner.parquet import write_table
from pokertables.runner.stage_output import Part, make_part, run_stage
from pokertables.runner.status import parameters_for, table_fingerprint
from pokertables.stages.job import Job
from pokertables.store.folder import part_names, sha256_of
from pokertables.store.manifest import PartEntry, TableEntry, Unfinished
from pokertables.store.workspace import Workspace

RowsByTable = dict[str, Iterable[pl.DataFrame]]
# Of the time for a table in parts. The checks take the rest.
_MAKING_SHARE = 0.85


@dataclass(frozen=True)
class TableBuilder:
    table: Table
    job: Job
    workspace: Workspace
    # The tables that are up to date, which its invariants may compare it with.
    others: Files

    def build(self, afresh: bool) -> RowsByTable:
        """Returns the rows of the other wanted tables, which the stage has counted on the way."""
        table, job = self.table, self.job
        if table.storage.parts:
            return self._in_parts(afresh)
        if table.finish:
            in_parts = TABLES[table.stage_makes[0]]
            wanted = dict.fromkeys(range(in_parts.storage.parts), job.wanted)
            made = self._joined([part for _, part in self._make_parts(in_parts, wanted)])
        else:
            made = run_stage(table, job)
        self.publish(made.pop(table.name))
        return made

    def publish(self, frames: Iterable[pl.DataFrame]) -> None:
        table, workspace = self.table, self.workspace
        staged = workspace.staged(table.file_name)
        write_table(table, frames, dict(self.job.parameters), staged)
        self._check([staged])
        entry = self._entry(str(sha256_of(staged)))
        workspace.publish(table.file_name, workspace.manifest.tables, table.name, entry)

    def _in_parts(self, afresh: bool) -> RowsByTable:
        """Each part is recorded as it is made, so that a stopped build resumes."""
        table, workspace = self.table, self.workspace
        files, record = part_names(table.storage.parts), self._unfinished(afresh)
        waiting, home = workspace.waiting_parts(table.name), workspace.folder / table.name
        published = {} if afresh else self._published_parts(record.fingerprint)
        wanted = {
            number: self.job.wanted - {table.name}
            if file in record.parts or file in published
            else self.job.wanted
            for number, file in enumerate(files)
        }
        made = []
        with closing(self._make_parts(table, wanted)) as coming:
            for number, part in coming:
                made.append(part)
                if part.entry:
                    self._staged_part(table, number).replace(waiting / files[number])
                    record.parts[files[number]] = part.entry
                    workspace.save_manifest()

        parts = {file: record.parts.get(file) or published[file] for file in files}
        order = KeyOrder(table)
        for each in parts.values():
            order.extend(each.keys)
        refuse(table, order.problems)
        self._check([(waiting if file in record.parts else home) / file for file in files])
        entry = self._entry(checksum_of_parts(parts))
        workspace.publish_parts(table.name, replace(entry, parts=parts))
        return self._joined(made)

    def _make_parts(
        self, table: Table, wanted: Mapping[int, frozenset[str]]
    ) -> Generator[tuple[int, Part], None, None]:
        """Side by side. `wanted` holds the tables that each part is to give rows of."""
        numbers, stopped = [number for number, names in wanted.items() if names], Event()

        def make(number: int) -> tuple[int, Part]:
            job = replace(self.job, wanted=wanted[number], part=number, workers=Workers())
            return number, make_part(table, job, self._staged_part(table, number), stopped)

        try:
            yield from self.job.workers.part(0, _MAKING_SHARE).map(
                make, numbers, table.storage.share_of
            )
        finally:
            stopped.set()

    def _staged_part(self, table: Table, number: int) -> Path:
        return self.workspace.staged(f"{table.name}.{number}")

    def _joined(self, parts: list[Part]) -> RowsByTable:
        return {
            name: [finish(self.job, pl.concat(part.pieces[name] for part in parts))]
            for name in self.job.wanted
            if (finish := TABLES[name].finish)
        }

    def _unfinished(self, afresh: bool) -> Unfinished:
        """The manifest's record of the waiting parts, left with only those that are still good."""
        name, workspace = self.table.name, self.workspace
        wanted = table_fingerprint(self.table, workspace.manifest)
        earlier, waiting = workspace.manifest.unfinished.get(name), workspace.waiting_parts(name)
        usable = earlier.parts if earlier and earlier.fingerprint == wanted and not afresh else {}
        record = Unfinished(fingerprint=wanted, parts=_intact(usable, waiting))
        waiting.mkdir(parents=True, exist_ok=True)
        for path in list(waiting.iterdir()):
            if path.name not in record.parts:
                path.unlink()
        workspace.manifest.unfinished[name] = record
        return record

    def _published_parts(self, wanted: str) -> dict[str, PartEntry]:
        entry = self.workspace.manifest.tables.get(self.table.name)
        usable = entry.parts if entry and entry.fingerprint == wanted else {}
        return _intact(usable, self.workspace.folder / self.table.name)

    def _check(self, paths: list[Path]) -> None:
        files = {**self.others, self.table.name: paths}
        refuse(self.table, problems_in(self.table, files, self.job.workers.threads))

    def _entry(self, sha256: str) -> TableEntry:
        return TableEntry(
            sha256=sha256,
            fingerprint=table_fingerprint(self.table, self.workspace.manifest),
            rows=self.table.rows,
            method=self.table.method,
            parameters=parameters_for(self.table, self.workspace.manifest),
        )


def checksum_of_parts(parts: dict[str, PartEntry]) -> str:
    return fingerprint([part.sha256 for part in parts.values()])


def _intact(parts: dict[str, PartEntry], folder: Path) -> dict[str, PartEntry]:
    return {file: part for file, part in parts.items() if sha256_of(folder / file) == part.sha256}
