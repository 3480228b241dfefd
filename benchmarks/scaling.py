"""How `BatchEnv` scales with threads and games, and how long it takes to start: `python benchmarks/scaling.py`.

Threads are compared by the wall clock, so leave the machine otherwise idle. Each batch size has a process of
its own, for its memory. `--cold` also times a first run, which compiles for about a minute.
"""

import argparse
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


def turns_a_second(times: Iterator[float], games: int, steps: int = GAME_TURNS) -> float:
    return games * steps / sum(next(times) for _ in range(steps))


def threads_table(rounds: int) -> Table:
    table = Table("games", "one thread, turns/s", "two threads", "ratio")
    for games in (256, 1024):
        runs = [step_times(games, threads) for threads in (1, 2)]
        rates = np.array([[turns_a_second(run, games) for run in runs] for _ in range(rounds)])
        one, two = np.median(rates, axis=0)
        table.add_row(
            f"{games:,}", f"{one:,.0f}", f"{two:,.0f}", f"{np.median(rates[:, 1] / rates[:, 0]):.2f}"
        )
    return table


def measure_size(games: int) -> tuple[float, float]:
    """Turns a second, and peak megabytes."""
    times = step_times(games, threads=1)
    turns_a_second(times, games)  # the first game also maps the batch's memory
    rate = turns_a_second(times, games, GAME_TURNS * max(SIZES) // games)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return rate, peak / (2**20 if sys.platform == "darwin" else 2**10)


def sizes_table() -> Table:
    table = Table("games", "turns/s", "peak MB", "kB for each further game")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        results = pool.map(measure_size, SIZES, chunksize=1)
    for games, (rate, peak) in zip(SIZES, results, strict=True):
        each = f"{(peak - results[0][1]) * 1024 / (games - SIZES[0]):.0f}" if games > SIZES[0] else ""
        table.add_row(f"{games:,}", f"{rate:,.0f}", f"{peak:,.0f}", each)
    return table


def seconds_to_first_step(**settings: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", FIRST_STEP], env=os.environ | settings, check=True)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--cold", action="store_true")
    arguments = parser.parse_args()
    warm = statistics.median(seconds_to_first_step() for _ in range(5))
    sizes = sizes_table()  # first, since a process inherits its parent's peak of memory
    Console().print(threads_table(arguments.rounds), sizes)
    print(f"Starting Python to the first step: {warm:.2f} s")
    if arguments.cold:
        with tempfile.TemporaryDirectory() as empty:
            print(f"The same with an empty cache: {seconds_to_first_step(SUPPLYLINE_CACHE_DIR=empty):.0f} s")


if __name__ == "__main__":
    main()
