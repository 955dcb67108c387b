"""Tells how far a build has come, weighing each table by its declared cost."""

import logging
from collections.abc import Callable, Mapping


class Progress:
    def __init__(self, costs: Mapping[str, float], listener: Callable[[str, float], None]) -> None:
        """`costs` are the CPU-seconds of the tables that are due."""
        self._costs, self._listener = dict(costs), listener
        self._started, self._doing = 0, ""
        # Of the whole build: the share done before this table, and the share that it stands for.
        self._before = self._span = 0.0

    def skip(self, name: str) -> None:
        self._costs.pop(name, None)

    def start(self, name: str) -> None:
        # A table may turn out to be due only once its input is rebuilt.
        cost = self._costs.pop(name, 1)
        self._started += 1
        self._doing = f"[{self._started}/{self._started + len(self._costs)}] {name}"
        self._before += self._span
        self._span = (1 - self._before) * cost / (cost + sum(self._costs.values()))
        logging.getLogger("pokertables").info(self._doing)
        self.advance(0)

    def advance(self, share_of_table: float) -> None:
        self._listener(self._doing, self._before + self._span * share_of_table)

    def finish(self) -> None:
        self._listener(self._doing, 1.0)
