"""How strongly the champion plays: `python benchmarks/champion.py [PART ...]`."""

import argparse
from functools import partial
from pathlib import Path

from strength import GRABBER, RUSHER, Pairing, report

from supplyline import Game

BLINKERED = Path(__file__).with_name("blinkered.py")
SCRIPTS = ("greedy", "defender", "encircler")
TRIPLED = {f"units.{unit.id}.count": 3 for unit in Game("skirmish").units}

champion = partial(Pairing, "champion")

PARTS = {
    "skirmish": [champion(opponent, 400) for opponent in (*SCRIPTS, "random", "idle", RUSHER, GRABBER)],
    "search": [champion("search", 200)],
    "scenarios": [
        *(champion(script, 200, name) for name in ("poland_1939", "combined_arms") for script in SCRIPTS),
        champion("greedy", 100, "pocket"),
        champion("greedy", 100, "grand_strategy"),
        *(
            champion(
                "greedy",
                100,
                overrides=TRIPLED | {"map.rows": rows, "map.columns": 40},
                title=f"skirmish, {rows} x 40, 30 units a side",
            )
            for rows in (20, 40)
        ),
    ],
    "world": [champion("greedy", 3, "world_1939")],
    "sight": [
        Pairing(f"{BLINKERED}:{name}", "encircler", 400) for name in ("NoEnemy", "NoSupply", "FullSupply")
    ],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; by default, all")
    parts = parser.parse_args().parts or list(PARTS)
    if unknown := [part for part in parts if part not in PARTS]:
        parser.error(f"there is no part {unknown[0]!r}")
    for part in parts:
        report(PARTS[part])


if __name__ == "__main__":
    main()
