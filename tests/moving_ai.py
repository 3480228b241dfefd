"""The Moving AI Lab's grid benchmarks (Sturtevant, 2012), read from a folder of `.map.gz` and `.scen.gz`."""

import gzip
from typing import NamedTuple

import numpy as np

from tests.boards import scenario, unit


class Problem(NamedTuple):
    start: tuple
    goal: tuple
    length: float


def map_names(folder):
    return sorted(path.name.removesuffix(".map.gz") for path in folder.glob("*.map.gz"))


def open_cells(folder, name):
    rows = gzip.decompress((folder / f"{name}.map.gz").read_bytes()).decode().splitlines()[4:]
    return np.isin([list(row) for row in rows], list(".GS"))


def problems(folder, name):
    lines = gzip.decompress((folder / f"{name}.map.scen.gz").read_bytes()).decode().splitlines()[1:]
    rows = (line.split()[-5:] for line in lines if line.strip())
    return [
        Problem((int(y), int(x)), (int(to_y), int(to_x)), float(length)) for x, y, to_x, to_y, length in rows
    ]


def as_scenario(is_open):
    """With cells 1 km tall, so that a route's `km` is its length."""
    first, last = np.argwhere(is_open)[[0, -1]].tolist()
    terrain = " ".join(map("".join, np.where(is_open, ".", "#")))
    return scenario(terrain, [unit("a", "red", first), unit("b", "blue", last)], overrides={"map.cell_km": 1})
