"""A connection to a Dask scheduler, whose failures are told in a line."""

import concurrent.futures
import contextlib
import logging
import sys
from collections.abc import Iterator

from ...errors import UsageError

CONNECTING_SECONDS = 10


class Connection:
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
            self.client = distributed.Client(address, timeout=CONNECTING_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise UsageError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        # Dask would log tracebacks for the failures that are reported here.
        self._resources = contextlib.ExitStack()
        self._resources.enter_context(distributed.utils.silence_logging_cmgr(logging.CRITICAL))
        self._resources.callback(self.client.close)

    def wait_for_a_worker(self) -> None:
        if not self.client.nthreads():
            print(f"supplyline: waiting for a worker to join {self._address}", file=sys.stderr)
            self.client.wait_for_workers(1)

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
