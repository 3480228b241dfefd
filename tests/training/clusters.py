"""Processes that a test starts and ends, and a Dask cluster of them on the loopback address."""

import contextlib
import json
import subprocess
import sys

import pytest

from tests.unruly import wait_until

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextlib.contextmanager
def started(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    with subprocess.Popen(command, start_new_session=True, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextlib.contextmanager
def small_cluster(folder, workers):
    """The address of a scheduler, and its workers, whose folder is not the test's."""
    distributed = pytest.importorskip("distributed")
    folder.mkdir()
    file, quiet = folder / "scheduler.json", {"cwd": folder, "stderr": subprocess.DEVNULL}
    with contextlib.ExitStack() as stack:
        scheduler = ["--port", 0, "--scheduler-file", file, *LOOPBACK]
        stack.enter_context(started("-m", "distributed.cli.dask_scheduler", *scheduler, **quiet))
        wait_until(lambda: file.exists() and file.read_text().strip().endswith("}"))
        address = json.loads(file.read_text())["address"]
        worker = ["-m", "distributed.cli.dask_worker", address, "--nthreads", 1, "--no-nanny"]
        worker += ["--local-directory", folder, *LOOPBACK]
        processes = [stack.enter_context(started(*worker, **quiet)) for _ in range(workers)]
        with distributed.Client(address, set_as_default=False) as client:
            wait_until(lambda: len(client.nthreads()) == workers)
        yield address, processes
