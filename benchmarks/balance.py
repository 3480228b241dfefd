"""`supplyline balance` on the bundled scenarios: `python benchmarks/balance.py [NAME...] [--search GAMES]`.

The name `power` raises red's power in `skirmish`, and solves for blue's.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from supplyline import bundled_scenarios

FIRST_SEED = 1_000_000
RAISED_POWER = 1.3
# The slow ones play a set number of games. `grand_strategy` was fitted on the usual seeds.
LIMITS = {
    "grand_strategy": ["--games", 2000, "--matchup-games", 0, "--seed", 2 * FIRST_SEED],
    "world_1939": ["--games", 2],
}


def balance(folder: Path, scenario: str, *options: object) -> dict[str, Any]:
    command = ["balance", scenario, "--seed", FIRST_SEED, "--out", folder, "--json", *options]
    return json.loads(
        subprocess.check_output([sys.executable, "-m", "supplyline_training", *map(str, command)])
    )


def scores(result: dict[str, Any]) -> str:
    by_alliance = {side["alliance"]: side for side in result["sides"]}
    return ", ".join(
        "{alliance} {score:.3f} ({low:.3f} to {high:.3f})".format(**s) for s in by_alliance.values()
    )


def describe(name: str, result: dict[str, Any]) -> None:
    print("{}: {verdict}, {games} games, {distinct_games} distinct, {draws} drawn".format(name, **result))
    print(f"    {scores(result)}; {result['mean_turns']:.1f} turns, decided in {result['deciding_turn']}")
    for agent in result["agents"]:
        print(f"    {agent['agent']}, {agent['games']} games: {scores(agent)}")
    for finding in result["findings"]:
        print(f"    {finding['text']}", flush=True)


def test_power(folder: Path, *options: object) -> None:
    raised = ("--set", f"sides.red.power={RAISED_POWER}", "--matchup-games", 0, *options)
    describe("red's power raised", balance(folder / "raised", "skirmish", *raised))
    solved = balance(folder / "solved", "skirmish", *raised, "--solve", "sides.blue.power=0.5:2.5")
    describe(f"blue's power solved as {solved['solution']} against {RAISED_POWER}", solved)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=["power", *bundled_scenarios()])
    parser.add_argument("--search", type=int, metavar="GAMES", help="judge by the search agent instead")
    parser.add_argument("--out", type=Path, help="keep the reports here")
    parser.add_argument("--workers", type=int, default=2)
    arguments = parser.parse_args()
    options: list[object] = ["--workers", arguments.workers]
    if arguments.search:
        options += ["--agents", "search", "--games", arguments.search, "--matchup-games", 0]
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.out or Path(scratch)
        for name in arguments.names:
            if name == "power":
                test_power(folder, *options)
            else:
                describe(name, balance(folder / name, name, *LIMITS.get(name, []), *options))


if __name__ == "__main__":
    main()
