"""Where bouts are played: on this machine's threads, while the learner learns from the last ones."""

import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol

import torch

from .bouts import Bout, play_bout
from .experience import Experience

NICENESS = 4


class Collector(Protocol):
    def submit(self, bout: Bout) -> Callable[[], Experience]:
        """Start the bout. Calling the result waits for it."""

    def close(self) -> None:
        """Abandon the bouts that are left."""


class ThreadCollector:
    """The game and the network both let go of Python's lock, and threads need not copy what they play."""

    def __init__(self, workers: int) -> None:
        self._threads = ThreadPoolExecutor(workers, "bouts", _set_up_thread)

    def submit(self, bout: Bout) -> Callable[[], Experience]:
        return self._threads.submit(play_bout, bout).result

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)


def _set_up_thread() -> None:
    """It gives way to the learner, whose work cannot be shared out and would else leave cores idle."""
    torch.set_num_threads(1)
    if sys.platform == "linux":  # elsewhere, niceness belongs to the whole process
        os.nice(NICENESS)
