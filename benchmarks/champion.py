"""How strongly the champion plays: `python benchmarks/champion.py [PART ...]`."""

import argparse
from functools import partial
from typing import ClassVar

from rusher import Grabber, Rusher
from strength import Pairing, report

from supplyline import Choice, ChoiceFeature, Game, SideFeature, UnitFeature, split_rows
from supplyline_agents import BatchAgent, load_agent
from supplyline_agents.base import Array, Observations

C, S, U = ChoiceFeature, SideFeature, UnitFeature
SCRIPTS = ("greedy", "defender", "encircler")
TRIPLED = {f"units.{unit.id}.count": 3 for unit in Game("skirmish").units}


class Blinkered(BatchAgent):
    """The champion, which sees `blank` in these columns, and is not offered these choices."""

    blank = 0
    side: ClassVar[list[S]] = []
    unit: ClassVar[list[U]] = []
    choice: ClassVar[list[C]] = []
    withheld: ClassVar[list[int]] = []

    def __init__(self) -> None:
        self._champion = load_agent("champion")

    def reset(self, seed: int | None = None) -> None:
        self._champion.reset(seed)

    def act_batch(self, observations: Observations) -> Array:
        seen = {key: array.copy() for key, array in observations.items()}
        units, choices = split_rows(seen["units"])
        seen["legal"][..., self.withheld] = 0
        seen["side"][..., self.side] = units[..., self.unit] = choices[..., self.choice] = self.blank
        choices[seen["legal"] == 0] = 0
        return self._champion.act_batch(seen)


class NoEnemy(Blinkered):
    """As if it had no contacts. It still knows who holds the land and the cities."""

    side: ClassVar = [S.ENEMY_STRENGTH]
    unit: ClassVar = [U.BORDERING]
    choice: ClassVar = [C.PERIL, C.ENEMY, C.ENEMY_HUNGER, C.THREAT, C.CUT, C.OUTFLANK]
    withheld: ClassVar = [Choice.CONTACT, Choice.CONTACT + 1, Choice.CUT]


class NoSupply(Blinkered):
    """Every column about either side's supply is 0."""

    side: ClassVar = [S.SUPPLY]
    unit: ClassVar = [U.SUPPLY, U.CITY_REACH, U.HQ_REACH, U.RATION]
    choice: ClassVar = [C.SUPPLY, C.ENEMY_HUNGER, C.CUT, C.OUTFLANK]


class FullSupply(Blinkered):
    """A milder blank, since 0 also says that it is starving: its own supply always looks full."""

    blank = 1
    side: ClassVar = [S.SUPPLY]
    unit: ClassVar = [U.SUPPLY, U.CITY_REACH]
    choice: ClassVar = [C.SUPPLY]


champion = partial(Pairing, "champion")

PARTS = {
    "skirmish": [champion(opponent, 400) for opponent in (*SCRIPTS, "random", "idle", Rusher, Grabber)],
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
    "sight": [Pairing(agent, "encircler", 400) for agent in (NoEnemy, NoSupply, FullSupply)],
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
