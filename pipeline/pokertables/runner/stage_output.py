"""Runs a table's stage, whole or for one part."""

from collections.abc import Iterable, Mapping
from itertools import takewhile
from pathlib import Path
from threading import Event
from typing import NamedTuple

import polars as pl

from pokertables.catalog.schema import Table
from pokertables.runner.check import KeyOrder, refuse
from pokertables.runner.parquet import each_frame, write_table
from pokertables.stages.job import Job
from pokertables.store.folder import sha256_of
from pokertables.store.manifest import PartEntry
from pokertables.store.workspace import flush


class Part(NamedTuple):
    # Of its file, if that was wanted.
    entry: PartEntry | None
    # Its rows of the stage's other tables, by name.
    pieces: dict[str, pl.DataFrame]


def run_stage(table: Table, job: Job) -> dict[str, Iterable[pl.DataFrame]]:
    """The rows of each wanted table."""
    made = table.stage(job)
    by_name = made if isinstance(made, Mapping) else {table.name: made}
    return {name: each_frame(by_name[name]) for name in job.wanted}


def make_part(table: Table, job: Job, path: Path, stopped: Event | None = None) -> Part:
    """Write part `job.part` at `path`. It needs only its arguments, so any process could run it."""
    made, entry = run_stage(table, job), None
    if table.name in made:
        order = KeyOrder(table)
        frames = takewhile(lambda _: not (stopped and stopped.is_set()), made.pop(table.name))
        write_table(table, order.following(frames), dict(job.parameters), path)
        refuse(table, order.problems)
        flush(path)
        entry = part_entry(path, order)
    return Part(entry, {name: pl.concat(frames) for name, frames in made.items()})


def part_entry(path: Path, order: KeyOrder) -> PartEntry:
    return PartEntry(sha256=str(sha256_of(path)), bytes=path.stat().st_size, keys=order.ends)
