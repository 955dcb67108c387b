"""Shows how far long work has come, and what the library has to say meanwhile."""

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from pokertables.cli.render.text import say, show_status
from pokertables.reading.settings import progress_listener

# Seconds before work is first shown, and between one showing and the next.
_ON_A_TERMINAL = 0.5, 0.1
_ELSEWHERE = 5.0, 5.0
_BAR_WIDTH = 10
# Until one of these has passed, imports and compilation would inflate the time left.
_FAIR_SHARE, _FAIR_SECONDS = 0.1, 30


class _Progress:
    """A bar on a terminal, and plain lines elsewhere. A share that falls starts new work."""

    def __init__(self) -> None:
        self._has_bar = sys.stderr.isatty()
        self._delay, self._interval = _ON_A_TERMINAL if self._has_bar else _ELSEWHERE
        self._share = self._first_share = 1.0
        self._started = self._due = 0.0

    def __call__(self, doing: str, share: float) -> None:
        now = time.monotonic()
        if share < self._share:
            self._started, self._first_share, self._due = now, share, now + self._delay
        self._share = share
        if share >= 1:
            show_status("")
        elif now >= self._due:
            self._due = now + self._interval
            status = f"{doing}: {int(100 * share)}% done{self._time_left(now)}"
            if self._has_bar:
                show_status(f"[{'#' * int(share * _BAR_WIDTH):{_BAR_WIDTH}}] {status}")
            else:
                say(status)

    def _time_left(self, now: float) -> str:
        is_early = self._share < _FAIR_SHARE and now - self._started < _FAIR_SECONDS
        if is_early or self._share <= self._first_share:
            return ""
        seconds = (now - self._started) * (1 - self._share) / (self._share - self._first_share)
        return f", about {_duration(max(seconds, 1))} left"


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


@contextmanager
def showing_progress() -> Iterator[None]:
    logger, messages = logging.getLogger("pokertables"), _Messages()
    logger.setLevel(logging.INFO)
    logger.addHandler(messages)
    token = progress_listener.set(_Progress())
    try:
        yield
    finally:
        show_status("")
        progress_listener.reset(token)
        logger.removeHandler(messages)


def _duration(seconds: float) -> str:
    return f"{seconds:.0f} s" if seconds < 120 else f"{seconds / 60:.0f} min"
