"""A small table in parts, with the command line: `python parts_table.py build sums`.

The environment's SUMS_FAULT spoils its stage, and SUMS_CUT sets the rows in a frame.
"""

import os
import signal

from pokertables.catalog.schema import Cost, Invariant, Storage, Table, integer
from pokertables.catalog.tables import TABLES

PARTS, PER_PART, WIDTH = 6, 5, 100_000


def sums(job):
    import numpy as np
    import polars as pl

    fault, cut = os.environ.get("SUMS_FAULT"), int(os.environ.get("SUMS_CUT", 70_001))
    assert job.workers.threads == 1 and len(job.inputs["holdem_combos"]) == 1326
    if fault == "kill" and job.part == 4:
        os.kill(os.getpid(), signal.SIGKILL)
    if fault == "early" and job.part < 2:
        raise AssertionError("This part was made before.")
    part = 0 if fault == "overlap" and job.part == 1 else job.part
    a, b = np.divmod(np.arange(PER_PART * WIDTH, dtype=np.int32) + part * PER_PART * WIDTH, WIDTH)
    if fault in ("repeat", "seam"):
        b[9 if fault == "repeat" else cut] -= 1
    frame = pl.DataFrame(
        {"a": a, "b": b, "total": a + b + {"negative": -1, "more": 1}.get(fault, 0)}
    )
    yield from frame.iter_slices(cut)


SUMS = Table(
    name="sums",
    description="Sums.",
    rows=PARTS * PER_PART * WIDTH,
    key=("a", "b"),
    columns=(integer("a", "One."), integer("b", "Another."), integer("total", "Their sum.")),
    stage=sums,
    cost=Cost(1, 1),
    inputs=("holdem_combos",),
    invariants=(
        Invariant("it adds up", "FROM sums WHERE total != a + b", costly=True),
        Invariant("there are flops", "SELECT 1 FROM flops HAVING count(*) = 0", ("flops",)),
    ),
    storage=Storage(extra=True, parts=PARTS, copied=False),
)

if __name__ == "__main__":
    from pokertables.__main__ import main

    TABLES["sums"] = SUMS
    main()
