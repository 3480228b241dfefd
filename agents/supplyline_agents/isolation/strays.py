"""The threads and processes that an agent has left running, as seen from inside its process."""

import contextlib
import gc
import os
import threading
import time

import psutil

ENDING_SECONDS = 0.05  # for those that end by themselves once the agent has been dropped


class Strays:
    """Whatever runs now is none: that belongs to the agent's module, and not to an instance."""

    def __init__(self) -> None:
        self._threads = set(threading.enumerate())
        self._processes = _processes()

    def remain(self) -> bool:
        if self._any():
            gc.collect()
            time.sleep(ENDING_SECONDS)
            return self._any()
        return False

    def kill_processes(self) -> None:
        for process in _processes() - self._processes:
            with contextlib.suppress(psutil.Error):
                process.kill()

    def _any(self) -> bool:
        return bool(set(threading.enumerate()) - self._threads or _processes() - self._processes)


def _processes() -> set[psutil.Process]:
    """The others of this session, which has the orphans, and the descendants that have left it."""
    found, session = set(), os.getsid(0)
    for pid in set(psutil.pids()) - {0, os.getpid(), session}:
        with contextlib.suppress(OSError, psutil.Error):
            if os.getsid(pid) == session and psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
                found.add(psutil.Process(pid))
    return found.union(psutil.Process().children(recursive=True))
