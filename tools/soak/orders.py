"""Random orders of every mission, for any scenario. Most suit their unit, so that many are accepted."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np

from supplyline import Mission, Order, Scenario
from supplyline.engine.codes import Field
from supplyline.engine.jit.bits import has_bit, set_of
from supplyline.engine.state import Worlds
from supplyline.engine.units.missions import MARCHES, REACTIONS, WORK_IN_PLACE

Option = TypeVar("Option")

MOST_UNITS_ORDERED = 40
UNIT_MISSIONS = [mission for mission in Mission if mission < Mission.BUILD]
HOME_MISSIONS = [mission for mission in Mission if mission >= Mission.BUILD]
IN_PLACE = WORK_IN_PLACE | set_of(Mission.HOLD, Mission.ENTRENCH)
WITH_CELLS = REACTIONS | set_of(Mission.CARRY_SUPPLY)


class Staff:
    """Writes one side's orders for one turn. It sees through fog, to aim them where something is."""

    def __init__(
        self, scenario: Scenario, worlds: Worlds, game: int, side: int, rng: np.random.Generator
    ) -> None:
        self._scenario, self._rng, self._side = scenario, rng, scenario.sides[side]
        self._units, self._links = worlds.units[game], worlds.links["cell"]
        alive, cities = self._units["alive"], worlds.cities["cell"][game]
        self._own = np.flatnonzero(alive & (self._units["side"] == side))
        homes = cities[worlds.cells["owner"][game, cities] == side]
        places = (self._units["cell"][alive], cities, homes, range(len(self._links)))
        self._places = [cells for cells in places if len(cells)]

    def orders(self) -> list[Order]:
        """Up to one more for a unit than its queue holds."""
        units = self._rng.permutation(self._own)[:MOST_UNITS_ORDERED].tolist()
        given = [self._for_unit(unit) for unit in units for _ in range(self._pick([0, 1, 1, 1, 2, 4]))]
        return given + [self._for_home() for _ in range(self._pick([0, 1, 2]))]

    def _for_unit(self, unit: int) -> Order:
        suitable = int(self._units["repertoire"][unit]) if self._sometimes(0.95) else ~0
        mission = self._pick([mission for mission in UNIT_MISSIONS if has_bit(suitable, mission)])
        here = int(self._units["cell"][unit])
        return Order(self._scenario.unit_ids[unit], mission.label, **self._details(mission, here))

    def _details(self, mission: Mission, here: int) -> dict[str, Any]:
        if mission == Mission.SAIL:
            return {"steps": "".join(self._pick("FFFLR.") for _ in range(self._pick([1, 4, 9])))}
        if self._sometimes(0.9 if has_bit(IN_PLACE, mission) else 0.05):
            return {}
        if self._sometimes(0.3 if has_bit(MARCHES, mission) else 0.02):
            return {"path": self._walk(here)}
        if self._sometimes(0.4 if has_bit(WITH_CELLS, mission) else 0.02):
            cells = [self._place(here) for _ in range(self._pick([1, 1, 3]))]
            return {"cells": cells, "target": self._place(here) if self._sometimes(0.5) else None}
        return {"target": self._place(here)}

    def _for_home(self) -> Order:
        scenario, mission = self._scenario, self._pick(HOME_MISSIONS)
        subjects: dict[Mission, Sequence[str | None]] = {
            Mission.BUILD: scenario.unit_types,
            Mission.REINFORCE: [None, self._pick(scenario.unit_ids)],
            Mission.RESEARCH: [field.label for field in Field],
        }
        subject = self._pick(subjects.get(mission, scenario.sides + scenario.nations))
        site = self._place(0) if mission == Mission.BUILD and self._sometimes(0.5) else None
        return Order(self._side, mission.label, site, subject=subject)

    def _place(self, here: int) -> Any:
        if self._sometimes(0.4):
            return self._walk(here)[-1]
        return self._scenario.board.cell(self._pick(self._pick(self._places)))

    def _walk(self, here: int) -> list[Any]:
        """It heeds no terrain, and may stand still or cross itself."""
        steps = [here := self._pick(self._links[here]) for _ in range(self._pick([1, 1, 2, 3, 8]))]
        return [self._scenario.board.cell(step) for step in steps]

    def _pick(self, options: Sequence[Option]) -> Option:
        return options[int(self._rng.random() * len(options))]

    def _sometimes(self, chance: float) -> bool:
        return self._rng.random() < chance
