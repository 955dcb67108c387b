from collections.abc import Iterable

import polars as pl

from pokertables.catalog.schema import Table
from pokertables.runner.parquet import each_frame
from pokertables.stages.job import Job


def run_stage(table: Table, job: Job) -> dict[str, Iterable[pl.DataFrame]]:
    return {table.name: each_frame(table.stage(job))}
