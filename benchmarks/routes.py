"""`find_path` on every Moving AI problem, beside SciPy's Dijkstra: `python -m benchmarks.routes FOLDER`.

Ours is timed over all of a map's problems, with the survey of the map and the Python lists included.
SciPy's graph is built outside the timing. Its search takes about as long for any problem of a map, so it is
timed on an even sample: both run to the end, and cut off at the published length, which no caller would know.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from rich.console import Console
from rich.table import Table
from scipy.sparse.csgraph import dijkstra

from supplyline import find_path
from tests import moving_ai
from tests.graphs import grid_graph

SAMPLE = 60


def time_ours(is_open: np.ndarray, problems: list[moving_ai.Problem]) -> tuple[float, float]:
    """Seconds for a problem, and the worst relative error in a length."""
    scenario, began = moving_ai.as_scenario(is_open), time.process_time()
    lengths = [find_path(scenario, start, goal).km for start, goal, _ in problems]
    seconds = (time.process_time() - began) / len(problems)
    published = np.array([problem.length for problem in problems])
    return seconds, float(np.max(np.abs(lengths - published) / np.maximum(published, 1)))


def time_scipy(is_open: np.ndarray, problems: list[moving_ai.Problem], cut_off: bool) -> float:
    graph, began = grid_graph(is_open.astype(float)), time.process_time()
    for index in np.linspace(0, len(problems) - 1, SAMPLE, dtype=int):
        start, _, length = problems[index]
        source = np.ravel_multi_index(start, is_open.shape)
        dijkstra(graph, indices=source, return_predecessors=True, limit=length + 1 if cut_off else np.inf)
    return (time.process_time() - began) / SAMPLE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds NAME.map.gz and NAME.map.scen.gz")
    folder = parser.parse_args().folder
    time_ours(np.ones((2, 2), bool), [moving_ai.Problem((0, 0), (0, 1), 1)])  # compiles, or loads the cache
    table = Table("map", "problems", "worst error", "ms", "SciPy ms", "x", "x, cut off", box=None)
    for name in moving_ai.map_names(folder):
        is_open, problems = moving_ai.open_cells(folder, name), moving_ai.problems(folder, name)
        ours, error = time_ours(is_open, problems)
        whole, cut = (time_scipy(is_open, problems, cut_off) for cut_off in (False, True))
        figures = (
            f"{error:.0e}",
            f"{1000 * ours:.2f}",
            f"{1000 * whole:.2f}",
            f"{whole / ours:.1f}",
            f"{cut / ours:.1f}",
        )
        table.add_row(name, f"{len(problems):,}", *figures)
    Console(width=120).print(table)


if __name__ == "__main__":
    main()
