"""Clocks, and the lines that the benchmarks print."""

import io
import os
import statistics
import subprocess
import sys
import tarfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

REPOSITORY = Path(__file__).parents[1]
_RELEASE_1 = "558a0d4"


class Cost(NamedTuple):
    cpu: float
    wall: float
    peak_bytes: int

    def __str__(self) -> str:
        return f"{self.cpu:.1f} s CPU, {self.wall:.1f} s wall, {self.peak_bytes / 1e6:,.0f} MB"


def process(*arguments: str | Path) -> Cost:
    """A whole Python process, from start to exit."""
    started = time.perf_counter()
    command = [sys.executable, *map(str, arguments)]
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    assert child.stderr
    with child.stderr:
        messages = child.stderr.read()
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{messages}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, peak)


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


@contextmanager
def release_1() -> Iterator[Path | None]:
    """Its checkout, or None without the repository's history."""
    archive = subprocess.run(["git", "archive", _RELEASE_1], cwd=REPOSITORY, stdout=subprocess.PIPE)
    if archive.returncode:
        yield None
        return
    with TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
        yield Path(folder)
