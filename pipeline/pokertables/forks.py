"""A forked process has none of its parent's threads, and polars would wait for them for ever."""

import os
import sys
from functools import cache
from io import BytesIO
from threading import Thread

from pokertables.errors import PokerTablesError

# The trial takes a few milliseconds, or never ends.
_TRIAL_SECONDS = 2
_was_forked_with_polars = False


def require_polars() -> None:
    """Call it before any work that polars does on its threads."""
    if _was_forked_with_polars and _trial(os.getpid()).is_alive():
        raise PokerTablesError(
            "This process was forked from one that had used polars, which would now hang. Start "
            'workers with spawn, as in multiprocessing.get_context("spawn").Pool().'
        )


@cache
def _trial(_process: int) -> Thread:
    """Only work starts polars' threads, and it does not tell whether the parent had done any."""

    def work() -> None:
        import polars as pl

        pl.DataFrame({"a": [2, 1]}).sort("a").write_parquet(file := BytesIO())
        pl.scan_parquet(file.getvalue()).collect()

    (thread := Thread(target=work, daemon=True)).start()
    thread.join(_TRIAL_SECONDS)
    return thread


def _after_fork() -> None:
    global _was_forked_with_polars
    _was_forked_with_polars = "polars" in sys.modules


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
