"""Running tasks on a Dask cluster, whose scheduler reruns those of a worker that is lost."""

from concurrent.futures import Future

from ....parallel import Connection
from .tasks import Done, WorkerTask, run_task, warm_up

IDLE_SECONDS = 3  # a worker outlives the run, and is not told if the run is killed
SPARE_TASKS = 1  # so that a worker which joins finds something to do


class ClusterPool:
    def __init__(self, address: str) -> None:
        self._connection = Connection(address)
        self._client = self._connection.client
        self._tasks: dict[Future[Done], WorkerTask] = {}
        self._is_warm = False

    def capacity(self) -> int:
        with self._connection.reporting():
            return sum(self._client.nthreads().values()) + SPARE_TASKS

    def submit(self, task: WorkerTask) -> None:
        with self._connection.reporting():
            if not self._is_warm:
                self._warm_up(task.scenario)
            future = self._connection.submit(run_task, task._replace(idle_seconds=IDLE_SECONDS))
        self._tasks[future] = task

    def collect(self) -> tuple[WorkerTask, Done]:
        with self._connection.reporting():
            future = self._connection.first_done(self._tasks)
            return self._tasks.pop(future), future.result()

    def close(self) -> None:
        self._connection.close()

    def _warm_up(self, scenario: str) -> None:
        """On one worker of each machine, since a machine's workers share its cache."""
        self._connection.wait_for_a_worker()
        hosts = {worker.rpartition(":")[0]: worker for worker in self._client.nthreads()}
        futures = [
            self._connection.submit(warm_up, scenario, workers=[worker], allow_other_workers=True)
            for worker in hosts.values()
        ]
        for future in futures:
            self._connection.first_done([future]).result()
        self._is_warm = True
