"""Cutting the games that are left into tasks. No result depends on the cuts, so they can go by the clock."""

import math
from collections.abc import Hashable, Iterable

from .tasks import Done, WorkerTask

# About the most work that an interruption costs each worker. It must hold several games of a large
# scenario, or a task would never grow to the size at which scripted agents play many for the price of one.
TASK_SECONDS = 4.0
GROWTH = 8
MOST_SERIES = 128


class Backlog:
    """A lineup's first task is one series. Later ones grow for as long as they stay quick."""

    def __init__(self) -> None:
        self._waiting: list[WorkerTask] = []
        self._filled_with = 0
        self._sizes: dict[Hashable, int] = {}

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def fill(self, tasks: Iterable[WorkerTask]) -> None:
        self._waiting = list(tasks)
        self._filled_with = sum(len(task.fixtures) for task in self._waiting)

    def take(self, workers: int) -> WorkerTask:
        """Never more than a worker's share of the round, so that each has something to do."""
        task = self._waiting.pop(0)
        size = min(self._sizes.get(task.lineup, 1), math.ceil(self._filled_with / workers))
        if rest := task.fixtures[size:]:
            self._waiting.insert(0, task._replace(fixtures=rest))
        return task._replace(fixtures=task.fixtures[:size])

    def learn(self, task: WorkerTask, done: Done) -> None:
        in_time = int(len(task.fixtures) * TASK_SECONDS / max(done.seconds, 1e-6))
        grown = max(GROWTH * len(task.fixtures), self._sizes.get(task.lineup, 1))
        self._sizes[task.lineup] = max(1, min(in_time, grown, MOST_SERIES))
