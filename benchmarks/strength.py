"""How the agents fare against each other: `python benchmarks/strength.py [RUN ...]`.

Each RUN is a run's folder, to be tested in the scripts' place. No script was tuned on these seeds.
"""

import argparse
from typing import Any, NamedTuple

from rich.console import Console
from rich.table import Table
from rusher import Digger, Grabber, Rusher

from supplyline import load_scenario
from supplyline_agents.loading import AgentSpec
from supplyline_training import play

FIRST_SEED = 1_000_000


class Pairing(NamedTuple):
    agent: AgentSpec
    opponent: AgentSpec
    games: int = 1000
    scenario: str = "skirmish"
    fixed_seats: bool = False
    overrides: dict[str, Any] | None = None
    title: str | None = None


OTHER_RULES: list[tuple[str, dict[str, Any] | None]] = [
    *((scenario, None) for scenario in ("provinces", "pods", "squadron", "territories")),
    *(("skirmish", {"rules.movement": rule}) for rule in ("first_come", "initiative")),
]
SCRIPTED = [
    Pairing("encircler", "random", 400, "combined_arms"),
    *(Pairing("greedy", opponent) for opponent in ("random", "idle", Rusher, Grabber, "defender")),
    Pairing("greedy", "greedy", 2000, fixed_seats=True),
    *(Pairing("encircler", opponent) for opponent in ("greedy", "defender", Rusher, Grabber, Digger)),
    Pairing("encircler", "greedy", overrides={"rules.supply": False}),
    *(
        Pairing(agent, opponent, scenario="pocket", fixed_seats=True)
        for agent in ("encircler", "greedy")
        for opponent in ("defender", "idle", "greedy")
    ),
    Pairing("encircler", "defender", scenario="pocket", fixed_seats=True, overrides={"rules.supply": False}),
]
SCRIPTED += [
    Pairing(agent, opponent, 1000, scenario, agent == opponent, overrides)
    for scenario, overrides in OTHER_RULES
    for agent, opponent in (("greedy", "random"), ("greedy", "greedy"), ("encircler", "greedy"))
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="*", metavar="RUN")
    opponents = ("greedy", "encircler", "defender", "random", Rusher, Grabber)
    trained = [Pairing(run, opponent, 400) for run in parser.parse_args().runs for opponent in opponents]
    report(trained or SCRIPTED)


def report(pairings: list[Pairing]) -> None:
    table = Table("scenario", "agent", "opponent", "games", "score (95% interval)", "draws", box=None)
    for pairing in pairings:
        scenario = load_scenario(pairing.scenario, pairing.overrides)
        lineup = [pairing.agent, *[pairing.opponent] * (len(scenario.sides) - 1)]
        match = play(scenario, lineup, pairing.games, FIRST_SEED, fixed_seats=pairing.fixed_seats)
        changes = [f"{key}={value}" for key, value in (pairing.overrides or {}).items()]
        agent, opponent = match.names[:2]
        agent += f" as {scenario.sides[0]}" if pairing.fixed_seats else ""
        cells = agent, opponent, pairing.games, match.of_agent(0), match.draws
        table.add_row(pairing.title or " ".join([pairing.scenario, *changes]), *map(str, cells))
    Console(markup=False, width=120).print(table)


if __name__ == "__main__":
    main()
