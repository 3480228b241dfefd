"""Sharing out games among threads."""

import collections
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

from ..engine.records import Array

SHARES_EACH = 4

Work = Callable[[Array, int], None]


class ThreadPool:
    """Runs `work(games, thread)` over a list of games, telling each which thread it is on."""

    def __init__(self, threads: int) -> None:
        self.threads = threads
        self._executor: ThreadPoolExecutor | None = None
        self._process = os.getpid()

    def run(self, work: Work, games: Array) -> None:
        """Threads take a small share at a time, so that none is left waiting for one on a slower core."""
        size = max(1, len(games) // (self.threads * SHARES_EACH))
        if self.threads == 1 or len(games) <= size:
            work(games, 0)
            return
        shares = collections.deque(games[first : first + size] for first in range(0, len(games), size))

        def take_shares(thread: int) -> None:
            for share in _drained(shares):
                work(share, thread)

        helpers = [self._helpers().submit(take_shares, thread) for thread in range(1, self.threads)]
        try:
            take_shares(0)
        finally:
            wait(helpers)
        for helper in helpers:
            helper.result()

    def close(self) -> None:
        if self._executor is not None and self._process == os.getpid():
            self._executor.shutdown()
        self._executor = None

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_executor": None}

    def _helpers(self) -> ThreadPoolExecutor:
        # A forked process inherits the pool but none of its threads.
        if self._executor is None or self._process != os.getpid():
            self._executor, self._process = ThreadPoolExecutor(self.threads - 1, "supplyline"), os.getpid()
        return self._executor


def _drained(shares: collections.deque[Array]) -> Iterator[Array]:
    """Several threads may drain one deque."""
    while True:
        try:
            yield shares.popleft()
        except IndexError:
            return
