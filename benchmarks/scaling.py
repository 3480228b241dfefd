"""How `BatchEnv` scales with threads and games, and starts: `python benchmarks/scaling.py`.

Threads are compared by the wall clock, so leave the machine otherwise idle. Each batch size has a process of
its own, for its memory. `--cold` also times a first run, which compiles for about a minute.
"""

import argparse
import itertools
import multiprocessing
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator

import numpy as np
from rich.console import Console
from rich.table import Table

import supplyline

GAME_TURNS = 40
SIZES = (64, 256, 1024, 4096)
FIRST_STEP = "import supplyline; env = supplyline.parallel_env(); env.reset(seed=0); env.step({})"


def step_times(games: int, threads: int) -> Iterator[float]:
    """Wall seconds for each step, with random legal actions chosen outside the timing."""
    batch, rng = supplyline.BatchEnv("skirmish", games, threads), np.random.default_rng(0)
    legal = batch.reset(seed=0)["legal"]
    while True:
        actions = (rng.random(legal.shape, np.float32) + legal).argmax(axis=-1)
        start = time.perf_counter()
        legal = batch.step(actions)[0]["legal"]
        yield time.perf_counter() - start


def rates_by_turns(contestants: list[tuple[int, int]], turns: int) -> list[float]:
    """Turns a second for each (games, threads). They alternate, so that changes of load fall on all."""
    runs, largest = [step_times(*entry) for entry in contestants], max(games for games, _ in contestants)
    seconds = np.zeros((GAME_TURNS + turns, len(runs)))
    for row in seconds:
        for column, (games, _) in enumerate(contestants):
            row[column] = sum(itertools.islice(runs[column], largest // games))
    return (largest / seconds[GAME_TURNS:].mean(axis=0)).tolist()  # the first game also maps memory


def threads_table() -> Table:
    table = Table("games", "one thread, turns/s", "two threads", "ratio")
    for games in (256, 1024):
        one, two = rates_by_turns([(games, 1), (games, 2)], 8 * GAME_TURNS)
        table.add_row(f"{games:,}", f"{one:,.0f}", f"{two:,.0f}", f"{two / one:.2f}")
    return table


def peak_megabytes(games: int) -> float:
    sum(itertools.islice(step_times(games, threads=1), GAME_TURNS + 1))
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def sizes_table() -> Table:
    table = Table("games", "turns/s", "peak MB", "kB for each further game")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        peaks = pool.map(peak_megabytes, SIZES, chunksize=1)
    rates = rates_by_turns([(games, 1) for games in SIZES], GAME_TURNS)
    for games, rate, peak in zip(SIZES, rates, peaks, strict=True):
        each = f"{(peak - peaks[0]) * 1024 / (games - SIZES[0]):.0f}" if games > SIZES[0] else ""
        table.add_row(f"{games:,}", f"{rate:,.0f}", f"{peak:,.0f}", each)
    return table


def seconds_to_first_step(**settings: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", FIRST_STEP], env=os.environ | settings, check=True)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cold", action="store_true")
    arguments = parser.parse_args()
    warm = statistics.median(seconds_to_first_step() for _ in range(5))
    sizes = sizes_table()  # first, since a process inherits its parent's peak of memory
    Console().print(threads_table(), sizes)
    print(f"Starting Python to the first step: {warm:.2f} s")
    if arguments.cold:
        with tempfile.TemporaryDirectory() as empty:
            print(f"The same with an empty cache: {seconds_to_first_step(SUPPLYLINE_CACHE_DIR=empty):.0f} s")


if __name__ == "__main__":
    main()
