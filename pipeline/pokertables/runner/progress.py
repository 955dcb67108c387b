"""Tells how far a build has come, weighing each step by its cost."""

import logging
from collections.abc import Callable, Mapping

from pokertables.catalog.tables import TABLES


class Progress:
    def __init__(self, costs: Mapping[str, float], listener: Callable[[str, float], None]) -> None:
        """`costs` are the CPU-seconds of the tables and other files that are due."""
        self._costs, self._listener = dict(costs), listener
        self._tables_started, self._doing = 0, ""
        # Of the whole build: the share done before this step, and the share that it stands for.
        self._before = self._span = self._done = 0.0

    def skip(self, name: str) -> None:
        self._costs.pop(name, None)

    def start(self, name: str) -> None:
        # A table may turn out to be due only once its input is rebuilt.
        cost, self._doing = self._costs.pop(name, 1), name
        self._before += self._span
        self._span = (1 - self._before) * cost / (cost + sum(self._costs.values()))
        if name in TABLES:
            self._tables_started += 1
            count = self._tables_started + len(self._costs.keys() & TABLES)
            self._doing = f"[{self._tables_started}/{count}] {name}"
            logging.getLogger("pokertables").info(self._doing)
        self.advance(0)

    def advance(self, share_of_step: float) -> None:
        # A stage that counts in several passes may start again, but the build does not.
        self._done = max(self._done, self._before + self._span * share_of_step)
        self._listener(self._doing, self._done)

    def finish(self) -> None:
        self._listener(self._doing, 1.0)
