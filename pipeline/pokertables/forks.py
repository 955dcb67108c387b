"""A forked process has none of its parent's threads, and polars would wait for them for ever."""

import os
import sys
from pathlib import Path

from pokertables.errors import PokerTablesError

# How the names of polars' working threads begin. Importing it starts none of them.
_POOLS = ("polars-0", "async-executor", "tokio-")

_has_started = False
_has_lost_threads = False


def require_polars() -> None:
    """Call it before any work that polars does on its threads."""
    if _has_lost_threads:
        raise PokerTablesError(
            "This process was forked from one that had used polars, which would now hang. Start "
            'workers with spawn, as in multiprocessing.get_context("spawn").Pool().'
        )


def _before_fork() -> None:
    global _has_started
    if not _has_started and "polars" in sys.modules:
        # Only Linux lists a process's threads. Elsewhere, assume the worst.
        threads = Path("/proc/self/task").glob("*")
        _has_started = sys.platform != "linux" or any(map(_is_polars, threads))


def _is_polars(thread: Path) -> bool:
    try:
        return (thread / "comm").read_text(errors="replace").startswith(_POOLS)
    except OSError:  # It has just ended.
        return False


def _after_fork() -> None:
    global _has_lost_threads
    _has_lost_threads = _has_started


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork, after_in_child=_after_fork)
