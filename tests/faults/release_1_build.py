"""Run with release 1's source: its own build writes a folder, from rows that are counted already.

Its stages would take minutes. They are given today's rows, whose exact figures a test holds to the
released ones. Its checks, Parquet, manifest, database and explorer are all its own.
"""

import sys
from pathlib import Path
from types import SimpleNamespace

import polars as pl
from pokertables.build import runner

from pokertables.catalog.tables import TABLES
from pokertables.cli.app import main

COUNTED = Path(sys.argv.pop(1))


def stages_of(module):
    def stage(function):
        def rows(_job, game=None):
            wanted = f"{module.rpartition('.')[2]}.{function}", game
            [table] = [each for each in TABLES.values() if (each.stage, each.game) == wanted]
            return pl.read_parquet(COUNTED / table.file_name)

        return rows

    functions = {table.stage.partition(".")[2] for table in TABLES.values()}
    return SimpleNamespace(**{name: stage(name) for name in functions})


runner.import_module = stages_of
main()
