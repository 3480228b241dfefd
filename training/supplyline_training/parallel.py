"""Where training and evaluation find workers: on this machine's cores, or on a Dask cluster."""

import asyncio
import concurrent.futures
import contextlib
import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future
from typing import Any

from .errors import UsageError

CONNECTING_SECONDS = 10
LOOKING_SECONDS = 1  # between looks at whether the cluster has a worker


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Connection:
    """To a Dask scheduler. Its failures are told in a line."""

    def __init__(self, address: str) -> None:
        if not address.strip():
            raise UsageError("--cluster takes a scheduler's address, such as tcp://127.0.0.1:8786")
        try:
            import distributed
        except ImportError:
            raise UsageError('--cluster needs Dask: pip install "dask[distributed]"') from None
        self._address = address
        self._errors = (OSError, ImportError, RuntimeError, CancelledError, distributed.KilledWorker)
        try:
            self.client = distributed.Client(address, timeout=CONNECTING_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise UsageError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        # Dask would log tracebacks for the failures that are reported here.
        self._resources = contextlib.ExitStack()
        self._resources.enter_context(distributed.utils.silence_logging_cmgr(logging.CRITICAL))
        self._resources.callback(self.client.close)

    def submit(self, function: Callable[..., Any], *arguments: Any, **options: Any) -> Future[Any]:
        """The result is fetched as soon as there is one, so that it outlasts its worker."""
        remote = self.client.submit(function, *arguments, pure=False, **options)

        async def fetch() -> Any:
            return await self.client.gather(remote, asynchronous=True)

        tornado_loop: Any = self.client.loop
        return asyncio.run_coroutine_threadsafe(fetch(), tornado_loop.asyncio_loop)

    def first_done(self, futures: Collection[Future[Any]]) -> Future[Any]:
        while not (done := concurrent.futures.wait(futures, LOOKING_SECONDS, FIRST_COMPLETED).done):
            self.wait_for_a_worker()
        return done.pop()

    def wait_for_a_worker(self) -> None:
        if not self.client.nthreads():
            with _interruptible():
                print(f"supplyline: waiting for a worker to join {self._address}", file=sys.stderr)
                while not self.client.nthreads():
                    time.sleep(LOOKING_SECONDS)

    @contextlib.contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if self.client.status == "running" and not isinstance(error, self._errors):
                raise
            cause = " ".join(str(error).split()) or type(error).__name__
            raise UsageError(f"the cluster at {self._address} failed: {cause}") from None

    def close(self) -> None:
        self._resources.close()


@contextlib.contextmanager
def _interruptible() -> Iterator[None]:
    """Ctrl-C acts at once, even in a command that would first let its games end, since they never may."""
    is_main = threading.current_thread() is threading.main_thread()
    handled = [n for n in (signal.SIGINT, signal.SIGTERM) if is_main and callable(signal.getsignal(n))]
    before = {number: signal.signal(number, signal.default_int_handler) for number in handled}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
