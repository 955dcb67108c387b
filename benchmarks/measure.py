"""Clocks, and the lines that the benchmarks print."""

import io
import os
import resource
import statistics
import subprocess
import sys
import tarfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from platformdirs import user_cache_path

REPOSITORY = Path(__file__).parents[1]
# The release that the benchmarks compare with.
LAST_RELEASE, _COMMIT = "release 3", "81415f7"


class Cost(NamedTuple):
    cpu: float
    wall: float
    peak_bytes: int

    def __str__(self) -> str:
        return f"{self.cpu:.1f} s CPU, {self.wall:.1f} s wall, {self.peak_bytes / 1e6:,.0f} MB"


def attempt(*arguments: str | Path, cpu_seconds: int | None = None) -> tuple[Cost, int, str]:
    """A whole Python process, from start to exit: its cost, exit status and messages."""
    started = time.perf_counter()
    command = [sys.executable, *map(str, arguments)]
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if cpu_seconds:
        resource.prlimit(child.pid, resource.RLIMIT_CPU, (cpu_seconds, cpu_seconds))
    assert child.stderr
    with child.stderr:
        messages = child.stderr.read()
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    cost = Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, peak)
    return cost, child.returncode, messages


def process(*arguments: str | Path) -> Cost:
    cost, status, messages = attempt(*arguments)
    if status:
        sys.exit(f"{' '.join(map(str, arguments))} failed:\n{messages}")
    return cost


def command(*arguments: str | Path) -> Cost:
    return process("-m", "pokertables", *arguments)


def median_seconds(
    *works: Callable[[], object], runs: int = 5, clock: Callable[[], float] = time.perf_counter
) -> list[float]:
    """The works take turns, so that a noisy moment falls on all alike."""
    seconds: list[list[float]] = [[] for _ in works]
    for _ in range(runs):
        for work, taken in zip(works, seconds, strict=True):
            started = clock()
            work()
            taken.append(clock() - started)
    return [statistics.median(taken) for taken in seconds]


def report(what: str, figure: object, target: str = "") -> None:
    print(f"  {what:34}{figure}{f'  (target: {target})' if target else ''}", flush=True)


@cache
def last_release() -> Path:
    """Its checkout, which is kept with its tables for later runs. It needs git's history."""
    given = os.environ.get("POKERTABLES_LAST_RELEASE")
    checkout = Path(given or user_cache_path("pokertables") / f"release-{_COMMIT}")
    if not (checkout / "pipeline").is_dir():
        archive = subprocess.check_output(["git", "archive", _COMMIT], cwd=REPOSITORY)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(checkout, filter="data")
    return checkout


@contextmanager
def on_last_release(*extra_tables: str) -> Iterator[None]:
    """Within it, `process` and `command` run that release, on tables that it built itself."""
    folder = last_release() / "tables"
    with patch.dict(
        os.environ, PYTHONPATH=str(last_release() / "pipeline"), POKERTABLES_DIR=str(folder)
    ):
        if not (folder / "explorer.html").exists():
            command("build")
        if missing := [name for name in extra_tables if not any(folder.glob(f"{name}*"))]:
            command("build", *missing)
        yield
