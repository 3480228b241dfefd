"""Running tasks on a Dask cluster, whose scheduler reruns those of a worker that is lost."""

from typing import Any

from .connection import Connection
from .tasks import Done, Task, run_task, warm_up

IDLE_SECONDS = 3  # a worker outlives the run, and is not told if the run is killed
SPARE_TASKS = 1  # so that a worker which joins finds something to do


class ClusterPool:
    def __init__(self, address: str) -> None:
        self._connection = Connection(address)  # first, since it says what to do if Dask is missing
        import distributed

        self._client = self._connection.client
        self._tasks: dict[Any, Task] = {}
        self._finished = distributed.as_completed(loop=self._client.loop)
        self._is_warm = False

    def capacity(self) -> int:
        with self._connection.reporting():
            return sum(self._client.nthreads().values()) + SPARE_TASKS

    def submit(self, task: Task) -> None:
        with self._connection.reporting():
            if not self._is_warm:
                self._warm_up(task.scenario)
            future = self._client.submit(run_task, task._replace(idle_seconds=IDLE_SECONDS), pure=False)
        self._tasks[future] = task
        self._finished.add(future)

    def collect(self) -> tuple[Task, Done]:
        with self._connection.reporting():
            future = next(self._finished)
            return self._tasks.pop(future), future.result()

    def close(self) -> None:
        self._connection.close()

    def _warm_up(self, scenario: str) -> None:
        """On one worker of each machine, since a machine's workers share its cache."""
        self._connection.wait_for_a_worker()
        hosts = {worker.rpartition(":")[0]: worker for worker in self._client.nthreads()}
        self._client.gather(
            [
                self._client.submit(warm_up, scenario, workers=[worker], allow_other_workers=True, pure=False)
                for worker in hosts.values()
            ]
        )
        self._is_warm = True
