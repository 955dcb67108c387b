"""Runs kernel tasks on a pool of threads."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")


def _tell_nobody(_done: float) -> None:
    pass


@dataclass(frozen=True)
class Workers:
    threads: int = 1
    # Told the share of the current `map` that is done.
    on_progress: Callable[[float], None] = _tell_nobody

    def part(self, start: float, end: float) -> "Workers":
        """For one of a stage's passes, which takes it from `start` to `end` of its work."""
        return Workers(self.threads, lambda done: self.on_progress(start + done * (end - start)))

    def in_turn(self, tasks: Sequence[Task]) -> Iterator[tuple[Task, "Workers"]]:
        """Each task, with the workers for its own `map`s. Ctrl-C could not reach nested ones."""
        for done, task in enumerate(tasks):
            yield task, self.part(done / len(tasks), (done + 1) / len(tasks))
            self.on_progress((done + 1) / len(tasks))

    def map(
        self,
        function: Callable[[Task], Result],
        tasks: Sequence[Task],
        cost: Callable[[Task], float] = lambda _: 1.0,
    ) -> Iterator[Result]:
        """Results in task order, whatever the thread count. Few are held at a time."""
        if len(tasks) == 1:
            # Starting a thread would take longer than many a small question.
            yield function(tasks[0])
            return
        total, done = sum(map(cost, tasks)), 0.0
        if tasks:
            self.on_progress(0)
        waiting = iter(tasks)
        running: deque[Future[Result]] = deque()
        pool = ThreadPoolExecutor(self.threads)
        try:
            for task in tasks:
                free = 2 * self.threads - len(running)
                running.extend(pool.submit(function, each) for each in islice(waiting, free))
                yield running.popleft().result()
                done += cost(task)
                self.on_progress(done / total)
        finally:
            # Not waiting lets Ctrl-C through while a thread is still compiling.
            pool.shutdown(wait=False, cancel_futures=True)


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def slices(count: int, size: int) -> list[slice]:
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]
