"""Time and memory on the whole world: `python benchmarks/world.py`. Each row is measured in a new process.

`world_1939` is played through `parallel_env` by `encircler` on every side. A turn's time is the CPU time of
`step`, observations included and agents left out. The other armies are its own, scaled up or down.
"""

import argparse
import multiprocessing
import resource
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import numpy as np
from rich.console import Console
from rich.table import Table

import supplyline
from supplyline import Order
from supplyline_agents import load_agent

NEAREST_GOALS = 8
ROOMY_STACKS = 50  # or the largest army would not fit on its islands


def resized(units: int) -> dict[str, Any]:
    """Overrides that give it about this many units, of the same kinds in the same places."""
    scenario = supplyline.load_scenario("world_1939")
    entries = [
        entry.model_dump(exclude_unset=True) | {"count": entry.count} for entry in scenario.written.units
    ]
    spare = {f"sides.{side}.spare_slots": units // 100 for side in scenario.sides}
    totals = np.cumsum([0, *(entry["count"] for entry in entries)])
    counts = np.diff(totals * (units - sum(spare.values())) // totals[-1]).tolist()
    return (
        spare
        | {"rules.stack_limit": ROOMY_STACKS}
        | {"units": [entry | {"count": count} for entry, count in zip(entries, counts, strict=True) if count]}
    )


def new_routes(env: Any, rng: np.random.Generator) -> dict[str, list[Order]]:
    """A new target for all troops and ships: one of the nearest 8, or of the nearest 64, cities or ports."""
    game, orders = env.game, {side: [] for side in env.agents}
    cells, board = game._arena.worlds.cells[0], game.scenario.board
    sites = np.array([board.index(city.cell) for city in game.cities])
    harbours = game._arena.worlds.cities["harbour"][0]
    for unit in game.units:
        kind, here = game.scenario.spec.unit_types[unit.type], board.index(unit.cell)
        goals, region = (harbours[harbours >= 0], "sea_region") if kind.afloat else (sites, "region")
        goals = goals[(cells[region][goals] == cells[region][here]) & (goals != here)]
        if unit.alive and kind.level != "air" and len(goals):
            away = np.hypot(*(np.array(np.divmod(goals, board.columns)).T - unit.cell).T)
            goal = rng.choice(goals[np.argsort(away)[: rng.choice([NEAREST_GOALS, 8 * NEAREST_GOALS])]])
            orders[unit.side].append(Order(unit.id, "move_to_contact", board.cell(goal)))
    return orders


def timed_steps(env: Any, turns: int, reroute: bool) -> Iterator[float]:
    agent, rng = load_agent("encircler"), np.random.default_rng(0)
    observations, _ = env.reset(0)
    for _ in range(turns):
        if reroute:
            actions = new_routes(env, rng)
        else:
            batches = {
                side: {key: array[None] for key, array in observations[side].items()} for side in env.agents
            }
            actions = {side: agent.act_batch(batch)[0] for side, batch in batches.items()}
        began = time.process_time()
        observations, *_ = env.step(actions)
        yield time.process_time() - began


def measure(units: int | None, turns: int, reroute: bool) -> list[str]:
    supplyline.parallel_env("pocket").reset(0)  # loads the compiled game
    overrides = resized(units) if units else None
    began = time.perf_counter()
    scenario = supplyline.load_scenario("world_1939", overrides)
    loaded = time.perf_counter() - began
    env = supplyline.parallel_env(scenario)
    opened, army = time.perf_counter() - began - loaded, len(scenario.unit_ids)
    times = [1000 * seconds for seconds in timed_steps(env, turns, reroute)]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    label = ("all re-routed" if reroute else "resized" if units else "as bundled"), f"{army:,}", str(turns)
    return [
        *label,
        f"{loaded:.2f}",
        f"{opened:.2f}",
        f"{statistics.median(times):.0f}",
        f"{max(times):.0f}",
        f"{peak:.0f}",
    ]


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    table = Table(
        "",
        "units",
        "turns",
        "load, s",
        "first game, s",
        "median turn, ms",
        "slowest, ms",
        "peak MB",
        box=None,
    )
    for row in [(None, 100, False), (None, 10, True), *((units, 20, False) for units in (200, 2000, 20_000))]:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            table.add_row(*process.submit(measure, *row).result())
    Console(width=120).print(table)


if __name__ == "__main__":
    main()
