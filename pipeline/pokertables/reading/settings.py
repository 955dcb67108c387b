"""Threads and progress for a question that may take a while."""

from collections.abc import Callable, Hashable
from contextvars import ContextVar
from functools import partial
from operator import index

from pokertables.errors import PokerTablesError, quoted
from pokertables.kernels.workers import Workers, core_count

MAX_THREADS = 1024
MAX_SEED = 2**53
MIN_TRIALS, MAX_TRIALS = 100, 10**10

# Told what is being done, and the share of it that is done. The command line listens.
progress_listener: ContextVar[Callable[[str, float], None]] = ContextVar(
    "progress_listener", default=lambda _doing, _share_done: None
)


def workers_for(doing: str, threads: int | None) -> Workers:
    """`doing` is a phrase for the progress line, such as "Dealing"."""
    count = core_count() if threads is None else whole_number("threads", threads, 1, MAX_THREADS)
    return Workers(count, partial(progress_listener.get(), doing))


def read_seed(seed: int) -> int:
    return whole_number("seed", seed, 0, MAX_SEED)


def read_trials(trials: int) -> int:
    return whole_number("trials", trials, MIN_TRIALS, MAX_TRIALS)


def whole_number(name: str, value: int, least: int, most: int) -> int:
    try:
        if least <= index(value) <= most and not isinstance(value, bool):
            return index(value)
    except TypeError:
        pass
    raise PokerTablesError(
        f"{name} must be a whole number from {least:,} to {most:,}, not {quoted(value)}."
    )


def flag(name: str, value: bool) -> bool:
    if isinstance(value, Hashable) and value in (True, False):
        return bool(value)
    raise PokerTablesError(f"{name} is True or False, not {quoted(value, repr)}.")
