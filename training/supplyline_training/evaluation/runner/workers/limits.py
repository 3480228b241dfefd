"""How many workers this machine can hold."""

import psutil

from supplyline import Scenario

from ....errors import UsageError
from ....parallel import usable_cores
from ..play.games import games_at_once

MOST_WORKERS = 1024
# Rounded up from the peaks of workers that played bundled scenarios.
PROCESS_BYTES = 450 * 2**20
BYTES_PER_CELL_AND_SIDE = 120


def worker_bytes(scenario: Scenario) -> int:
    """About the memory of a process that plays this scenario."""
    cells = games_at_once(scenario) * scenario.board.cell_count
    return PROCESS_BYTES + BYTES_PER_CELL_AND_SIDE * cells * len(scenario.sides)


def checked_workers(workers: int | None, bytes_each: int) -> int:
    """The number asked for, or else one for each core. Never more than fit in the machine's memory."""
    memory = psutil.virtual_memory().total
    most = max(1, min(MOST_WORKERS, memory // bytes_each))
    if workers is not None and workers > most:
        reason = f": each needs about {bytes_each / 1e9:.2g} GB, and this machine has {memory / 1e9:.0f} GB"
        raise UsageError(
            f"--workers can be at most {most:,}, not {workers:,}{reason * (most < MOST_WORKERS)}"
        )
    return workers or min(usable_cores(), most)
