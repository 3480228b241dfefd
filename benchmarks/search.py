"""The strength and cost of `search`: `python benchmarks/search.py [SCENARIO ...] [--scale X]`.

Seeds start far from those used to tune it. Its time is the CPU time of `act`.
"""

import argparse
import time
from typing import NamedTuple

import numpy as np
from strength import FIRST_SEED

from supplyline import Game, View, load_scenario
from supplyline_agents import Search, load_agent
from supplyline_agents.base import Array
from supplyline_training import play
from supplyline_training.evaluation.scores import score_of

WORLD, WORLD_TURNS = "world_1939", 5


class Pairing(NamedTuple):
    scenario: str
    opponent: str
    games: int


PAIRINGS = [
    Pairing("skirmish", "encircler", 200),
    *(Pairing("skirmish", opponent, 60) for opponent in ("greedy", "defender", "random")),
    *(Pairing(scenario, "greedy", 60) for scenario in ("provinces", "pods", "squadron", "territories")),
    Pairing("pocket", "greedy", 40),
    Pairing("combined_arms", "greedy", 30),
    Pairing("poland_1939", "greedy", 30),
]


class Timed(Search):
    """Notes in `seconds` how long each of its turns takes."""

    def __init__(self, seconds: list[float]) -> None:
        super().__init__()
        self._seconds = seconds

    def act(self, view: View) -> Array:
        start = time.process_time()
        action = super().act(view)
        self._seconds.append(time.process_time() - start)
        return action


def report_match(pairing: Pairing, games: int) -> str:
    scenario, seconds = load_scenario(pairing.scenario), list[float]()
    match = play(scenario, [lambda: Timed(seconds), pairing.opponent], games, FIRST_SEED)
    seats = (
        f"as {side} {score_of(match.scores[seated, n], match.seeds[seated])}"
        for n, (side, seated) in enumerate(zip(scenario.sides, (match.agents == 0).T, strict=True))
    )
    return (
        f"{scenario.name} against {pairing.opponent}, {games} games: {match.of_agent(0)}; "
        f"{', '.join(seats)}; {1000 * np.mean(seconds):.0f} ms a turn"
    )


def report_world() -> str:
    game, seconds = Game(WORLD, FIRST_SEED), list[float]()
    agents = dict.fromkeys(game.scenario.sides, load_agent("encircler"))
    agents[game.scenario.sides[0]] = searcher = Timed(seconds)
    searcher.reset(FIRST_SEED)
    for _ in range(WORLD_TURNS):
        game.resolve({side: agent.act(game.view(side)) for side, agent in agents.items()})
    return f"{WORLD}, the first {WORLD_TURNS} turns: {', '.join(f'{turn:.1f}' for turn in seconds)} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help="only these; by default, all")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the numbers of games")
    arguments = parser.parse_args()
    known = [*dict.fromkeys(pairing.scenario for pairing in PAIRINGS), WORLD]
    chosen = arguments.scenarios or known
    if not set(chosen) <= set(known):
        parser.error(f"the scenarios are {', '.join(known)}")
    for pairing in PAIRINGS:
        if pairing.scenario in chosen:
            print(report_match(pairing, 2 * max(1, round(arguments.scale * pairing.games / 2))), flush=True)
    if WORLD in chosen:
        print(report_world())


if __name__ == "__main__":
    main()
