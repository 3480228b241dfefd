"""Running tasks on a Dask cluster, whose scheduler reruns those of a worker that is lost."""

import concurrent.futures
import contextlib
import logging
import sys
from collections.abc import Iterator
from typing import Any

from ...errors import UsageError
from .tasks import Done, Task, run_task, warm_up

CONNECTING_SECONDS = 10
IDLE_SECONDS = 3  # a worker outlives the run, and is not told if the run is killed
SPARE_TASKS = 1  # so that a worker which joins finds something to do


class ClusterPool:
    def __init__(self, address: str) -> None:
        if not address.strip():
            raise UsageError("--cluster takes a scheduler's address, such as tcp://127.0.0.1:8786")
        try:
            import distributed
        except ImportError:
            raise UsageError('--cluster needs Dask: pip install "dask[distributed]"') from None
        self._address = address
        self._errors = (
            OSError,
            ImportError,
            RuntimeError,
            concurrent.futures.CancelledError,
            distributed.KilledWorker,
        )
        try:
            self._client = distributed.Client(address, timeout=CONNECTING_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise UsageError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        self._tasks: dict[Any, Task] = {}
        self._finished = distributed.as_completed(loop=self._client.loop)
        self._is_warm = False
        # Dask would log tracebacks for the failures that are reported here.
        self._resources = contextlib.ExitStack()
        self._resources.enter_context(distributed.utils.silence_logging_cmgr(logging.CRITICAL))
        self._resources.callback(self._client.close)

    def capacity(self) -> int:
        with self._reporting():
            return sum(self._client.nthreads().values()) + SPARE_TASKS

    def submit(self, task: Task) -> None:
        with self._reporting():
            if not self._is_warm:
                self._warm_up(task.scenario)
            future = self._client.submit(run_task, task._replace(idle_seconds=IDLE_SECONDS), pure=False)
        self._tasks[future] = task
        self._finished.add(future)

    def collect(self) -> tuple[Task, Done]:
        with self._reporting():
            future = next(self._finished)
            return self._tasks.pop(future), future.result()

    def close(self) -> None:
        self._resources.close()

    def _warm_up(self, scenario: str) -> None:
        """On one worker of each machine, since a machine's workers share its cache."""
        if not self._client.nthreads():
            print(f"supplyline: waiting for a worker to join {self._address}", file=sys.stderr)
            self._client.wait_for_workers(1)
        hosts = {worker.rpartition(":")[0]: worker for worker in self._client.nthreads()}
        self._client.gather(
            [
                self._client.submit(warm_up, scenario, workers=[worker], allow_other_workers=True, pure=False)
                for worker in hosts.values()
            ]
        )
        self._is_warm = True

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if self._client.status == "running" and not isinstance(error, self._errors):
                raise
            cause = " ".join(str(error).split()) or type(error).__name__
            raise UsageError(f"the cluster at {self._address} failed: {cause}") from None
