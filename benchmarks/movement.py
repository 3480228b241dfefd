"""How fast `BatchEnv` plays under each movement rule: `python benchmarks/movement.py`.

As in `speed.py`, only the CPU time of `step` is counted, and actions are random and legal.
"""

import statistics
import time

import numpy as np
from rich.console import Console
from rich.table import Table

import supplyline

GAMES, ROUNDS, STEPS = 256, 5, 40
SETTINGS = [
    ("skirmish", "timed"),
    ("skirmish", "first_come"),
    ("skirmish", "initiative"),
    ("provinces", "first_come"),
    ("pods", "initiative"),
    ("squadron", "strength"),
    ("territories", "range_limit"),
]


def turns_a_second(batch: supplyline.BatchEnv, seed: int) -> float:
    rng, legal, seconds = np.random.default_rng(seed), batch.reset(seed)["legal"], 0.0
    for _ in range(STEPS):
        actions = np.where(legal, rng.random(legal.shape), -1).argmax(axis=-1)
        start = time.process_time()
        legal = batch.step(actions)[0]["legal"]
        seconds += time.process_time() - start
    return GAMES * STEPS / seconds


def main() -> None:
    table = Table("scenario", "rule", "turns a second", box=None)
    for scenario, rule in SETTINGS:
        batch = supplyline.BatchEnv(scenario, GAMES, overrides={"rules.movement": rule})
        rate = statistics.median(turns_a_second(batch, seed) for seed in range(ROUNDS))
        table.add_row(scenario, rule, f"{rate:,.0f}")
    Console().print(table)


if __name__ == "__main__":
    main()
