"""A validated scenario."""

import datetime
from collections import Counter
from functools import cached_property

from .boards import Cell, SquareBoard
from .errors import suggestion
from .grids import Layers
from .schema import ScenarioSpec

__all__ = ["Cell", "Scenario"]


class Scenario:
    """A map, rules and armies, ready to play. `load_scenario` makes one; it never changes."""

    def __init__(self, spec: ScenarioSpec, layers: Layers) -> None:
        self.spec = spec
        self.layers = layers
        self.name = spec.name
        self.description = spec.description
        self.turns = spec.turns
        rows, columns = layers.terrain.shape
        self.board = SquareBoard(rows, columns, spec.map.cell_km)
        self.sides = tuple(side.name for side in spec.sides)
        self.alliance_of = {side.name: side.alliance or side.name for side in spec.sides}
        self.alliances = tuple(dict.fromkeys(self.alliance_of.values()))

    def __repr__(self) -> str:
        return f"<Scenario {self.name!r}: {' v '.join(self.sides)}, {self.turns} turns>"

    @property
    def generated(self) -> bool:
        """Whether each seed gives a new map."""
        return self.spec.map.generator is not None

    @cached_property
    def slots(self) -> int:
        """The number of unit slots in an action: the size of the largest army."""
        return max(Counter(unit.side for unit in self.spec.units).values())

    @cached_property
    def unit_indices(self) -> dict[str, int]:
        return {unit.id: index for index, unit in enumerate(self.spec.units)}

    def side_index(self, side: str) -> int:
        if side not in self.sides:
            raise ValueError(f"unknown side {side!r}{suggestion(side, self.sides)}")
        return self.sides.index(side)

    def date_at(self, time: float) -> datetime.datetime | None:
        """The moment `time` turns into the game, if the scenario has a start date."""
        if self.spec.start_date is None:
            return None
        start = datetime.datetime.combine(self.spec.start_date, datetime.time())
        return start + datetime.timedelta(days=time * self.spec.days_per_turn)
