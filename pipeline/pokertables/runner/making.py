"""Makes one table: runs its stage, writes what that gives, checks it and publishes it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path
from threading import Event

import polars as pl

from pokertables.catalog.schema import Table
from pokertables.errors import PokerTablesError
from pokertables.kernels.workers import Workers
from pokertables.runner.check import Files, KeyOrder, problems_in
from pokertables.runner.fingerprint import fingerprint
from pokertables.runner.parquet import each_frame, write_table
from pokertables.runner.status import parameters_for, table_fingerprint
from pokertables.stages.job import Job
from pokertables.store.folder import part_name, sha256_of
from pokertables.store.manifest import PartEntry, TableEntry, Unfinished
from pokertables.store.workspace import Workspace, flush


@dataclass(frozen=True)
class Making:
    table: Table
    job: Job
    workspace: Workspace
    # The tables that are up to date, which its invariants may compare it with.
    others: Files

    def one_file(self) -> None:
        table, workspace = self.table, self.workspace
        staged = workspace.staged(table.file_name)
        write_table(table, table.stage(self.job), dict(self.job.parameters), staged)
        self._check([staged])
        entry = self._entry(str(sha256_of(staged)))
        workspace.publish(table.file_name, workspace.manifest.tables, table.name, entry)

    def in_parts(self, afresh: bool) -> None:
        """Parts are made side by side, and each is recorded, so that a stopped build resumes."""
        table, workspace = self.table, self.workspace
        files = [part_name(part) for part in range(table.storage.parts)]
        record = self._unfinished(afresh)
        waiting, home = workspace.waiting_parts(table.name), workspace.folder / table.name
        published = {} if afresh else self._published_parts(record.fingerprint)
        missing = [n for n, f in enumerate(files) if f not in record.parts and f not in published]
        stopped = Event()
        try:
            made = self.job.workers.map(
                lambda part: self._write_part(part, stopped), missing, table.storage.share_of
            )
            for file, part in made:
                workspace.staged(f"{table.name}.{file}").replace(waiting / file)
                record.parts[file] = part
                workspace.save_manifest()
        finally:
            stopped.set()

        parts = {file: record.parts.get(file) or published[file] for file in files}
        order = KeyOrder(table)
        for part in parts.values():
            order.extend(part.keys)
        self._refuse([] if order.ascends else [order.problem])
        self._check([(waiting if file in record.parts else home) / file for file in files])
        entry = self._entry(checksum_of_parts(parts))
        workspace.publish_parts(table.name, replace(entry, parts=parts))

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

    def _write_part(self, part: int, stopped: Event) -> tuple[str, PartEntry]:
        table, file, order = self.table, part_name(part), KeyOrder(self.table)
        staged = self.workspace.staged(f"{table.name}.{file}")
        frames = each_frame(table.stage(replace(self.job, part=part, workers=Workers())))
        until_stopped: Iterator[pl.DataFrame] = takewhile(lambda _: not stopped.is_set(), frames)
        write_table(table, order.following(until_stopped), dict(self.job.parameters), staged)
        self._refuse([] if order.ascends else [order.problem])
        flush(staged)
        return file, part_entry(staged, order)

    def _check(self, paths: list[Path]) -> None:
        files = {**self.others, self.table.name: paths}
        self._refuse(problems_in(self.table, files, self.job.workers.threads))

    def _refuse(self, problems: list[str]) -> None:
        if problems:
            raise PokerTablesError(
                f"{self.table.name} was not published, as it fails its checks: "
                f"{'; '.join(problems)}. Run `pokertables verify` to check the tables it is "
                "compared with."
            )

    def _entry(self, sha256: str) -> TableEntry:
        return TableEntry(
            sha256=sha256,
            fingerprint=table_fingerprint(self.table, self.workspace.manifest),
            rows=self.table.rows,
            method=self.table.method,
            parameters=parameters_for(self.table, self.workspace.manifest),
        )


def part_entry(path: Path, order: KeyOrder) -> PartEntry:
    return PartEntry(sha256=str(sha256_of(path)), bytes=path.stat().st_size, keys=order.ends)


def checksum_of_parts(parts: dict[str, PartEntry]) -> str:
    return fingerprint([part.sha256 for part in parts.values()])


def _intact(parts: dict[str, PartEntry], folder: Path) -> dict[str, PartEntry]:
    return {file: part for file, part in parts.items() if sha256_of(folder / file) == part.sha256}
