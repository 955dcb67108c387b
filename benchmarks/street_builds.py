"""The tables of every street, and the buckets made from them, each as a whole process."""

import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from measure import LAST_RELEASE, REPOSITORY, Cost, command, on_last_release, process, report


def _cold_build(table: str) -> tuple[Cost, int]:
    """Into an empty folder, with no kernel compiled. Also the bytes of the table."""
    with TemporaryDirectory() as folder, patch.dict(os.environ, NUMBA_CACHE_DIR=f"{folder}/cache"):
        cost = command("build", table, "--tables", f"{folder}/tables")
        return cost, sum(part.stat().st_size for part in Path(folder, "tables", table).iterdir())


def street_tables() -> None:
    """The turn, river and Omaha flop tables, each as a share of the last release's CPU"""
    for table in "holdem_turn_equity", "holdem_river_equity", "omaha_flop_equity":
        with on_last_release():
            before, _ = _cold_build(table)
        cost, size = _cold_build(table)
        share = f"{cost.cpu / before.cpu:.2f} of {LAST_RELEASE}'s"
        report(table, f"{share}: {cost}, {size / 1e6:,.0f} MB of disk", "1, in 2,000 MB")


def buckets() -> None:
    """The bot author's recipe in docs/streets.md, for the whole deck"""
    page = (REPOSITORY / "docs/streets.md").read_text("utf-8")
    [recipe] = re.findall(r"(?ms)^```py\n(.*?)^```", page)
    command("build", "turns", "rivers")
    check = "assert [len(np.unique(each)) for each in BUCKETS.values()] == [50] * 3"
    report("the recipe", process("-c", recipe + check), "900 s, aiming for 300 s, and 4,000 MB")


BENCHMARKS = (street_tables, buckets)
