"""Builds one table: runs its stage, writes what that gives, checks it and publishes it."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from threading import Event

import polars as pl

from pokertables import __version__
from pokertables.catalog.schema import Table
from pokertables.kernels.workers import Workers
from pokertables.runner.check import Files, KeyOrder, problems_in, refuse
from pokertables.runner.parquet import each_frame, write_table
from pokertables.runner.status import table_fingerprint
from pokertables.stages.job import Job, MakePiece
from pokertables.store.folder import part_names, sha256_of
from pokertables.store.manifest import PartEntry, TableEntry, Unfinished, checksum_of_parts
from pokertables.store.workspace import Workspace, flush

# Of the time for a table in parts. The checks take the rest.
_MAKING_SHARE = 0.85
# More threads would check so few rows no sooner.
_FEW_ROWS = 500_000


@dataclass
class TableBuilder:
    table: Table
    job: Job
    workspace: Workspace
    # The tables that are up to date, which its invariants may compare it with.
    others: Files
    # Whether to make again even what an earlier build has left.
    afresh: bool

    def build(self) -> None:
        self._in_parts() if self.table.storage.parts else self._in_one_file()

    def _in_one_file(self) -> None:
        table, workspace = self.table, self.workspace
        staged = workspace.staged(table.file_name)
        frames = table.stage(replace(self.job, piece=self._piece))
        write_table(table, frames, dict(self.job.parameters), staged)
        # The checks of a large table need the memory that its inputs hold.
        self.job = replace(self.job, inputs={})
        del frames
        self._check([staged])
        entry = self._entry(str(sha256_of(staged)), {})
        workspace.publish(table.file_name, workspace.manifest.tables, table.name, entry)

    def _piece(self, number: int, make: MakePiece) -> pl.DataFrame:
        file = f"piece-{number}.parquet"
        if file not in self._waiting:
            make().write_parquet(self._staged(file))
            self._keep(file, PartEntry.of(self._staged(file), keys=[]))
        return pl.read_parquet((self._waiting_folder / file).read_bytes())

    def _in_parts(self) -> None:
        """Each part is recorded as it is made, so that a stopped build resumes."""
        table, workspace, stopped = self.table, self.workspace, Event()
        files, home = part_names(table.storage.parts), workspace.folder / table.name
        published = self._reusable(workspace.manifest.tables.get(table.name), home)
        left = [n for n, file in enumerate(files) if file not in published | self._waiting]
        made = self.job.workers.part(0, _MAKING_SHARE).map(
            lambda number: self._part(number, files[number], stopped), left, table.storage.share_of
        )
        try:
            for number, part in zip(left, made, strict=True):
                self._keep(files[number], part)
        finally:
            stopped.set()

        parts = {file: self._waiting.get(file) or published[file] for file in files}
        order = KeyOrder(table)
        for each in parts.values():
            order.extend(each.keys)
        refuse(table, order.problems)
        self._check([(self._waiting_folder if f in self._waiting else home) / f for f in files])
        workspace.publish_parts(table.name, self._entry(checksum_of_parts(parts), parts))

    def _part(self, number: int, file: str, stopped: Event) -> PartEntry:
        """Each runs on one thread, beside others."""
        job, order = replace(self.job, part=number, workers=Workers()), KeyOrder(self.table)
        frames = takewhile(lambda _: not stopped.is_set(), each_frame(self.table.stage(job)))
        write_table(self.table, order.following(frames), dict(job.parameters), self._staged(file))
        refuse(self.table, order.problems)
        flush(self._staged(file))
        return PartEntry.of(self._staged(file), order.ends)

    def _staged(self, file: str) -> Path:
        return self.workspace.staged(f"{self.table.name}.{file}")

    def _keep(self, file: str, part: PartEntry) -> None:
        """Moves a staged part or piece to where the next build would find it."""
        self._staged(file).replace(self._waiting_folder / file)
        self._waiting[file] = part
        self.workspace.save_manifest()

    @property
    def _waiting_folder(self) -> Path:
        return self.workspace.waiting_parts(self.table.name)

    @cached_property
    def _waiting(self) -> dict[str, PartEntry]:
        """The manifest's record of the waiting files, left with only those that are still good."""
        name, unfinished = self.table.name, self.workspace.manifest.unfinished
        good = self._reusable(unfinished.get(name), self._waiting_folder)
        self._waiting_folder.mkdir(parents=True, exist_ok=True)
        for path in list(self._waiting_folder.iterdir()):
            if path.name not in good:
                path.unlink()
        unfinished[name] = Unfinished(fingerprint=self._fingerprint, parts=good)
        return good

    def _reusable(self, made: TableEntry | Unfinished | None, folder: Path) -> dict[str, PartEntry]:
        if self.afresh or made is None or made.fingerprint != self._fingerprint:
            return {}
        return {f: part for f, part in made.parts.items() if sha256_of(folder / f) == part.sha256}

    @cached_property
    def _fingerprint(self) -> str:
        return table_fingerprint(self.table, self.workspace.manifest)

    def _check(self, paths: list[Path]) -> None:
        files = {**self.others, self.table.name: paths}
        threads = self.job.workers.threads if self.table.rows > _FEW_ROWS else 1
        refuse(self.table, problems_in(self.table, files, threads))

    def _entry(self, sha256: str, parts: dict[str, PartEntry]) -> TableEntry:
        # Saved along with the entry.
        self.workspace.manifest.built_by[self.table.name] = __version__
        return TableEntry(
            sha256=sha256,
            fingerprint=self._fingerprint,
            rows=self.table.rows,
            method=self.table.method,
            parameters=dict(self.job.parameters),
            parts=parts,
        )
