"""Shows a build's progress: a bar on a terminal, and plain lines elsewhere."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from pokertables.cli.render.text import printable

_SECONDS_BETWEEN_LINES = 5


class BuildProgress:
    def __init__(self, bar: Progress) -> None:
        self._bar, self._task = bar, bar.add_task("", total=1, visible=False)
        self._costs: dict[str, float] = {}
        self._done: dict[str, float] = {}
        self._started = self._last_line = time.monotonic()

    def say(self, message: str) -> None:
        self._bar.console.print(printable(message))

    def plan(self, costs: dict[str, float]) -> None:
        self._costs, self._started = costs, time.monotonic()

    def advance(self, name: str, share_done: float) -> None:
        is_new, now = name not in self._done, time.monotonic()
        # A table may turn out to be due only once its input is rebuilt.
        self._costs.setdefault(name, 1)
        self._done[name] = share_done
        done = sum(self._costs[each] * share for each, share in self._done.items())
        total = sum(self._costs.values())
        # Until there is work to measure, guess that a unit of cost takes half a second.
        left = (total - done) * (now - self._started + 5) / (done + 10)
        status = (
            f"[{len(self._done)}/{len(self._costs)}] {name}: {done / total:.0%} of the build done, "
            f"about {_duration(left)} left"
        )
        self._bar.update(self._task, description=status, completed=done / total, visible=True)
        if self._bar.disable and (is_new or now - self._last_line > _SECONDS_BETWEEN_LINES):
            self._last_line = now
            self.say(status)


@contextmanager
def build_progress() -> Iterator[BuildProgress]:
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    columns = BarColumn(bar_width=10), TextColumn("{task.description}", markup=False)
    bar = Progress(*columns, console=console, transient=True, disable=not sys.stderr.isatty())
    if bar.disable:
        yield BuildProgress(bar)
    else:
        with bar:
            yield BuildProgress(bar)


def _duration(seconds: float) -> str:
    return f"{seconds:.0f} s" if seconds < 120 else f"{seconds / 60:.0f} min"
