"""Shows how far long work has come, and what the library has to say meanwhile.

A thread of its own draws, so that work shows before it has reported anything.
"""

import logging
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from pokertables.catalog.costs import duration
from pokertables.cli.render import question
from pokertables.cli.render.text import printable, say
from pokertables.reading.settings import progress_listener

if TYPE_CHECKING:
    from rich.progress import Progress

# Seconds of work before it is first shown, and between one showing and the next.
_ON_A_TERMINAL = 1.0, 0.1
_ELSEWHERE = 2.0, 5.0
_TICK = 0.1
# A pace is believed once it has been kept up for this many seconds, or over this share.
_FAIR_SECONDS, _FAIR_SHARE = 0.5, 0.2
_ROUNDING = 1e-9


class Status:
    """What the work last reported. A share that falls starts new work."""

    def __init__(self) -> None:
        self.doing, self.share = "", 1.0
        # Each is a time and a share. Imports and compilation end by the first step forward.
        self._start = self._first_step = (0.0, 0.0)
        self._left: float | None = None

    def hear(self, doing: str, share: float, now: float) -> None:
        if share < self.share - _ROUNDING:
            self._start = self._first_step = now, share
            self._left = None
        elif self._first_step == self._start and share > self.share + _ROUNDING:
            self._first_step = now, share
        self.doing, self.share = doing, share
        since, done = self._first_step
        if now - since < _FAIR_SECONDS or share <= done:
            since, done = self._start
            if share - done < _FAIR_SHARE:
                return
        self._left = (now - since) * (1 - share) / (share - done)

    def __str__(self) -> str:
        if self.share >= 1:
            return "Working"
        left = "" if self._left is None else f", about {duration(self._left)} left"
        return f"{printable(self.doing)}: {int(100 * self.share)}% done{left}"


class _Display:
    """rich's bar on a terminal, and plain lines elsewhere."""

    def __init__(self) -> None:
        self.status, self._ended = Status(), threading.Event()
        self.has_bar = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        self._delay, self._interval = _ON_A_TERMINAL if self.has_bar else _ELSEWHERE
        self._bar: Progress | None = None
        self._lock = threading.Lock()
        self._due = time.monotonic() + self._delay
        # Waiting, for typed input or for a pager, is not work.
        self._due_cpu = time.process_time() + self._delay

    def end(self) -> None:
        with self._lock:
            self._ended.set()
            if self._bar:
                self._bar.stop()
                self._bar = None

    def keep_showing(self) -> None:
        while not self._ended.wait(_TICK):
            with self._lock:
                is_due = time.monotonic() >= self._due and time.process_time() >= self._due_cpu
                if is_due and not self._ended.is_set():
                    self._due = time.monotonic() + self._interval
                    self._draw() if self.has_bar else say(str(self.status))

    def _draw(self) -> None:
        self._bar = bar = self._bar or _new_bar()
        task, share = bar.tasks[0], self.status.share
        # With no total, the bar pulses.
        task.total = 1 if share < 1 else None
        bar.update(task.id, description=str(self.status), completed=share % 1, refresh=True)


_displays: list[_Display] = []


def stop_the_bar() -> None:
    """Call it before an answer is printed. What goes into a pipe may reach the terminal too."""
    for display in _displays:
        if display.has_bar and (sys.stdout.isatty() or not sys.stdout.seekable()):
            display.end()


def _new_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn

    bar = Progress(
        SpinnerColumn("line"),
        BarColumn(bar_width=12),
        TextColumn("{task.description}", markup=False),
        console=Console(file=sys.stderr, soft_wrap=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    )
    bar.add_task("", total=None)
    bar.start()
    # A process that is killed or suspended could not bring it back.
    bar.console.show_cursor()
    return bar


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())
        if record.levelno >= logging.WARNING:
            question.warnings.append(record.getMessage())


@contextmanager
def showing_progress() -> Iterator[None]:
    logger, messages, display = logging.getLogger("pokertables"), _Messages(), _Display()
    logger.setLevel(logging.INFO)
    logger.addHandler(messages)
    token = progress_listener.set(
        lambda doing, share: display.status.hear(doing, share, time.monotonic())
    )
    threading.Thread(target=display.keep_showing, daemon=True).start()
    _displays.append(display)
    try:
        yield
    finally:
        _displays.pop().end()
        progress_listener.reset(token)
        logger.removeHandler(messages)
        question.warnings.clear()
