"""Sharing out games among threads."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

import numpy as np

from ..engine.records import Array

Work = Callable[[Array, int], None]


class Crew:
    """Runs `work(games, lane)` over a list of games, with one lane for each thread."""

    def __init__(self, threads: int) -> None:
        self.threads = threads
        self._pool: ThreadPoolExecutor | None = None
        self._process = os.getpid()

    def run(self, work: Work, games: Array) -> None:
        if self.threads == 1:
            work(games, 0)
            return
        own, *others = np.array_split(games, self.threads)
        helpers = [self._helpers().submit(work, share, lane) for lane, share in enumerate(others, 1)]
        try:
            work(own, 0)
        finally:
            wait(helpers)
        for helper in helpers:
            helper.result()

    def dismiss(self) -> None:
        if self._pool is not None and self._process == os.getpid():
            self._pool.shutdown()
        self._pool = None

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_pool": None}

    def _helpers(self) -> ThreadPoolExecutor:
        # A forked process inherits the pool but none of its threads.
        if self._pool is None or self._process != os.getpid():
            self._pool, self._process = ThreadPoolExecutor(self.threads - 1, "supplyline"), os.getpid()
        return self._pool
